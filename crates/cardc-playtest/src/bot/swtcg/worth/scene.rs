//! The cards that an effect can reach: those of a real table, or of a typical one.

use cardc_ir::swtcg::{Arena, Side};
use cardc_swtcg::{CardId, Library, Position, Seen, Sight, Zone};

use super::{Bits, Book, PILES, Piece, unit};

const PILE_PLACES: [Position; 4] = [Position::Hand, Position::Deck, Position::Discard, Position::PartiallyBuilt];
const TYPICAL_PILES: [usize; 4] = [4, 40, 5, 1];
/// The bits from here on are left for cards that are not in play.
const MOST_IN_PLAY: usize = 56;

/// On the typical table: the card that is appraised, and the enemy that it fights.
pub(super) const SUBJECT: Bits = 1 << 8;
const FOE: Bits = 1 << 11;

#[derive(Clone)]
pub(in crate::bot) struct Scene<'a> {
    pub library: &'a Library,
    pub book: &'a Book,
    /// `None` for the typical table.
    pub sight: Option<&'a Sight<'a>>,
    ids: [CardId; Bits::BITS as usize],
    pub all: Bits,
    pub own: Bits,
    pub in_play: Bits,
    pub units: Bits,
    pub pilots: Bits,
    pub untapped: Bits,
    /// By [`Arena`].
    pub arenas: [Bits; 3],
    /// Those in each of [`PILE_PLACES`].
    places: [Bits; 4],
    pub attacker: Bits,
    pub defender: Bits,
    /// Effects on these count for nothing.
    pub ignored: Bits,
    /// What a build point would bring if it were spent on something else.
    pub point_price: f32,
    /// The Force that the bot would rather keep.
    pub reserve: f32,
}

/// What the subject of the typical table is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Idle,
    Attacking,
    Defending,
}

impl<'a> Scene<'a> {
    pub fn seen(sight: &'a Sight<'a>, book: &'a Book) -> Self {
        let mut scene = Self::bare(sight.library(), book, Some(sight));
        for (index, card) in (PILES.count_ones() as usize..MOST_IN_PLAY).zip(sight.in_play()) {
            scene.place(index, card, sight.side());
        }
        if let Some((attacker, defender)) = sight.attack() {
            (scene.attacker, scene.defender) = (scene.find(attacker.id()), scene.find(defender.id()));
        }
        scene
    }

    /// Each player has two units in one arena, one in another, and one more card in play.
    pub(super) fn typical(library: &'a Library, book: &'a Book, stance: Stance) -> Self {
        let bare = Self::bare(library, book, None);
        let (attacker, defender) = match stance {
            Stance::Idle => (0, 0),
            Stance::Attacking => (SUBJECT, FOE),
            Stance::Defending => (FOE, SUBJECT),
        };
        Self {
            all: 0xFFFF,
            own: bare.own | 0b0100_0111 << 8,
            in_play: 0xFF << 8,
            units: 0b0011_1111 << 8,
            untapped: 0xFF << 8 & !attacker,
            arenas: [0b0010_0100 << 8, 0b1101_1011 << 8, 0],
            attacker,
            defender,
            ..bare
        }
    }

    fn bare(library: &'a Library, book: &'a Book, sight: Option<&'a Sight<'a>>) -> Self {
        Self {
            library,
            book,
            sight,
            ids: [CardId(0); Bits::BITS as usize],
            all: PILES,
            own: 0b0101_0101,
            in_play: 0,
            units: 0,
            pilots: 0,
            untapped: 0,
            arenas: [0; 3],
            places: [0b11, 0b11 << 2, 0b11 << 4, 0b11 << 6],
            attacker: 0,
            defender: 0,
            ignored: 0,
            point_price: 0.8,
            reserve: 0.0,
        }
    }

    /// Gives the card a bit if it has none. In a full scene that is no bit at all.
    pub fn include(&mut self, card: Seen) -> Bits {
        let (found, next) = (self.find(card.id()), self.all.trailing_ones() as usize);
        match self.sight {
            Some(sight) if found == 0 && next < self.ids.len() => self.place(next, card, sight.side()),
            _ => found,
        }
    }

    /// Takes out the cards that were included since `all` was as given.
    pub fn keep(&mut self, all: Bits) {
        let Self { own, in_play, units, pilots, untapped, arenas, places, .. } = self;
        let sets = [own, in_play, units, pilots, untapped, &mut self.all].into_iter().chain(arenas).chain(places);
        sets.for_each(|bits| *bits &= all);
    }

