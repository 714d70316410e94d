//! What some IR holds, found in one walk, so that a pass which has nothing to do in it needs no walk of its own.

use cardc_ir::Slot;
use cardc_ir::swtcg::{Change, Effect, Event, Pick, Selector};
use derive_visitor::{Drive, Visitor};

#[derive(Default, Visitor)]
#[visitor(Effect(enter), Selector(enter), Slot(enter), Event(enter), Change(enter), Pick(enter))]
pub(super) struct Census {
    // The slots that choices bind, in the order of the IR.
    pub chosen: Vec<Slot>,
    // Those that any effect binds.
    by_effects: Vec<Slot>,
    // Those that selectors bind.
    pub remembered: Vec<Slot>,
    // Each slot, once for each time that it is bound or read.
    uses: Vec<Slot>,
    pub has_options: bool,
    pub has_instead: bool,
    pub has_either_event: bool,
    pub has_grant: bool,
    pub has_subordinates: bool,
}

impl Census {
    pub fn of(root: &impl Drive) -> Self {
        let mut census = Self::default();
        root.drive(&mut census);
        census
    }

    pub fn has_slots(&self) -> bool {
        !self.uses.is_empty()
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

    fn enter_effect(&mut self, effect: &Effect) {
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
        self.has_options |= matches!(effect, Effect::OneOf { .. });
        self.has_instead |= matches!(effect, Effect::Instead);
    }

    fn enter_selector(&mut self, selector: &Selector) {
        if let Selector::Remember { slot, .. } = selector {
            self.remembered.push(*slot);
        }
    }

    fn enter_slot(&mut self, slot: &Slot) {
        self.uses.push(*slot);
    }

    fn enter_event(&mut self, event: &Event) {
        self.has_either_event |= matches!(event, Event::Either(_));
    }

    fn enter_change(&mut self, change: &Change) {
        self.has_grant |= matches!(change, Change::Grant(_));
    }

    fn enter_pick(&mut self, pick: &Pick) {
        self.has_subordinates |= matches!(pick, Pick::Subordinates { .. });
    }
}
