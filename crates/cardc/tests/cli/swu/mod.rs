//! Each command, on cards of Unlimited.

mod cards;
mod decks;
mod games;
mod play;

use crate::folder::Folder;

const DOCKS: &str = include_str!("../fixtures/docks.cards");
/// A deck of 30 cards, which is legal in sealed and draft.
const DECK: &str = "Leader: Ila Voss, Harbour Chief\nBase: Dry Dock\n14 Harbour Tug\n10 Tam Orrel, Ferry Pilot\n3 Tow Cable\n3 Shift Change\n";
/// A card that is refused in any pool.
const GARBLED: &str = "\ncard Sea Shanty\n  type: Event\n  cost: 1\n  number: 9\n  | Sing a song.\n";

/// A folder with a set of each game, and [`DECK`] as `deck.txt`.
fn folder() -> Folder {
    Folder::new().with("docks.cards", DOCKS).with("deck.txt", DECK)
}
