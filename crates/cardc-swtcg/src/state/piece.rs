//! One card on the table, and its stays in zones.

use std::sync::Arc;

use cardc_interp::{AbilityId, Marks, Object};
use cardc_ir::swtcg::{Arena, Counter, Side};
use serde::{Deserialize, Serialize};

use super::Fight;
use crate::{CardId, Position, Zone};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Piece {
    /// An index into the pool's `cards`.
    pub card: usize,
    pub owner: Side,
    pub position: Position,
    /// The stamp of its arrival there.
    pub rank: u32,
    /// The object and status of a stack are with its top card.
    pub object: Object,
    pub status: Status,
}

/// What a card loses when it leaves its zone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Status {
    /// Who put it into play, if its owner did not.
    pub controller: Option<Side>,
    pub tapped: bool,
    pub untappings: u32,
    pub damage: u32,
    pub build_counters: u32,
    /// The build counters with which it was deployed or completed.
    pub built_with: u32,
    pub counters: Vec<(String, u32)>,
    /// It has had this turn's move between arenas, or this turn's move as a Pilot.
    pub changed_arena: bool,
    pub changed_seat: bool,
    /// It stands in an arena that only an effect allows it.
    pub is_guest: bool,
    /// It was played in a way that removes it from the game when it would be discarded.
    pub is_fleeting: bool,
    /// It is beneath a unit that is no version of it, and only a rule allows that.
    pub is_listed: bool,
    /// It came here from under a unit.
    pub was_under: bool,
    /// It is out of the game, and only these players know what it is.
    pub known_only_to: Option<Vec<Side>>,
    /// The arena that it left for the build zone, and the run that moved it.
    pub left: Option<(Arena, u32)>,
    pub last_defender: Option<Object>,
    /// The objects that it keeps, with the marks of the run that noted them.
    pub noted: Option<(Vec<Object>, Marks)>,
}

/// What continuous effects and its place make of a card, apart from its abilities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub controller: Side,
    pub zone: Zone,
    pub cards_beneath: i32,
    pub gained_subtypes: Vec<String>,
    pub lost_subtypes: Vec<String>,
    pub gained_arenas: Vec<Arena>,
    /// By [`Stat`](cardc_ir::swtcg::Stat).
    pub set: [Option<i32>; 3],
    pub added: [i32; 3],
}

/// An object as it was at one moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Portrait {
    pub piece: Piece,
    pub profile: Profile,
    /// Those of its abilities that are or have keywords.
    pub keywords: Vec<AbilityId>,
    pub host: Option<Object>,
    pub cargo: Vec<(Object, Position)>,
    pub fight: Option<Fight>,
}

/// One [`Object`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stay {
    pub card: CardId,
    pub departure: Option<Departure>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Departure {
    pub next: Object,
    /// The run that moved it and the event in which it moved, or 0.
    pub run: u32,
    pub event: u32,
    /// If it left play.
    pub last: Option<Arc<Portrait>>,
}

impl Profile {
    /// With no effect applied.
    pub const fn bare(controller: Side, zone: Zone) -> Self {
        Self {
            controller,
            zone,
            cards_beneath: 0,
            gained_subtypes: Vec::new(),
            lost_subtypes: Vec::new(),
            gained_arenas: Vec::new(),
            set: [None; 3],
            added: [0; 3],
        }
    }

    #[inline]
    pub fn reset_types(&mut self, piece: &Piece) {
        self.controller = piece.status.controller.unwrap_or(piece.owner);
        if !(self.gained_subtypes.is_empty() && self.lost_subtypes.is_empty()) {
            (self.gained_subtypes, self.lost_subtypes) = Default::default();
        }
        self.gained_arenas.clear();
    }

    /// That of a card which is not on the table, and which no effect changes.
    pub fn of_loose(piece: &Piece) -> &'static Self {
        const fn each_side(zone: Zone) -> [Profile; 2] {
            [Profile::bare(Side::Dark, zone), Profile::bare(Side::Light, zone)]
        }
        let profiles: &'static [Self; 2] = match piece.position {
            Position::Deck => const { &each_side(Zone::Deck) },
            Position::Hand => const { &each_side(Zone::Hand) },
            Position::Discard => const { &each_side(Zone::Discard) },
            Position::PartiallyBuilt => const { &each_side(Zone::BuildZone) },
            Position::Resolving => const { &each_side(Zone::Resolving) },
            _ => const { &each_side(Zone::OutOfGame) },
        };
        &profiles[piece.owner as usize]
    }
}

impl Status {
    pub fn count(&self, counter: &Counter) -> u32 {
        match counter {
            Counter::Damage => self.damage,
            Counter::Build => self.build_counters,
            Counter::Any => self.piles().into_iter().map(|(_, count)| count).fold(0, u32::saturating_add),
            Counter::Named(name) => self.counters.iter().find(|(kind, _)| kind == name).map_or(0, |(_, count)| *count),
        }
    }

    /// The kinds of counter that are on the card.
    pub fn piles(&self) -> Vec<(Counter, u32)> {
        let named = self.counters.iter().map(|(name, count)| (Counter::Named(name.clone()), *count));
        let all = [(Counter::Damage, self.damage), (Counter::Build, self.build_counters)].into_iter().chain(named);
        all.filter(|(_, count)| *count > 0).collect()
    }

    /// The counter is of one kind.
    pub fn set_count(&mut self, counter: &Counter, count: u32) {
        match counter {
            Counter::Damage => self.damage = count,
            Counter::Build => self.build_counters = count,
            Counter::Any => {}
            Counter::Named(name) => {
                self.counters.retain(|(kind, _)| kind != name);
                self.counters.extend((count > 0).then(|| (name.clone(), count)));
            }
        }
    }
}
