//! One game between two decks.

use std::sync::Arc;

use cardc_ir::swtcg::Side;
use cardc_playtest::bot::{Kind, Player};
use cardc_playtest::{deck, play};
use cardc_swtcg::Outcome;
use serde::{Serialize, Serializer};

use crate::{Deck, InputError, Project, menu, table};

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameOptions {
    /// The same seed, decks and choices give the same game on any machine.
    pub seed: u64,
    /// A game that nobody has won after so many turns is left unfinished.
    pub max_turns: u32,
    /// The seat whose decisions are left to the caller. Bots take the rest.
    pub human: Option<Side>,
}

/// A game that stands at a decision of the human player, or has ended. One between two bots is over once it is made.
#[derive(Clone, Debug)]
pub struct Game {
    game: cardc_swtcg::Game,
    bots: [Player; 2],
    options: GameOptions,
    seats: [Side; 2],
}

/// A decision of the human player, in English.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Prompt {
    pub question: String,
    /// An only option is taken without asking.
    pub options: Vec<String>,
    /// The index of the option that does least, such as passing.
    pub default: Option<usize>,
    /// What the player can see, a line for each zone.
    pub table: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ending {
    #[serde(serialize_with = "seat_key")]
    pub winner: Option<Side>,
    pub turns: u32,
    /// Whether the game was stopped because cards set one another off without end.
    pub endless_loop: bool,
    /// All of that in English.
    pub outcome: String,
}

/// Far more than a bot needs between two decisions of its opponent.
const MAX_BOT_DECISIONS: u32 = 100_000;

impl Default for GameOptions {
    fn default() -> Self {
        Self { seed: 1, max_turns: 100, human: None }
    }
}

impl Game {
    /// Starts a game. Each deck takes the seat of its side, and must be [playable](Deck::is_playable).
    pub fn new(project: &Project, decks: [&Deck; 2], options: GameOptions) -> Result<Self, InputError> {
        let error = |cause: String| InputError::new(format!("{} and {}", decks[0].file, decks[1].file), cause);
        let (first, second) = (project.cards_of(decks[0])?, project.cards_of(decks[1])?);
        let seats = deck::seats(&first, &second).map_err(|same| error(same.to_string()))?;
        let [dark, light] = if seats[0] == Side::Dark { [first, second] } else { [second, first] };
        let library = project.library();
        let (cards, outside) = ([&dark.cards[..], &light.cards], [&dark.outside[..], &light.outside]);
        let game = cardc_swtcg::Game::with_outside_cards(Arc::clone(library), cards, outside, options.seed);
        let bots = Side::BOTH.map(|side| Kind::Greedy.player(library, play::bot_seed(options.seed, side)));
        let mut game = Self { game: game.map_err(|refusal| error(refusal.to_string()))?, bots, options, seats };
        game.advance();
        Ok(game)
    }

    /// The seats of the two decks, in the order in which they were given.
    pub fn seats(&self) -> [Side; 2] {
        self.seats
    }

    /// The decision at which the game stands, or `None` if it has ended.
    pub fn prompt(&self) -> Option<Prompt> {
        let decision = self.waiting()?;
        let view = self.game.view(decision.player);
        let items = menu::items(&self.game, &view, decision);
        Some(Prompt {
            question: self.game.describe_context(&decision.context),
            default: items.iter().position(|item| Some(item.option) == decision.default),
            options: items.into_iter().map(|item| item.words).collect(),
            table: table::lines(&view, self.game.library().pool()),
        })
    }

    /// Takes an option of the [`Prompt`] by its index, and plays on to the next prompt or to the end.
    pub fn choose(&mut self, option: usize) -> Result<(), InputError> {
        let error = |cause: String| InputError::new("choice", cause);
        let decision = self.waiting().ok_or_else(|| error("the game has ended".into()))?;
        let items = menu::items(&self.game, &self.game.view(decision.player), decision);
        let item = items.get(option).ok_or_else(|| error(format!("there are only {} options", items.len())))?;
        self.game.choose(item.option).map_err(|refusal| error(refusal.to_string()))?;
        self.advance();
        Ok(())
    }

    /// What has happened, in English, without the first `skip` lines. It names no card that is hidden from the human.
    pub fn log(&self, skip: usize) -> Vec<String> {
        match self.options.human {
            Some(side) => self.game.log().skip(skip).map(|entry| self.game.describe(entry, Some(side))).collect(),
            None => self.game.log_lines().into_iter().skip(skip).collect(),
        }
    }

    /// `None` while there is a [`Prompt`].
    pub fn ending(&self) -> Option<Ending> {
        let turns = self.game.turn().min(self.options.max_turns);
        let outcome = match self.game.outcome() {
            Some(outcome) => self.game.describe_outcome(outcome),
            None if self.waiting().is_some() => return None,
            None => format!("The game is left unfinished in turn {turns}."),
        };
        let endless_loop = matches!(self.game.outcome(), Some(Outcome::EndlessLoop(_)));
        Some(Ending { winner: self.game.winner(), turns, endless_loop, outcome })
    }

    fn is_running(&self) -> bool {
        self.game.outcome().is_none() && self.game.turn() <= self.options.max_turns
    }

    fn waiting(&self) -> Option<&cardc_swtcg::Decision> {
        let decision = self.game.decision().filter(|_| self.is_running())?;
        (Some(decision.player) == self.options.human && decision.options.len() > 1).then_some(decision)
    }

    fn advance(&mut self) {
        if self.options.human.is_none() {
            let [dark, light] = &mut self.bots;
            play::play_out(&mut self.game, [dark, light], self.options.max_turns);
            return;
        }
        for _ in 0..MAX_BOT_DECISIONS {
            if !self.is_running() || self.waiting().is_some() {
                return;
            }
            match self.game.decision().map(|decision| decision.player) {
                Some(side) => play::decide(&mut self.game, &mut self.bots[usize::from(side == Side::Light)]),
                None => self.game.resume(),
            }
        }
    }
}

/// `"dark"`, `"light"` or null.
fn seat_key<S: Serializer>(side: &Option<Side>, serializer: S) -> Result<S::Ok, S::Error> {
    side.map(|side| side.name().to_lowercase()).serialize(serializer)
}
