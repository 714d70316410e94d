//! One game between two decks.

use cardc_ir::swtcg::{Side, Swtcg};
use cardc_playtest::bot::Player;
use cardc_playtest::engine::swtcg::side_of;
use cardc_playtest::matchup::Matchup;
use cardc_playtest::play;
use cardc_swtcg::{Decision, Logged, Outcome, Purpose};
use serde::{Serialize, Serializer};

use crate::menu::{self, Item};
use crate::{Bot, CardExplanation, Deck, InputError, Project, table};

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameOptions {
    /// The same seed, decks and choices give the same game on any machine.
    pub seed: u64,
    /// A game that nobody has won after so many turns is left unfinished.
    pub max_turns: u32,
    /// The seat whose decisions are left to the caller. Bots take the rest.
    pub human: Option<Side>,
    /// The bot of each deck, in the order in which the decks are given.
    pub bots: [Bot; 2],
}

/// A game that stands at a decision of the human player, or has ended. One between two bots is over once it is made.
#[derive(Clone, Debug)]
pub struct Game {
    game: cardc_swtcg::Game,
    bots: Vec<Player<Swtcg>>,
    options: GameOptions,
    seats: [Side; 2],
    /// The seats that no bot plays.
    callers: Vec<Side>,
}

/// A decision of the human player, in English.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Prompt {
    pub question: String,
    /// Counted from 1; 0 during setup.
    pub turn: u32,
    pub step: String,
    /// The turn and step, the player's Force and build points, and then any attack, roll or damage that is under way.
    pub situation: Vec<String>,
    /// Whether the player builds or attacks in it, and so may want to see the table.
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
        Self { seed: 1, max_turns: 100, human: None, bots: Default::default() }
    }
}

impl Game {
    /// Starts a game. Each deck takes the seat of its side, and must be [playable](Deck::is_playable).
    pub fn new(project: &Project, decks: [&Deck; 2], options: GameOptions) -> Result<Self, InputError> {
        Self::with_callers(project, decks, options, options.human.into_iter().collect())
    }

    pub(crate) fn with_callers(
        project: &Project,
        decks: [&Deck; 2],
        options: GameOptions,
        callers: Vec<Side>,
    ) -> Result<Self, InputError> {
        let matchup = project.matchup(decks, options.bots)?;
        let (game, bots) = matchup.start(project.library(), options.seed).map_err(|refusal| of_both(decks, refusal))?;
        let mut game = Self { game, bots, options, seats: [0, 1].map(|deck| side_of(matchup.seats[deck])), callers };
        game.advance();
        Ok(game)
    }

    /// The seats of the two decks, in the order in which they were given.
    pub fn seats(&self) -> [Side; 2] {
        self.seats
    }

    /// The decision at which the game stands, or `None` if it has ended.
    pub fn prompt(&self) -> Option<Prompt> {
        let (decision, items) = self.menu()?;
        let (view, pool) = (self.game.view(decision.player), self.game.library().pool());
        Some(Prompt {
            question: menu::question(&self.game, &view, &decision.context),
            turn: view.turn,
            step: view.step.to_string(),
            situation: table::situation(&view, pool),
            is_main: menu::is_main(&decision.context),
            is_idle: menu::is_idle(&decision.context),
            default: items.iter().position(|item| Some(item.option) == decision.default),
            options: items.into_iter().map(|item| item.words).collect(),
            table: table::lines(&view, pool),
        })
    }

    /// The different cards that the player who is asked can see, and whose names hold that text in any letter case.
    pub fn cards_named(&self, part: &str) -> Vec<CardExplanation> {
        let (pool, part) = (self.game.library().pool(), part.trim().to_lowercase());
        self.explain_seen(|card| pool.cards[card.card].name.to_lowercase().contains(&part))
    }

    /// The different cards that an option of the [`Prompt`] names.
    pub fn cards_of_option(&self, option: usize) -> Vec<CardExplanation> {
        let offered = self.menu().and_then(|(decision, items)| Some(&decision.options[items.get(option)?.option]));
        let ids = offered.map(menu::cards_of).unwrap_or_default();
        self.explain_seen(|card| ids.contains(&card.id))
    }

