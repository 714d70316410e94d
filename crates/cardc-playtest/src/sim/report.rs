//! What a run shows, as plain data. As JSON, this is what `cardc sim` prints.

use serde::Serialize;

use super::lengths::Lengths;
use super::run::Games;
use super::stats::{Difference, Rate};
use super::tally::{Samples, Share, Tally};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// With the decks as they were given.
    #[serde(flatten)]
    pub results: Results,
    pub swap: Option<SwapReport>,
    pub assumptions: Vec<Assumption>,
    pub seed: u64,
    pub first_game: u32,
    pub max_turns: u32,
    /// The edition.
    pub rules: &'static str,
    /// What the game calls a turn.
    #[serde(skip)]
    pub turn: &'static str,
}

/// The games of one choice of decks. What belongs to a deck is in the order in which the decks were given.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    pub games: u64,
    pub wins: Vec<u64>,
    #[serde(skip_serializing_if = "is_zero")]
    pub draws: u64,
    /// The games that came to no end, those of `endless_loops` among them.
    pub unfinished: u64,
    /// The games that were stopped because cards set one another off without end.
    pub endless_loops: u64,
    /// The names of those cards.
    pub loop_cards: Vec<String>,
    pub decisions: u64,
    /// `None` if no game finished.
    pub lengths: Option<Lengths>,
    pub decks: Vec<DeckReport>,
    pub unused_abilities: Vec<UnusedAbility>,
    pub notable_games: Vec<NotableGame>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DeckReport {
    pub file: String,
    /// In lower case.
    pub seat: &'static str,
    #[serde(skip)]
    pub(super) seat_name: &'static str,
    pub bot: &'static str,
    /// The deck rules that it breaks.
    pub faults: Vec<String>,
    /// Of all games, the unfinished ones too.
    pub win_rate: Option<Rate>,
    /// In the order of the list.
    pub cards: Vec<CardReport>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardReport {
    pub name: String,
    pub set: String,
    pub copies: u32,
    /// A copy came into the hand.
    pub drawn: CardShare,
    /// A copy was played, or came into play.
    pub played: CardShare,
    /// One of its abilities was used. Static ones do not count.
    pub used: CardShare,
    pub abilities: Vec<AbilityReport>,
}

/// The games in which something happened to a card, and how many of those its deck won.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CardShare {
    pub games: u64,
    pub wins: u64,
    pub win_rate: Option<Rate>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AbilityReport {
    pub english: String,
    pub kind: AbilityKind,
    /// The games in which it triggered, to any effect or none.
    pub triggered: u64,
    /// The games in which it was played or, once triggered, did something.
    pub used: u64,
}

/// How an ability comes to be used. A keyword has the kind of its definition, and a grant that of what it grants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AbilityKind {
    /// It is simply in force, so there is no use to count.
    Static,
    Triggered,
    /// The player plays it, or makes a move that only it allows.
    Chosen,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UnusedAbility {
    /// Counted from 0.
    pub deck: usize,
    pub card: String,
    /// Counted from 1.
    pub ability: usize,
    pub english: String,
    pub reason: Unused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unused {
    CardNeverPlayed,
    NeverChosen,
    NeverTriggered,
    /// It triggered, and was always declined or found nothing to do.
    NoEffect,
}

/// A game that is worth a replay.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NotableGame {
    /// `win`, `shortest`, `longest`, `unfinished` or `endless_loop`.
    pub kind: &'static str,
    pub english: String,
    pub game: u32,
    pub seed: u64,
}

/// A rule that is no official one, and the cards for which it counts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Assumption {
    pub topic: String,
    pub rule: String,
    pub cards: Vec<String>,
}

/// The same seeds, with each copy of one card of one deck replaced.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SwapReport {
    /// Counted from 0.
    pub deck: usize,
    pub old: String,
    pub new: String,
    pub copies: u32,
    /// The place of the new card among that deck's.
    #[serde(skip)]
    pub(super) new_card: usize,
    /// The other deck holds the old card too, and keeps it.
    pub other_deck_keeps_it: bool,
    #[serde(skip)]
    pub(super) keeper: Option<usize>,
    /// That deck's win rate with the new card, less that with the old one.
    #[serde(flatten)]
    pub change: Difference,
    /// The games that the deck won only with the new card.
    pub gained: u64,
    /// Those that it won only with the old one.
    pub lost: u64,
    #[serde(flatten)]
    pub results: Results,
}

