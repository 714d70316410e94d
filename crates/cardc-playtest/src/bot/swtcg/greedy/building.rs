//! Setup, the build step and the retreat step.

use cardc_ir::swtcg::{Arena, Printed};
use cardc_swtcg::{CardId, Context, Move, Position, Price, Seen, Spot};

use super::{Judge, NEVER};
use crate::bot::swtcg::field::Field;
use crate::bot::swtcg::worth::Piece;

/// Moves that cost nothing come first, and then plays that beat building. Building is worth what it brings for each
/// build point, which is less than either.
const FREE: f32 = 20.0;
const PLAY: f32 = 10.0;
/// What a unit that cannot be deployed yet is worth, against one that can.
const LATER: f32 = 0.75;
/// What a card beneath adds to a stack.
const STACKED: f32 = 1.1;
/// A unit whose cost is X is not deployed with fewer build counters.
const LEAST_X: u32 = 3;

/// Where strength is needed.
struct Needs {
    field: Field,
    prospect: f32,
    /// By [`Arena`]: what a point of a unit's worth counts for there.
    stakes: [f32; 3],
    patience: f32,
}

impl Needs {
    fn new(field: Field, is_setup: bool) -> Self {
        let typical = Piece { power: 4, left: 4, worth: 4.0, ..Piece::default() };
        let measure = |field: Field| if is_setup { field.outlook(0.0) } else { field.prospect() };
        let prospect = measure(field);
        let gains = Arena::ALL.map(|arena| (measure(field.with(&typical, arena)) - prospect).max(1e-4));
        let most = gains.into_iter().fold(0.0, f32::max);
        // A unit in each arena brings a build point each turn.
        let is_empty = |arena: usize| f32::from(field.own[arena].units < 1.0 && field.other[arena].worth < 8.0);
        let stakes = [0, 1, 2].map(|arena| 0.25 + 0.85 * gains[arena] / most + 0.2 * is_empty(arena));
        Self { field, prospect, stakes, patience: if is_setup { 0.1 } else { LATER * (1.0 - field.danger()) } }
    }

    fn stake(&self, card: Seen) -> f32 {
        match card.position() {
            Position::Arena(arena) => self.stakes[arena as usize],
            _ => card.face().unit_arenas().map(|arena| self.stakes[arena as usize]).fold(0.0, f32::max),
        }
    }
}

impl<'a> Judge<'a> {
    pub(super) fn build(&mut self, worths: &mut Vec<f32>) {
        let options = &self.decision.options;
        let needs = Needs::new(Field::of(self.sight, self.book), self.decision.context == Context::Setup);
        let (mut best_rate, mut has_free_move) = (0.0f32, false);
        for option in options {
            let worth = match *option {
                Move::Pass => Some(0.0),
                Move::Deploy { card, to, price } => self.deploy(card, to, price, &needs),
                Move::Build(card) => self.bank(card, &needs),
                Move::Relocate { card, to: Spot::Arena(arena) } => self.relocate(card, arena, &needs),
                Move::Pilot { pilot, unit } => self.board(pilot, unit, &needs),
                Move::Rearrange { card, price } => self.rearrange(card, price),
                _ => None,
            };
            let worth = worth.unwrap_or(NEVER);
            has_free_move |= worth >= FREE;
            best_rate = if worth < FREE { best_rate.max(worth) } else { best_rate };
            worths.push(worth);
        }
        let is_play =
            |it: &Move| matches!(it, Move::Use(_) | Move::Play { .. } | Move::Equip { .. } | Move::Complete { .. });
        for (option, worth) in options.iter().zip(worths).filter(|(option, _)| !has_free_move && is_play(option)) {
            // What a unit is worth for its last build point says little of the points before it.
            self.forecast().scene.point_price = (0.85 * best_rate).min(0.7) + 3.0 * needs.field.danger();
            let net = self.play(option);
            *worth = if net > 0.0 { PLAY + net.min(FREE - PLAY - 1.0) } else { net };
        }
    }

    pub(super) fn retreat(&mut self, worths: &mut Vec<f32>) {
        let field = Field::of(self.sight, self.book);
        let is_hopeless = Arena::ALL.map(|arena| field.is_hopeless(arena, 0.0));
        worths.extend(self.decision.options.iter().map(|option| match option {
            Move::Retreat(unit) => match self.card(*unit).map(Seen::position) {
                Some(Position::Arena(arena)) if is_hopeless[arena as usize] => 1.0,
                Some(Position::Arena(arena)) => {
                    (field.other[arena as usize].worth - 2.0 * field.own[arena as usize].worth).min(-0.1)
                }
                _ => NEVER,
            },
            _ => 0.0,
        }));
    }

    /// How many more build counters the bot would put on the card.
    pub(super) fn lacking(&self, card: Seen) -> u32 {
        self.entry(card).cost.saturating_sub(card.build_counters())
    }

