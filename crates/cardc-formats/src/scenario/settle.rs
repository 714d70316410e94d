use std::fmt;

use super::{CardName, Choice, Destination, Expect, Fact, Given, Line, Move, Statement};

/// Why a line has no meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsettled<'a> {
    Unreadable(&'a str),
    UnknownCard(&'a CardName),
}

impl Line {
    /// The first reading whose card names are all in the pool.
    pub fn settle(&self, in_pool: impl Fn(&str) -> bool) -> Result<&Statement, Unsettled<'_>> {
        let readings = self.readings.as_ref().map_err(|message| Unsettled::Unreadable(message))?;
        let mut unknown = Vec::new();
        for reading in readings {
            let names: Vec<_> = reading.card_names().into_iter().filter(|card| !in_pool(&card.name)).collect();
            if names.is_empty() {
                return Ok(reading);
            }
            unknown.push(names);
        }
        // The reading that leaves the least unexplained is most likely the one that was meant.
        let likeliest = unknown.iter().min_by_key(|names| names.iter().map(|card| card.name.len()).sum::<usize>());
        Err(likeliest.map_or(Unsettled::Unreadable("this line says nothing"), |names| Unsettled::UnknownCard(names[0])))
    }
}

impl Statement {
    /// The names that must be those of cards.
    pub fn card_names(&self) -> Vec<&CardName> {
        match self {
            Self::Given(Given::Fact(fact)) | Self::Expect(Expect::Fact(fact)) => fact.card_names(),
            Self::Move(_, action) | Self::Cannot(_, action) => action.card_names(),
            Self::Expect(Expect::Stat(card, ..) | Expect::Zone(card, _)) => vec![card],
            Self::Expect(Expect::Stopped(cards)) => cards.iter().collect(),
            Self::Given(Given::Step(_))
            | Self::Expect(Expect::Step(_) | Expect::Winner(_))
            | Self::Dice(_)
            | Self::Until(_) => Vec::new(),
        }
    }
}

impl Fact {
    fn card_names(&self) -> Vec<&CardName> {
        match self {
            Self::Force(..) | Self::BuildPoints(..) => Vec::new(),
            Self::Zone(_, _, cards) => cards.iter().collect(),
            Self::Damage(card, _)
            | Self::BuildCounters(card, _)
            | Self::Counters(card, ..)
            | Self::Tapped(card, _)
            | Self::Controller(card, _) => vec![card],
            Self::Pilots(card, cards)
            | Self::Equipment(card, cards)
            | Self::Beneath(card, cards)
            | Self::Under(card, cards) => [card].into_iter().chain(cards).collect(),
        }
    }
}

impl Move {
    fn card_names(&self) -> Vec<&CardName> {
        match self {
            Self::Attack { defender, attacker } => vec![defender, attacker],
            Self::Equip { card, unit }
            | Self::Move { card, to: Destination::Unit(unit) }
            | Self::Deploy { card, host: Some(unit), .. } => vec![card, unit],
            Self::Play { card, .. }
            | Self::Use { card, .. }
            | Self::Deploy { card, host: None, .. }
            | Self::Complete { card, .. }
            | Self::Build { card, .. }
            | Self::Move { card, to: Destination::Arena(_) | Destination::BuildZone }
            | Self::Retreat(card)
            | Self::Detach(card)
            | Self::Rearrange(card)
            | Self::Assign { card, .. }
            | Self::Resolve { card, .. }
            | Self::Put { card, .. } => vec![card],
            Self::Mulligan(cards) => cards.iter().collect(),
            Self::Choose(choices) => choices
                .iter()
                .filter_map(|choice| if let Choice::Ability(_, card) = choice { card.as_ref() } else { None })
                .collect(),
            Self::Accept | Self::Decline | Self::Reroll(_) | Self::Bid(_) | Self::ResolveDraw => Vec::new(),
        }
    }
}

impl fmt::Display for Unsettled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(message) => f.write_str(message),
            Self::UnknownCard(card) => write!(f, "no card in the pool is named \"{}\"", card.name),
        }
    }
}