impl Results {
    /// Fills in the decks, whose cards and abilities are in the order of the tally's.
    pub(super) fn new(
        tally: &Tally,
        mut decks: Vec<DeckReport>,
        games: &Games,
        loop_cards: Vec<String>,
        turn: &'static str,
    ) -> Self {
        let mut abilities = tally.abilities.iter();
        for (card, shares) in decks.iter_mut().flat_map(|deck| &mut deck.cards).zip(&tally.cards) {
            [card.drawn, card.played, card.used] =
                shares.map(|Share { games, wins }| CardShare { games, wins, win_rate: Rate::new(wins, games) });
            for (ability, counts) in card.abilities.iter_mut().zip(&mut abilities) {
                [ability.triggered, ability.used] = *counts;
            }
        }
        let wins: Vec<_> = (0..decks.len()).map(|deck| tally.wins.of(deck)).collect();
        decks.iter_mut().zip(&wins).for_each(|(deck, wins)| deck.win_rate = Rate::new(*wins, tally.games));
        Self {
            games: tally.games,
            draws: tally.draws,
            unfinished: tally.games - tally.draws - wins.iter().sum::<u64>(),
            wins,
            endless_loops: tally.endless_loops,
            loop_cards,
            decisions: tally.decisions,
            lengths: Lengths::new(&tally.lengths, turn),
            unused_abilities: decks.iter().enumerate().flat_map(|(index, deck)| deck.unused(index)).collect(),
            notable_games: notable(&tally.samples, &decks, games, turn),
            decks,
        }
    }

    /// How many abilities of the cards that were played are static, and so are neither used nor unused.
    pub(super) fn static_abilities(&self) -> usize {
        let played = self.decks.iter().flat_map(|deck| &deck.cards).filter(|card| card.played.games > 0);
        played.flat_map(|card| &card.abilities).filter(|ability| ability.kind == AbilityKind::Static).count()
    }
}

impl DeckReport {
    fn unused(&self, deck: usize) -> impl Iterator<Item = UnusedAbility> {
        self.cards.iter().flat_map(move |card| {
            (1..).zip(&card.abilities).filter_map(move |(number, ability)| {
                let (reason, english) = (card.why_unused(ability)?, ability.english.clone());
                Some(UnusedAbility { deck, card: card.name.clone(), ability: number, english, reason })
            })
        })
    }
}

impl CardReport {
    /// Whether it has an ability that is not static.
    pub fn can_be_used(&self) -> bool {
        self.abilities.iter().any(|ability| ability.kind != AbilityKind::Static)
    }

    fn why_unused(&self, ability: &AbilityReport) -> Option<Unused> {
        match ability.kind {
            _ if ability.used > 0 => None,
            _ if ability.triggered > 0 => Some(Unused::NoEffect),
            _ if self.played.games == 0 => Some(Unused::CardNeverPlayed),
            AbilityKind::Static => None,
            AbilityKind::Triggered => Some(Unused::NeverTriggered),
            AbilityKind::Chosen => Some(Unused::NeverChosen),
        }
    }
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

fn notable(samples: &Samples, decks: &[DeckReport], games: &Games, turn: &str) -> Vec<NotableGame> {
    let of = |kind, english: String, game: u32| NotableGame { kind, english, game, seed: games.seed_of(game) };
    let in_turn = |what: &str, turns: u32| format!("the {what} game, won in {turn} {turns}");
    let mut notable = Vec::new();
    for (deck, game) in &samples.first_wins {
        notable.push(of("win", format!("a win for {}", decks[*deck].seat_name), *game));
    }
    notable.extend(samples.shortest.map(|(turns, game)| of("shortest", in_turn("shortest", turns), game)));
    notable.extend(samples.longest.map(|(turns, game)| of("longest", in_turn("longest", turns.0), game)));
    notable.extend(samples.unfinished.iter().map(|game| of("unfinished", "an unfinished game".into(), *game)));
    notable.extend(samples.endless_loops.iter().map(|game| of("endless_loop", "an endless loop".into(), *game)));
    notable
}
