//! What some IR holds, found in one walk, so that a pass which has nothing to do in it needs no walk of its own.

use cardc_ir::Slot;
use cardc_ir::swtcg::{Change, Effect, Event, Pick, Selector};
use derive_visitor::{Drive, Visitor};

use crate::english::Slots;

#[derive(Default, Visitor)]
#[visitor(Effect(enter), Selector(enter), Slot(enter), Event(enter), Change(enter), Pick(enter))]
pub(super) struct Census {
    pub slots: Slots,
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

    fn enter_effect(&mut self, effect: &Effect) {
        self.slots.note_effect(effect);
        self.has_options |= matches!(effect, Effect::OneOf { .. });
        self.has_instead |= matches!(effect, Effect::Instead);
    }

    fn enter_selector(&mut self, selector: &Selector) {
        self.slots.note_selector(selector);
    }

    fn enter_slot(&mut self, slot: &Slot) {
        self.slots.note(*slot);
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
