//! The places at a game's table.

use cardc_playtest::engine::Engine;
use serde::{Serialize, Serializer};

use crate::Project;
use crate::games::{Playable, with_game};

/// As JSON, it is its `key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    /// In options and in JSON: `dark` and `light`, or in Unlimited `p1` and `p2`.
    pub key: &'static str,
    /// In a sentence.
    pub name: &'static str,
    pub(crate) place: cardc_playtest::Seat,
}

impl Seat {
    pub(crate) fn at<G: Playable>(place: cardc_playtest::Seat) -> Self {
        let names = G::seat_name(place);
        Self { key: names.key, name: names.name, place }
    }
}

impl Serialize for Seat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.key.serialize(serializer)
    }
}

impl Project {
    /// The seats of its game, in their order.
    pub fn all_seats(&self) -> Vec<Seat> {
        with_game!(self.game(), G => G::seats().map(Seat::at::<G>).collect())
    }
}
