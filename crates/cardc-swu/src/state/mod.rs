//! The plain data of a game.

mod occurrence;
mod piece;

use std::ops::{Index, IndexMut};

use cardc_interp::{CardId, Delayed, Key, KeywordId, Lasting, Object, Seat, Source, count_of};
use cardc_ir::swu::Fate;
use serde::{Deserialize, Serialize};

pub(crate) use occurrence::{Happenings, Occurrence, What};
pub(crate) use piece::{Piece, Portrait, Snap, Stay};

use crate::{PerSeat, Position, SEATS, Step};

/// A game holds no more cards than this, tokens included.
pub(crate) const MOST_CARDS: usize = 10_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Table {
    pub round: u32,
    pub step: Step,
    pub active: Seat,
    pub initiative: Seat,
    pub initiative_taken: bool,
    pub players: PerSeat<Holdings>,
    /// By [`CardId`].
    pub pieces: Vec<Piece>,
    /// By [`Object`].
    pub stays: Vec<Stay>,
    /// The face-up cards in play, in the order in which they came there.
    pub in_play: Vec<CardId>,
    pub captured: Vec<CardId>,
    /// The cards out of play, resources among them, that print an ability which works where they are.
    pub lurking: Vec<CardId>,
    pub lasting: Vec<Ongoing<Lasting>>,
    pub delayed: Vec<Ongoing<Delayed>>,
    /// An attack can begin within another. The last is the current one.
    pub attacks: Vec<Attack>,
    /// The cards whose costs are being paid.
    pub declared: Vec<Object>,
    /// What has happened this round. This phase's part begins at `phase_start`.
    pub history: Vec<Occurrence>,
    pub phase_start: usize,
    pub fates: Vec<Fated>,
    /// Hidden cards that a player sees until the run with that stamp ends.
    pub shown: Vec<(u32, Seat, Object)>,
    /// The abilities that work once each round and have been used.
    pub used: Vec<Key>,
    pub switched_off: Vec<Source>,
}

/// What one player has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Holdings {
    pub base: CardId,
    pub leader: Option<CardId>,
    /// How many icons of each aspect the leader and the base provide.
    pub aspects: [u8; 6],
    /// The top card is last.
    pub deck: Vec<CardId>,
    pub hand: Vec<CardId>,
    pub discard: Vec<CardId>,
    pub resources: Vec<CardId>,
    /// Their last action was a pass, or they have taken the initiative.
    pub has_passed: bool,
}

/// A lasting or delayed effect.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ongoing<T> {
    pub stamp: u32,
    pub tie: Tie,
    /// How many plays it has applied to.
    pub plays: u32,
    pub effect: T,
}

/// The attack that an effect means by "this attack".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Tie {
    None,
    /// The one that the run with this stamp is about to begin.
    Coming(u32),
    Attack(u32),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Attack {
    pub stamp: u32,
    pub player: Seat,
    pub attacker: Object,
    /// A unit or a base.
    pub target: Object,
    pub is_on_base: bool,
    pub using: Option<KeywordId>,
    /// The attacker or the defender has changed hands (6.3.0.B).
    pub is_broken: bool,
    /// Only the triggers of its completion are left.
    pub is_over: bool,
    /// The moment of its completion.
    pub completed: u32,
    pub excess: u32,
}

/// What an ability has done to an object.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Fated {
    /// The stamp of the run or, for [`Fate::Exploited`], the object that was paid for.
    pub by: u32,
    pub fate: Fate,
    pub object: Object,
}

