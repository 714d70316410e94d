//! The public face of a game.

use std::sync::Arc;

use cardc_ir::swtcg::{Ability, Card, Counter, Side};
use serde::{Deserialize, Serialize};

use crate::board::{Cache, Line};
use crate::flow::{Dice, Flow};
use crate::log::Log;
use crate::state::{Notes, Table, source_of};
use crate::{
    CardId, Checkpoint, ChoiceError, Decision, Entry, Library, Move, Outcome, Pending, Position, SetupError, Source,
    Stats, Step, Zone,
};

/// A game of the Star Wars TCG: a plain value that stops at decisions.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) library: Arc<Library>,
    pub(crate) table: Table,
    pub(crate) notes: Notes,
    pub(crate) flow: Flow,
    pub(crate) dice: Dice,
    pub(crate) log: Log,
    pub(crate) derived: Cache,
    /// The rules have nothing to put right.
    pub(crate) is_checked: bool,
}

/// A game without its library, for serde.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saved {
    pool: u64,
    table: Table,
    notes: Notes,
    flow: Flow,
    dice: Dice,
    log: Log,
}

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

impl Game {
    pub fn save(&self) -> Saved {
        let Self { table, notes, flow, dice, log, .. } = self.clone();
        Saved { pool: self.library.fingerprint(), table, notes, flow, dice, log }
    }

    /// `saved` is as [`Self::save`] made it.
    pub fn restore(library: Arc<Library>, saved: Saved) -> Result<Self, SetupError> {
        let Saved { pool, table, notes, flow, dice, log } = saved;
        if pool != library.fingerprint() {
            return Err(SetupError { card: None, message: "the game was saved with another pool of cards".into() });
        }
        Ok(Self { library, table, notes, flow, dice, log, derived: Cache::default(), is_checked: false })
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
        self.take(&decision, option);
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

    pub fn winner(&self) -> Option<Side> {
        if let Some(Outcome::Won(side)) = self.outcome() { Some(*side) } else { None }
    }

    /// See [`Setup::pausing`](crate::Setup::pausing). It holds from the next stop on.
    pub fn set_pausing(&mut self, pausing: bool) {
        self.flow.pausing = pausing;
    }

    /// The log is kept unless this turns it off.
    pub fn set_logging(&mut self, logging: bool) {
        self.log.is_off = !logging;
    }

    /// Counted from 1; 0 during setup.
    pub fn turn(&self) -> u32 {
        self.table.turn
    }

    pub fn step(&self) -> Step {
        self.table.step
    }

    pub fn force(&self, side: Side) -> u32 {
        self.table.force[side]
    }

    pub fn build_points(&self, side: Side) -> u32 {
        self.table.build_points[side]
    }

    /// The scripted dice that have not been rolled.
    pub fn dice_left(&self) -> &[u8] {
        self.dice.script()
    }

    pub fn pending(&self) -> Vec<Pending> {
        self.table.pending().map(|instance| self.pending_of(instance)).collect()
    }

    /// Every card of the game. The queries below take only these ids.
    pub fn ids(&self) -> impl Iterator<Item = CardId> + use<> {
        self.table.ids()
    }

    /// The cards that `side` controls in a zone, a deck top first. Pilots, attached Equipment and stacked cards are
    /// among them; [`Self::position`] tells them apart.
    pub fn cards_in(&self, side: Side, zone: Zone) -> Vec<CardId> {
        if zone == Zone::Deck {
            return self.table.decks[side].clone();
        }
        self.ids().filter(|id| self.zone(*id) == zone && self.controller(*id) == side).collect()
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

    pub fn zone(&self, id: CardId) -> Zone {
        self.table.zone(id)
    }

    pub fn owner(&self, id: CardId) -> Side {
        self.table[id].owner
    }

    /// For this query and those below, a stacked card answers for its whole stack.
    pub fn controller(&self, id: CardId) -> Side {
        self.board().side(self.table.top(id))
    }

    pub fn stats(&self, id: CardId) -> Stats {
        self.board().now(self.table.top(id)).stats()
    }

    pub fn counters(&self, id: CardId, counter: &Counter) -> u32 {
        self.table[self.table.top(id)].status.count(counter)
    }

    pub fn is_tapped(&self, id: CardId) -> bool {
        self.table[self.table.top(id)].status.tapped
    }

    pub fn pilots(&self, id: CardId) -> Vec<CardId> {
        self.table.at(Position::Piloting(self.table.top(id)))
    }

    pub fn equipment(&self, id: CardId) -> Vec<CardId> {
        self.table.at(Position::Attached(self.table.top(id)))
    }

    /// The cards of the stack other than the top one.
    pub fn beneath(&self, id: CardId) -> Vec<CardId> {
        self.table.at(Position::Beneath(self.table.top(id)))
    }

    /// The words of its subtypes as they are now.
    pub fn subtypes(&self, id: CardId) -> Vec<String> {
        let look = self.board().now(self.table.top(id));
        let mut words = look.face.subtypes.clone();
        for word in &look.profile.gained_subtypes {
            if !words.contains(word) {
                words.push(word.clone());
            }
        }
        words.retain(|word| !look.profile.lost_subtypes.contains(word));
        words
    }

    /// The abilities of this very card.
    pub fn abilities(&self, id: CardId) -> Vec<CurrentAbility<'_>> {
        let (board, code) = (self.board(), &self.library.code);
        let all = board.all_held(id);
        let abilities = (0..=u16::MAX).zip(&all).map(|(index, held)| CurrentAbility {
            ability: &code[held.ability].source,
            source: source_of(held.scope.origin),
            granted: held.scope.grantor.is_some(),
            keyword: self.library.code.keyword_name(held.keyword(code)),
            number: held.number.or(held.within.filter(|it| code.has_number(*it)).map(|_| held.scope.parameter)),
            works: board.works(id, held, &all) && !board.derived.banned.contains(&Line { card: id, index }),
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