    fn deploy(&mut self, card: CardId, to: Spot, price: Price, needs: &Needs) -> Option<f32> {
        let card = self.card(card)?;
        let (entry, is_setup) = (self.entry(card), self.decision.context == Context::Setup);
        let stays_out = |arena| !is_setup && self.stays_out(card, arena, entry.worth, needs);
        let gain = match to {
            _ if card.face().cost == Some(Printed::Variable) && card.build_counters() < LEAST_X => return None,
            Spot::Arena(arena) if stays_out(arena) => 0.3 * self.unit(card)?,
            Spot::Arena(arena) => self.unit(card)? * needs.stakes[arena as usize],
            Spot::BuildZone if !card.face().unit_arenas().all(stays_out) => 0.2 * self.unit(card)?,
            Spot::BuildZone => self.unit(card)? * needs.stake(card) * 0.8,
            Spot::OnTop(top) => {
                let top = self.card(top)?;
                (entry.worth - self.entry(top).worth + STACKED) * needs.stake(top)
            }
            Spot::Beneath(top) => {
                // A card that only a rule lets into the stack could be a unit of its own.
                let top = self.card(top)?;
                STACKED * needs.stake(top) * if top.is_namesake(card) { 1.0 } else { 0.5 }
            }
        };
        let other_cost = if price.way.is_some() { 0.5 * self.lacking(card) as f32 } else { 0.0 };
        let force = if price.force > 0 { self.forecast().force_price(price.force as f32) } else { 0.0 };
        Some((gain / (price.build_points as f32 + other_cost + force).max(0.5)).min(PLAY - 1.0))
    }

    /// Build points that are left go on the card that brings most for those that it still lacks.
    fn bank(&self, card: CardId, needs: &Needs) -> Option<f32> {
        let card = self.card(card)?;
        let (entry, lacking) = (self.entry(card), Some(self.lacking(card) as f32).filter(|it| *it > 0.0)?);
        let rate = match (entry.is_unit, card.face().is_trap()) {
            (true, _) => self.unit(card)? * needs.stake(card) / lacking,
            (false, true) => (entry.worth / lacking).max(0.8),
            (false, false) => (0.4 * entry.worth / lacking).min(0.4),
        };
        Some((0.01 + needs.patience * rate).min(PLAY - 2.0))
    }

    /// `None` if the bot has the unique unit in play already.
    fn unit(&self, card: Seen) -> Option<f32> {
        let worth = self.entry(card).worth * if self.namesake(card, false).is_some() { 0.6 } else { 1.0 };
        self.namesake(card, true).is_none().then_some(worth)
    }

    /// Whether the unit does better in the build zone. `coming` is its worth unless it is there already.
    fn stays_out(&self, card: Seen, arena: Arena, coming: f32, needs: &Needs) -> bool {
        let (entry, field) = (self.entry(card), &needs.field);
        let is_spare = field.own[arena as usize].units >= 2.0 && field.is_safe();
        entry.in_reserve > 0.35 * entry.worth && is_spare || field.is_hopeless(arena, coming)
    }

    fn relocate(&mut self, card: CardId, to: Arena, needs: &Needs) -> Option<f32> {
        let card = self.card(card)?;
        let unit = self.piece(card);
        let gain = self.without(card, needs.field)?.with(&unit, to).prospect() - needs.prospect;
        match card.position() {
            Position::BuildZone if self.stays_out(card, to, 0.0, needs) => Some(-0.1),
            Position::BuildZone => Some(FREE + gain.max(0.0)),
            _ => Some(if gain > 0.02 { FREE + gain } else { gain - 0.1 }),
        }
    }

    fn board(&mut self, pilot: CardId, unit: CardId, needs: &Needs) -> Option<f32> {
        let (pilot, unit) = (self.card(pilot)?, self.card(unit).filter(|unit| self.is_own(*unit))?);
        let Position::Arena(arena) = unit.position() else { return None };
        let mut field = self.without(pilot, needs.field)?;
        field.own[arena as usize].worth += 1.3 * self.piloted(pilot, unit);
        let gain = field.prospect() - needs.prospect;
        Some(if gain > 0.002 { FREE + gain } else { gain - 0.1 })
    }

    /// The field once the unit or Pilot has left its place.
    fn without(&mut self, card: Seen<'a>, mut field: Field) -> Option<Field> {
        match card.position() {
            Position::Arena(arena) => field.own[arena as usize].add(&self.piece(card), -1.0),
            Position::Piloting(unit) => {
                let unit = self.card(unit)?;
                if let Position::Arena(arena) = unit.position() {
                    let camp = &mut field.own[arena as usize];
                    camp.worth = (camp.worth - 1.3 * self.piloted(card, unit)).max(0.0);
                }
            }
            _ => field.waiting[card.face().unit_arenas().next()? as usize] -= self.piece(card).worth,
        }
        Some(field)
    }

    fn rearrange(&self, card: CardId, price: Price) -> Option<f32> {
        let card = self.card(card)?;
        let gain = self.entry(card).worth - self.entry(self.card(card.position().host()?)?).worth;
        (gain > 0.2).then(|| (gain / (price.build_points as f32).max(0.5)).min(PLAY - 1.0))
    }
}
