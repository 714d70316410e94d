//! Which units can take a Pilot, an Equipment or another version of themselves.

use cardc_interp::Held;
use cardc_ir::swtcg::{AbilityKind, Frame, Rule, Selector, Trait};
use cardc_ir::walk;

use super::Topics;
use super::{Act, Board};
use crate::{CardId, Position};

/// The rulebook gives units with this subtype no room for a Pilot.
const DROID: &str = "Droid";
const MOST_CARDS_IN_A_STACK: usize = 4;

impl Board<'_> {
    /// Whether the Pilot or Equipment could be put on the unit, which it is not on now.
    pub fn may_board(self, card: CardId, unit: CardId) -> bool {
        (self.side(card) == self.side(unit) || self.is_let_aboard(card, unit)) && self.has_room_for(card, unit)
    }

    /// The same for an effect, which can attach Equipment to either player's unit.
    pub(super) fn may_be_put_on(self, card: CardId, unit: CardId) -> bool {
        if self.is_equipment(card) { self.has_room_for(card, unit) } else { self.may_board(card, unit) }
    }

    fn has_room_for(self, card: CardId, unit: CardId) -> bool {
        let is_new = self.is_unit(unit) && card != unit && self.position(card).host() != Some(unit);
        let is_equipment = self.is_equipment(card);
        // A Pilot that carries a Pilot stays where it is.
        if !is_new || !is_equipment && (!self.face(card).is_unit() || self.pilots_on(card) > 0) {
            return false;
        }
        let suits = if is_equipment { self.equipment_suits(card, unit) } else { self.pilot_suits(card, unit) };
        suits
            && !self.forbids(Act::Board(self.object(card), self.object(unit)))
            && self.surplus(unit, Some(card)).is_empty()
    }

    pub fn equipment_suits(self, equipment: CardId, unit: CardId) -> bool {
        let (arenas, look) = (&self.face(equipment).arenas, self.now(unit));
        arenas.is_empty()
            || arenas.iter().any(|arena| look.has_type(arena.unit_type()))
            || self.is_let_aboard(equipment, unit)
    }

    pub fn pilot_suits(self, pilot: CardId, unit: CardId) -> bool {
        let suits = match self.sheet(pilot) {
            Some(sheet) => sheet.held.iter().any(|held| self.flies(held, unit)),
            None => self.printed_on(pilot, pilot).any(|held| self.flies(&held, unit)),
        };
        suits || self.is_let_aboard(pilot, unit)
    }

    /// Whether that is a Pilot ability for the unit.
    pub fn flies(self, held: &Held, unit: CardId) -> bool {
        let AbilityKind::Frame(Frame::Pilot { units, .. }) = &self.library.code[held.ability].source.kind else {
            return false;
        };
        let names_droids =
            || walk::any(units, |it: &Trait| matches!(it, Trait::Subtype(words) if words.contains(DROID)));
        self.deeper().is_some_and(|board| board.picks(units, unit, held.scope.context()))
            && (!self.now(unit).has_subtype(DROID) || names_droids())
    }

    pub(super) fn pilots_subtype(self, pilot: CardId, subtype: &str) -> bool {
        let names = |words: &String| {
            subtype.split_whitespace().all(|wanted| words.split_whitespace().any(|word| word == wanted))
        };
        let is_named = |it: &Trait| matches!(it, Trait::Subtype(words) if names(words));
        self.all_held(pilot).iter().any(|held| match &self.library.code[held.ability].source.kind {
            AbilityKind::Frame(Frame::Pilot { units, .. }) => walk::any(units, is_named),
            _ => false,
        })
    }

    fn is_let_aboard(self, card: CardId, unit: CardId) -> bool {
        self.any_rule(
            Topics::MAY_BOARD,
            |it| matches!(it.rule, Rule::MayBoard { cards, units } if it.picks(cards, card) && it.picks(units, unit)),
        )
    }

    fn pilots_on(self, unit: CardId) -> usize {
        self.table.carried().filter(|id| self.position(*id) == Position::Piloting(unit)).count()
    }

    /// Whether there can be a unit that it may pilot.
    pub fn may_be_pilot(self, card: CardId) -> bool {
        let is_pilot =
            |it: &Held| matches!(self.library.code[it.ability].source.kind, AbilityKind::Frame(Frame::Pilot { .. }));
        self.has_rule(Topics::MAY_BOARD) || self.sheet(card).is_none_or(|sheet| sheet.held.iter().any(is_pilot))
    }

    /// If the unit would carry too many Pilots or too much Equipment with `added`, those of which one must leave.
    pub fn surplus(self, unit: CardId, added: Option<CardId>) -> Vec<CardId> {
        let pilots = self.pilots_on(unit) + usize::from(added.is_some_and(|id| !self.is_equipment(id)));
        if pilots <= 1 && !self.has_rule(Topics::CARRY_AT_MOST) {
            return Vec::new();
        }
        let is_aboard =
            |id: &CardId| [Position::Piloting(unit), Position::Attached(unit)].contains(&self.position(*id));
        let load: Vec<CardId> = self.in_play().filter(is_aboard).chain(added).collect();
        let matching = |ruling: &super::rules::Ruling, selector: &Selector| -> Vec<CardId> {
            let board = |id| ruling.board.playing(self.object(id));
            load.iter().copied().filter(|id| board(*id).picks(selector, *id, ruling.scope.context())).collect()
        };
        let mut capped = self.rulings(Topics::CARRY_AT_MOST, |ruling| match ruling.rule {
            Rule::CarryAtMost { units, count, carried } if ruling.picks(units, unit) => {
                Some(matching(ruling, carried)).filter(|cards| cards.len() > usize::try_from(*count).unwrap_or(0))
            }
            _ => None,
        });
        if let Some(cards) = capped.next() {
            return cards;
        }
        let pilots: Vec<CardId> = load.iter().copied().filter(|id| !self.is_equipment(*id)).collect();
        if pilots.len() <= 1 {
            return Vec::new();
        }
        let mut seats: Vec<(Vec<CardId>, i32)> = self
            .rulings(Topics::EXTRA_PILOTS, |ruling| match ruling.rule {
                Rule::ExtraPilots { units, count, pilots } if ruling.picks(units, unit) => {
                    Some((matching(ruling, pilots), *count))
                }
                _ => None,
            })
            .collect();
        // The seats that fewest Pilots fit are filled first.
        seats.sort_by_key(|(fitting, _)| fitting.len());
        let mut standing = pilots.clone();
        for (fitting, mut count) in seats {
            standing.retain(|id| {
                let sits = count > 0 && fitting.contains(id);
                count -= i32::from(sits);
                !sits
            });
        }
        if standing.len() > 1 { pilots } else { Vec::new() }
    }

    /// Whether the stacking rules let the card into the stack of `top`.
    pub fn may_stack(self, card: CardId, top: CardId) -> bool {
        let is_version = self.are_namesakes(card, top);
        if card == top
            || !self.table.is_in_play(top)
            || self.profile(card).cards_beneath > 0
            || !is_version && !self.is_listed(card, top)
        {
            return false;
        }
        let mut stack = self.table.at(Position::Beneath(top));
        stack.push(top);
        let new = self.face(card);
        let clashes = |id: &CardId| {
            let old = self.face(*id);
            if is_version {
                old.title == new.title && old.version == new.version
            } else {
                self.are_namesakes(card, *id)
            }
        };
        let extras = self.rulings(Topics::STACK_ROOM, |it| match it.rule {
            Rule::StackRoom { units, extra } if it.picks(units, top) => {
                Some(extra.map_or(usize::MAX, |extra| usize::try_from(extra).unwrap_or(0)))
            }
            _ => None,
        });
        stack.len() < extras.fold(MOST_CARDS_IN_A_STACK, usize::saturating_add)
            && !stack.iter().any(clashes)
            && !self.forbids(Act::Restack(self.object(top)))
    }

    /// Whether a rule lets the card go beneath a unit of which it is no version.
    pub fn is_listed(self, card: CardId, top: CardId) -> bool {
        // A card that is listed by name is listed under its other names too.
        let is_named = |cards: &Selector| {
            let names = |it: &Trait| match it {
                Trait::Named(title) => self.unique_name(card) == Some(self.library.unique_name(title)),
                _ => false,
            };
            walk::any(cards, names)
        };
        self.any_rule(Topics::MAY_STACK, |it| match it.rule {
            Rule::MayStack { cards, units } => it.picks(units, top) && (it.picks(cards, card) || is_named(cards)),
            _ => false,
        })
    }
}
