//! The public face of a game. The signatures are settled; no game can be made until the engine is wired to them.

use std::convert::Infallible;
use std::sync::Arc;

use cardc_ir::swtcg::{Ability, Card, Counter, Pool, Side};
use serde::{Deserialize, Serialize};

use crate::*;

/// A pool, indexed once and shared by all games that use it.
#[derive(Debug)]
pub struct Library(Pool);

impl Library {
    pub fn new(pool: Pool) -> Arc<Self> {
        Arc::new(Self(pool))
    }
    pub fn pool(&self) -> &Pool {
        &self.0
    }
}

/// A game of the Star Wars TCG: a plain value that stops at decisions.
#[derive(Clone, Debug)]
pub struct Game(Infallible);

/// A game without its library, for serde.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saved {}

/// One ability that a card has now.
#[derive(Clone, Debug)]
pub struct CurrentAbility<'g> {
    /// A keyword that stands alone is followed by the abilities of its definition.
    pub ability: &'g Ability,
    pub source: Source,
    pub granted: bool,
    /// The keyword that it is, that stands after its cost, or from whose definition it comes.
    pub keyword: Option<Arc<str>>,
    /// That keyword's number, summed over cumulative copies.
    pub number: Option<i32>,
    /// Whether it works where the card is.
    pub works: bool,
}

fn unwired() -> SetupError {
    SetupError { card: None, message: "the engine is not wired".into() }
}

#[allow(unused_variables)]
impl Game {
    /// Shuffles, draws, and runs to the first decision. The decks (Dark, then Light) hold indices into the pool's `cards`.
    pub fn new(library: Arc<Library>, decks: [&[usize]; 2], seed: u64) -> Result<Self, SetupError> {
        Err(unwired())
    }
    /// Runs to the first decision or checkpoint.
    pub fn from_setup(library: Arc<Library>, setup: &Setup) -> Result<Self, SetupError> {
        Err(unwired())
    }
    pub fn save(&self) -> Saved {
        match self.0 {}
    }
    pub fn restore(library: Arc<Library>, saved: Saved) -> Result<Self, SetupError> {
        Err(unwired())
    }
    pub fn library(&self) -> &Arc<Library> {
        match self.0 {}
    }

    /// `None` at a checkpoint, and when the game is over.
    pub fn decision(&self) -> Option<&Decision> {
        match self.0 {}
    }
    /// Takes the option with that index, and runs on to the next stop.
    pub fn choose(&mut self, option: usize) -> Result<(), ChoiceError> {
        match self.0 {}
    }
    /// Takes the first option that equals `chosen`.
    pub fn make(&mut self, chosen: &Move) -> Result<(), ChoiceError> {
        match self.0 {}
    }
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        match self.0 {}
    }
    /// Goes on from a checkpoint. Anywhere else it does nothing.
    pub fn resume(&mut self) {
        match self.0 {}
    }
    pub fn outcome(&self) -> Option<&Outcome> {
        match self.0 {}
    }
    pub fn winner(&self) -> Option<Side> {
        match self.0 {}
    }
    /// See [`Setup::pausing`]. It holds from the next stop on.
    pub fn set_pausing(&mut self, pausing: bool) {
        match self.0 {}
    }
    /// The log is kept unless this turns it off.
    pub fn set_logging(&mut self, logging: bool) {
        match self.0 {}
    }

    /// Counted from 1; 0 during setup.
    pub fn turn(&self) -> u32 {
        match self.0 {}
    }
    pub fn step(&self) -> Step {
        match self.0 {}
    }
    pub fn force(&self, side: Side) -> u32 {
        match self.0 {}
    }
    pub fn build_points(&self, side: Side) -> u32 {
        match self.0 {}
    }
    /// The scripted dice that have not been rolled.
    pub fn dice_left(&self) -> &[u8] {
        match self.0 {}
    }
    pub fn attack(&self) -> Option<AttackView> {
        match self.0 {}
    }
    pub fn roll(&self) -> Option<RollView> {
        match self.0 {}
    }
    pub fn pending(&self) -> Vec<Pending> {
        match self.0 {}
    }

    /// Every card of the game. The queries below take only these ids.
    pub fn ids(&self) -> impl Iterator<Item = CardId> + use<> {
        std::iter::empty()
    }
    /// The cards that `side` controls in a zone, a deck top first. Pilots, attached Equipment and stacked cards are
    /// among them; [`Self::position`] tells them apart.
    pub fn cards_in(&self, side: Side, zone: Zone) -> Vec<CardId> {
        match self.0 {}
    }
    pub fn card(&self, id: CardId) -> &Card {
        match self.0 {}
    }
    /// Its index in the pool's `cards`.
    pub fn card_index(&self, id: CardId) -> usize {
        match self.0 {}
    }
    pub fn position(&self, id: CardId) -> Position {
        match self.0 {}
    }
    pub fn zone(&self, id: CardId) -> Zone {
        match self.0 {}
    }
    pub fn owner(&self, id: CardId) -> Side {
        match self.0 {}
    }
    /// For this query and those below, a stacked card answers for its whole stack.
    pub fn controller(&self, id: CardId) -> Side {
        match self.0 {}
    }
    pub fn stats(&self, id: CardId) -> Stats {
        match self.0 {}
    }
    pub fn counters(&self, id: CardId, counter: &Counter) -> u32 {
        match self.0 {}
    }
    pub fn is_tapped(&self, id: CardId) -> bool {
        match self.0 {}
    }
    pub fn pilots(&self, id: CardId) -> Vec<CardId> {
        match self.0 {}
    }
    pub fn equipment(&self, id: CardId) -> Vec<CardId> {
        match self.0 {}
    }
    /// The cards of the stack other than the top one.
    pub fn beneath(&self, id: CardId) -> Vec<CardId> {
        match self.0 {}
    }
    /// The words of its subtypes, printed and gained.
    pub fn subtypes(&self, id: CardId) -> Vec<String> {
        match self.0 {}
    }
    /// The abilities of this very card.
    pub fn abilities(&self, id: CardId) -> Vec<CurrentAbility<'_>> {
        match self.0 {}
    }

    pub fn view(&self, side: Side) -> View {
        match self.0 {}
    }
    pub fn log(&self) -> impl Iterator<Item = &Entry> {
        std::iter::empty()
    }
    pub fn log_len(&self) -> usize {
        match self.0 {}
    }
    /// The entry in English. With a `viewer`, it names no card that was hidden from that player.
    pub fn describe(&self, entry: &Entry, viewer: Option<Side>) -> String {
        match self.0 {}
    }
    /// The whole log in English, with nothing hidden.
    pub fn log_lines(&self) -> Vec<String> {
        match self.0 {}
    }
    /// An option in English, such as "attack Barge with Raider".
    pub fn describe_move(&self, option: &Move) -> String {
        match self.0 {}
    }
    /// What is being decided, in English, such as "the prevention chance".
    pub fn describe_context(&self, context: &Context) -> String {
        match self.0 {}
    }
    pub fn describe_outcome(&self, outcome: &Outcome) -> String {
        match self.0 {}
    }
}
