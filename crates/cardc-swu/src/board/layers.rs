//! Applies the effects that give and take abilities and traits.

use std::sync::Arc;

use cardc_interp::{
    CardId, ChangeCode, ContinuousId, Evaluate, Held, Key, ModifierCode, Object, Seat, Source, source_of,
};
use cardc_ir::swu::{Alteration, Loss, Swu};
use smallvec::SmallVec;

use super::Board;
use super::derived::InForce;
use crate::library::{ContinuousIndex, Guise, Layers, Sheet};

/// One change that an effect makes to one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark {
    pub continuous: ContinuousId,
    /// Those of the effect's scope.
    key: Key,
    you: Seat,
    /// An index into the effect's changes.
    change: usize,
    target: Object,
    amount: i32,
}

/// The sheet of a card that does not have just what it prints, with all that went into it.
#[derive(Clone, Debug)]
pub(super) struct Altered {
    pub card: CardId,
    pub sheet: Arc<Sheet>,
    guise: Guise,
    controller: Seat,
    marks: SmallVec<[Mark; 2]>,
}

impl<'g> Board<'g> {
    /// Fills `marks` with what the wanted effects do now.
    pub(super) fn find_marks(&self, marks: &mut Vec<Mark>, wanted: impl Fn(&ContinuousIndex) -> bool) {
        marks.clear();
        for effect in &self.derived.on_sheets {
            let continuous = &self.library.code[effect.continuous];
            let ModifierCode::Objects { objects, .. } = &continuous.modifier else { continue };
            if !wanted(&self.library.continuous[effect.continuous.index()]) {
                continue;
            }
            let context = effect.scope.context();
            match (effect.lasting, effect.only) {
                (Some(index), _) => {
                    for (object, amounts) in &self.table.lasting[index].effect.targets {
                        self.mark(effect, *object, Some(amounts), marks);
                    }
                }
                (None, Some(id)) => {
                    if self.test(objects, self.object(id), context) {
                        self.mark(effect, self.object(id), None, marks);
                    }
                }
                (None, None) => {
                    self.select(objects, context).into_iter().for_each(|it| self.mark(effect, it, None, marks))
                }
            }
        }
    }

    fn mark(&self, effect: &InForce, target: Object, kept: Option<&[i32]>, marks: &mut Vec<Mark>) {
        let (code, context) = (&self.library.code, effect.scope.context().affecting(target));
        let continuous = &code[effect.continuous];
        let ModifierCode::Objects { changes, .. } = &continuous.modifier else { return };
        if self.table.current(target).is_none() || !self.allows(&continuous.condition, context) {
            return;
        }
        for (index, change) in changes.iter().enumerate().filter(|(_, change)| Layers::of(change) == Layers::SHEET) {
            let fresh = || code.amount_of(change).map_or(0, |amount| self.amount(amount, context));
            let amount = kept.map_or_else(fresh, |kept| kept[index]);
            let (key, you) = (effect.scope.key, effect.scope.you);
            marks.push(Mark { continuous: effect.continuous, key, you, change: index, target, amount });
        }
    }

    pub(super) fn has_varying_sheets(&self) -> bool {
        self.varying().next().is_some()
    }

    /// The cards with a printed keyword whose number depends on the game.
    fn varying(&self) -> impl Iterator<Item = CardId> {
        let ids = self.library.has_varying_cards.then(|| self.table.ids());
        ids.into_iter().flatten().filter(|id| self.library.cards[self.table[*id].card].varies)
    }

    /// The sheets that the marks make. Those in `old` are used again where they fit.
    pub(super) fn alter_sheets(&self, marks: &[Mark], old: &[Altered]) -> Vec<Altered> {
        let marked = marks.iter().map(|mark| self.table.card_of(mark.target));
        let switched = self.table.switched_off.iter().map(|source| source.card);
        let mut sheets: Vec<Altered> = Vec::new();
        for card in marked.chain(switched).chain(self.varying()) {
            if sheets.iter().any(|altered| altered.card == card) {
                continue;
            }
            let piece = &self.table[card];
            let guise = Guise::of(self.face(card).card_type, piece.position);
            let marks: SmallVec<[Mark; 2]> = marks.iter().filter(|mark| mark.target == piece.object).copied().collect();
            let controller = piece.controller;
            let fits =
                |it: &&Altered| (it.card, it.guise, it.controller) == (card, guise, controller) && it.marks == marks;
            let sheet = match old.iter().find(fits) {
                Some(altered) if !self.library.cards[piece.card].varies => Arc::clone(&altered.sheet),
                Some(_) | None => Arc::new(self.marked_sheet(card, guise, &marks)),
            };
            sheets.push(Altered { card, sheet, guise, controller, marks });
        }
        sheets
    }

