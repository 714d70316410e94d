//! Which slots some IR binds and reads, and their one numbering.

use std::any::Any;
use std::marker::PhantomData;

use cardc_ir::walk::{self, Drive, DriveMut};
use cardc_ir::{Ability, Effect, Game, Selector, Slot};
use derive_visitor::{Event, Visitor};

#[derive(Default)]
pub(crate) struct Slots {
    /// Those that choices bind, in the order of the IR.
    chosen: Vec<Slot>,
    /// Those that any effect binds.
    by_effects: Vec<Slot>,
    /// Those that selectors bind.
    pub remembered: Vec<Slot>,
    /// Each slot, once for each time that it is bound or read.
    uses: Vec<Slot>,
}

struct Finder<G>(Slots, PhantomData<G>);

impl Slots {
    pub fn of<G: Game>(root: &impl Drive) -> Self {
        let mut finder = Finder::<G>(Self::default(), PhantomData);
        root.drive(&mut finder);
        finder.0
    }

    pub fn is_empty(&self) -> bool {
        self.uses.is_empty()
    }

    /// The slots that are bound, once for each binding.
    pub fn bound(&self) -> Vec<Slot> {
        [&self.by_effects[..], &self.remembered].concat()
    }

    /// The slots that are read, sorted.
    pub fn read(&self) -> Vec<Slot> {
        let mut read = self.uses.clone();
        for slot in self.by_effects.iter().chain(&self.remembered) {
            if let Some(binding) = read.iter().position(|used| used == slot) {
                read.swap_remove(binding);
            }
        }
        read.sort_unstable();
        read.dedup();
        read
    }

    pub fn note_effect<G: Game>(&mut self, effect: &Effect<G>) {
        if let Effect::Choose { slot, .. } = effect {
            self.chosen.push(*slot);
        }
        if let Effect::Choose { slot, .. }
        | Effect::ForEach { slot, .. }
        | Effect::ForEachPlayer { slot, .. }
        | Effect::Tally { slot, .. } = effect
        {
            self.by_effects.push(*slot);
        }
    }

    pub fn note_selector<G: Game>(&mut self, selector: &Selector<G>) {
        if let Selector::Remember { slot, .. } = selector {
            self.remembered.push(*slot);
        }
    }

    pub fn note(&mut self, slot: Slot) {
        self.uses.push(slot);
    }
}

impl<G: Game> Visitor for Finder<G> {
    #[inline(always)]
    fn visit(&mut self, node: &dyn Any, event: Event) {
        if matches!(event, Event::Exit) {
        } else if let Some(effect) = node.downcast_ref::<Effect<G>>() {
            self.0.note_effect(effect);
        } else if let Some(selector) = node.downcast_ref::<Selector<G>>() {
            self.0.note_selector(selector);
        } else if let Some(slot) = node.downcast_ref() {
            self.0.note(*slot);
        }
    }
}

/// Slots are made in the order of the text, and are numbered in the order of the IR.
pub(crate) fn renumber<G: Game>(ability: &mut Ability<G>) {
    let slots = Slots::of::<G>(ability);
    let (binders, mut order) = (slots.bound(), slots.chosen);
    for slot in binders {
        if !order.contains(&slot) {
            order.push(slot);
        }
    }
    walk::each_mut(ability, |slot: &mut Slot| {
        let index = order.iter().position(|known| known == slot).unwrap_or(order.len());
        *slot = Slot(u16::try_from(index).unwrap_or(u16::MAX));
    });
}

/// Takes away each [`Selector::Remember`] whose slot is not `needed`.
pub(crate) fn forget<G: Game>(root: &mut impl DriveMut, needed: &[Slot]) {
    walk::each_mut(root, |selector: &mut Selector<G>| {
        if let Selector::Remember { selector: inner, slot } = selector
            && !needed.contains(slot)
        {
            *selector = (**inner).clone();
        }
    });
}
