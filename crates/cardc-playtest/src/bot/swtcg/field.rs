//! Each side's strength in each arena, and the chance to win that follows from it.

use cardc_ir::swtcg::Arena;
use cardc_swtcg::{Position, Sight};

use super::worth::{Book, Piece};

/// Stands for the units that are still to come to an arena.
const REINFORCEMENTS: f32 = 4.0;
/// What a build point of strength adds to a prospect wherever it is, so that a game that is all but decided still
/// has better and worse moves.
const MATERIAL: f32 = 0.004;

/// One side's units in one arena.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Camp {
    pub worth: f32,
    power: f32,
    health: f32,
    pub units: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    /// By [`Arena`].
    pub own: [Camp; 3],
    pub other: [Camp; 3],
    /// The worth of the bot's units in its build zone, by the arena that they are for.
    pub waiting: [f32; 3],
    other_waiting: [f32; 3],
}

impl Camp {
    /// `count` is 1 for a unit that comes, and -1 for one that goes.
    pub fn add(&mut self, unit: &Piece, count: f32) {
        self.worth += count * unit.worth;
        self.power += count * unit.power as f32;
        self.health += count * unit.left as f32;
        self.units += count;
    }

    /// The chance that this side is alone in the arena when the turn ends.
    fn clears(&self, foes: &Self) -> f32 {
        match foes.units {
            _ if self.units < 1.0 || self.units < foes.units => 0.0,
            ..1.0 => 1.0,
            _ => (0.4 * self.power / foes.health.max(1.0) - 0.35).clamp(0.0, 0.85),
        }
    }
}

impl Field {
    pub fn of(sight: &Sight, book: &Book) -> Self {
        let mut field = Self::default();
        for card in sight.in_play().filter(|card| book.card(sight.library(), card.index()).is_unit) {
            let unit = Piece::of(card, sight, book);
            match (card.position(), unit.own) {
                (Position::Arena(arena), true) => field.own[arena as usize].add(&unit, 1.0),
                (Position::Arena(arena), false) => field.other[arena as usize].add(&unit, 1.0),
                (Position::BuildZone, own) => {
                    let waiting = if own { &mut field.waiting } else { &mut field.other_waiting };
                    card.face().unit_arenas().take(1).for_each(|arena| waiting[arena as usize] += unit.worth);
                }
                _ => {}
            }
        }
        field
    }

    /// The field with one more unit of the bot's.
    pub fn with(mut self, unit: &Piece, arena: Arena) -> Self {
        self.own[arena as usize].add(unit, 1.0);
        self
    }

    /// The chance that the bot loses when this turn ends.
    pub fn danger(&self) -> f32 {
        two_of_three([0, 1, 2].map(|arena| self.other[arena].clears(&self.own[arena])))
    }

    pub fn is_safe(&self) -> bool {
        self.danger() < 0.08
    }

    /// The chance that the bot wins, and a little for each point of strength.
    pub fn prospect(&self) -> f32 {
        // The opponent may yet build, or play a card.
        let wins_now = 0.7 * two_of_three([0, 1, 2].map(|arena| self.own[arena].clears(&self.other[arena])));
        let material: f32 = (0..3).map(|arena| self.own[arena].worth - self.other[arena].worth).sum();
        wins_now + (1.0 - wins_now - self.danger()) * self.outlook(0.0) + MATERIAL * material
    }

    /// The chance that the bot wins in the long run, if it has `lead` more build points to come than its opponent.
    pub fn outlook(&self, lead: f32) -> f32 {
        two_of_three([0, 1, 2].map(|arena| {
            let strength = |camp: &Camp, waiting: f32, lead: f32| {
                let worth = camp.worth + 0.8 * waiting + lead.max(0.0) / 3.0 + REINFORCEMENTS;
                worth * worth * worth
            };
            let own = strength(&self.own[arena], self.waiting[arena], lead);
            own / (own + strength(&self.other[arena], self.other_waiting[arena], -lead))
        }))
    }

    /// Whether the bot's units would only be lost there, and it can spare the arena for this turn.
    pub fn is_hopeless(&self, arena: Arena, coming: f32) -> bool {
        let (index, mut without) = (arena as usize, *self);
        without.own[index] = Camp::default();
        self.own[index].worth + self.waiting[index] + coming < 0.5 * self.other[index].worth
            && without.is_safe()
            && (0..3).all(|other| other == index || self.own[other].units > 0.0)
    }
}

fn two_of_three([a, b, c]: [f32; 3]) -> f32 {
    a * b + b * c + a * c - 2.0 * a * b * c
}
