//! One card, its stays in the zones, and what is remembered of it.

use std::sync::Arc;

use cardc_interp::{CardId, Object, Seat};
use serde::{Deserialize, Serialize};

use super::Table;
use crate::library::{Place, Sheet};
use crate::{Library, Position, Stats};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Piece {
    /// An index into the pool's `cards`.
    pub card: usize,
    pub owner: Seat,
    /// Out of play, the owner.
    pub controller: Seat,
    pub position: Position,
    /// Its present stay.
    pub object: Object,
    pub exhausted: bool,
    pub damage: u32,
    /// The resources that were paid to play it.
    pub paid: u32,
    /// One bit for each printed ability. It lasts through all the card's stays.
    pub epics_used: u32,
    /// How many upgrades are on it, and what they add.
    pub upgrades: u32,
    pub bonus: Stats,
}

/// One stay of a card in a zone. Moves within play do not end it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stay {
    pub card: CardId,
    /// The stay that followed it. The rest is about the move from this one to that.
    pub next: Option<Object>,
    /// The stamps of the run that made the move, and of the moment at which it happened.
    pub run: u32,
    pub moment: u32,
    pub portrait: Option<Arc<Portrait>>,
}

/// An object as it was at one time.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Snap {
    pub object: Object,
    pub position: Position,
    pub controller: Seat,
    pub exhausted: bool,
    pub damage: u32,
    pub paid: u32,
    /// Left out where no card will ask.
    pub stats: Option<Stats>,
    /// The unit that it was on.
    pub host: Option<Object>,
}

/// The last known information of a card that has left play (8.12).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Portrait {
    pub snap: Snap,
    /// Unless it had just what it prints.
    pub sheet: Option<Arc<Sheet>>,
}

impl Piece {
    pub fn new(card: usize, owner: Seat, object: Object) -> Self {
        Self {
            card,
            owner,
            controller: owner,
            position: Position::SetAside,
            object,
            exhausted: false,
            damage: 0,
            paid: 0,
            epics_used: 0,
            upgrades: 0,
            bonus: Stats::default(),
        }
    }

    #[inline]
    pub fn is_unit(&self) -> bool {
        matches!(self.position, Position::Arena(_))
    }

    pub fn epic_bit(ability: u32) -> u32 {
        1 << ability.min(u32::BITS - 1)
    }

    pub fn lurks(&self, library: &Library) -> bool {
        let sheet = &library.cards[self.card].sheets[0];
        self.position == Position::Discard && sheet.works(Place::DiscardPile)
            || self.position == Position::Resource && sheet.works(Place::Resources)
    }
}

impl Table {
    /// Takes the card out of its place. Its stay goes on.
    pub fn lift(&mut self, library: &Library, id: CardId) {
        let Piece { position, controller, .. } = self[id];
        if let Some(list) = self.list_mut(position, controller)
            && let Some(index) = list.iter().rposition(|other| *other == id)
        {
            list.remove(index);
        }
        if self[id].lurks(library) {
            self.lurking.retain(|other| *other != id);
        }
        self[id].position = Position::SetAside;
        if let Position::Attached(host) = position {
            self.sum_upgrades(library, host);
        }
    }

    /// Puts a card that was lifted in a place; in a deck, on top.
    pub fn set_down(&mut self, library: &Library, id: CardId, position: Position, controller: Seat) {
        (self[id].position, self[id].controller) = (position, controller);
        if let Some(list) = self.list_mut(position, controller) {
            list.push(id);
        }
        if self[id].lurks(library) {
            self.lurking.push(id);
        }
        if let Position::Attached(host) = position {
            self.sum_upgrades(library, host);
        }
    }

    fn sum_upgrades(&mut self, library: &Library, host: CardId) {
        let (mut count, mut bonus) = (0, Stats::default());
        for piece in self.in_play.iter().map(|id| &self[*id]).filter(|it| it.position == Position::Attached(host)) {
            count += 1;
            if let Some(adds) = library.face(piece.card).upgrade {
                bonus = Stats { power: bonus.power.saturating_add(adds.power), hp: bonus.hp.saturating_add(adds.hp) };
            }
        }
        (self[host].upgrades, self[host].bonus) = (count, bonus);
    }
}
