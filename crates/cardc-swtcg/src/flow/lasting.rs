//! Sets up lasting and delayed effects.

use cardc_interp::{ChangeCode, Delayed, Evaluate, Lasting, ModifierCode, OpId};
use cardc_ir::swtcg::{Alteration, Duration, Event, Moment, Period};

use crate::{Game, Logged};

impl Game {
    /// Whether the effect lasts for an attack, and there is none.
    fn lacks_attack(&self, op: OpId) -> bool {
        let ends_in_attack = matches!(
            self.library.code.duration(op),
            Some(Duration::Until(Moment::End(Period::Attack | Period::BeforeAttackDice)))
        );
        ends_in_attack && self.table.attack.is_none()
    }

    fn note_duration(&mut self, op: OpId) {
        self.flow.has_conditional |= matches!(self.library.code.duration(op), Some(Duration::While(_)));
    }

    pub(super) fn make_lasting(&mut self, mut lasting: Lasting) {
        if self.lacks_attack(lasting.op) {
            return;
        }
        let board = self.board();
        if let ModifierCode::Objects { changes, .. } = &self.library.code[lasting.continuous].modifier {
            let copied = |change: &ChangeCode<_>| match change {
                ChangeCode::Game { change: Alteration::Copy { from, .. }, .. } => {
                    board.select(from, lasting.scope.context())
                }
                _ => Vec::new(),
            };
            lasting.found = changes.iter().map(copied).collect();
        }
        let cards = lasting.targets.iter().map(|(object, _)| self.table.card_of(*object));
        let cards = cards.filter(|id| board.is_public(*id)).collect();
        self.record(Logged::Lasting { cards, what: crate::log::lasting(&self.library, &lasting) });
        lasting.scope.marks.turn = self.table.turn;
        let stamp = self.stamp();
        self.note_duration(lasting.op);
        let change = self.library.continuous[lasting.continuous.index()].lasting_facet();
        self.edit(change).lasting.push((stamp, lasting));
    }

    pub(super) fn make_delayed(&mut self, mut delayed: Delayed) {
        let waits_for_attack = self.library.code[delayed.trigger].event == Event::At(Moment::End(Period::Attack));
        if self.lacks_attack(delayed.op) || waits_for_attack && self.table.attack.is_none() {
            return;
        }
        self.record(Logged::Delayed);
        let stamp = self.stamp();
        (delayed.scope.marks.turn, delayed.scope.key) = (self.table.turn, delayed.scope.key.with(stamp, 0));
        self.note_duration(delayed.op);
        self.notes.delayed.push((stamp, delayed));
    }
}
