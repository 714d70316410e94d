//! One game between some decks.

mod board;
mod running;

use cardc_playtest::matchup::Matchup;
use serde::Serialize;

use crate::games::{Cards, Supported, with_cards};
use crate::{Bot, CardExplanation, Deck, InputError, Project, Seat};
pub use board::{Board, Piece, PlayerArea, Roll, Zone, ZoneKind};
use running::{AnyGame, Running};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameOptions {
    /// The same seed, decks and choices give the same game on any machine.
    pub seed: u64,
    /// A game that nobody has won after so many turns, or in Unlimited rounds, is left unfinished.
    pub max_turns: u32,
    /// The seat whose decisions are left to the caller. Bots take the rest.
    pub human: Option<Seat>,
    /// The bot of each deck, in the order in which the decks are given. A deck that has none gets the default.
    pub bots: Vec<Bot>,
}

/// A game that stands at a decision of the human player, or has ended. One between bots is over once it is made.
#[derive(Debug)]
pub struct Game {
    pub(crate) running: Box<dyn AnyGame>,
    seats: Vec<Seat>,
}

/// A decision of the human player, in English.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Prompt {
    pub question: String,
    /// The turn, or in Unlimited the round. Counted from 1; 0 during setup.
    pub turn: u32,
    pub step: String,
    /// The turn and step, what the player has to pay with, and then any attack, roll or damage that is under way.
    pub situation: Vec<String>,
    /// Whether the player puts cards into play or attacks in it, and so may want to see the table.
    pub is_main: bool,
    /// Whether it is a chance to play that answers nothing that is under way.
    pub is_idle: bool,
    /// An only option is taken without asking.
    pub options: Vec<String>,
    /// The index of the option that does least, such as passing.
    pub default: Option<usize>,
    /// What the player can see, zone by zone.
    pub table: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ending {
    pub winner: Option<Seat>,
    pub turns: u32,
    /// Whether the game was stopped because cards set one another off without end.
    pub endless_loop: bool,
    /// Whether it ended by the rules, and nobody won.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub draw: bool,
    /// All of that in English.
    pub outcome: String,
}

impl Default for GameOptions {
    fn default() -> Self {
        Self { seed: 1, max_turns: 100, human: None, bots: Vec::new() }
    }
}

impl Game {
    /// Starts a game. The decks must be [playable](Deck::is_playable), and take their [seats](Project::seats).
    pub fn new<'d>(
        project: &Project,
        decks: impl IntoIterator<Item = &'d Deck>,
        options: GameOptions,
    ) -> Result<Self, InputError> {
        Self::with_callers(project, &Vec::from_iter(decks), &options, options.human.as_slice())
    }

    /// No bot plays the seats of the `callers`.
    pub fn with_callers(
        project: &Project,
        decks: &[&Deck],
        options: &GameOptions,
        callers: &[Seat],
    ) -> Result<Self, InputError> {
        let running: Box<dyn AnyGame> = with_cards!(&project.cards, cards => {
            let running = Running::start(cards, &project.matchup(cards, decks, &options.bots)?, options, callers);
            Box::new(running.map_err(|refusal| of_all(decks, refusal))?)
        });
        Ok(Self { running, seats: project.seats(decks.iter().copied())? })
    }

    /// The seats of the decks, in the order in which they were given.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// How the game is won, in a sentence.
    pub fn goal(&self) -> &'static str {
        self.running.goal()
    }

    /// What the numbers of a unit in a [`Prompt::table`] are, as in `power/HP`.
    pub fn stats(&self) -> &'static str {
        self.running.stats()
    }

    /// The decision at which the game stands, or `None` if it has ended.
    pub fn prompt(&self) -> Option<Prompt> {
        self.running.prompt()
    }

    /// The seat that the [`Prompt`] is for.
    pub fn asked(&self) -> Option<Seat> {
        self.running.asked()
    }

    /// What a player sees of the table.
    pub fn board(&self, viewer: Seat) -> Board {
        self.running.board(viewer)
    }

    /// The different cards that the player who is asked can see, and whose names hold that text in any letter case.
    pub fn cards_named(&self, part: &str) -> Vec<CardExplanation> {
        self.running.cards_named(&part.trim().to_lowercase())
    }

    /// The different cards that an option of the [`Prompt`] names.
    pub fn cards_of_option(&self, option: usize) -> Vec<CardExplanation> {
        self.running.cards_of_option(option)
    }

    /// Takes an option of the [`Prompt`] by its index, and plays on to the next prompt or to the end.
    pub fn choose(&mut self, option: usize) -> Result<(), InputError> {
        self.running.choose(option).map_err(|cause| InputError::new("choice", cause))
    }

    /// What has happened, in English, without the first `skip` lines. It names no card that is hidden from the viewer.
    pub fn log(&self, viewer: Option<Seat>, skip: usize) -> Vec<String> {
        self.running.log(viewer, skip)
    }

    /// `None` while there is a [`Prompt`].
    pub fn ending(&self) -> Option<Ending> {
        self.running.ending()
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { running: self.running.copy(), seats: self.seats.clone() }
    }
}

impl Project {
    /// The seats that some [playable](Deck::is_playable) decks take, in their order. In the TCG each takes that of its
    /// side, and in Unlimited they sit in the order in which they are given.
    pub fn seats<'d>(&self, decks: impl IntoIterator<Item = &'d Deck>) -> Result<Vec<Seat>, InputError> {
        let (decks, all) = (Vec::from_iter(decks), self.all_seats());
        let places = with_cards!(&self.cards, cards => self.matchup(cards, &decks, &[])?.seats);
        Ok(places.into_iter().map(|place| all[usize::from(place.0)]).collect())
    }

    pub(crate) fn matchup<G: Supported>(
        &self,
        cards: &Cards<G>,
        decks: &[&Deck],
        bots: &[Bot],
    ) -> Result<Matchup<G>, InputError> {
        let played: Vec<_> = decks.iter().map(|deck| self.cards_of(&cards.pool, deck)).collect::<Result<_, _>>()?;
        let bots: Vec<_> = (0..decks.len()).map(|deck| bots.get(deck).copied().unwrap_or_default()).collect();
        Matchup::new(played, bots).map_err(|cause| of_all(decks, cause))
    }
}

fn of_all(decks: &[&Deck], cause: impl ToString) -> InputError {
    let files: Vec<_> = decks.iter().map(|deck| deck.file.as_str()).collect();
    InputError::new(files.join(" and "), cause.to_string())
}
