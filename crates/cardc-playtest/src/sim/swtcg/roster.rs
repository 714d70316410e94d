//! The different cards of two decks, and what a game's log says of each.

use std::ops::Range;
use std::sync::Arc;

use cardc_ir::swtcg::{CardType, Resource, Side};
use cardc_swtcg::{CardId, Entry, Library, Logged, Outcome, Position, SetupError, Source};

use super::Simulation;
use super::uses::{Deed, Use};
use crate::matchup::Matchup;
use crate::sim::tally::{AbilityMarks, CardMarks, Record, Tally};
use crate::sim::{AbilityKind, AbilityReport, CardReport, DeckReport, Results};
use crate::{deck, play};

pub(super) struct Roster<'m> {
    matchup: &'m Matchup,
    /// The first deck's, and then the second's.
    rows: Vec<Row>,
    /// The row of each card of a game, by its id. Subordinates come later, and have none.
    row_of: Vec<usize>,
    abilities: Vec<Use>,
    /// The marks with which each game starts.
    blank: Vec<CardMarks>,
}

/// All copies of one card in one deck.
struct Row {
    deck: usize,
    card: usize,
    copies: u32,
    abilities: Range<usize>,
}

/// Reads one game's log.
struct Reader<'r> {
    roster: &'r Roster<'r>,
    cards: Vec<CardMarks>,
    abilities: Vec<AbilityMarks>,
    attacker: Option<CardId>,
    /// The card that is being paid for.
    completing: Option<CardId>,
}

impl<'m> Roster<'m> {
    pub fn new(library: &Library, matchup: &'m Matchup) -> Self {
        let (pool, mut rows, mut abilities) = (library.pool(), Vec::<Row>::new(), Vec::new());
        let mut row = |deck: usize, card: usize| {
            let known = rows.iter().position(|row| (row.deck, row.card) == (deck, card));
            let index = known.unwrap_or_else(|| {
                let first = abilities.len();
                abilities.extend(pool.cards[card].abilities.iter().map(|ability| Use::of(ability, pool)));
                rows.push(Row { deck, card, copies: 0, abilities: first..abilities.len() });
                rows.len() - 1
            });
            rows[index].copies += 1;
            index
        };
        let lists = [0, 1].map(|index| {
            let deck = &matchup.decks[index];
            [&deck.cards, &deck.outside].map(|list| list.iter().map(|card| row(index, *card)).collect::<Vec<_>>())
        });
        let [dark, light] = Side::BOTH.map(|side| &lists[matchup.deck_at(side)]);
        let mut blank: Vec<_> = rows.iter().map(|row| CardMarks { deck: row.deck, ..CardMarks::default() }).collect();
        // A Resource from outside the deck starts in the hand, and an Event in play.
        for &index in dark[1].iter().chain(&light[1]) {
            (blank[index].drawn, blank[index].played) = (true, pool.cards[rows[index].card].face.is(CardType::Event));
        }
        Self { matchup, row_of: [&dark[0][..], &light[0], &dark[1], &light[1]].concat(), rows, abilities, blank }
    }

    /// Indices into the pool's `cards`.
    pub fn cards(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|row| row.card)
    }

    /// Its place among the different cards of that deck.
    pub fn place_of(&self, deck: usize, card: usize) -> usize {
        self.rows.iter().filter(|row| row.deck == deck).take_while(|row| row.card != card).count()
    }

    pub fn play(&self, library: &Arc<Library>, number: u32, seed: u64, max_turns: u32) -> Result<Record, SetupError> {
        let (mut game, [mut dark, mut light]) = self.matchup.start(library, seed)?;
        let decisions = play::play_out(&mut game, [&mut dark, &mut light], max_turns);
        let (cards, abilities) = (self.blank.clone(), vec![AbilityMarks::default(); self.abilities.len()]);
        let mut reader = Reader { roster: self, cards, abilities, attacker: None, completing: None };
        game.log().for_each(|entry| reader.read(entry));
        let endless_loop = match game.outcome() {
            Some(Outcome::EndlessLoop(cards)) => Some(cards.iter().map(|id| game.card_index(*id)).collect()),
            Some(Outcome::Won(_) | Outcome::OutOfDice { .. }) | None => None,
        };
        let winner = game.winner().map(|side| self.matchup.deck_at(side));
        let Reader { cards, abilities, .. } = reader;
        Ok(Record {
            game: number,
            winner,
            turns: game.turn().min(max_turns),
            decisions,
            endless_loop,
            cards,
            abilities,
        })
    }

    pub fn results(&self, tally: &Tally, simulation: &Simulation) -> Results {
        let pool = simulation.library.pool();
        let card = |row: &Row| {
            let card = &pool.cards[row.card];
            let abilities = (simulation.english)(card).into_iter().zip(&self.abilities[row.abilities.clone()]);
            let abilities =
                abilities.map(|(english, it)| AbilityReport { english, kind: it.kind, triggered: 0, used: 0 });
            let (drawn, played, used) = Default::default();
            let (name, set) = (card.name.clone(), card.set.clone());
            CardReport { name, set, copies: row.copies, drawn, played, used, abilities: abilities.collect() }
        };
        let decks = [0, 1].map(|index| DeckReport {
            file: simulation.files[index].to_owned(),
            seat: crate::protocol::swtcg::seat_key(self.matchup.seats[index]),
            bot: self.matchup.bots[index].name(),
            faults: deck::check(pool, &self.matchup.decks[index], None).iter().map(ToString::to_string).collect(),
            win_rate: None,
            cards: self.rows.iter().filter(|row| row.deck == index).map(card).collect(),
        });
        let loop_cards = tally.loop_cards.iter().map(|card| pool.cards[*card].name.clone()).collect();
        Results::new(tally, decks, &simulation.games, loop_cards)
    }
}

