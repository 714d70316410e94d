//! Which cards a scenario's names stand for.

use std::collections::{BTreeMap, BTreeSet};

use cardc_formats::Scenario;
use cardc_formats::scenario::{CardName, Line, Syntax, Unsettled};
use cardc_interp::CardId;
use cardc_ir::{Card, Pool};

use super::{Checked, Cue, Failure, Scripted};
use crate::names::{self, NameError};

const KNOWN_NAME: &str = "the name of a card that compiled";
/// Far more than two decks with their tokens.
const MAX_CARDS: usize = 1_000;

pub(super) struct Cast<'p, G: Scripted> {
    pool: &'p Pool<G>,
    preferred_set: Option<&'p str>,
    /// The index in the pool for each name as written.
    cards: BTreeMap<String, usize>,
    /// The cards whose copies the scenario tells apart with `#N`.
    numbered: BTreeSet<usize>,
    /// The copies of each card, in the order in which they are given.
    copies: BTreeMap<usize, Vec<CardId>>,
}

impl<'p, G: Scripted> Cast<'p, G> {
    pub fn new(pool: &'p Pool<G>, preferred_set: Option<&'p str>) -> Self {
        Self { pool, preferred_set, cards: BTreeMap::new(), numbered: BTreeSet::new(), copies: BTreeMap::new() }
    }

