//! The different cards of the decks, and what became of each in a game.

use std::ops::Range;
use std::sync::Arc;

use cardc_interp::{CardId, SetupError, Source};

use super::tally::{AbilityMarks, CardMarks, Record, Tally};
use super::{AbilityKind, AbilityReport, CardReport, DeckReport, Results, Simulated, Simulation, uses};
use crate::engine::Ending;
use crate::matchup::Matchup;
use crate::play;

pub(super) struct Roster<'m, G: Simulated> {
    matchup: &'m Matchup<G>,
    /// The first deck's, and then the next one's.
    rows: Vec<Row>,
    /// The row of each card of a game, by its id. Tokens and the like have none.
    row_of: Vec<Option<usize>>,
    abilities: Vec<Use<G>>,
}

/// All copies of one card in one deck.
struct Row {
    deck: usize,
    card: usize,
    copies: u32,
    abilities: Range<usize>,
}

struct Use<G: Simulated> {
    kind: AbilityKind,
    by: Option<G::Deed>,
}

/// What one game has shown of each card and ability.
pub struct Marks<'r, G: Simulated> {
    roster: &'r Roster<'r, G>,
    cards: Vec<CardMarks>,
    abilities: Vec<AbilityMarks>,
}

impl<'m, G: Simulated> Roster<'m, G> {
    pub fn new(library: &Arc<G::Library>, matchup: &'m Matchup<G>) -> Result<Self, SetupError> {
        let (pool, mut rows, mut abilities) = (G::pool(library), Vec::<Row>::new(), Vec::new());
        let find = |rows: &[Row], deck, card| rows.iter().position(|row| (row.deck, row.card) == (deck, card));
        for (deck, listed) in matchup.decks.iter().enumerate() {
            for card in G::listed(listed) {
                if let Some(known) = find(&rows, deck, card) {
                    rows[known].copies += 1;
                    continue;
                }
                let first = abilities.len();
                for ability in &pool.cards[card].abilities {
                    let by = G::deed(ability, pool);
                    let kind = if by.is_some() { AbilityKind::Chosen } else { uses::kind(ability, pool) };
                    abilities.push(Use { kind, by });
                }
                rows.push(Row { deck, card, copies: 1, abilities: first..abilities.len() });
            }
        }
        // The ids of the cards do not depend on the seed.
        let (game, _) = matchup.start(library, 0)?;
        let row_of = G::cards(&game).map(|(owner, card)| find(&rows, matchup.deck_at(owner), card)).collect();
        Ok(Self { matchup, rows, row_of, abilities })
    }

    /// Indices into the pool's `cards`.
    pub fn cards(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|row| row.card)
    }

    /// Its place among the different cards of that deck.
    pub fn place_of(&self, deck: usize, card: usize) -> usize {
        self.rows.iter().filter(|row| row.deck == deck).take_while(|row| row.card != card).count()
    }

    pub fn play(
        &self,
        library: &Arc<G::Library>,
        number: u32,
        seed: u64,
        max_turns: u32,
    ) -> Result<Record, SetupError> {
        let (mut game, mut bots) = self.matchup.start(library, seed)?;
        let decisions = play::play_out(&mut game, &mut bots, max_turns);
        let cards = self.rows.iter().map(|row| CardMarks { deck: row.deck, ..CardMarks::default() }).collect();
        let mut marks = Marks { roster: self, cards, abilities: vec![AbilityMarks::default(); self.abilities.len()] };
        G::read_log(&game, &mut marks);
        let ending = G::ending(&game).unwrap_or(Ending::Unfinished);
        let endless_loop = if let Ending::EndlessLoop(ids) = &ending {
            Some(ids.iter().filter_map(|id| Some(G::cards(&game).nth(id.index())?.1)).collect())
        } else {
            None
        };
        Ok(Record {
            game: number,
            winner: ending.winner().map(|seat| self.matchup.deck_at(seat)),
            is_draw: ending == Ending::Draw,
            turns: G::turn(&game).min(max_turns),
            decisions,
            endless_loop,
            cards: marks.cards,
            abilities: marks.abilities,
        })
    }

    pub fn results(&self, tally: &Tally, simulation: &Simulation<G>) -> Results {
        let pool = G::pool(simulation.library);
        let card = |row: &Row| {
            let card = &pool.cards[row.card];
            let abilities = (simulation.english)(card).into_iter().zip(&self.abilities[row.abilities.clone()]);
            let abilities =
                abilities.map(|(english, it)| AbilityReport { english, kind: it.kind, triggered: 0, used: 0 });
            let (drawn, played, used) = Default::default();
            let (name, set) = (card.name.clone(), card.set.clone());
            CardReport { name, set, copies: row.copies, drawn, played, used, abilities: abilities.collect() }
        };
        let decks = (0..self.matchup.decks.len()).map(|index| DeckReport {
            file: simulation.files[index].to_owned(),
            seat: G::seat_name(self.matchup.seats[index]).key,
            seat_name: G::seat_name(self.matchup.seats[index]).name,
            bot: self.matchup.bots[index].name(),
            faults: G::faults(pool, &self.matchup.decks[index], None).into_iter().map(|it| it.message).collect(),
            win_rate: None,
            cards: self.rows.iter().filter(|row| row.deck == index).map(card).collect(),
        });
        let loop_cards = tally.loop_cards.iter().map(|card| pool.cards[*card].name.clone()).collect();
        Results::new(tally, decks.collect(), &simulation.games, loop_cards, G::TURN)
    }
}

impl<'r, G: Simulated> Marks<'r, G> {
    pub(super) fn decks(&self) -> &'r [G::Deck] {
        &self.roster.matchup.decks
    }

    pub(super) fn drawn(&mut self, card: CardId) {
        self.row(card).into_iter().for_each(|row| self.cards[row].drawn = true);
    }

    pub(super) fn played(&mut self, card: CardId) {
        self.row(card).into_iter().for_each(|row| self.cards[row].played = true);
    }

    pub(super) fn triggered(&mut self, source: Source) {
        self.counted(source).into_iter().for_each(|(_, ability)| self.abilities[ability].triggered = true);
    }

    pub(super) fn used(&mut self, source: Source) {
        self.counted(source).into_iter().for_each(|(row, ability)| self.mark_used(row, ability));
    }

    /// The card has made a move, and so used each of its abilities whose deed passes the test.
    pub(super) fn did(&mut self, card: CardId, is_it: impl Fn(&G::Deed) -> bool) {
        let Some(row) = self.row(card) else { return };
        for ability in self.roster.rows[row].abilities.clone() {
            if self.roster.abilities[ability].by.as_ref().is_some_and(&is_it) {
                self.mark_used(row, ability);
            }
        }
    }

    fn row(&self, card: CardId) -> Option<usize> {
        *self.roster.row_of.get(card.index())?
    }

    /// The row and the ability, unless that is a static one.
    fn counted(&self, source: Source) -> Option<(usize, usize)> {
        let row = self.row(source.card)?;
        let ability = self.roster.rows[row].abilities.clone().nth(source.ability)?;
        (self.roster.abilities[ability].kind != AbilityKind::Static).then_some((row, ability))
    }

    fn mark_used(&mut self, row: usize, ability: usize) {
        (self.cards[row].used, self.abilities[ability].used) = (true, true);
    }
}
