//! The public face of a game.

use std::sync::Arc;

use cardc_interp::{CardId, ChoiceError, Generator, Log, Seat, SetupError, Source, source_of};
use cardc_ir::swu::{Ability, Card};
use serde::{Deserialize, Serialize};

use crate::board::{Derived, Staleness};
use crate::flow::Flow;
use crate::state::Table;
use crate::{Checkpoint, Decision, Entry, Library, Move, Outcome, Position, Stats, Step};

/// A game of Star Wars: Unlimited: a plain value that stops at decisions.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) library: Arc<Library>,
    pub(crate) table: Table,
    pub(crate) flow: Flow,
    pub(crate) random: Generator,
    pub(crate) log: Log<Entry>,
    pub(crate) derived: Derived,
    /// What has changed since `derived` was brought up to date.
    pub(crate) stale: Staleness,
}

/// A game without its library, for serde.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saved {
    pool: u64,
    table: Table,
    flow: Flow,
    random: Generator,
    log: Log<Entry>,
}

/// One ability that a card has now.
#[derive(Clone, Debug)]
pub struct CurrentAbility<'g> {
    /// A keyword is followed by the abilities of its definition.
    pub ability: &'g Ability,
    pub source: Source,
    pub granted: bool,
    /// The keyword that it is, or from whose definition it comes.
    pub keyword: Option<Arc<str>>,
    /// A keyword's number, summed over its copies.
    pub number: Option<i32>,
}

impl Game {
    pub fn save(&self) -> Saved {
        let Self { table, flow, random, log, .. } = self.clone();
        Saved { pool: self.library.code.fingerprint(self.library.pool()), table, flow, random, log }
    }