    /// Settles what each line means, and looks up its names. `then` looks at each line in turn.
    pub fn read<'s>(
        &mut self,
        scenario: &'s Scenario,
        mut then: impl FnMut(&mut Self, &Cue<'s, G>) -> Checked<()>,
    ) -> Checked<Vec<Cue<'s, G>>> {
        let mut cues = Vec::new();
        for readings in scenario.readings::<G::Statement>() {
            let line = readings.line;
            let is_known = |name: &str| self.cards.contains_key(name) || !names::namesakes(self.pool, name).is_empty();
            let statement = readings.settle(is_known).map_err(|unsettled| match unsettled {
                Unsettled::Unreadable(message) => Failure::at(line, "a line of a scenario", message),
                Unsettled::UnknownCard(card) => {
                    Failure::at(line, KNOWN_NAME, names::unknown(self.pool, &card.name).to_string())
                }
            })?;
            for name in statement.card_names() {
                self.learn(name).map_err(|error| Failure::at(line, KNOWN_NAME, error.to_string()))?;
            }
            let cue = Cue { line, statement: statement.clone() };
            then(self, &cue)?;
            cues.push(cue);
        }
        if cues.is_empty() {
            return Err(Failure::of_empty(scenario));
        }
        Ok(cues)
    }

    /// A move with a card that is not in the game could never be offered, so a `cannot` would test nothing.
    pub fn check_given(&self, cue: &Cue<G>) -> Checked<()> {
        let mut given = cue.statement.card_names().into_iter().filter(|name| !self.is_made(name));
        given.try_for_each(|name| self.given(cue.line, name).map(drop))
    }

    /// Counts in the next copy of a card, which a line gives under that name if it is not there by default.
    pub fn enter(&mut self, card: usize, id: CardId, line: &Line, given: Option<&CardName>) -> Checked<()> {
        if id.index() >= MAX_CARDS {
            return Err(Failure::at(line, format!("at most {MAX_CARDS} cards in the game"), "more"));
        }
        let copies = self.copies.entry(card).or_default();
        copies.push(id);
        let copy = copies.len();
        match given.filter(|name| name.copy.is_some_and(|number| number as usize != copy)) {
            Some(name) => {
                let found =
                    format!("this is copy {copy}, since copies are numbered in the order in which they are given");
                Err(Failure::at(line, name.to_string(), found))
            }
            None => Ok(()),
        }
    }

    /// The index in the pool, for a name that is a card's.
    pub fn card(&self, name: &CardName) -> Option<usize> {
        self.cards.get(&name.name).copied()
    }

    /// The one copy that a fact is about: the first, unless the name says which.
    pub fn subject(&self, game: &G::Game, line: &Line, name: &CardName) -> Checked<CardId> {
        self.one_of(&self.copies_in(game, name), line, name)
    }

    /// As [`Self::subject`], before the game has begun.
    pub fn given(&self, line: &Line, name: &CardName) -> Checked<CardId> {
        self.one_of(self.card(name).and_then(|card| self.copies.get(&card)).map_or(&[], Vec::as_slice), line, name)
    }

    /// Whether an effect can bring such a card into the game.
    fn is_made(&self, name: &CardName) -> bool {
        self.card(name).is_some_and(|card| G::is_made(&self.pool.cards[card].face))
    }

    fn one_of(&self, copies: &[CardId], line: &Line, name: &CardName) -> Checked<CardId> {
        let index = name.copy.map_or(0, |copy| (copy as usize).saturating_sub(1));
        copies.get(index).copied().ok_or_else(|| {
            let found = match copies.len() {
                count if self.is_made(name) => format!("the game has had {count} of them"),
                0 => format!("no `given` line puts {} anywhere", name.name),
                1 => format!("only one {} is given", name.name),
                count => format!("only {count} copies of {} are given", name.name),
            };
            Failure::at(line, format!("{name} in the game"), found)
        })
    }

    /// Whether a move can mean that copy. A bare name is any copy, but see [`Scripted::BARE_NAME_IS_FIRST`].
    pub fn fits(&self, game: &G::Game, name: &CardName, id: CardId) -> bool {
        let is_numbered = G::BARE_NAME_IS_FIRST && self.card(name).is_some_and(|card| self.numbered.contains(&card));
        self.is_copy(game, name, name.copy.or(is_numbered.then_some(1)), id)
    }

    /// Whether an entry of a list can mean that copy. A bare name is any copy.
    pub fn lists(&self, game: &G::Game, name: &CardName, id: CardId) -> bool {
        self.is_copy(game, name, name.copy, id)
    }

    /// The name by which a scenario would tell this copy from the others.
    pub fn name_of(&self, game: &G::Game, id: CardId) -> String {
        let card = G::cards(game).nth(id.index()).map_or(0, |(_, card)| card);
        let name = &self.pool.cards[card].name;
        let name = if name.contains(',') { format!("\"{name}\"") } else { name.clone() };
        match self.copies_of(game, card).iter().position(|&copy| copy == id) {
            None | Some(0) => name,
            Some(index) => format!("{name} #{}", index + 1),
        }
    }

    fn is_copy(&self, game: &G::Game, name: &CardName, copy: Option<u32>, id: CardId) -> bool {
        let index = self.copies_in(game, name).iter().position(|&known| known == id);
        index.is_some_and(|index| copy.is_none_or(|copy| copy as usize == index + 1))
    }

    /// Those that were given, in that order, and then those that effects have made.
    fn copies_in(&self, game: &G::Game, name: &CardName) -> Vec<CardId> {
        match self.card(name) {
            Some(card) => self.copies_of(game, card),
            None => G::by_place(game, &name.name).into_iter().collect(),
        }
    }

    /// Cards of one name that effects make are copies of one another, whatever their stats.
    fn copies_of(&self, game: &G::Game, card: usize) -> Vec<CardId> {
        let wanted = &self.pool.cards[card];
        let is_namesake =
            |other: &Card<G>| G::is_made(&wanted.face) && G::is_made(&other.face) && other.name == wanted.name;
        let is_copy = |other: usize| other == card || is_namesake(&self.pool.cards[other]);
        G::cards(game).zip(0..=u16::MAX).filter(|((_, other), _)| is_copy(*other)).map(|(_, id)| CardId(id)).collect()
    }

    pub fn learn(&mut self, name: &CardName) -> Result<(), NameError> {
        let card = match self.card(name) {
            Some(card) => card,
            None => names::find_preferring(self.pool, &name.name, self.preferred_set)
                .or_else(|error| self.likeliest(&name.name).ok_or(error))?,
        };
        self.cards.insert(name.name.clone(), card);
        if name.copy.is_some() {
            self.numbered.insert(card);
        }
        Ok(())
    }

    /// Of several cards with that name: any, if effects make them; or the only one with that title that is in the game.
    fn likeliest(&self, name: &str) -> Option<usize> {
        let mut all = names::namesakes(self.pool, name);
        if all.iter().all(|&card| G::is_made(&self.pool.cards[card].face)) {
            return all.first().copied();
        }
        all.retain(|card| G::GOES_BY_TITLE && self.cards.values().any(|known| known == card));
        if let [only] = all[..] { Some(only) } else { None }
    }
}