impl Reader<'_> {
    fn read(&mut self, entry: &Entry) {
        if let Some(cause) = entry.cause {
            self.read_cause(cause, entry);
        }
        let completing = self.completing.take();
        match entry.event {
            Logged::Drew { card, .. } | Logged::Moved { card, to: Position::Hand, from: Position::Deck, .. } => {
                self.mark(card, |marks| marks.drawn = true);
            }
            Logged::Fielded { card, .. } => self.mark(card, |marks| marks.played = true),
            Logged::Played { card, chance, .. } | Logged::Deployed { card, chance, .. } => {
                self.mark(card, |marks| marks.played = true);
                self.completing = Some(card);
                if chance.is_some() {
                    self.did(card, |deed| *deed == Deed::IsCompletedWithForce);
                }
            }
            Logged::Paid { resource, .. } => match (completing, resource) {
                (Some(card), Resource::Force) => self.did(card, |deed| *deed == Deed::IsCompletedWithForce),
                (_, Resource::Force | Resource::BuildPoints) => self.completing = completing,
            },
            Logged::Moved { card, to, .. } if is_in_play(to) => {
                self.mark(card, |marks| marks.played = true);
                if matches!(to, Position::Piloting(_)) {
                    self.did(card, |deed| *deed == Deed::Boards);
                }
            }
            Logged::Attacks { attacker, ref using, .. } => {
                self.attacker = Some(attacker);
                if let Some(using) = using {
                    self.did(attacker, |deed| matches!(deed, Deed::Attacks(keyword) if **keyword == **using));
                }
            }
            Logged::HitsMoved { .. } => {
                self.attacker.into_iter().for_each(|attacker| self.did(attacker, |deed| *deed == Deed::DividesHits));
            }
            _ => {}
        }
    }

    fn read_cause(&mut self, cause: Source, entry: &Entry) {
        let Some(&row) = self.roster.row_of.get(cause.card.index()) else { return };
        let Some(ability) = self.roster.rows[row].abilities.clone().nth(cause.ability) else { return };
        match entry.event {
            _ if self.roster.abilities[ability].kind == AbilityKind::Static => {}
            Logged::Triggered { .. } => self.abilities[ability].triggered = true,
            Logged::Played { .. } | Logged::Activated { .. } => self.mark_used(row, ability),
            // A trigger such as Upkeep has no effect but its cost.
            _ if entry.cost || entry.is_effect() => self.mark_used(row, ability),
            _ => {}
        }
    }

    fn did(&mut self, card: CardId, is_it: impl Fn(&Deed) -> bool) {
        let Some(&row) = self.roster.row_of.get(card.index()) else { return };
        for ability in self.roster.rows[row].abilities.clone() {
            if self.roster.abilities[ability].by.as_ref().is_some_and(&is_it) {
                self.mark_used(row, ability);
            }
        }
    }

    fn mark(&mut self, card: CardId, mark: impl FnOnce(&mut CardMarks)) {
        if let Some(&row) = self.roster.row_of.get(card.index()) {
            mark(&mut self.cards[row]);
        }
    }

    fn mark_used(&mut self, row: usize, ability: usize) {
        (self.cards[row].used, self.abilities[ability].used) = (true, true);
    }
}

fn is_in_play(position: Position) -> bool {
    match position {
        Position::Arena(_)
        | Position::BuildZone
        | Position::Piloting(_)
        | Position::Attached(_)
        | Position::Beneath(_) => true,
        Position::Deck
        | Position::Hand
        | Position::Discard
        | Position::PartiallyBuilt
        | Position::Under(_)
        | Position::Resolving
        | Position::SetAside
        | Position::OutOfGame => false,
    }
}
