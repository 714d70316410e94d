//! The table as cards see it: with all continuous effects applied. Nothing here changes a game.

mod afford;
mod answers;
mod boarding;
mod combat;
mod derived;
mod events;
mod host;
mod layers;
mod look;
mod measures;
mod rules;
mod search;
mod sheet;
mod sight;
mod subjects;
mod tariffs;
mod topics;
mod traits;

pub(crate) use look::Look;
use std::sync::Arc;

use cardc_interp::{Context, Evaluate, Object, Scope};
use cardc_ir::swtcg::{Arena, CardType, Face, Player, Selector, Side};

pub(crate) use afford::{Ledger, RESOURCES, Tariff};
pub(crate) use derived::{Cache, Derived, Line};
pub(crate) use rules::Act;
pub(crate) use search::means_in_play;
pub(crate) use subjects::{Subjects, names_controller};
pub(crate) use tariffs::Tax;
pub(crate) use topics::Topics;
pub(crate) use traits::Label;

use crate::state::{Fight, Notes, Piece, Portrait, Profile, Table, side_of};
use crate::{CardId, Library, Position, Zone};

/// Rules that ask about one another are followed no deeper than this, and then count as absent.
const DEEPEST: u8 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub library: &'a Library,
    pub table: &'a Table,
    pub notes: &'a Notes,
    pub derived: &'a Derived,
    /// Objects that are read as in these portraits.
    pins: &'a [(Object, Arc<Portrait>)],
    /// A past event whose move every reference follows, or 0.
    through: u32,
    /// A card that counts as what it is about to become.
    playing: Option<Object>,
    is_deriving: bool,
    depth: u8,
}

impl<'a> Board<'a> {
    pub fn new(library: &'a Library, table: &'a Table, notes: &'a Notes, derived: &'a Derived) -> Self {
        Self { library, table, notes, derived, pins: &[], through: 0, playing: None, is_deriving: false, depth: 0 }
    }

    pub fn pinning(self, pins: &'a [(Object, Arc<Portrait>)]) -> Self {
        Self { pins, ..self }
    }

    pub fn playing(self, card: Object) -> Self {
        Self { playing: Some(card), ..self }
    }

    fn deeper(self) -> Option<Self> {
        (self.depth < DEEPEST).then_some(Self { depth: self.depth + 1, ..self })
    }

    pub fn face(&self, id: CardId) -> &'a Face {
        &self.library.pool().cards[self.table[id].card].face
    }

    #[inline]
    pub fn profile(&self, id: CardId) -> &'a Profile {
        let standing = &self.derived.cards[id.index()];
        if standing.is_listed { &standing.profile } else { Profile::of_loose(&self.table[id]) }
    }

    pub fn side(&self, id: CardId) -> Side {
        self.profile(id).controller
    }

    pub fn object(&self, id: CardId) -> Object {
        self.table.object(id)
    }

    pub fn position(&self, id: CardId) -> Position {
        self.table[id].position
    }

    /// The units, Pilots, Equipment and Locations.
    pub fn in_play(&self) -> impl Iterator<Item = CardId> + use<'a> {
        self.derived.in_play.iter().copied()
    }

    pub fn is_unit(&self, id: CardId) -> bool {
        self.position(id).stands() && self.is_unit_card(id)
    }

    pub fn is_unit_or_pilot(&self, id: CardId) -> bool {
        self.table.is_in_play(id) && self.is_unit_card(id)
    }

    fn is_unit_card(&self, id: CardId) -> bool {
        self.library.cards[self.table[id].card].is_unit
    }

    pub fn is_equipment(&self, id: CardId) -> bool {
        self.face(id).is(CardType::Equipment)
    }

    pub fn units(self) -> impl Iterator<Item = CardId> + use<'a> {
        self.in_play().filter(move |id| self.is_unit(*id))
    }

    pub fn units_in(self, arena: Arena) -> impl Iterator<Item = CardId> + use<'a> {
        self.in_play().filter(move |id| self.position(*id) == Position::Arena(arena) && self.is_unit_card(*id))
    }

    pub fn locations_in(self, arena: Arena) -> impl Iterator<Item = CardId> + use<'a> {
        self.in_play()
            .filter(move |id| self.position(*id) == Position::Arena(arena) && self.face(*id).is(CardType::Location))
    }

    /// The arenas in which a unit or Location may stand.
    pub fn arenas_for(&self, id: CardId) -> impl Iterator<Item = Arena> + use<'a> {
        let face = self.face(id);
        let is_location = face.is(CardType::Location);
        let (named, types) = if is_location { (&face.arenas[..], &[][..]) } else { (&[][..], &face.types[..]) };
        let gained = if self.is_unit_card(id) && !is_location { &self.profile(id).gained_arenas[..] } else { &[] };
        let gained = gained.iter().copied().filter(|arena| !face.is(arena.unit_type()));
        named.iter().copied().chain(types.iter().filter_map(|it| it.arena())).chain(gained)
    }

    pub fn unique_name(&self, id: CardId) -> Option<&'a str> {
        self.library.cards[self.table[id].card].unique_name.as_deref()
    }

    /// Whether the rules for unique cards take the two for one.
    pub fn are_namesakes(&self, one: CardId, other: CardId) -> bool {
        self.unique_name(one).is_some()
            && self.unique_name(one) == self.unique_name(other)
            && (self.face(one).is_unit() && self.face(other).is_unit()
                || self.is_equipment(one) && self.is_equipment(other))
    }

    /// The first player who matches.
    pub fn side_for(&self, player: &Player, context: Context) -> Option<Side> {
        self.player(player, context).map(side_of)
    }

    pub fn picks(&self, selector: &Selector, id: CardId, context: Context) -> bool {
        self.test(selector, self.object(id), context)
    }

    /// Whether a new copy of that card of the pool would pass the test.
    pub fn would_pick(self, selector: &Selector, card: usize, owner: Side, scope: &Scope) -> bool {
        // It is read in the place of a card that the test has no reason to name.
        let Some(object) = self.table.pieces.iter().map(|piece| piece.object).min_by_key(|it| *it == scope.this) else {
            return false;
        };
        let piece = Piece { card, owner, position: Position::Resolving, rank: 0, object, status: Default::default() };
        let keywords = self.library.cards[card].abilities.clone();
        let profile = Profile::bare(owner, Zone::Resolving);
        let pins =
            [(object, Arc::new(Portrait { piece, profile, keywords, host: None, cargo: Vec::new(), fight: None }))];
        self.pinning(&pins).test(selector, object, scope.context())
    }

    pub fn fight(&self) -> Option<Fight> {
        self.table.attack.as_ref().map(|attack| attack.fight)
    }

    pub(super) fn host_of(&self, look: Look) -> Option<Object> {
        look.portrait.map_or_else(|| look.piece.position.host().map(|host| self.object(host)), |past| past.host)
    }
}
