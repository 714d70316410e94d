//! An engine's game with its bots, behind one type for all games.

use std::collections::BTreeSet;
use std::fmt::Debug;

use cardc_interp::{CardId, SetupError};
use cardc_playtest::bot::Player;
use cardc_playtest::matchup::Matchup;
use cardc_playtest::protocol::{Decision, Details, Observer};
use cardc_playtest::{engine, play};

use crate::games::{Cards, Item, Supported};
use crate::{Board, CardExplanation, Ending, GameOptions, Prompt, Seat};

/// Most of these are as in [`Game`](super::Game).
pub(crate) trait AnyGame: Debug + Send {
    fn copy(&self) -> Box<dyn AnyGame>;
    fn goal(&self) -> &'static str;
    fn stats(&self) -> &'static str;
    fn turn(&self) -> u32;
    /// The caller for whom the game waits.
    fn asked(&self) -> Option<Seat>;
    fn prompt(&self) -> Option<Prompt>;
    fn board(&self, viewer: Seat) -> Board;
    /// The same as a message with that id and no log, and how many options it has.
    fn decision(&self, id: u64, observer: &mut Observer) -> Option<(Decision<Details>, usize)>;
    /// `part` is in lower case.
    fn cards_named(&self, part: &str) -> Vec<CardExplanation>;
    fn cards_of_option(&self, option: usize) -> Vec<CardExplanation>;
    fn choose(&mut self, option: usize) -> Result<(), String>;
    /// With no viewer, nothing is hidden.
    fn log(&self, viewer: Option<Seat>, skip: usize) -> Vec<String>;
    fn ending(&self) -> Option<Ending>;
}

#[derive(Clone, Debug)]
pub(super) struct Running<G: Supported> {
    game: G::Game,
    /// By seat.
    bots: Vec<Player<G>>,
    max_turns: u32,
    /// The seats that no bot plays.
    callers: Vec<cardc_playtest::Seat>,
}

/// Far more than a bot needs between two decisions of its opponent.
const MAX_BOT_DECISIONS: u32 = 100_000;

impl<G: Supported> Running<G> {
    pub fn start(
        cards: &Cards<G>,
        matchup: &Matchup<G>,
        options: &GameOptions,
        callers: &[Seat],
    ) -> Result<Self, SetupError> {
        let (game, bots) = matchup.start(cards.library(), options.seed)?;
        let callers = callers.iter().map(|seat| seat.place).collect();
        let mut running = Self { game, bots, max_turns: options.max_turns, callers };
        running.advance();
        Ok(running)
    }

    fn is_running(&self) -> bool {
        !G::is_over(&self.game) && G::turn(&self.game) <= self.max_turns
    }

    fn waiting(&self) -> Option<&G::Decision> {
        let decision = G::decision(&self.game).filter(|_| self.is_running())?;
        let asked = G::asked(decision);
        (self.callers.contains(&asked.player) && asked.options > 1).then_some(decision)
    }

    /// With the index of the default among the items.
    fn menu(&self) -> Option<(&G::Decision, Vec<Item>, Option<usize>)> {
        let decision = self.waiting()?;
        let items = G::menu(&self.game, decision);
        let default = items.iter().position(|item| Some(item.option) == G::asked(decision).default);
        Some((decision, items, default))
    }

    fn explain_seen(&self, is_meant: impl Fn(CardId, &str) -> bool) -> Vec<CardExplanation> {
        let Some(decision) = self.waiting() else { return Vec::new() };
        let (view, pool) = (G::view(&self.game, G::asked(decision).player), G::pool(G::library_of(&self.game)));
        let meant = G::in_view(&view).filter(|(id, card)| is_meant(*id, &pool.cards[*card].name));
        let cards: BTreeSet<_> = meant.map(|(_, card)| card).collect();
        cards.into_iter().map(|card| CardExplanation::new(&pool.cards[card], pool)).collect()
    }

