//! The plain data of a game, before any continuous effect is applied.

mod facets;
mod happenings;
mod occurrence;
mod piece;
mod roster;
mod underway;

use std::sync::Arc;

use cardc_interp::{Delayed, Key, Lasting, Object, Scope, Seat, TriggerId};
use cardc_ir::swtcg::{Arena, Resource, Side};
use serde::{Deserialize, Serialize};

pub(crate) use cardc_interp::{count_of, signed, source_of, unsigned};
pub(crate) use facets::Facets;
pub(crate) use happenings::Happenings;
pub(crate) use occurrence::{Happened, Occurrence, Span, When};
pub(crate) use piece::{Departure, Piece, Portrait, Profile, Status, Stay};
pub(crate) use roster::Roster;
pub(crate) use underway::{Attack, Bar, Blast, Blow, Doom, Fight, Instance, Intent, Play, Roll, Stage};

use crate::{CardId, PerSide, Position, Source, Step, Zone};

/// The cards, and all that is under way among them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Table {
    pub turn: u32,
    pub step: Step,
    /// Whose untap step it is.
    pub untapping: Option<Side>,
    /// The arenas whose battle steps have started this turn.
    pub fought: Vec<Arena>,
    pub force: PerSide<u32>,
    pub build_points: PerSide<u32>,
    pub build_roll: u32,
    pub pieces: Vec<Piece>,
    pub roster: Roster,
    /// Top first.
    pub decks: PerSide<Vec<CardId>>,
    /// By [`Object`].
    pub stays: Vec<Stay>,
    /// Each with the stamp of its making.
    pub lasting: Vec<(u32, Lasting)>,
    pub attack: Option<Attack>,
    pub roll: Option<Roll>,
    pub blast: Option<Blast>,
    pub dooms: Vec<Doom>,
    /// What is being paid for or can still be disrupted, the latest last.
    pub plays: Vec<Play>,
    /// The kinds of past event that the cards of the game ask about, and this turn's events of those kinds.
    pub recalled: Happenings,
    pub history: Vec<Arc<Occurrence>>,
    /// The same for the turn before.
    pub last_turn: Vec<Arc<Occurrence>>,
    /// The units whose arrival chances are open, each with its stamp, the latest last.
    pub arrivals: Vec<(u32, Object)>,
    pub switched_off: Vec<Source>,
}

/// What the game remembers that no continuous effect depends on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Notes {
    /// The abilities that have been used this turn.
    pub uses: Vec<(Key, Occasion)>,
    /// Hidden cards that the current effect has shown to a player.
    pub seen: Vec<(Object, Side)>,
    /// Each with the stamp of its making.
    pub delayed: Vec<(u32, Delayed)>,
    /// The triggers of units that have left play this turn, which still hear of damage that those units do.
    pub departed: Vec<Listener>,
    /// The triggers whose conditions held at the last check.
    pub holding: Vec<Key>,
}

/// What an ability is used once for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Occasion {
    Turn,
    Game,
    /// An attack, a roll, an instance of damage, a play or a discard.
    Stamp(u32),
    /// A unit's turn to attack, after that many untappings.
    TurnOf(Object, u32),
}

/// A triggered ability that is waiting for its event.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Listener {
    pub trigger: TriggerId,
    pub scope: Scope,
}

