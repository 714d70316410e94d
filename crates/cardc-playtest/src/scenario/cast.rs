//! Which cards a scenario's names stand for.

use std::collections::{BTreeMap, BTreeSet};

use cardc_formats::scenario::{CardName, Choice, Fact, Given, Line, Move, Statement, Unsettled};
use cardc_ir::swtcg::{Card, Pool};
use cardc_swtcg::{CardId, Game};

use super::{Checked, Cue, Failure};
use crate::names::{self, NameError};

const KNOWN_NAME: &str = "the name of a card that compiled";

pub(super) struct Cast<'p> {
    pool: &'p Pool,
    preferred_set: Option<&'p str>,
    /// The index in the pool for each name as written.
    cards: BTreeMap<String, usize>,
    /// The cards whose copies the scenario tells apart with `#N`.
    numbered: BTreeSet<usize>,
    /// The copies of each card, in the order in which they are given.
    copies: BTreeMap<usize, Vec<CardId>>,
    /// The kinds of counter that the scenario gives, in lower case.
    counters: BTreeSet<String>,
}

impl<'p> Cast<'p> {
    pub fn new(pool: &'p Pool, preferred_set: Option<&'p str>) -> Self {
        Self {
            pool,
            preferred_set,
            cards: BTreeMap::new(),
            numbered: BTreeSet::new(),
            copies: BTreeMap::new(),
            counters: BTreeSet::new(),
        }
    }

    /// Settles what the line means, and looks up its names.
    pub fn read<'s>(&mut self, line: &'s Line) -> Checked<Cue<'s>> {
        let is_known = |name: &str| self.cards.contains_key(name) || !names::namesakes(self.pool, name).is_empty();
        let statement = line.settle(is_known).map_err(|unsettled| match unsettled {
            Unsettled::Unreadable(message) => Failure::at(line, "a line of a scenario", message),
            Unsettled::UnknownCard(card) => {
                Failure::at(line, KNOWN_NAME, names::unknown(self.pool, &card.name).to_string())
            }
        })?;
        for name in statement.card_names() {
            self.learn(name).map_err(|error| Failure::at(line, KNOWN_NAME, error.to_string()))?;
        }
        if let Statement::Given(Given::Fact(Fact::Counters(_, kind, _))) = statement {
            self.counters.insert(kind.clone());
        }
        if let Statement::Move(_, Move::Choose(choices)) | Statement::Cannot(_, Move::Choose(choices)) = statement {
            for choice in choices {
                let Choice::Named(name) = choice else { continue };
                if let Err(error) = self.learn(name)
                    && !self.counters.contains(&name.name.to_lowercase())
                    && !super::pick::is_term(self.pool, &name.name)
                {
                    return Err(Failure::at(line, "a card, arena, type, subtype or player", error.to_string()));
                }
            }
        }
        Ok(Cue { line, statement })
    }

    /// Counts in the next copy of a card, and says which copy it is.
    pub fn enter(&mut self, card: usize, id: CardId) -> usize {
        let copies = self.copies.entry(card).or_default();
        copies.push(id);
        copies.len()
    }

    /// The index in the pool, for a name that is a card's.
    pub fn card(&self, name: &CardName) -> Option<usize> {
        self.cards.get(&name.name).copied()
    }

    /// The one copy that a fact is about: the first, unless the name says which.
    pub fn subject(&self, game: &Game, line: &Line, name: &CardName) -> Checked<CardId> {
        self.one_of(&self.copies_in(game, name), line, name)
    }

    /// As [`Self::subject`], before the game has begun.
    pub fn given(&self, line: &Line, name: &CardName) -> Checked<CardId> {
        self.one_of(self.card(name).and_then(|card| self.copies.get(&card)).map_or(&[], Vec::as_slice), line, name)
    }

    /// Whether an effect can bring such a card into the game.
    pub fn is_subordinate(&self, name: &CardName) -> bool {
        self.card(name).is_some_and(|card| self.pool.cards[card].face.is_subordinate())
    }

    fn one_of(&self, copies: &[CardId], line: &Line, name: &CardName) -> Checked<CardId> {
        let index = name.copy.map_or(0, |copy| (copy as usize).saturating_sub(1));
        copies.get(index).copied().ok_or_else(|| {
            let found = match copies.len() {
                count if self.is_subordinate(name) => format!("the game has had {count} of them"),
                0 => format!("no `given` line puts {} anywhere", name.name),
                1 => format!("only one {} is given", name.name),
                count => format!("only {count} copies of {} are given", name.name),
            };
            Failure::at(line, format!("{} in the game", written(name)), found)
        })
    }

    /// Whether a move can mean that copy. A bare name is any copy, unless the scenario numbers that card's copies.
    pub fn fits(&self, game: &Game, name: &CardName, id: CardId) -> bool {
        let is_numbered = self.card(name).is_some_and(|card| self.numbered.contains(&card));
        self.is_copy(game, name, name.copy.or(is_numbered.then_some(1)), id)
    }

    /// Whether an entry of a list can mean that copy. A bare name is any copy.
    pub fn lists(&self, game: &Game, name: &CardName, id: CardId) -> bool {
        self.is_copy(game, name, name.copy, id)
    }

    /// The name by which a scenario would tell this copy from the others.
    pub fn name_of(&self, game: &Game, id: CardId) -> String {
        let card = game.card_index(id);
        let name = &self.pool.cards[card].name;
        let name = if name.contains(',') { format!("\"{name}\"") } else { name.clone() };
        match self.copies_of(game, card).iter().position(|&copy| copy == id) {
            None | Some(0) => name,
            Some(index) => format!("{name} #{}", index + 1),
        }
    }

    fn is_copy(&self, game: &Game, name: &CardName, copy: Option<u32>, id: CardId) -> bool {
        let index = self.copies_in(game, name).iter().position(|&known| known == id);
        index.is_some_and(|index| copy.is_none_or(|copy| copy as usize == index + 1))
    }

    /// Those that were given, in that order, and then the Subordinates that effects have made.
    fn copies_in(&self, game: &Game, name: &CardName) -> Vec<CardId> {
        self.card(name).map_or(Vec::new(), |card| self.copies_of(game, card))
    }

    /// Subordinates of one name are copies of one another, whatever their stats.
    fn copies_of(&self, game: &Game, card: usize) -> Vec<CardId> {
        let wanted = &self.pool.cards[card];
        let is_namesake =
            |other: &Card| wanted.face.is_subordinate() && other.face.is_subordinate() && other.name == wanted.name;
        game.ids().filter(|&id| game.card_index(id) == card || is_namesake(game.card(id))).collect()
    }

    fn learn(&mut self, name: &CardName) -> Result<(), NameError> {
        let card = match self
            .card(name)
            .map_or_else(|| names::find_preferring(self.pool, &name.name, self.preferred_set), Ok)
        {
            Ok(card) => card,
            Err(error) => match names::namesakes(self.pool, &name.name)[..] {
                ref all @ [first, ..] if all.iter().all(|&card| self.pool.cards[card].face.is_subordinate()) => first,
                _ => return Err(error),
            },
        };
        self.cards.insert(name.name.clone(), card);
        if name.copy.is_some() {
            self.numbered.insert(card);
        }
        Ok(())
    }
}

/// The name with its copy's number.
pub(super) fn written(name: &CardName) -> String {
    name.copy.map_or_else(|| name.name.clone(), |copy| format!("{} #{copy}", name.name))
}
