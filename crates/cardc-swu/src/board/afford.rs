//! What an action would act on, and whether it could be done.

use cardc_interp::{CardId, Context, Evaluate, Mode, count_of};
use cardc_ir::swu::{Action, CardType, Destination, Extent, Harm, Reference, Selector, Share};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Board;
use crate::offer::Terms;
use crate::{PerSeat, Position};

/// What the earlier parts of a cost have used up, while it is being tried out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    pub resources: PerSeat<u32>,
    /// The cost is that of playing a card, whose resources are paid apart.
    pub skips_payment: bool,
    exhausted: Vec<CardId>,
    gone: Vec<CardId>,
}

/// The cards that an action can act on.
#[derive(Default)]
pub(crate) struct Subjects {
    pub cards: SmallVec<[CardId; 8]>,
    /// They are all that it names, and it names some.
    pub are_all: bool,
}

impl Ledger {
    pub fn for_play() -> Self {
        Self { skips_payment: true, ..Self::default() }
    }
}

impl Board<'_> {
    /// The card that a reference names, if it is a unit in play.
    pub fn unit_named(&self, reference: &Reference, context: Context) -> Option<CardId> {
        self.reach(*self.refer(reference, context).first()?, context.scope).filter(|id| self.table[*id].is_unit())
    }

    fn among(&self, selector: &Selector, context: Context, can: impl Fn(CardId) -> bool) -> Subjects {
        let mut subjects = Subjects::default();
        let mut take = |objects: &[cardc_interp::Object]| {
            subjects.cards.extend(objects.iter().filter_map(|it| self.reach(*it, context.scope)).filter(|id| can(*id)));
            subjects.are_all = !objects.is_empty() && subjects.cards.len() == objects.len();
        };
        match selector {
            Selector::Is(reference) => take(&self.refer(reference, context)),
            _ => take(&self.select(selector, context)),
        }
        subjects
    }

    /// For an action that names no objects, they are none.
    pub fn subjects(&self, action: &Action, context: Context) -> Subjects {
        let (table, you) = (self.table, context.scope.you);
        let position = |id: CardId| table[id].position;
        let has_hp = |id: CardId| table[id].is_unit() || self.is_base(id);
        let can_turn = |id: CardId| {
            matches!(position(id), Position::Arena(_) | Position::BaseZone | Position::Resource) && !self.is_base(id)
        };
        let is_afield = |id: CardId| matches!(position(id), Position::Arena(_) | Position::Attached(_));
        let can_move = |id: CardId| !matches!(position(id), Position::BaseZone | Position::SetAside);
        let among = |selector, can: &dyn Fn(CardId) -> bool| self.among(selector, context, can);
        match action {
            Action::Damage(damage) => {
                let has_source = damage.source.as_ref().is_none_or(|it| self.unit_named(it, context).is_some());
                among(&damage.targets, &|id| has_source && has_hp(id))
            }
            Action::Heal { targets, .. } => among(targets, &|id| table[id].damage > 0 && self.can_heal(id)),
            Action::Defeat(cards) => among(cards, &|id| {
                (is_afield(id) || self.is_base(id) || position(id) == Position::Resource)
                    && self.can_harm(id, Harm::Defeat, you)
            }),
            Action::Exhaust(cards) => among(cards, &|id| can_turn(id) && !table[id].exhausted),
            Action::Ready(cards) => {
                among(cards, &|id| can_turn(id) && table[id].exhausted && self.can_ready(id, false))
            }
            Action::DrawCards(cards) => among(cards, &|id| position(id) == Position::Deck),
            Action::Discard(cards) => among(cards, &|id| can_move(id) && position(id) != Position::Discard),
            Action::Move { cards, to } => among(cards, &|id| match to {
                Destination::Hand => {
                    can_move(id)
                        && position(id) != Position::Hand
                        && (!is_afield(id) || self.can_harm(id, Harm::ReturnToHand, you))
                }
                Destination::Deck { .. } => can_move(id),
                Destination::Resources(_) => can_move(id) && position(id) != Position::Resource,
                Destination::Arena(arena) => {
                    is_afield(id)
                        && position(id) != Position::Arena(*arena)
                        && self.face(id).card_type != CardType::Upgrade
                }
            }),
            Action::Reveal(cards) | Action::Look { cards, .. } | Action::Search(cards) => among(cards, &can_move),
            Action::Give { to, .. } => among(to, &|id| table[id].is_unit()),
            Action::Capture { captor, units } => {
                let captor = self.unit_named(captor, context);
                let is_other = |id| captor.is_some_and(|captor| captor != id);
                among(units, &|id| is_other(id) && table[id].is_unit() && self.can_harm(id, Harm::Capture, you))
            }
            Action::Rescue(cards) => among(cards, &|id| matches!(position(id), Position::Captured(_))),
            Action::TakeControl { player, objects } => {
                let taker = self.player(player, context);
                among(objects, &|id| taker.is_some() && (is_afield(id) || position(id) == Position::Resource))
            }
            Action::Attach { card, to } => {
                let unit = self.unit_named(to, context);
                among(card, &|id| {
                    let can_be_upgrade = !matches!(self.face(id).card_type, CardType::Event | CardType::Base);
                    can_be_upgrade
                        && position(id) != Position::SetAside
                        && unit.is_some_and(|unit| {
                            unit != id && position(id) != Position::Attached(unit) && self.fits(id, unit)
                        })
                })
            }
            Action::Deploy { onto } => {
                let has_room = onto.as_ref().is_none_or(|unit| self.unit_named(unit, context).is_some());
                let is_waiting = |id| position(id) == Position::BaseZone && !self.is_base(id);
                among(&Selector::THIS, &|id| has_room && is_waiting(id))
            }
            Action::Play(play) => {
                let (terms, player) = (Terms::of(self, play, context), self.player(&play.player, context));
                among(&play.cards, &|id| player.is_some_and(|player| self.can_play(id, player, &terms)))
            }
            Action::Attack(attack) => among(&attack.attacker, &|id| self.can_attack_by(id, attack, context)),
            Action::IndirectDamage { .. }
            | Action::Prevent(_)
            | Action::Redirect(_)
            | Action::Pay { .. }
            | Action::Draw { .. }
            | Action::Create { .. }
            | Action::Use { .. }
            | Action::UseAgain
            | Action::ExtraAction
            | Action::LoseGame(_) => Subjects::default(),
        }
    }

    /// The action's tally, if it could be done after all that is in the ledger.
    pub(super) fn try_out(&self, action: &Action, mode: Mode, ledger: &mut Ledger, context: Context) -> Option<u32> {
        let most = |extent: &Extent| match extent {
            Extent::Exactly(amount) | Extent::UpTo(amount) => self.natural(amount, context.testing(context.scope.this)),
            Extent::All | Extent::Any | Extent::AllBut(_) => 1,
        };
        match action {
            Action::Pay { .. } if ledger.skips_payment => Some(0),
            Action::Pay { player, amount, .. } => {
                let (player, amount) = (self.player(player, context)?, self.natural(amount, context));
                ledger.resources[player] = ledger.resources[player].saturating_add(amount);
                (ledger.resources[player] <= self.table.ready_resources(player)).then_some(amount)
            }
            Action::IndirectDamage { amount, .. }
            | Action::Draw { count: amount, .. }
            | Action::Create { count: amount, .. } => Some(self.natural(amount, context)),
            Action::Prevent(extent) => Some(most(extent)),
            Action::Redirect(to) => {
                let id = self.reach(*self.refer(to, context).first()?, context.scope)?;
                (self.table[id].is_unit() || self.is_base(id)).then_some(1)
            }
            Action::Use { abilities, of, .. } => {
                let has_one = |it: &_| self.reusable(self.look(*it, context.scope), *abilities).next().is_some();
                self.select(of, context).iter().any(has_one).then_some(1)
            }
            Action::UseAgain | Action::ExtraAction | Action::LoseGame(_) => Some(1),
            Action::Damage(damage) => {
                let count = self.try_on_cards(action, mode, ledger, context)?;
                Some(most(&damage.amount).saturating_mul(if damage.share == Share::Each { count } else { 1 }))
            }
            Action::Heal { amount, .. } => {
                self.try_on_cards(action, Mode::Effect, ledger, context).map(|_| most(amount))
            }
            Action::Defeat(_)
            | Action::Exhaust(_)
            | Action::Ready(_)
            | Action::DrawCards(_)
            | Action::Discard(_)
            | Action::Move { .. }
            | Action::Reveal(_)
            | Action::Look { .. }
            | Action::Search(_)
            | Action::Give { .. }
            | Action::Capture { .. }
            | Action::Rescue(_)
            | Action::TakeControl { .. }
            | Action::Attach { .. }
            | Action::Deploy { .. }
            | Action::Play(_)
            | Action::Attack(_) => self.try_on_cards(action, mode, ledger, context),
        }
    }

    fn try_on_cards(&self, action: &Action, mode: Mode, ledger: &mut Ledger, context: Context) -> Option<u32> {
        let Subjects { cards, are_all } = self.subjects(action, context);
        if mode == Mode::Effect {
            return (!cards.is_empty()).then(|| count_of(&cards));
        }
        if !are_all && !self.discards_whole_hand(action) {
            return None;
        }
        let used = match action {
            Action::Exhaust(_) => &mut ledger.exhausted,
            Action::Defeat(_) | Action::Discard(_) => &mut ledger.gone,
            _ => return Some(count_of(&cards)),
        };
        if cards.iter().any(|id| used.contains(id)) {
            return None;
        }
        used.extend(cards.iter().copied());
        Some(count_of(&cards))
    }

    /// A player without cards can still discard their hand (1.14.6).
    pub fn discards_whole_hand(&self, action: &Action) -> bool {
        use cardc_ir::swu::{Trait, Zone};
        let Action::Discard(cards) = action else { return false };
        let is_plain =
            |it: &Selector| matches!(it, Selector::ControlledBy(_) | Selector::Has(Trait::Kind(_) | Trait::In(_)));
        cards.conjuncts().contains(&Selector::Has(Trait::In(Zone::Hand))) && cards.conjuncts().iter().all(is_plain)
    }
}
