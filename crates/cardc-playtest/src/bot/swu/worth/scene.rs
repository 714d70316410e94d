//! The cards that an effect can reach: those of a real table, or of a typical one.

use cardc_interp::{CardId, Seat};
use cardc_ir::swu::{Arena, CardType};
use cardc_swu::{Library, Position, SEATS, Seen, Sight, opponent};

use super::piece::Piece;
use super::{BASE_DAMAGE, Bits, Book, Entry, Merit, PILES, SHIELD, each, stats_worth};

/// The piles, as in [`PILES`]. On a real table the cards of the bot's hand have bits of their own.
pub(super) const HANDS: Bits = 0b11;
pub(super) const DECKS: Bits = 0b11 << 2;
pub(super) const DISCARDS: Bits = 0b11 << 4;
pub(super) const RESOURCES: Bits = 0b11 << 6;
const PILE_PLACES: [Position; 4] = [Position::Hand, Position::Deck, Position::Discard, Position::Resource];
const TYPICAL_PILES: [usize; 4] = [3, 35, 5, 5];
/// The bits from here on are left for cards that a decision names.
const MOST_PLACED: u32 = 58;

/// On the typical table, the card that is appraised.
pub(super) const SUBJECT: Bits = 1 << 8;
/// The same card, once it is in the discard pile.
pub(super) const FALLEN: Bits = SUBJECT << 7;

pub(in crate::bot) struct Scene<'a> {
    pub library: &'a Library,
    pub book: &'a Book,
    /// `None` for the typical table.
    pub sight: Option<&'a Sight<'a>>,
    /// By bit, from the first that is no pile.
    cards: Vec<(CardId, Piece)>,
    pub sets: Sets,
    pub attacker: Bits,
    pub defender: Bits,
    /// The worth of a point of damage to the opponent's base, and to the bot's.
    pub(super) base_prices: [f32; 2],
    /// Bit N is set if some units and upgrades of the hand cost N together.
    pub(super) spendable: u32,
}

/// Each holds the cards that are so.
#[derive(Clone, Copy, Default)]
pub(in crate::bot) struct Sets {
    pub all: Bits,
    pub own: Bits,
    pub in_play: Bits,
    pub units: Bits,
    pub upgrades: Bits,
    pub bases: Bits,
    pub ready: Bits,
    pub guards: Bits,
    /// By [`Arena`].
    pub arenas: [Bits; 2],
    /// Those in each of [`PILE_PLACES`].
    places: [Bits; 4],
}

impl<'a> Scene<'a> {
    pub fn seen(sight: &'a Sight<'a>, book: &'a Book) -> Self {
        let mut scene = Self::bare(sight.library(), book, Some(sight));
        for card in sight.in_play().chain(sight.hand()).take((MOST_PLACED - PILES.count_ones()) as usize) {
            scene.place(card);
        }
        for upgrade in each(scene.sets.upgrades) {
            let host = scene.host(upgrade);
            if scene.piece(upgrade).merit.absorbs && host != 0 {
                let host = scene.piece_mut(host);
                (host.shields, host.worth) = (host.shields.saturating_add(1), host.worth + SHIELD);
            }
        }
        if let Some((attacker, defender)) = sight.attack() {
            (scene.attacker, scene.defender) = (scene.find(attacker.id()), scene.find(defender.id()));
        }
        scene.price_bases();
        scene
    }

    /// Each player has a base and two units in one arena, and the opponent an upgrade. The subject attacks.
    pub(super) fn typical(library: &'a Library, book: &'a Book) -> Self {
        let mut scene = Self::bare(library, book, None);
        let unit = Piece::unit(3, 4, 1, Merit::default());
        let base = Piece { left: 20, damage: 10, ..Piece::default() };
        let upgrade = Piece { worth: 1.0, ..Piece::default() };
        scene.cards = [unit, unit, unit, unit, base, base, upgrade, unit].map(|piece| (CardId(0), piece)).into();
        let [all, own, units, bases, ready] = [0x7F, 0b01_0011, 0b1111, 0b11_0000, 0b0111].map(|bits: Bits| bits << 8);
        scene.sets = Sets {
            all: PILES | all | FALLEN,
            own: scene.sets.own | own | FALLEN,
            in_play: all,
            upgrades: all & !units & !bases,
            arenas: [all & !bases; 2],
            units,
            bases,
            ready,
            places: [HANDS, DECKS, DISCARDS | FALLEN, RESOURCES],
            ..scene.sets
        };
        (scene.attacker, scene.defender, scene.base_prices) = (SUBJECT, SUBJECT << 2, [1.4 * BASE_DAMAGE; 2]);
        scene
    }

