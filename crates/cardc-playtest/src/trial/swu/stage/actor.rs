//! What has been wished of one card on the stage.

use cardc_interp::{CardId, Seat};
use cardc_ir::swu::{Arena, Aspect, CardType, Face};

use super::prop::Trick;

/// Where a card is, without saying in which arena or on which unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Arena,
    Attached,
    BaseZone,
    Hand,
    Deck,
    Discard,
    Resource,
    Captured,
}

#[derive(Clone, Default)]
pub(super) struct Actor {
    /// It is a real card or token, so nothing that it prints can be wished.
    pub is_printed: bool,
    pub title: Option<String>,
    pub card_type: Option<CardType>,
    pub barred_types: Vec<CardType>,
    pub traits: Vec<String>,
    pub aspects: Vec<Aspect>,
    pub is_unique: bool,
    pub is_token: bool,
    pub cost: Option<i32>,
    /// Of an upgrade, what it adds.
    pub power: Option<i32>,
    pub hp: Option<i32>,
    pub tricks: Vec<Trick>,

    pub side: Option<Seat>,
    /// The side that makes the best sense, if none is needed.
    pub lean: Option<Seat>,
    pub owner: Option<Seat>,
    /// Where it is when the ability takes effect.
    pub place: Option<Place>,
    /// Where it is as play begins, if that is elsewhere.
    pub start: Option<Place>,
    pub arena: Option<Arena>,
    /// The unit that it is on or under, or is to be played on.
    pub host: Option<CardId>,
    pub exhausted: Option<bool>,
    pub damage: Option<i32>,
    pub remaining_hp: Option<i32>,
    /// Its player needs the resources to play it.
    pub is_played: bool,
    /// Who plays it, if that is not its controller.
    pub player: Option<Seat>,
}

impl Actor {
    pub fn of(face: &Face) -> Self {
        let mut actor = Self::default();
        actor.print(face);
        actor
    }

    pub fn print(&mut self, face: &Face) {
        *self = Self {
            is_printed: true,
            title: Some(face.title.clone()),
            card_type: Some(face.card_type),
            traits: face.traits.clone(),
            aspects: face.aspects.clone(),
            is_unique: face.unique,
            is_token: face.token,
            cost: face.cost,
            power: face.power,
            hp: face.hp,
            arena: face.arena,
            ..std::mem::take(self)
        };
    }

    pub fn is(&self, card_type: CardType) -> bool {
        self.card_type == Some(card_type)
    }

    /// Each player has one base from the start, and a unit can still turn out to be a leader.
    pub fn wish_type(&mut self, card_type: CardType) {
        let is_open = self.card_type.is_none() || card_type == CardType::Leader && self.is(CardType::Unit);
        if is_open && !self.is_printed && card_type != CardType::Base && !self.barred_types.contains(&card_type) {
            self.card_type = Some(card_type);
        }
    }

    pub fn wish_side(&mut self, side: Option<Seat>) {
        self.side = self.side.or(side);
    }

    pub fn wish_place(&mut self, place: Place) {
        if !self.is(CardType::Base) {
            self.place.get_or_insert(place);
        }
    }

    pub fn settled_type(&self) -> CardType {
        let is_open = |card_type: &CardType| !self.barred_types.contains(card_type);
        let usual = [CardType::Unit, CardType::Event, CardType::Upgrade].into_iter().find(is_open);
        self.card_type.or(usual).unwrap_or(CardType::Unit)
    }

    pub fn settled_place(&self) -> Place {
        self.place.unwrap_or(match self.settled_type() {
            CardType::Unit => Place::Arena,
            CardType::Upgrade => Place::Attached,
            CardType::Event => Place::Hand,
            CardType::Leader | CardType::Base => Place::BaseZone,
        })
    }

    pub fn settled_start(&self) -> Place {
        self.start.unwrap_or(self.settled_place())
    }
}
