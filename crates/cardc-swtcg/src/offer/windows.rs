//! When an ability's window is open, and whether it has been used up.

use cardc_interp::{Evaluate, OpId, Scope};
use cardc_ir::swtcg::{Limit, Window};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::state::{Occasion, Span, When, seat_of, side_of};
use crate::{CardId, Chance, Step};

/// A disrupt whose reach depends on the X in its cost is offered if some X up to this would do.
const HIGHEST_X: i32 = 100;

/// A decision at which something can be played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Opening {
    /// A start or end chance has its moment.
    Chance(Chance, Option<When>),
    /// The player's own build step.
    Build,
    /// The turn of these units to attack.
    WouldAttack(Vec<CardId>),
    /// A rule lets the card be played outside its windows.
    Granted,
    /// A Trap's trigger has happened.
    Sprung,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bearer {
    Ability,
    BattleCard,
    Mission,
}

impl Opening {
    pub fn chance(&self) -> Option<Chance> {
        if let Self::Chance(chance, _) = self { Some(*chance) } else { None }
    }
}

impl Board<'_> {
    pub(super) fn is_open(self, window: &Window, opening: &Opening, bearer: Bearer, scope: &Scope) -> bool {
        let (chance, when) = match opening {
            Opening::Chance(chance, when) => (Some(*chance), *when),
            Opening::Granted => return true,
            Opening::Build | Opening::WouldAttack(_) | Opening::Sprung => (None, None),
        };
        match window {
            Window::General | Window::Attack if bearer == Bearer::Mission => *opening == Opening::Build,
            Window::General => {
                matches!(chance, Some(Chance::General | Chance::Attack))
                    || when == Some(When::Start(Span::BattlePhase))
                    || when == Some(When::End(Span::BattlePhase)) && bearer == Bearer::Ability
            }
            Window::Attack => chance == Some(Chance::Attack),
            Window::WouldAttack => matches!(opening, Opening::WouldAttack(units) if self.acts_for(scope, units)),
            Window::Reroll => chance == Some(Chance::Reroll),
            Window::Prevention => chance == Some(Chance::Prevention),
            Window::Disrupt => chance == Some(Chance::Disrupt),
            Window::Arrival => chance == Some(Chance::Arrival),
            Window::Discard => chance == Some(Chance::Discard),
            Window::Build(player) => {
                let Step::Build(builder) = self.table.step else { return false };
                let is_own = builder == side_of(scope.you);
                self.is_player(player, seat_of(builder), scope.context())
                    && if is_own { *opening == Opening::Build } else { when == Some(When::Start(Span::Build(builder))) }
            }
            Window::At(moment) => when.is_some_and(|when| self.is_moment(moment, when, scope.context())),
        }
    }

    /// The unit whose turn to attack an ability waits for: its bearer, or the unit that its bearer is on.
    fn unit_of(self, scope: &Scope) -> Option<CardId> {
        let bearer = self.table.current(scope.this)?;
        std::iter::successors(Some(bearer), |id| self.position(*id).host()).find(|id| self.is_unit(*id))
    }

    fn acts_for(self, scope: &Scope, units: &[CardId]) -> bool {
        self.unit_of(scope).map_or(!units.is_empty(), |unit| units.contains(&unit))
    }

    /// Whether the effect can do something about what the chance is for.
    pub(super) fn is_relevant(self, cost: Option<OpId>, effect: OpId, opening: &Opening, scope: &Scope) -> bool {
        match opening.chance() {
            Some(Chance::Prevention) => self.damage_to_answer(cost, effect, scope).is_some(),
            Some(Chance::Reroll) => self.answers_roll(effect, scope),
            Some(Chance::Disrupt) => match cost.and_then(|cost| cardc_interp::named_number(&self, cost)) {
                Some(slot) => (0..=HIGHEST_X).any(|number| {
                    let mut scope = scope.clone();
                    scope.bind(slot, cardc_interp::Value::Number(number));
                    self.answers_play(effect, &scope)
                }),
                None => self.answers_play(effect, scope),
            },
            Some(
                Chance::Start | Chance::General | Chance::Attack | Chance::Arrival | Chance::Discard | Chance::End,
            )
            | None => true,
        }
    }

    /// What an ability with this limit would be used up for now. Instances of damage are counted as it prevents them.
    pub fn occasion(self, limit: Limit, opening: &Opening, scope: &Scope) -> Option<Occasion> {
        let table = self.table;
        let attack = table.attack.as_ref().map(|attack| attack.stamp);
        let stamp = match (limit, opening) {
            (Limit::Unlimited, _) | (Limit::OncePerOccasion, Opening::Chance(Chance::Prevention, _)) => return None,
            (Limit::OncePerTurn, _) => None,
            (Limit::OncePerGame, _) => return Some(Occasion::Game),
            (Limit::OncePerOccasion, Opening::Chance(Chance::Arrival, _)) => {
                table.arrivals.last().map(|(stamp, _)| *stamp)
            }
            (Limit::OncePerOccasion | Limit::OncePerAttack, Opening::WouldAttack(units)) => {
                return self.unit_of(scope).or(units.first().copied()).map(|unit| self.turn_of(unit));
            }
            (Limit::OncePerOccasion, Opening::Chance(Chance::Reroll, _)) => table.roll.as_ref().map(|roll| roll.stamp),
            (Limit::OncePerOccasion, Opening::Chance(Chance::Disrupt, _)) => table.answerable().map(|play| play.stamp),
            (Limit::OncePerOccasion, Opening::Chance(Chance::Discard, _)) => table.dooms.last().map(|doom| doom.batch),
            (Limit::OncePerOccasion | Limit::OncePerAttack, _) => attack,
        };
        Some(stamp.map_or(Occasion::Turn, Occasion::Stamp))
    }

    /// The use that playing a Battle card or Mission takes up, which its player's copies share.
    pub fn card_use(
        self,
        card: CardId,
        limit: Limit,
        opening: &Opening,
        scope: &Scope,
    ) -> Option<(cardc_interp::Key, Occasion)> {
        let (printed, owner) = (u32::try_from(self.table[card].card).ok()?, self.table[card].owner as u32);
        let key = cardc_interp::Key::default().with(u32::MAX, printed).with(u32::MAX, owner);
        Some((key, self.occasion(limit, opening, scope)?))
    }

    pub fn turn_of(self, unit: CardId) -> Occasion {
        Occasion::TurnOf(self.object(unit), self.table[unit].status.untappings)
    }
}
