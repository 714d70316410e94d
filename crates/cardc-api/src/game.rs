use cardc_core::Prompt;

use crate::{Deck, Ending, InputError, Pool, Seat, View};

/// How to [start](Game::start) a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameOptions {
    /// Within one release, the same seed, decks and choices give the same game on any machine. The default is 1.
    pub seed: u64,
    /// A game that nobody has won after so many turns, or in Unlimited rounds, is left unfinished. The default is 100.
    pub max_turns: u32,
    /// The seats whose decisions are left to you. By default there is none.
    pub humans: Vec<Seat>,
    /// The bot that takes each other seat.
    pub bot: Bot,
}

/// A bot sees only what a player in its seat would.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bot {
    /// It takes any legal option.
    Random,
    /// It takes the option that looks best at once.
    #[default]
    Greedy,
    /// It plays ahead in games that fit what it has seen. It is the strongest, and the slowest.
    Search,
}

/// A game that stands at a decision of a human, or has ended. A clone goes on by itself, with the same dice.
///
/// ```
/// # #[cfg(feature = "compiler")] {
/// use cardc_api::{CompileOptions, Game, GameOptions, Input, ZoneKind, compile};
///
/// let cards = "card Ox\n  side: Neutral\n  type: Ground\n  cost: 3\n  stats: 10/2/2\n";
/// let pool = compile(&[Input::new("rim.cards", cards)], &CompileOptions::default())?.pool;
/// let deck = pool.deck(&Input::new("deck.txt", "40 Ox"))?;
/// let mut options = GameOptions::default();
/// options.humans = pool.seats();
/// let mut game = Game::start(&pool, [&deck, &deck], &options)?;
///
/// // Each player sees the seven cards of their own hand, and none of the other's.
/// let view = game.view(pool.seats()[1])?;
/// let hands = view.players.iter().flat_map(|player| &player.zones).filter(|zone| zone.kind == ZoneKind::Hand);
/// assert_eq!(hands.map(|hand| hand.cards.len()).collect::<Vec<_>>(), [0, 7]);
///
/// let options = game.decision().map_or(0, |decision| decision.options.len());
/// assert!(game.choose(options).is_err());
/// game.choose(options - 1)?;
/// # }
/// # Ok::<(), cardc_api::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(cardc_core::Game);

/// A choice among legal options. An only option is taken without asking.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    /// Who decides. All else here is as that player knows it.
    pub seat: Seat,
    /// The turn, or in Unlimited the round. Counted from 1; 0 during setup.
    pub turn: u32,
    /// The step, what the player has to pay with, and any attack, roll or damage that is under way.
    pub situation: Vec<String>,
    /// What is asked, in English.
    pub question: String,
    /// In English. The [`View`] says which cards each of them names.
    pub options: Vec<String>,
    /// The index of the option that does least, such as passing.
    pub default: Option<usize>,
}

impl Default for GameOptions {
    fn default() -> Self {
        let cardc_core::GameOptions { seed, max_turns, .. } = Default::default();
        Self { seed, max_turns, humans: Vec::new(), bot: Bot::default() }
    }
}

impl Game {
    /// Shuffles, deals, and plays on to the first [decision](Self::decision). With no humans, that is the whole game.
    ///
    /// # Errors
    ///
    /// If a deck is not [playable](Deck::is_playable), or the decks or the humans do not fit the game's seats.
    pub fn start<'d>(
        pool: &Pool,
        decks: impl IntoIterator<Item = &'d Deck>,
        options: &GameOptions,
    ) -> Result<Self, InputError> {
        options.humans.iter().try_for_each(|seat| among(&pool.seats(), *seat))?;
        let (decks, mut own) =
            (Vec::from_iter(decks.into_iter().map(|deck| &deck.0)), cardc_core::GameOptions::default());
        let bot = match options.bot {
            Bot::Random => cardc_core::Bot::Random,
            Bot::Greedy => cardc_core::Bot::Greedy,
            Bot::Search => cardc_core::Bot::Search,
        };
        (own.seed, own.max_turns, own.bots) = (options.seed, options.max_turns, vec![bot; decks.len()]);
        cardc_core::Game::with_callers(&pool.0, &decks, &own, &options.humans).map(Self)
    }

    /// The seat of each deck, in the order in which they were given. In the TCG a deck takes the seat of its side.
    pub fn seats(&self) -> &[Seat] {
        self.0.seats()
    }

    /// `None` once the game has ended.
    pub fn decision(&self) -> Option<Decision> {
        let Prompt { turn, situation, question, options, default, .. } = self.0.prompt()?;
        Some(Decision { seat: self.0.asked()?, turn, situation, question, options, default })
    }

    /// Takes an option of the decision by its index, and plays on to the next decision or to the end.
    ///
    /// # Errors
    ///
    /// If there is no such option. The game is then as it was.
    pub fn choose(&mut self, option: usize) -> Result<(), InputError> {
        self.0.choose(option)
    }

    /// What a player sees of the table.
    ///
    /// # Errors
    ///
    /// If the seat is one of another game.
    pub fn view(&self, seat: Seat) -> Result<View, InputError> {
        among(self.seats(), seat).map(|()| self.0.board(seat))
    }

    /// What has happened, in English, as a player knows it. With no seat, nothing is hidden.
    ///
    /// # Errors
    ///
    /// If the seat is one of another game.
    pub fn log(&self, seat: Option<Seat>) -> Result<Vec<String>, InputError> {
        seat.map_or(Ok(()), |seat| among(self.seats(), seat)).map(|()| self.0.log(seat, 0))
    }

    /// `None` while there is a decision.
    pub fn ending(&self) -> Option<Ending> {
        self.0.ending()
    }
}

fn among(seats: &[Seat], seat: Seat) -> Result<(), InputError> {
    if seats.contains(&seat) { Ok(()) } else { Err(InputError::new(seat.key, "this is no seat of the game")) }
}