impl Table {
    pub fn ids(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..=u16::MAX).take(self.pieces.len()).map(CardId)
    }

    pub fn on_table(&self) -> impl Iterator<Item = CardId> + '_ {
        self.roster.on_table.iter().copied()
    }

    pub fn carried(&self) -> impl Iterator<Item = CardId> + '_ {
        self.roster.carried.iter().copied()
    }

    /// In the order in which they came there.
    pub fn hand(&self, side: Side) -> Vec<CardId> {
        let mut cards = self.roster.at_hand[side].clone();
        cards.retain(|id| self[*id].position == Position::Hand);
        cards.sort_by_key(|id| self[*id].rank);
        cards
    }

    pub fn object(&self, id: CardId) -> Object {
        self[id].object
    }

    pub fn stay(&self, object: Object) -> &Stay {
        &self.stays[object.0 as usize]
    }

    /// The card that the object is, or last was.
    pub fn card_of(&self, object: Object) -> CardId {
        self.stay(object).card
    }

    /// The card, if the object has not moved on.
    pub fn current(&self, object: Object) -> Option<CardId> {
        let stay = self.stay(object);
        stay.departure.is_none().then_some(stay.card)
    }

    #[inline]
    pub fn zone(&self, mut id: CardId) -> Zone {
        loop {
            return match self[id].position {
                Position::Deck => Zone::Deck,
                Position::Hand => Zone::Hand,
                Position::Discard => Zone::Discard,
                Position::PartiallyBuilt | Position::BuildZone => Zone::BuildZone,
                Position::Arena(arena) => Zone::Arena(arena),
                Position::Resolving => Zone::Resolving,
                Position::Under(_) | Position::SetAside | Position::OutOfGame => Zone::OutOfGame,
                Position::Piloting(host) | Position::Attached(host) | Position::Beneath(host) => {
                    id = host;
                    continue;
                }
            };
        }
    }

    /// A card beneath the top of a stack is not in play by itself.
    pub fn is_in_play(&self, id: CardId) -> bool {
        self[id].position.is_face_up_in(self.zone(id))
    }

    /// The cards in exactly that position, those that came first first.
    pub fn at(&self, position: Position) -> Vec<CardId> {
        let is_there = |id: &CardId| self[*id].position == position;
        let mut cards: Vec<CardId> = match position {
            _ if position.host().is_some() => self.carried().filter(is_there).collect(),
            _ if position.is_on_table() => self.on_table().filter(is_there).collect(),
            _ => self.ids().filter(is_there).collect(),
        };
        cards.sort_by_key(|id| self[*id].rank);
        cards
    }

    /// The cards that are directly on, in or under this one.
    pub fn cargo(&self, host: CardId) -> impl Iterator<Item = CardId> + '_ {
        self.carried().filter(move |id| self[*id].position.host() == Some(host))
    }

    /// The top card of the stack that the card is in.
    pub fn top(&self, id: CardId) -> CardId {
        if let Position::Beneath(top) = self[id].position { top } else { id }
    }

    pub fn resource(&self, side: Side, resource: Resource) -> u32 {
        match resource {
            Resource::Force => self.force[side],
            Resource::BuildPoints => self.build_points[side],
        }
    }

    pub fn resource_mut(&mut self, side: Side, resource: Resource) -> &mut u32 {
        match resource {
            Resource::Force => &mut self.force[side],
            Resource::BuildPoints => &mut self.build_points[side],
        }
    }

    /// What the current disrupt chance is for.
    pub fn answerable(&self) -> Option<&Play> {
        self.plays.iter().rfind(|play| play.stage != Stage::Paying)
    }

    /// The damage that can still be prevented.
    pub fn pending(&self) -> impl Iterator<Item = &Instance> {
        self.blast
            .iter()
            .flat_map(|blast| &blast.open)
            .filter(|it| (it.amount > 0 || it.is_secret) && self.current(it.target).is_some())
    }
}

impl std::ops::Index<CardId> for Table {
    type Output = Piece;

    fn index(&self, id: CardId) -> &Piece {
        &self.pieces[id.index()]
    }
}

impl std::ops::IndexMut<CardId> for Table {
    fn index_mut(&mut self, id: CardId) -> &mut Piece {
        &mut self.pieces[id.index()]
    }
}

pub(crate) const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

pub(crate) fn seat_of(side: Side) -> Seat {
    SEATS[side as usize]
}

pub(crate) fn side_of(seat: Seat) -> Side {
    if seat == SEATS[0] { Side::Dark } else { Side::Light }
}
