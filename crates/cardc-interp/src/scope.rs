//! What the words of one ability refer to.

use std::sync::Arc;

use cardc_ir::Slot;
use serde::{Deserialize, Serialize};

use crate::{KeywordId, OpId};

/// How deep keywords may use one another before that counts as an endless loop.
const DEEPEST_CALL: u8 = 12;

/// The bindings of one copy of an ability. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    pub this: Object,
    pub grantor: Option<Object>,
    pub you: Seat,
    pub origin: Origin,
    pub key: Key,
    /// The keyword whose definition is being read.
    pub keyword: Option<KeywordId>,
    pub parameter: i32,
    /// The amount in the triggering event, and the player who acted in it.
    pub triggering: i32,
    pub actor: Option<Seat>,
    pub marks: Marks,
    pub(crate) argument: Option<Arc<(OpId, Scope)>>,
    depth: u8,
    slots: Option<Arc<Vec<(Slot, Value)>>>,
}

/// Numbers that the host gives to one resolution. They pass into all that it calls or leaves waiting; 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    pub run: u32,
    /// The event that triggered it.
    pub event: u32,
    /// For a delayed trigger, the event that triggered its maker.
    pub earlier_event: u32,
    pub turn: u32,
}

/// A scope, and the objects that a test or a change is about.
#[derive(Clone, Copy, Debug)]
pub struct Context<'s> {
    pub scope: &'s Scope,
    pub candidate: Option<Object>,
    pub affected: Option<Object>,
}

/// One stay of a card in a zone, as the host numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Object(pub u32);

/// A player, as the host numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

/// The card and the printed ability from which an ability comes, through any grants and keywords.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub card: u16,
    pub ability: u32,
}

/// Tells one copy of an ability from every other, for as long as its bearer has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(u64);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    Objects(Vec<Object>),
    Number(i32),
    Player(Seat),
    /// The answer to one of the game's own choices. The host numbers the kinds.
    Label {
        kind: u8,
        text: String,
    },
}

impl Scope {
    #[inline]
    pub fn new(this: Object, you: Seat, origin: Origin) -> Self {
        Self {
            this,
            grantor: None,
            you,
            origin,
            key: Key::default().with(this.0, origin.ability).with(origin.card.into(), 0),
            keyword: None,
            parameter: 0,
            triggering: 0,
            actor: None,
            marks: Marks::default(),
            argument: None,
            depth: 0,
            slots: None,
        }
    }

    #[inline]
    pub fn context(&self) -> Context<'_> {
        Context { scope: self, candidate: None, affected: None }
    }

    pub fn bind(&mut self, slot: Slot, value: Value) {
        let slots = Arc::make_mut(self.slots.get_or_insert_default());
        match slots.iter_mut().find(|(bound, _)| *bound == slot) {
            Some((_, old)) => *old = value,
            None => slots.push((slot, value)),
        }
    }

    /// The same for one object, without a new list if the slot has one.
    pub fn bind_object(&mut self, slot: Slot, object: Object) {
        let slots = Arc::make_mut(self.slots.get_or_insert_default());
        if let Some((_, Value::Objects(objects))) = slots.iter_mut().find(|(bound, _)| *bound == slot) {
            objects.clear();
            objects.push(object);
        } else {
            self.bind(slot, Value::Objects(vec![object]));
        }
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Option<&Value> {
        self.slots.as_ref()?.iter().find(|(bound, _)| *bound == slot).map(|(_, value)| value)
    }

    #[inline]
    pub fn objects(&self, slot: Slot) -> &[Object] {
        if let Some(Value::Objects(objects)) = self.get(slot) { objects } else { &[] }
    }

    /// The objects in all slots.
    pub fn bound_objects(&self) -> impl Iterator<Item = Object> + '_ {
        self.slots.iter().flat_map(|slots| slots.iter()).flat_map(|(slot, _)| self.objects(*slot)).copied()
    }

    /// The scope in which a keyword's definition is read, or `None` if keywords call one another without end.
    pub(crate) fn call(&self, keyword: KeywordId, parameter: i32, argument: Option<OpId>) -> Option<Self> {
        (self.depth < DEEPEST_CALL).then(|| Self {
            keyword: Some(keyword),
            parameter,
            argument: argument.map(|op| Arc::new((op, self.clone()))),
            depth: self.depth + 1,
            slots: None,
            ..*self
        })
    }

    /// The effect that the card prints after the keyword, and the scope in which it is read.
    pub fn parameter_effect(&self) -> Option<(OpId, Self)> {
        let (op, printed) = &**self.argument.as_ref()?;
        let Self { this, you, origin, keyword, triggering, actor, marks, .. } = *self;
        Some((*op, Self { this, you, origin, keyword, triggering, actor, marks, ..printed.clone() }))
    }
}

impl Context<'_> {
    #[inline]
    pub fn testing(self, candidate: Object) -> Self {
        Self { candidate: Some(candidate), ..self }
    }

    #[inline]
    pub fn affecting(self, affected: Object) -> Self {
        Self { affected: Some(affected), ..self }
    }
}

impl Key {
    /// The key of something that comes from this one. It is a step of SplitMix64.
    #[inline]
    pub fn with(self, high: u32, low: u32) -> Self {
        let mut mixed = (self.0 ^ (u64::from(high) << 32 | u64::from(low))).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(mixed ^ (mixed >> 31))
    }
}
