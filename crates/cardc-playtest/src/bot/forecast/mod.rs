//! What an effect would be worth to a bot, read from the IR that all games share.
//!
//! Worth is worked out with `+ - * /` alone, which give the same result on any machine. A game prices its own nodes as a
//! [`Scenery`].

mod amount;
mod effect;
mod frame;
mod select;
mod set;

use std::cell::Cell;

use cardc_interp::{Code, ContinuousId, TriggerCode};
use cardc_ir::{Duration, Game};

pub use frame::{Bound, Frame, SLOTS};
pub use set::{Bits, MOST_FOUND, PILES, Set, each};

/// An effect that the bot cannot price. Its card's designer is taken to mean it well.
pub const FAVOUR: f32 = 0.3;
/// Stands in for a number that is not known yet.
pub const SOME: f32 = 2.0;
/// One forecast reads no more nodes than this, whatever its choices multiply to.
pub const FUEL: u32 = 3000;
/// Keywords may use one another without end.
pub const DEEPEST: u8 = 5;

/// Each choice in an effect is taken to be made as is best for its chooser.
pub struct Forecast<S> {
    pub scene: S,
    pub fuel: Cell<u32>,
}

/// The cards that an effect can reach, on a real table or a typical one, and the prices of one game's own nodes. It
/// tells only the bot's side from the other.
pub trait Scenery: Sized {
    type Game: Game;

    fn code(&self) -> &Code<Self::Game>;
    /// Whether it is a real table.
    fn is_real(&self) -> bool;
    fn all(&self) -> Bits;
    fn of_side(&self, own: bool) -> Bits;
    /// Whether it is one card, and the bot sees it.
    fn is_seen(&self, bit: Bits) -> bool;
    fn pile_size(&self, pile: Bits) -> f32;
    /// What the player has to pay an X with.
    fn means(&self, own: bool) -> f32;
    /// `None` if the bot can't tell.
    fn measured(&self, measure: &<Self::Game as Game>::Measure, bit: Bits) -> Option<i32>;
    fn typical_measure(measure: &<Self::Game as Game>::Measure) -> i32;
    fn role(&self, role: &<Self::Game as Game>::Role, frame: &Frame) -> Bits;
    fn is_own_seat(&self, seat: &<Self::Game as Game>::Seat) -> Option<bool>;
    /// Of the cards that could take part in a trigger's event, the one that is likely to.
    fn likeliest(&self, bits: Bits, frame: &Frame) -> Bits;

    fn having(forecast: &Forecast<Self>, property: &<Self::Game as Game>::Trait, within: Bits, frame: &Frame) -> Set;
    fn quantity(forecast: &Forecast<Self>, quantity: &<Self::Game as Game>::Quantity, frame: &Frame) -> Option<f32>;
    fn fact(forecast: &Forecast<Self>, fact: &<Self::Game as Game>::Fact, frame: &Frame) -> Option<bool>;
    /// The answer to one of the game's own choices, and what the choice itself brings its chooser. `best` picks one of
    /// several answers.
    fn choice(
        forecast: &Forecast<Self>,
        choice: &<Self::Game as Game>::Choice,
        best: impl Fn(&mut dyn Iterator<Item = Bound>) -> Bound,
        frame: &Frame,
    ) -> (Bound, f32);
    /// Its worth, and its tally.
    fn action(forecast: &Forecast<Self>, action: &<Self::Game as Game>::Action, frame: &mut Frame) -> (f32, f32);
    fn lasting(forecast: &Forecast<Self>, id: ContinuousId, duration: &Duration<Self::Game>, frame: &mut Frame) -> f32;
    /// How often the trigger of a delayed effect can be expected while it waits, from 0 to 1.
    fn likelihood(trigger: &TriggerCode<Self::Game>) -> f32;
    /// The worth of cancelling what is about to happen.
    fn instead(forecast: &Forecast<Self>, frame: &Frame) -> f32;
}

impl<S: Scenery> Forecast<S> {
    pub fn new(scene: S) -> Self {
        Self { scene, fuel: Cell::new(FUEL) }
    }

    pub fn is_own(&self, bit: Bits) -> bool {
        bit & self.scene.of_side(true) != 0
    }
}

/// 1 for what is the bot's, and -1 for what is its opponent's.
pub fn sign(own: bool) -> f32 {
    if own { 1.0 } else { -1.0 }
}