    /// `saved` is as [`Self::save`] made it.
    pub fn restore(library: Arc<Library>, saved: Saved) -> Result<Self, SetupError> {
        let Saved { pool, table, flow, random, log } = saved;
        if pool != library.code.fingerprint(library.pool()) {
            return Err(SetupError { card: None, message: "the game was saved with another pool of cards".into() });
        }
        let mut game =
            Self { library, table, flow, random, log, derived: Derived::default(), stale: Staleness::Layout };
        game.derived.refresh(&game.library, &game.table, std::mem::take(&mut game.stale));
        Ok(game)
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    /// `None` at a checkpoint, and when the game is over.
    pub fn decision(&self) -> Option<&Decision> {
        self.flow.decision.as_ref()
    }

    /// Takes the option with that index, and runs on to the next stop.
    pub fn choose(&mut self, option: usize) -> Result<(), ChoiceError> {
        let last = self.decision().ok_or(ChoiceError::NoDecision)?.options.len().saturating_sub(1);
        let Some(decision) = self.flow.decision.take_if(|_| option <= last) else {
            return Err(ChoiceError::NoSuchOption { index: option, last });
        };
        self.take(decision, option);
        self.run();
        Ok(())
    }

    /// Takes the first option that equals `chosen`.
    pub fn make(&mut self, chosen: &Move) -> Result<(), ChoiceError> {
        let options = &self.decision().ok_or(ChoiceError::NoDecision)?.options;
        self.choose(options.iter().position(|option| option == chosen).ok_or(ChoiceError::NotOffered)?)
    }

    /// The card of a [`Move::Card`], or the one that a [`Move::Hidden`] of the current decision stands for. The player
    /// does not know the latter.
    pub fn card_behind(&self, option: &Move) -> Option<CardId> {
        match option {
            Move::Card(card) => Some(*card),
            Move::Hidden(place) => self.flow.behind.get(*place as usize).copied(),
            _ => None,
        }
    }

    pub fn checkpoint(&self) -> Option<Checkpoint> {
        self.flow.checkpoint
    }

    /// Goes on from a checkpoint. Anywhere else it does nothing.
    pub fn resume(&mut self) {
        self.flow.checkpoint = None;
        self.run();
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.flow.outcome.as_ref()
    }

    pub fn winner(&self) -> Option<Seat> {
        if let Some(Outcome::Won(seat)) = self.outcome() { Some(*seat) } else { None }
    }

    /// See [`Setup::pausing`](crate::Setup::pausing). It holds from the next stop on.
    pub fn set_pausing(&mut self, pausing: bool) {
        self.flow.next_pausing = Some(pausing);
    }

    /// The log is kept unless this turns it off.
    pub fn set_logging(&mut self, logging: bool) {
        self.log.is_off = !logging;
    }

    /// Counted from 1; 0 during setup.
    pub fn round(&self) -> u32 {
        self.table.round
    }

    pub fn step(&self) -> Step {
        self.table.step
    }

    /// Whose turn it is or, outside the turns, who has the initiative.
    pub fn active(&self) -> Seat {
        self.table.active
    }

    pub fn initiative(&self) -> Seat {
        self.table.initiative
    }

    pub fn is_initiative_taken(&self) -> bool {
        self.table.initiative_taken
    }

    pub fn base(&self, seat: Seat) -> CardId {
        self.table.players[seat].base
    }

    pub fn leader(&self, seat: Seat) -> Option<CardId> {
        self.table.players[seat].leader
    }

    pub fn resources(&self, seat: Seat) -> u32 {
        self.table.resources(seat)
    }

    pub fn ready_resources(&self, seat: Seat) -> u32 {
        self.table.ready_resources(seat)
    }

    /// Every card of the game. The queries below take only these ids.
    pub fn ids(&self) -> impl Iterator<Item = CardId> + use<> {
        self.table.ids()
    }

    /// The cards in that position that the player controls or, out of play, owns. A deck comes top first.
    pub fn cards_in(&self, seat: Seat, position: Position) -> Vec<CardId> {
        if position == Position::Deck {
            return self.table.players[seat].deck.iter().rev().copied().collect();
        }
        self.ids().filter(|id| self.position(*id) == position && self.controller(*id) == seat).collect()
    }

    pub fn card(&self, id: CardId) -> &Card {
        &self.library.pool().cards[self.card_index(id)]
    }

    /// Its index in the pool's `cards`.
    pub fn card_index(&self, id: CardId) -> usize {
        self.table[id].card
    }

    pub fn position(&self, id: CardId) -> Position {
        self.table[id].position
    }

    pub fn owner(&self, id: CardId) -> Seat {
        self.table[id].owner
    }

    pub fn controller(&self, id: CardId) -> Seat {
        self.table[id].controller
    }

    pub fn stats(&self, id: CardId) -> Stats {
        self.last_board().stats(id)
    }

    pub fn damage(&self, id: CardId) -> u32 {
        self.table[id].damage
    }

    pub fn is_exhausted(&self, id: CardId) -> bool {
        self.table[id].exhausted
    }

    pub fn is_epic_used(&self, id: CardId) -> bool {
        self.table[id].epics_used != 0
    }

    pub fn upgrades(&self, id: CardId) -> Vec<CardId> {
        self.table.upgrades(id).collect()
    }

    /// The cards that it guards.
    pub fn captured(&self, id: CardId) -> Vec<CardId> {
        self.table.captives(id).collect()
    }

    /// Printed and gained.
    pub fn traits(&self, id: CardId) -> Vec<String> {
        let mut traits = self.card(id).face.traits.clone();
        for word in &self.last_board().sheet(id).gained_traits {
            if !traits.contains(word) {
                traits.push(word.clone());
            }
        }
        traits
    }

    /// Printed and gained, each once, with its number if it has one.
    pub fn keywords(&self, id: CardId) -> Vec<(Arc<str>, Option<i32>)> {
        let (board, mut keywords) = (self.last_board(), Vec::<(Arc<str>, _)>::new());
        for (name, number) in board.keywords_of(board.now(id)) {
            if !keywords.iter().any(|(known, _)| **known == *name) {
                keywords.push((name.into(), number));
            }
        }
        keywords
    }

    /// The abilities that work where the card is.
    pub fn abilities(&self, id: CardId) -> Vec<CurrentAbility<'_>> {
        let (board, code) = (self.last_board(), &self.library.code);
        let abilities = board.working(id).map(|line| CurrentAbility {
            ability: &code[line.held.ability].source,
            source: source_of(board.scope(id, line).origin),
            granted: line.held.scope.grantor.is_some(),
            keyword: self.library.code.keyword_name(line.held.keyword(code)),
            number: line.held.number,
        });
        abilities.collect()
    }

    pub fn log(&self) -> impl Iterator<Item = &Entry> {
        self.log.entries()
    }

    pub fn log_len(&self) -> usize {
        self.log.count()
    }

    /// The whole log in English, with nothing hidden.
    pub fn log_lines(&self) -> Vec<String> {
        self.log().map(|entry| self.describe(entry, None)).collect()
    }
}
