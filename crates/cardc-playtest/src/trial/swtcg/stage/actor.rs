//! A card of a stage, while wishes for it still come in.

use cardc_ir::swtcg::{Ability, Affiliation, Arena, CardType, Face, Printed, Side};
use cardc_swtcg::Position;

use super::prop::Trick;

/// `None` and empty lists are unsettled.
#[derive(Clone, Default)]
pub(super) struct Actor {
    /// The card on trial keeps its face and its abilities, whatever is wished of them.
    pub is_printed: bool,
    pub title: Option<String>,
    pub version: Option<String>,
    pub affiliation: Option<Affiliation>,
    /// It has the symbol of its player's side.
    pub is_partisan: bool,
    pub types: Vec<CardType>,
    pub barred_types: Vec<CardType>,
    /// For a Location or an Equipment.
    pub arenas: Vec<Arena>,
    pub subtypes: Vec<String>,
    pub cost: Option<i32>,
    pub force_cost: Option<i32>,
    pub speed: Option<i32>,
    pub power: Option<i32>,
    pub health: Option<i32>,
    /// Each with its text.
    pub abilities: Vec<(String, Ability)>,
    pub trick: Option<Trick>,

    pub side: Option<Side>,
    pub position: Option<Position>,
    /// In a deck, it lies at the bottom too.
    pub is_at_bottom: bool,
    pub tapped: Option<bool>,
    pub damage: Option<u32>,
    /// It has so much damage that only this much health is left.
    pub remaining_health: Option<u32>,
    pub build_counters: Option<u32>,
    pub counters: Vec<(String, u32)>,
}

impl Actor {
    pub fn printed(face: &Face, side: Side) -> Self {
        let number = |printed: Option<Printed>| printed?.number();
        Self {
            is_printed: true,
            title: Some(face.title.clone()),
            version: face.version.clone(),
            affiliation: Some(face.side),
            types: face.types.clone(),
            arenas: face.arenas.clone(),
            subtypes: face.subtypes.clone(),
            cost: number(face.cost),
            speed: number(face.speed),
            power: number(face.power),
            health: number(face.health),
            side: Some(side),
            ..Self::default()
        }
    }

    pub fn is(&self, card_type: CardType) -> bool {
        self.types.contains(&card_type)
    }

    /// Whether it is a unit card, or can still become one.
    pub fn may_be_unit(&self) -> bool {
        Arena::ALL.into_iter().any(|arena| self.may_be(arena.unit_type()))
    }

    pub fn may_be(&self, card_type: CardType) -> bool {
        if self.types.is_empty() { !self.barred_types.contains(&card_type) } else { self.is(card_type) }
    }

    pub fn has_subtype(&self, word: &str) -> bool {
        self.subtypes.iter().any(|own| own == word)
    }

    pub fn works_in_build_zone(&self) -> bool {
        self.is(CardType::Resource)
            || self.is(CardType::Event)
            || self.is(CardType::Mission) && self.has_subtype(Face::CAMPAIGN)
    }

    pub fn may_fight(&self) -> bool {
        self.may_be_unit() && matches!(self.position, None | Some(Position::Arena(_)))
    }

    pub fn wish_type(&mut self, card_type: CardType) {
        if self.types.is_empty() && self.may_be(card_type) {
            self.types.push(card_type);
        }
    }

    pub fn wish_position(&mut self, position: Position) {
        self.position.get_or_insert(position);
    }

    pub fn wish_side(&mut self, side: Option<Side>) {
        self.side = self.side.or(side);
    }
}
