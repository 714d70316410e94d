//! The bounds within which IR is compiled, stored and played. The compiler and the pool loader hold it to the same ones.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use derive_visitor::{Drive, Event, Visitor};

use crate::{Ability, Amount, Change, Condition, Effect, Game, Keyword, KeywordDefinition, Selector};

/// The greatest number on a card.
pub const MAX_NUMBER: i32 = 9999;
/// Of nodes within one another. Each takes up to three levels of JSON, of which serde reads 128.
pub const MAX_DEPTH: usize = 40;
/// Of keywords that are defined by one another.
pub const MAX_KEYWORD_DEPTH: usize = 8;
/// Of one card or keyword, with each keyword in it written out.
pub const MAX_NODES: u64 = 20_000;
pub const MAX_ABILITIES: u64 = 250;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Excess {
    Number,
    Depth,
    KeywordDepth,
    Nodes,
    /// A keyword of this name is used, and has not been measured.
    Undefined(String),
    /// A card has what only a definition can.
    Parameter,
}

/// The size of each keyword that has been found to be within the limits.
#[derive(Debug)]
pub struct Limits<G>(BTreeMap<String, Size>, PhantomData<G>);

/// With all keywords written out.
#[derive(Clone, Copy, Debug, Default)]
struct Size {
    nodes: u64,
    abilities: u64,
    /// How often the argument of a keyword is put in.
    parameters: u64,
    keyword_depth: usize,
}

struct Measure<'l, G> {
    limits: &'l Limits<G>,
    size: Size,
    /// The size so far outside each keyword whose argument is being measured.
    outer: Vec<Size>,
    depth: usize,
    excess: Option<Excess>,
}

impl<G: Game> Limits<G> {
    /// The keywords that a definition uses must have been added before it.
    pub fn add(&mut self, keyword: &KeywordDefinition<G>) -> Result<(), Excess> {
        let size = self.measure(&keyword.definition)?;
        self.0.insert(keyword.name.clone(), Size { keyword_depth: size.keyword_depth + 1, ..size });
        Ok(())
    }

    /// Of any part of a card.
    pub fn check(&self, part: &impl Drive) -> Result<(), Excess> {
        if self.measure(part)?.parameters == 0 { Ok(()) } else { Err(Excess::Parameter) }
    }

    fn measure(&self, root: &impl Drive) -> Result<Size, Excess> {
        let mut measure = Measure { limits: self, size: Size::default(), outer: Vec::new(), depth: 0, excess: None };
        root.drive(&mut measure);
        match measure.excess {
            Some(excess) => Err(excess),
            None if measure.size.keyword_depth > MAX_KEYWORD_DEPTH => Err(Excess::KeywordDepth),
            None if measure.size.nodes > MAX_NODES || measure.size.abilities > MAX_ABILITIES => Err(Excess::Nodes),
            None => Ok(measure.size),
        }
    }
}

impl<G> Default for Limits<G> {
    fn default() -> Self {
        Self(BTreeMap::new(), PhantomData)
    }
}

impl<G: Game> Visitor for Measure<'_, G> {
    #[inline(always)]
    fn visit(&mut self, node: &dyn Any, event: Event) {
        let keyword = node.downcast_ref::<Keyword<G>>();
        if matches!(event, Event::Exit) {
            self.depth -= 1;
            return keyword.into_iter().for_each(|keyword| self.write_out(keyword));
        }
        self.depth += 1;
        self.size.nodes = self.size.nodes.saturating_add(1);
        self.size.abilities = self.size.abilities.saturating_add(node.is::<Ability<G>>().into());
        self.size.parameters = self.size.parameters.saturating_add(is_parameter::<G>(node).into());
        let number = node.downcast_ref::<i32>().map(|it| it.unsigned_abs()).or(node.downcast_ref::<u32>().copied());
        if keyword.is_some() {
            self.outer.push(std::mem::take(&mut self.size));
        } else if number > Some(MAX_NUMBER.unsigned_abs()) {
            self.excess = Some(Excess::Number);
        } else if self.depth > MAX_DEPTH {
            self.excess = Some(Excess::Depth);
        }
    }
}

impl<G: Game> Measure<'_, G> {
    fn write_out(&mut self, keyword: &Keyword<G>) {
        let (argument, outer) = (self.size, self.outer.pop().unwrap_or_default());
        let Some(defined) = self.limits.0.get(&keyword.name) else {
            return self.excess = Some(Excess::Undefined(keyword.name.clone()));
        };
        let put_in = |count: u64| count.saturating_mul(defined.parameters.max(1));
        self.size = Size {
            nodes: outer.nodes.saturating_add(defined.nodes).saturating_add(put_in(argument.nodes)),
            abilities: outer.abilities.saturating_add(defined.abilities).saturating_add(put_in(argument.abilities)),
            parameters: outer.parameters.saturating_add(put_in(argument.parameters)),
            keyword_depth: outer.keyword_depth.max(defined.keyword_depth + argument.keyword_depth),
        };
    }
}

#[inline(always)]
fn is_parameter<G: Game>(node: &dyn Any) -> bool {
    matches!(node.downcast_ref::<Amount<G>>(), Some(Amount::Parameter))
        || matches!(node.downcast_ref::<Effect<G>>(), Some(Effect::Parameter))
        || matches!(node.downcast_ref::<Change<G>>(), Some(Change::Parameter))
        || matches!(node.downcast_ref::<Selector<G>>(), Some(Selector::Parameter))
        || matches!(node.downcast_ref::<Condition<G>>(), Some(Condition::Parameter))
}

/// It goes on a sentence that begins with the card or the keyword.
impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number => write!(f, "comes to a number above {MAX_NUMBER}"),
            Self::Depth => write!(f, "nests too many phrases in one another"),
            Self::KeywordDepth => {
                write!(f, "goes through more than {MAX_KEYWORD_DEPTH} keywords, each within the last")
            }
            Self::Nodes => write!(f, "is too long once its keywords are written out"),
            Self::Undefined(name) => write!(f, "uses the keyword {name}, which is not defined, or only by itself"),
            Self::Parameter => write!(f, "has a placeholder that belongs in a keyword's definition"),
        }
    }
}