impl Default for Table {
    fn default() -> Self {
        let holdings = |_| Holdings {
            base: CardId(0),
            leader: None,
            aspects: [0; 6],
            deck: Vec::new(),
            hand: Vec::new(),
            discard: Vec::new(),
            resources: Vec::new(),
            has_passed: false,
        };
        Self {
            round: 0,
            step: Step::Setup,
            active: SEATS[0],
            initiative: SEATS[0],
            initiative_taken: false,
            players: PerSeat::from_fn(holdings),
            pieces: Vec::new(),
            stays: Vec::new(),
            in_play: Vec::new(),
            captured: Vec::new(),
            lurking: Vec::new(),
            lasting: Vec::new(),
            delayed: Vec::new(),
            attacks: Vec::new(),
            declared: Vec::new(),
            history: Vec::new(),
            phase_start: 0,
            fates: Vec::new(),
            shown: Vec::new(),
            used: Vec::new(),
            switched_off: Vec::new(),
        }
    }
}

impl Table {
    pub fn ids(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..=u16::MAX).take(self.pieces.len()).map(CardId)
    }

    #[inline]
    pub fn stay(&self, object: Object) -> &Stay {
        &self.stays[object.0 as usize]
    }

    #[inline]
    pub fn card_of(&self, object: Object) -> CardId {
        self.stay(object).card
    }

    /// Its card, unless that has moved on.
    #[inline]
    pub fn current(&self, object: Object) -> Option<CardId> {
        let stay = self.stay(object);
        stay.next.is_none().then_some(stay.card)
    }

    /// Its card, if that is still a unit in play.
    #[inline]
    pub fn unit(&self, object: Object) -> Option<CardId> {
        self.current(object).filter(|id| self[*id].is_unit())
    }

    pub fn units(&self) -> impl Iterator<Item = CardId> {
        self.in_play.iter().copied().filter(|id| self[*id].is_unit())
    }

    pub fn upgrades(&self, unit: CardId) -> impl Iterator<Item = CardId> {
        let candidates = if self[unit].upgrades == 0 { &[] } else { &self.in_play[..] };
        candidates.iter().copied().filter(move |id| self[*id].position == Position::Attached(unit))
    }

    pub fn captives(&self, unit: CardId) -> impl Iterator<Item = CardId> {
        self.captured.iter().copied().filter(move |id| self[*id].position == Position::Captured(unit))
    }

    pub fn resources(&self, seat: Seat) -> u32 {
        count_of(&self.players[seat].resources)
    }

    pub fn ready_resources(&self, seat: Seat) -> u32 {
        self.players[seat].resources.iter().map(|id| u32::from(!self[*id].exhausted)).sum()
    }

    /// The attack that is under way, and not yet completed.
    #[inline]
    pub fn fight(&self) -> Option<&Attack> {
        self.attacks.last().filter(|attack| !attack.is_over)
    }

    /// The list that holds the cards in that position.
    pub fn list_mut(&mut self, position: Position, controller: Seat) -> Option<&mut Vec<CardId>> {
        let holdings = &mut self.players[controller];
        match position {
            Position::Deck => Some(&mut holdings.deck),
            Position::Hand => Some(&mut holdings.hand),
            Position::Discard => Some(&mut holdings.discard),
            Position::Resource => Some(&mut holdings.resources),
            Position::BaseZone | Position::Arena(_) | Position::Attached(_) => Some(&mut self.in_play),
            Position::Captured(_) => Some(&mut self.captured),
            Position::SetAside => None,
        }
    }

    /// Adds a card that is in no list yet.
    pub fn add(&mut self, card: usize, owner: Seat) -> CardId {
        let id = CardId(u16::try_from(self.pieces.len()).unwrap_or(u16::MAX));
        let object = self.new_stay(id);
        self.pieces.push(Piece::new(card, owner, object));
        id
    }

    pub fn new_stay(&mut self, card: CardId) -> Object {
        self.stays.push(Stay { card, next: None, run: 0, moment: 0, portrait: None });
        Object(count_of(&self.stays) - 1)
    }
}

impl Index<CardId> for Table {
    type Output = Piece;

    #[inline]
    fn index(&self, id: CardId) -> &Piece {
        &self.pieces[id.index()]
    }
}

impl IndexMut<CardId> for Table {
    #[inline]
    fn index_mut(&mut self, id: CardId) -> &mut Piece {
        &mut self.pieces[id.index()]
    }
}