    /// Takes an option of the [`Prompt`] by its index, and plays on to the next prompt or to the end.
    pub fn choose(&mut self, option: usize) -> Result<(), InputError> {
        let error = |cause: String| InputError::new("choice", cause);
        let (_, items) = self.menu().ok_or_else(|| error("the game has ended".into()))?;
        let item = items.get(option).ok_or_else(|| error(format!("there are only {} options", items.len())))?;
        self.game.choose(item.option).map_err(|refusal| error(refusal.to_string()))?;
        self.advance();
        Ok(())
    }

    /// What has happened, in English, without the first `skip` lines. It names no card that is hidden from the human.
    pub fn log(&self, skip: usize) -> Vec<String> {
        match self.options.human {
            Some(side) => self.log_for(side, skip),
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

    pub(crate) fn engine(&self) -> &cardc_swtcg::Game {
        &self.game
    }

    pub(crate) fn menu(&self) -> Option<(&Decision, Vec<Item>)> {
        let decision = self.waiting()?;
        Some((decision, menu::items(&self.game, &self.game.view(decision.player), decision)))
    }

    /// While an attack's dice are secret from the player, the log stops before their roll.
    pub(crate) fn log_for(&self, side: Side, skip: usize) -> Vec<String> {
        let dice = |attack: Option<cardc_swtcg::AttackView>| attack.map(|attack| attack.dice);
        let is_secret = dice(self.game.view(side).attack).is_some_and(|seen| Some(seen) != dice(self.game.attack()));
        let mut entries: Vec<_> = self.game.log().skip(skip).collect();
        if is_secret && self.game.outcome().is_none() {
            let attack = entries.iter().rposition(|entry| matches!(entry.event, Logged::Attacks { .. })).unwrap_or(0);
            let is_roll = |at: &usize| matches!(entries[*at].event, Logged::Rolled { purpose: Purpose::Attack, .. });
            entries.truncate((attack..entries.len()).find(is_roll).unwrap_or(entries.len()));
        }
        entries.into_iter().map(|entry| self.game.describe(entry, Some(side))).collect()
    }

    fn explain_seen(&self, is_meant: impl Fn(&cardc_swtcg::CardView) -> bool) -> Vec<CardExplanation> {
        let seen = self.waiting().map(|decision| self.game.view(decision.player).cards).unwrap_or_default();
        let cards: std::collections::BTreeSet<_> = seen.into_iter().filter(is_meant).map(|card| card.card).collect();
        let pool = self.game.library().pool();
        cards.into_iter().map(|card| CardExplanation::new(&pool.cards[card], pool)).collect()
    }

    fn is_running(&self) -> bool {
        self.game.outcome().is_none() && self.game.turn() <= self.options.max_turns
    }

    fn waiting(&self) -> Option<&Decision> {
        let decision = self.game.decision().filter(|_| self.is_running())?;
        (self.callers.contains(&decision.player) && decision.options.len() > 1).then_some(decision)
    }

    fn advance(&mut self) {
        if self.callers.is_empty() {
            play::play_out(&mut self.game, &mut self.bots, self.options.max_turns);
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

impl Project {
    /// The seats that two [playable](Deck::is_playable) decks take, in their order.
    pub fn seats(&self, decks: [&Deck; 2]) -> Result<[Side; 2], InputError> {
        self.matchup(decks, Default::default()).map(|it| [0, 1].map(|deck| side_of(it.seats[deck])))
    }

    pub(crate) fn matchup(&self, decks: [&Deck; 2], bots: [Bot; 2]) -> Result<Matchup<Swtcg>, InputError> {
        Matchup::new([self.cards_of(decks[0])?, self.cards_of(decks[1])?], bots).map_err(|same| of_both(decks, same))
    }
}

fn of_both(decks: [&Deck; 2], cause: impl ToString) -> InputError {
    InputError::new(format!("{} and {}", decks[0].file, decks[1].file), cause.to_string())
}

/// `"dark"`, `"light"` or null.
fn seat_key<S: Serializer>(side: &Option<Side>, serializer: S) -> Result<S::Ok, S::Error> {
    side.map(|side| side.name().to_lowercase()).serialize(serializer)
}