    fn marked_sheet(&self, id: CardId, guise: Guise, marks: &[Mark]) -> Sheet {
        let (library, piece) = (self.library, &self.table[id]);
        let changes = || marks.iter().filter_map(|mark| Some((mark, self.change_of(mark)?)));
        let alterations = || {
            changes().filter_map(
                |(mark, it)| if let ChangeCode::Game { change, .. } = it { Some((mark, change)) } else { None },
            )
        };
        let is_lost = |held: &Held, granter: Option<&Mark>| {
            // An ability that took itself away would come back at once.
            let own_key = held.scope.key.with(piece.object.0, 0);
            changes().any(|(mark, change)| {
                let is_granter = granter.is_some_and(|it| (it.continuous, it.key) == (mark.continuous, mark.key));
                matches!(change, ChangeCode::Lose(loss) if mark.key != own_key && self.takes(loss, held, is_granter))
            })
        };
        let mut abilities: Vec<Held> = Sheet::printed_abilities(library, piece.card).collect();
        abilities.retain_mut(|held| {
            (held.scope.this, held.scope.you) = (piece.object, piece.controller);
            let source = Source { card: id, ..source_of(held.scope.origin) };
            !self.table.switched_off.contains(&source) && !is_lost(held, None)
        });
        let can_gain = !alterations().any(|(_, it)| *it == Alteration::CannotGainAbilities);
        for (mark, change) in changes().filter(|_| can_gain) {
            abilities.extend(self.granted(mark, change).filter(|held| !is_lost(held, Some(mark))));
        }
        let keeps = |held: &Held| {
            !changes().any(|(_, it)| matches!(it, ChangeCode::Lose(loss) if self.takes(loss, held, true)))
        };
        let mut sheet = Sheet::new(*self, piece.card, guise, abilities, keeps);
        for (_, alteration) in alterations() {
            match alteration {
                Alteration::Subtype(word) => sheet.gained_traits.push(word.clone()),
                Alteration::Leader => sheet.is_made_leader = true,
                Alteration::Add(..) | Alteration::CannotGainAbilities => {}
            }
        }
        sheet
    }

    fn change_of(&self, mark: &Mark) -> Option<&'g ChangeCode<Swu>> {
        match &self.library.code[mark.continuous].modifier {
            ModifierCode::Objects { changes, .. } => changes.get(mark.change),
            ModifierCode::Rule { .. } => None,
        }
    }

    fn granted(&self, mark: &Mark, change: &ChangeCode<Swu>) -> Option<Held> {
        let ChangeCode::Grant(ability) = *change else { return None };
        let is_source = |it: &&InForce| it.continuous == mark.continuous && it.scope.key == mark.key;
        let mut scope = self.derived.on_sheets.iter().find(is_source)?.scope.clone();
        (scope.grantor, scope.this, scope.keyword) = (Some(scope.this), mark.target, None);
        scope.key = scope.key.with(ability.index() as u32, 1);
        let number = self.library.code.has_number(ability).then_some(mark.amount);
        Some(Held { ability, scope, number, within: None })
    }

    /// Whether the loss takes the ability. The loss of all abilities passes over one that `is_spared`.
    fn takes(&self, loss: &Loss, held: &Held, is_spared: bool) -> bool {
        let is_keyword = |name: &String| self.library.is_keyword(held.keyword(&self.library.code), name);
        match loss {
            Loss::Keyword(name) => is_keyword(name),
            Loss::Ability(lost) => lost.kind == self.library.code[held.ability].source.kind,
            Loss::AllBut(kept) => !is_spared && !kept.iter().any(is_keyword),
        }
    }
}