    fn advance(&mut self) {
        if self.callers.is_empty() {
            play::play_out::<G>(&mut self.game, &mut self.bots, self.max_turns);
            return;
        }
        for _ in 0..MAX_BOT_DECISIONS {
            if !self.is_running() || self.waiting().is_some() {
                return;
            }
            match G::decision(&self.game).map(|decision| G::asked(decision).player) {
                Some(seat) => play::decide::<G>(&mut self.game, &mut self.bots[usize::from(seat.0)]),
                None => G::resume(&mut self.game),
            }
        }
    }
}

impl<G: Supported> AnyGame for Running<G> {
    fn copy(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }

    fn goal(&self) -> &'static str {
        G::GOAL
    }

    fn stats(&self) -> &'static str {
        G::STATS
    }

    fn turn(&self) -> u32 {
        G::turn(&self.game)
    }

    fn asked(&self) -> Option<Seat> {
        self.waiting().map(|decision| Seat::at::<G>(G::asked(decision).player))
    }

    fn prompt(&self) -> Option<Prompt> {
        let (decision, items, default) = self.menu()?;
        let options = items.into_iter().map(|item| item.words).collect();
        let table = G::board(&self.game, G::asked(decision).player).lines();
        Some(Prompt { options, default, table, ..G::prompt(&self.game, decision) })
    }

    fn board(&self, viewer: Seat) -> Board {
        let (mut board, pool) = (G::board(&self.game, viewer.place), G::pool(G::library_of(&self.game)));
        let menu = self.menu().filter(|_| self.asked() == Some(viewer));
        let of_items = |(decision, items, _): (_, Vec<Item>, _)| {
            items.into_iter().map(move |item| G::cards_of_option(decision, item.option))
        };
        let named: Vec<_> = menu.into_iter().flat_map(of_items).collect();
        for piece in board.pieces_mut() {
            let Some((id, card)) = piece.card else { continue };
            piece.text = G::english(&pool.cards[card], pool);
            piece.options = (0..named.len()).filter(|option| named[*option].contains(&id)).collect();
        }
        board
    }

    fn decision(&self, id: u64, observer: &mut Observer) -> Option<(Decision<Details>, usize)> {
        let (decision, items, default) = self.menu()?;
        let offered: Vec<_> = items.iter().map(|item| (item.option, item.words.as_str())).collect();
        let details = observer.details::<G>(&self.game, decision, &offered);
        Some((Decision { id, player: self.asked()?.key, default, details, log: Vec::new() }, items.len()))
    }

    fn cards_named(&self, part: &str) -> Vec<CardExplanation> {
        self.explain_seen(|_, name| name.to_lowercase().contains(part))
    }

    fn cards_of_option(&self, option: usize) -> Vec<CardExplanation> {
        let named =
            self.menu().and_then(|(decision, items, _)| Some(G::cards_of_option(decision, items.get(option)?.option)));
        self.explain_seen(|id, _| named.as_ref().is_some_and(|ids| ids.contains(&id)))
    }

    fn choose(&mut self, option: usize) -> Result<(), String> {
        let (_, items, _) = self.menu().ok_or("the game has ended")?;
        let item = items.get(option).ok_or_else(|| format!("there are only {} options", items.len()))?;
        G::choose(&mut self.game, item.option).map_err(|refusal| refusal.to_string())?;
        self.advance();
        Ok(())
    }

    fn log(&self, viewer: Option<Seat>, skip: usize) -> Vec<String> {
        match viewer {
            Some(seat) => G::log_for(&self.game, seat.place, skip),
            None => G::log_lines(&self.game).into_iter().skip(skip).collect(),
        }
    }

    fn ending(&self) -> Option<Ending> {
        let (turns, ending) = (self.turn().min(self.max_turns), G::ending(&self.game));
        let outcome = match G::describe_ending(&self.game) {
            Some(outcome) => outcome,
            None if self.waiting().is_some() => return None,
            None => format!("The game is left unfinished in {} {turns}.", G::TURN),
        };
        Some(Ending {
            winner: ending.as_ref().and_then(engine::Ending::winner).map(Seat::at::<G>),
            turns,
            endless_loop: matches!(ending, Some(engine::Ending::EndlessLoop(_))),
            draw: ending == Some(engine::Ending::Draw),
            outcome,
        })
    }
}