    fn place(&mut self, index: usize, card: Seen, side: Side) -> Bits {
        let (bit, position): (Bits, _) = (1 << index, card.position());
        let only_if = |holds: bool| if holds { bit } else { 0 };
        self.ids[index] = card.id();
        self.all |= bit;
        self.own |= only_if(card.controller() == side);
        match position {
            Position::Arena(_) | Position::BuildZone | Position::Piloting(_) | Position::Attached(_) => {
                self.in_play |= bit;
                self.untapped |= only_if(!card.is_tapped());
                self.units |= only_if(position.host().is_none() && self.book.card(self.library, card.index()).is_unit);
                self.pilots |= only_if(matches!(position, Position::Piloting(_)));
                if let Zone::Arena(arena) = card.zone() {
                    self.arenas[arena as usize] |= bit;
                }
            }
            _ => (0..).zip(PILE_PLACES).for_each(|(index, place)| self.places[index] |= only_if(place == position)),
        }
        bit
    }

    pub fn find(&self, id: CardId) -> Bits {
        let (first, end) = (PILES.count_ones() as usize, self.all.trailing_ones() as usize);
        self.ids[first..end].iter().position(|known| *known == id).map_or(0, |index| 1 << (first + index))
    }

    /// `None` for a pile, and on the typical table.
    pub fn card(&self, bit: Bits) -> Option<Seen<'a>> {
        let id = self.ids.get(bit.trailing_zeros() as usize).filter(|_| bit & PILES == 0)?;
        self.sight?.card(*id)
    }

    pub fn piece(&self, bit: Bits) -> Piece {
        if let (Some(sight), Some(card)) = (self.sight, self.card(bit)) {
            return Piece::of(card, sight, self.book);
        }
        let (own, tapped) = (self.is_own(bit), bit & self.attacker != 0);
        let worth = if bit & (self.units | PILES) != 0 { unit::worth(40, 4, 3, 0.5) } else { 1.5 };
        Piece { own, tapped, speed: 40, power: 4, left: 3, damage: 1, worth, merit: 0.5 }
    }

    pub fn is_own(&self, bit: Bits) -> bool {
        bit & self.own != 0
    }

    pub fn of_side(&self, own: bool) -> Bits {
        if own { self.own } else { self.all & !self.own }
    }

    /// The position is that of a pile.
    pub fn at(&self, position: Position) -> Bits {
        PILE_PLACES.iter().position(|place| *place == position).map_or(0, |index| self.places[index])
    }

    pub fn in_arenas(&self) -> Bits {
        self.arenas[0] | self.arenas[1] | self.arenas[2]
    }

    pub fn arena_of(&self, bits: Bits) -> Option<Arena> {
        Arena::ALL.into_iter().find(|arena| self.arenas[*arena as usize] & bits != 0)
    }

    /// The unit that a Pilot or Equipment is on.
    pub fn host(&self, bit: Bits) -> Bits {
        self.card(bit).and_then(|card| card.position().host()).map_or(0, |host| self.find(host))
    }

    /// The other side's units in the unit's arena.
    pub fn foes(&self, bit: Bits) -> Bits {
        let arena = self.arena_of(bit).map_or(0, |arena| self.arenas[arena as usize]);
        arena & self.units & self.of_side(!self.is_own(bit))
    }

    /// Whether the unit has foes, and their battle of this turn is not over.
    pub fn will_fight(&self, bit: Bits) -> bool {
        let is_over = |(sight, arena): (&Sight, Arena)| sight.has_fought(arena);
        self.foes(bit) != 0 && !self.sight.zip(self.arena_of(bit)).is_some_and(is_over)
    }

    pub fn side(&self, own: bool) -> Side {
        let side = self.sight.map_or(Side::Dark, Sight::side);
        if own { side } else { side.opponent() }
    }

    pub fn pile_size(&self, bit: Bits) -> f32 {
        let pile = bit.trailing_zeros() as usize / 2;
        let count = |sight: &Sight| sight.count(self.side(self.is_own(bit)), PILE_PLACES[pile]);
        self.sight.map_or(TYPICAL_PILES[pile], count) as f32
    }

    pub fn force(&self, own: bool) -> f32 {
        self.sight.map_or(5, |sight| sight.force(self.side(own))) as f32
    }
}
