//! Power and HP. They are summed when asked for, so no change can leave them stale.

use cardc_interp::{CardId, ChangeCode, Evaluate, ModifierCode, signed};
use cardc_ir::swu::{Alteration, Face, Measure, Stat};

use super::derived::InForce;
use super::{Board, DEEPEST, Look};
use crate::library::Layers;
use crate::{Position, Stats};

impl Board<'_> {
    pub fn stats(&self, id: CardId) -> Stats {
        Stats { power: self.stat(id, Stat::Power), hp: self.stat(id, Stat::Hp) }
    }

    #[inline]
    pub fn stat(&self, id: CardId, stat: Stat) -> i32 {
        let (piece, face) = (&self.table[id], self.face(id));
        if let Position::Attached(_) = piece.position {
            return face.upgrade.map_or(0, |adds| pick(Stats { power: adds.power, hp: adds.hp }, stat));
        }
        let mut total = printed(face, stat).saturating_add(pick(piece.bonus, stat));
        if self.derived.layers.intersects(Layers::of_stat(stat)) && piece.position.is_face_up() {
            total = total.saturating_add(self.modifiers(id, stat));
        }
        total.max(0)
    }

    #[inline]
    pub fn remaining_hp(&self, id: CardId) -> i32 {
        self.stat(id, Stat::Hp).saturating_sub(signed(self.table[id].damage))
    }

    pub fn measure_of(&self, look: Look, measure: Measure) -> i32 {
        let is_live = look.now == Some(look.piece.position);
        let stat = |stat| match look.snap.and_then(|snap| snap.stats).or(look.portrait.and_then(|it| it.snap.stats)) {
            Some(stats) => pick(stats, stat),
            None if is_live => self.stat(look.id, stat),
            None => printed(self.face_of(look), stat),
        };
        let (damage, paid) = match look.snap {
            Some(snap) => (snap.damage, snap.paid),
            None if is_live => (look.piece.damage, look.piece.paid),
            None => (0, 0),
        };
        match measure {
            Measure::Stat(which) => stat(which).max(0),
            Measure::RemainingHp => stat(Stat::Hp).saturating_sub(signed(damage)).max(0),
            Measure::Damage => signed(damage),
            Measure::Cost => self.face_of(look).cost.unwrap_or(0),
            Measure::Paid => signed(paid),
        }
    }

    fn modifiers(&self, id: CardId, stat: Stat) -> i32 {
        let (layer, mut total) = (Layers::of_stat(stat), 0_i32);
        for effect in &self.derived.on_stats {
            if effect.layers.intersects(layer) && effect.only.is_none_or(|only| only == id) {
                total = total.saturating_add(self.modifier(effect, id, stat).unwrap_or(0));
            }
        }
        total
    }

    fn modifier(&self, effect: &InForce, id: CardId, stat: Stat) -> Option<i32> {
        let (continuous, object) = (&self.library.code[effect.continuous], self.object(id));
        let ModifierCode::Objects { objects, changes } = &continuous.modifier else { return None };
        if self.depth >= DEEPEST && self.library.continuous[effect.continuous.index()].names_stats {
            return None;
        }
        let inner = Board { depth: self.depth + 1, ..Board::new(self.library, self.table, self.derived) };
        let context = effect.scope.context();
        let kept = match effect.lasting {
            Some(index) => Some(&self.table.lasting[index].effect.targets.iter().find(|(it, _)| *it == object)?.1),
            None => inner.test(objects, object, context).then_some(None)?,
        };
        let context = context.affecting(object);
        inner.allows(&continuous.condition, context).then(|| {
            let amounts = changes.iter().enumerate().filter_map(|(index, change)| match change {
                ChangeCode::Game { change: Alteration::Add(added, amount), .. } if *added == stat => {
                    Some(kept.map_or_else(|| inner.amount(amount, context), |kept| kept[index]))
                }
                ChangeCode::Grant(_) | ChangeCode::Lose(_) | ChangeCode::Game { .. } => None,
            });
            amounts.fold(0, i32::saturating_add)
        })
    }
}

#[inline]
fn printed(face: &Face, stat: Stat) -> i32 {
    pick(Stats { power: face.power.unwrap_or(0), hp: face.hp.unwrap_or(0) }, stat)
}

#[inline]
fn pick(stats: Stats, stat: Stat) -> i32 {
    match stat {
        Stat::Power => stats.power,
        Stat::Hp => stats.hp,
    }
}