    fn bare(library: &'a Library, book: &'a Book, sight: Option<&'a Sight<'a>>) -> Self {
        let sets =
            Sets { all: PILES, own: 0b0101_0101, places: [HANDS, DECKS, DISCARDS, RESOURCES], ..Sets::default() };
        let (cards, base_prices) = (Vec::with_capacity(32), [BASE_DAMAGE; 2]);
        Self { library, book, sight, cards, sets, attacker: 0, defender: 0, base_prices, spendable: 1 }
    }

    /// Gives the card a bit if it has none. In a full scene that is no bit at all.
    pub fn include(&mut self, card: Seen) -> Bits {
        match self.find(card.id()) {
            0 if self.sets.all != Bits::MAX => self.place(card),
            found => found,
        }
    }

    /// Goes back to an earlier state of the sets, without the cards that were included since.
    pub fn restore(&mut self, sets: Sets) {
        self.sets = sets;
        self.cards.truncate((sets.all & !PILES).count_ones() as usize);
    }

    /// Takes the card to have just come into play, as an upgrade if there is a host. [`Self::restore`] undoes that.
    pub fn suppose_played(&mut self, card: Seen, host: Bits) -> Bits {
        let (face, entry) = (card.face(), self.entry(card));
        if self.sets.all == Bits::MAX {
            return 0;
        }
        let (before, bit) = (self.find(card.id()), self.sets.all + 1);
        let (power, hp) = (face.power.unwrap_or(0), face.hp.unwrap_or(0));
        self.cards.push((card.id(), Piece::unit(power, hp, 0, entry.merit)));
        let sets = &mut self.sets;
        sets.places.iter_mut().for_each(|place| *place &= !before);
        (sets.all, sets.own) = (sets.all | bit, sets.own | bit);
        if host != 0 {
            (sets.in_play, sets.upgrades) = (sets.in_play | bit, sets.upgrades | bit);
        } else if let Some(arena) = face.arena {
            (sets.in_play, sets.units) = (sets.in_play | bit, sets.units | bit);
            sets.arenas[arena as usize] |= bit;
        }
        bit
    }

    fn place(&mut self, card: Seen) -> Bits {
        let (bit, position, entry) = (self.sets.all + 1, card.position(), self.entry(card));
        let only_if = |holds: bool| if holds { bit } else { 0 };
        let piece = match position {
            Position::Arena(arena) => {
                let (stats, merit) = (card.stats(), self.merit_now(card));
                self.sets.units |= bit;
                self.sets.guards |= only_if(merit.guards);
                self.sets.arenas[arena as usize] |= bit;
                Piece::unit(stats.power, stats.hp, card.damage().try_into().unwrap_or(i32::MAX), merit)
            }
            Position::Attached(_) => {
                self.sets.upgrades |= bit;
                let bonus = card.face().upgrade.map_or(0.0, |bonus| stats_worth(bonus.power, bonus.hp));
                Piece { worth: bonus + entry.merit.lasting(), merit: entry.merit, ..Piece::default() }
            }
            Position::BaseZone if card.face().card_type == CardType::Base => {
                self.sets.bases |= bit;
                Piece {
                    left: card.remaining_hp(),
                    damage: card.damage().try_into().unwrap_or(i32::MAX),
                    ..Piece::default()
                }
            }
            Position::BaseZone | Position::Captured(_) | Position::SetAside => {
                Piece { worth: entry.worth, ..Piece::default() }
            }
            Position::Deck | Position::Hand | Position::Discard | Position::Resource => {
                (0..).zip(PILE_PLACES).for_each(|(index, it)| self.sets.places[index] |= only_if(it == position));
                Piece { worth: entry.worth, ..Piece::default() }
            }
        };
        let is_own = card.controller() == self.seat(true);
        if position == Position::Hand && is_own && card.face().card_type != CardType::Event {
            self.spendable |= self.spendable.checked_shl(self.cost(card)).unwrap_or(0);
        }
        self.cards.push((card.id(), piece));
        self.sets.all |= bit;
        self.sets.own |= only_if(is_own);
        self.sets.in_play |= only_if(position.is_face_up());
        self.sets.ready |= only_if(position.is_face_up() && !card.is_exhausted());
        bit
    }

