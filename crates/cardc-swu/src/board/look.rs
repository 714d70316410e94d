//! Follows a reference to its card, and reads that as the reference knows it.

use cardc_interp::{CardId, Object, Scope, Seat};
use cardc_ir::swu::{Arena, CardType, Face};

use super::Board;
use crate::Position;
use crate::library::Sheet;
use crate::state::{Piece, Portrait, Snap};

/// One object as an ability sees it.
#[derive(Clone, Copy)]
pub(crate) struct Look<'g> {
    pub id: CardId,
    pub piece: &'g Piece,
    /// Where it is or, if it has left play or is seen in an event, where it was.
    pub position: Position,
    pub controller: Seat,
    /// Where it is, if the ability can still find it. In an event, where it was.
    pub now: Option<Position>,
    /// As it was in the event, or else as it left play.
    pub snap: Option<&'g Snap>,
    pub portrait: Option<&'g Portrait>,
}

impl<'g> Board<'g> {
    /// The last stay of the object's card to which the ability follows it, and how it last left play on the way.
    pub fn trace(&self, mut object: Object, scope: &Scope) -> (Object, Option<&'g Portrait>) {
        let (marks, mut portrait) = (scope.marks, None);
        loop {
            let stay = self.table.stay(object);
            let Some(next) = stay.next else {
                let is_back =
                    |_: &_| matches!(self.table[stay.card].position, Position::Arena(_) | Position::Attached(_));
                return (object, portrait.filter(|it| !is_back(it)));
            };
            portrait = stay.portrait.as_deref().or(portrait);
            let follows = stay.run != 0 && stay.run == marks.run
                || stay.moment == marks.event
                || stay.moment == marks.earlier_event
                || self.during.is_some_and(|occurrence| occurrence.moment == stay.moment);
            if !follows {
                return (object, portrait);
            }
            object = next;
        }
    }

    /// The card that the ability can act on. A leader that was defeated is out of its reach.
    #[inline]
    pub fn reach(&self, object: Object, scope: &Scope) -> Option<CardId> {
        self.table.current(object).or_else(|| {
            let (end, portrait) = self.trace(object, scope);
            self.table.current(end).filter(|id| portrait.is_none() || self.table[*id].position != Position::BaseZone)
        })
    }

    #[inline]
    pub fn now(&self, id: CardId) -> Look<'g> {
        let piece = &self.table[id];
        let controller = self.playing.filter(|it| it.card == id).map_or(piece.controller, |it| it.player);
        Look { id, piece, position: piece.position, controller, now: Some(piece.position), snap: None, portrait: None }
    }

    #[inline]
    pub fn look(&self, object: Object, scope: &Scope) -> Look<'g> {
        match self.table.current(object) {
            Some(id) if self.during.is_none() => self.now(id),
            _ => self.look_back(object, scope),
        }
    }

    fn look_back(&self, object: Object, scope: &Scope) -> Look<'g> {
        if let Some(snap) = self.during.and_then(|occurrence| occurrence.party(object)) {
            let stay = self.table.stay(object);
            return Look { now: Some(snap.position), ..self.as_it_was(stay.card, snap, stay.portrait.as_deref()) };
        }
        let (end, portrait) = self.trace(object, scope);
        let (id, is_found) = (self.table.card_of(end), self.table.current(end).is_some());
        let now = Some(self.table[id].position).filter(|position| is_found && *position != Position::BaseZone);
        match portrait {
            Some(portrait) => Look { now, ..self.as_it_was(id, &portrait.snap, Some(portrait)) },
            None if is_found => self.now(id),
            None => Look { position: Position::SetAside, controller: self.table[id].owner, now: None, ..self.now(id) },
        }
    }

    fn as_it_was(&self, id: CardId, snap: &'g Snap, portrait: Option<&'g Portrait>) -> Look<'g> {
        let Snap { position, controller, .. } = *snap;
        Look { id, piece: &self.table[id], position, controller, now: None, snap: Some(snap), portrait }
    }

    /// The object as it is now or, if it has left play, as it last was.
    pub fn snap(&self, object: Object, with_stats: bool) -> Snap {
        let stay = self.table.stay(object);
        if let Some(portrait) = &stay.portrait {
            return portrait.snap;
        }
        let piece = &self.table[stay.card];
        let Piece { position, controller, exhausted, damage, paid, .. } = *piece;
        let stats = with_stats.then(|| self.stats(stay.card));
        let host = if let Position::Attached(host) = position { Some(self.object(host)) } else { None };
        let snap = Snap { object, position, controller, exhausted, damage, paid, stats, host };
        if stay.next.is_none() { snap } else { Snap { position: Position::SetAside, host: None, ..snap } }
    }

    pub fn portrait(&self, id: CardId) -> Portrait {
        Portrait { snap: self.snap(self.object(id), true), sheet: self.derived.altered(id).cloned() }
    }

    #[inline]
    pub fn face_of(&self, look: Look) -> &'g Face {
        self.library.face(look.piece.card)
    }

    #[inline]
    pub fn sheet_of(&self, look: Look<'g>) -> &'g Sheet {
        match look.portrait {
            Some(Portrait { sheet: Some(sheet), .. }) => sheet,
            None if look.now == Some(look.piece.position) => self.sheet(look.id),
            Some(_) | None => self.printed_sheet(look.piece.card, look.position),
        }
    }

    /// The unit that it is on, or was on.
    pub fn host_of(&self, look: Look) -> Option<Object> {
        match (look.snap, look.position) {
            (Some(snap), _) => snap.host,
            (None, Position::Attached(host)) => Some(self.object(host)),
            (None, _) => None,
        }
    }

    /// The type that it has in play, as it is being played, or else in print.
    pub fn type_of(&self, look: Look) -> CardType {
        match (look.position, self.playing) {
            (Position::Arena(_), _) => CardType::Unit,
            (Position::Attached(_), _) => CardType::Upgrade,
            (_, Some(playing)) if playing.card == look.id => playing.card_type,
            _ => self.face_of(look).card_type,
        }
    }

    pub fn arena_of(&self, look: Look) -> Option<Arena> {
        match look.position {
            Position::Arena(arena) => Some(arena),
            Position::Attached(_) => self.snap(self.host_of(look)?, false).position.arena(),
            Position::BaseZone => None,
            Position::Deck
            | Position::Hand
            | Position::Discard
            | Position::Resource
            | Position::Captured(_)
            | Position::SetAside => self.face_of(look).arena,
        }
    }
}
