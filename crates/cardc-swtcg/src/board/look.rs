//! An object as it is now, or as it last was.

use std::sync::Arc;

use cardc_interp::{Object, Scope};
use cardc_ir::swtcg::{Face, Side};

use super::Board;
use crate::state::{Fight, Piece, Portrait, Profile};
use crate::{CardId, Position, Zone};

/// An object as one ability sees it.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub id: CardId,
    pub piece: &'a Piece,
    pub profile: &'a Profile,
    pub face: &'a Face,
    /// If it is not seen as it is now.
    pub portrait: Option<&'a Portrait>,
    /// Where it is, unless the ability has lost it.
    pub whereabouts: Option<(Position, Zone)>,
    pub fight: Option<Fight>,
}

impl<'a> Board<'a> {
    /// The card as it is now.
    #[inline(always)]
    pub fn now(&self, id: CardId) -> Look<'a> {
        let (piece, profile) = (&self.table[id], self.profile(id));
        let (whereabouts, fight) = (Some((piece.position, profile.zone)), self.fight());
        Look { id, piece, profile, face: self.face(id), portrait: None, whereabouts, fight }
    }

    /// An object that has left play is seen as it last was there, except for where it is.
    #[inline(always)]
    pub fn look(&self, object: Object, scope: &Scope) -> Look<'a> {
        match self.table.current(object) {
            Some(id) if self.pins.iter().all(|(pinned, _)| *pinned != object) => self.now(id),
            _ => self.look_back(object, scope),
        }
    }

    fn look_back(&self, object: Object, scope: &Scope) -> Look<'a> {
        if let Some((_, portrait)) = self.pins.iter().find(|(pinned, _)| *pinned == object) {
            let whereabouts = Some((portrait.piece.position, portrait.profile.zone));
            return Look { whereabouts, fight: portrait.fight, ..self.portrayed(object, portrait) };
        }
        let (end, last) = self.trace(object, scope);
        let now = self.now(self.table.card_of(end));
        let whereabouts = self.table.current(end).and(now.whereabouts);
        match last {
            Some(portrait) if !whereabouts.is_some_and(|(position, zone)| position.is_face_up_in(zone)) => {
                Look { whereabouts, ..self.portrayed(object, portrait) }
            }
            _ => Look { whereabouts, ..now },
        }
    }

    /// The card that the ability can act on.
    pub fn reach(&self, object: Object, scope: &Scope) -> Option<CardId> {
        self.table.current(self.trace(object, scope).0)
    }

    /// The object as it is now or, if it has left play, as it last was.
    pub fn portrait(&self, object: Object) -> Arc<Portrait> {
        let stay = self.table.stay(object);
        if let Some(last) = stay.departure.as_ref().and_then(|departure| departure.last.as_ref()) {
            return Arc::clone(last);
        }
        let look = self.now(stay.card);
        Arc::new(Portrait {
            piece: look.piece.clone(),
            profile: look.profile.clone(),
            keywords: self.keywords(look.id, None),
            host: self.host_of(look),
            cargo: self.table.cargo(look.id).map(|id| (self.object(id), self.position(id))).collect(),
            fight: look.fight,
        })
    }

    /// As in its [`Self::portrait`].
    pub fn last_controller(&self, object: Object) -> Side {
        let stay = self.table.stay(object);
        let last = stay.departure.as_ref().and_then(|departure| departure.last.as_ref());
        last.map_or_else(|| self.side(stay.card), |last| last.profile.controller)
    }

    fn portrayed(&self, object: Object, portrait: &'a Portrait) -> Look<'a> {
        Look {
            id: self.table.card_of(object),
            piece: &portrait.piece,
            profile: &portrait.profile,
            face: &self.library.pool().cards[portrait.piece.card].face,
            portrait: Some(portrait),
            whereabouts: None,
            fight: self.fight(),
        }
    }

    /// The last stay to which the ability can follow the object, and how the object last looked in play.
    pub(super) fn trace(&self, mut object: Object, scope: &Scope) -> (Object, Option<&'a Portrait>) {
        let mut last = None;
        while let Some(departure) = &self.table.stay(object).departure {
            last = departure.last.as_deref().or(last);
            let marks = scope.marks;
            let by_run = departure.run != 0 && departure.run == marks.run;
            let in_event =
                departure.event != 0 && [marks.event, marks.earlier_event, self.through].contains(&departure.event);
            if !by_run && !in_event {
                break;
            }
            object = departure.next;
        }
        (object, last)
    }
}