    fn merit_now(&self, unit: Seen) -> Merit {
        let mut merit = Merit::default();
        let outer = unit.abilities().filter(|ability| !self.book.is_inner[ability.index()]);
        outer.for_each(|ability| merit.add(self.book.ability(self.library, ability), 1.0));
        merit
    }

    pub fn find(&self, id: CardId) -> Bits {
        self.cards.iter().position(|(known, _)| *known == id).map_or(0, |index| SUBJECT << index)
    }

    /// `None` for a pile, and on the typical table.
    pub fn card(&self, bit: Bits) -> Option<Seen<'a>> {
        self.sight?.card(self.cards.get(index(bit))?.0)
    }

    pub fn entry(&self, card: Seen) -> &'a Entry {
        self.book.card(self.library, card.index())
    }

    /// A card of a pile is an ordinary one.
    pub(super) fn piece(&self, bit: Bits) -> Piece {
        self.cards.get(index(bit)).map_or(Piece { worth: 3.0, ..Piece::default() }, |(_, piece)| *piece)
    }

    pub(super) fn piece_mut(&mut self, bit: Bits) -> &mut Piece {
        &mut self.cards[index(bit)].1
    }

    pub fn is_own(&self, bit: Bits) -> bool {
        bit & self.sets.own != 0
    }

    pub fn of_side(&self, own: bool) -> Bits {
        if own { self.sets.own } else { self.sets.all & !self.sets.own }
    }

    pub fn seat(&self, own: bool) -> Seat {
        let seat = self.sight.map_or(SEATS[0], Sight::seat);
        if own { seat } else { opponent(seat) }
    }

    /// The position is that of a pile.
    pub fn at(&self, position: Position) -> Bits {
        PILE_PLACES.iter().position(|place| *place == position).map_or(0, |index| self.sets.places[index])
    }

    pub fn arena_of(&self, bits: Bits) -> Option<Arena> {
        Arena::ALL.into_iter().find(|arena| self.sets.arenas[*arena as usize] & bits != 0)
    }

    /// The unit that a card is on or under.
    pub fn host(&self, bit: Bits) -> Bits {
        self.card(bit).and_then(|card| card.position().host()).map_or(0, |host| self.find(host))
    }

    /// The other side's units in the unit's arena.
    pub fn foes(&self, bit: Bits) -> Bits {
        self.arena_of(bit).map_or(0, |arena| self.sets.arenas[arena as usize]) & self.of_side(!self.is_own(bit))
    }

    pub fn pile_size(&self, pile: Bits) -> f32 {
        let (place, seat) = (pile.trailing_zeros() as usize / 2, self.seat(self.is_own(pile)));
        let Some(sight) = self.sight else { return TYPICAL_PILES[place] as f32 };
        let size = match pile {
            _ if pile & HANDS != 0 && self.is_own(pile) => 0,
            _ if pile & HANDS != 0 => sight.hand_size(seat),
            _ if pile & DECKS != 0 => sight.deck_size(seat),
            _ if pile & DISCARDS != 0 => sight.discard_size(seat),
            _ => sight.resources(seat) as usize,
        };
        size as f32
    }

    pub fn ready_resources(&self, own: bool) -> u32 {
        self.sight.map_or(3, |sight| sight.ready_resources(self.seat(own)))
    }

    /// What the bot would pay for the card, unless an effect changes that.
    pub fn cost(&self, card: Seen) -> u32 {
        let printed = card.face().cost.unwrap_or(0).max(0).unsigned_abs();
        printed.saturating_add(self.sight.map_or(0, |sight| sight.aspect_penalty(card)))
    }
}

/// The place of a card's bit in a scene's list. That of a pile or of no bit is beyond the end.
fn index(bit: Bits) -> usize {
    (bit >> PILES.count_ones()).trailing_zeros() as usize
}
