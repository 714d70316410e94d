//! What the continuous effects come to, and how long that stays true.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use cardc_interp::{ContinuousId, Key, Object, TriggerId};

use super::Topics;
use super::layers::Layers;
use super::sheet::Sheet;
use crate::offer::Openings;
use crate::state::{Facets, Happenings, Notes, Profile, Table};
use crate::{CardId, Library, PerSide};

/// Keeps a [`Derived`] in step with a table, and works out again only what a change can have touched.
#[derive(Debug, Default)]
pub(crate) struct Cache {
    fresh: OnceLock<Arc<Derived>>,
    /// While there is no fresh one: the last that was, and what has changed since.
    stale: Mutex<Option<Arc<Derived>>>,
    changed: Facets,
}

/// What the continuous effects come to in one state of the table.
#[derive(Clone, Debug, Default)]
pub(crate) struct Derived {
    /// By id.
    pub cards: Vec<Standing>,
    /// In the order of their ids: the cards on the table, and any others that have an ability at work or are changed.
    pub listed: Vec<CardId>,
    pub in_play: Vec<CardId>,
    pub has_pilots: bool,
    /// The check of the table keeps this here.
    pub is_crowded: OnceLock<bool>,
    /// The working abilities, by what they do. Those of cards come before the lasting ones, which go oldest first.
    pub effects: Vec<Active>,
    pub rules: Vec<InForce>,
    pub triggers: Vec<(Happenings, TriggerId, Line)>,
    pub activated: Vec<(Openings, Line)>,
    /// Abilities that would work, but for a ban on their keyword.
    pub banned: Vec<Line>,
    /// The unions over those lists.
    pub topics: Topics,
    pub hears: Happenings,
    pub openings: PerSide<Openings>,
    /// What all but the stats depend on, and what anything does.
    pub deep_reads: Facets,
    pub reads: Facets,
}

/// One card. It is out of date unless the card is listed.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    pub is_listed: bool,
    pub profile: Profile,
    /// The part of the profile's added stats that only a change of layout can change.
    pub steady: [i32; 3],
    /// Its last sheet without effects and its last with, and which of them it has now.
    pub sheets: [Option<Arc<Sheet>>; 2],
    pub sheet: Option<usize>,
}

/// One ability of a card, by its index in the card's sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub card: CardId,
    pub index: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Card(Line),
    /// The lasting effect with that stamp.
    Lasting(u32),
}

/// A rule whose condition is still to be tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct InForce {
    pub topic: Topics,
    pub continuous: ContinuousId,
    pub holder: Holder,
}

/// A continuous effect on objects that is in force.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Active {
    pub continuous: ContinuousId,
    pub holder: Holder,
    /// Stands in for the key of its holder's scope.
    pub key: Key,
    /// For a copied Pilot ability, the object that it changes.
    pub copied_to: Option<Object>,
}

impl Cache {
    #[inline]
    pub fn get(&self, library: &Library, table: &Table, notes: &Notes) -> &Derived {
        self.fresh.get_or_init(|| {
            let stale = self.stale.lock().unwrap_or_else(PoisonError::into_inner).take();
            let changed = if stale.is_some() { self.changed } else { Facets::LAYOUT };
            let mut derived = stale.unwrap_or_default();
            Layers::new(library, table, notes, Arc::make_mut(&mut derived)).update(changed);
            derived
        })
    }

    /// Returns whether anything can depend on the change.
    #[inline]
    pub fn note(&mut self, change: Facets) -> bool {
        match self.fresh.get() {
            Some(derived) if !derived.reads.intersects(change) => return false,
            Some(_) => (self.stale, self.changed) = (Mutex::new(self.fresh.take()), change),
            None => self.changed |= change,
        }
        true
    }
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self { fresh: self.fresh.clone(), ..Self::default() }
    }
}

impl Standing {
    #[inline]
    pub fn sheet(&self) -> Option<&Sheet> {
        self.sheets.get(self.sheet?)?.as_deref()
    }
}

#[cfg(debug_assertions)]
impl super::Board<'_> {
    /// Every game of every test holds what was kept against what is worked out from nothing.
    pub fn assert_fresh(self) {
        let cache = Cache::default();
        let anew =
            super::Board::new(self.library, self.table, self.notes, cache.get(self.library, self.table, self.notes));
        assert_eq!(self.table.roster, crate::state::Roster::new(self.library, &self.table.pieces));
        assert_eq!(self.derived.rules, anew.derived.rules);
        assert_eq!(self.derived.triggers, anew.derived.triggers);
        assert_eq!(self.derived.activated, anew.derived.activated);
        for id in self.derived.listed.iter().chain(&anew.derived.listed).copied() {
            assert_eq!(self.profile(id), anew.profile(id), "the profile of {}", self.face(id).title);
            assert_eq!(self.held(id), anew.held(id), "the abilities of {}", self.face(id).title);
        }
    }
}
