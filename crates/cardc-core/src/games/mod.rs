//! What the commands need from each game.
//!
//! Every command is written once, over [`Supported`]. A further game implements it in a folder here, and gets a variant of
//! [`AnyCards`] and an arm in each of the two macros.

mod language;
mod menu;
mod playable;
mod swtcg;
mod swu;

use std::sync::{Arc, OnceLock};

use cardc_ir::Pool;
use cardc_ir::swtcg::{Edition, Swtcg};
use cardc_ir::swu::Swu;
use serde::{Serialize, Serializer};

use crate::GameKind;
#[cfg(feature = "compiler")]
use crate::authoring::Compiling;
use crate::search::Searched;
pub(crate) use language::{Fields, Language};
pub(crate) use menu::Item;
pub(crate) use playable::Playable;

/// All that a game brings.
pub(crate) trait Supported: Language + Searched + Playable + Compiling {}

impl<G: Language + Searched + Playable + Compiling> Supported for G {}

/// Without the compiler, a pool has no lexicon.
#[cfg(not(feature = "compiler"))]
pub(crate) trait Compiling {
    type Lexicon: std::fmt::Debug + Default + Send + Sync;
}

#[cfg(not(feature = "compiler"))]
impl<G> Compiling for G {
    type Lexicon = ();
}

/// The cards that compiled.
#[derive(Debug)]
pub(crate) struct Cards<G: Supported> {
    pub pool: Pool<G>,
    pub lexicon: Box<G::Lexicon>,
    library: OnceLock<Arc<G::Library>>,
}

#[derive(Debug)]
pub(crate) enum AnyCards {
    Swtcg(Cards<Swtcg>),
    Swu(Cards<Swu>),
}

/// Evaluates `$body` with `$cards` as the [`Cards`] of whichever game an [`AnyCards`] holds.
macro_rules! with_cards {
    ($any:expr, $cards:pat => $body:expr) => {
        match $any {
            $crate::games::AnyCards::Swtcg($cards) => $body,
            $crate::games::AnyCards::Swu($cards) => $body,
        }
    };
}

/// Evaluates `$body` with `$game` as the type that a [`GameKind`] stands for.
macro_rules! with_game {
    ($kind:expr, $game:ident => $body:expr) => {
        match $kind {
            $crate::GameKind::Swtcg => {
                type $game = cardc_ir::swtcg::Swtcg;
                $body
            }
            $crate::GameKind::Swu => {
                type $game = cardc_ir::swu::Swu;
                $body
            }
        }
    };
}

pub(crate) use {with_cards, with_game};

impl<G: Supported> Cards<G> {
    pub fn new(pool: Pool<G>, lexicon: G::Lexicon) -> Self {
        Self { pool, lexicon: Box::new(lexicon), library: OnceLock::new() }
    }

    fn game(&self) -> GameKind {
        G::KIND
    }

    fn edition(&self) -> Option<Edition> {
        G::edition(&self.pool.setting)
    }

    pub fn library(&self) -> &Arc<G::Library> {
        self.library.get_or_init(|| G::library(self.pool.clone()))
    }
}

impl AnyCards {
    pub fn game(&self) -> GameKind {
        with_cards!(self, cards => cards.game())
    }

    pub fn edition(&self) -> Option<Edition> {
        with_cards!(self, cards => cards.edition())
    }

    /// The cards, if they are of that game.
    pub fn of<G: Supported>(&self) -> Option<&Cards<G>> {
        with_cards!(self, cards => (cards as &dyn std::any::Any).downcast_ref())
    }
}

impl From<Cards<Swtcg>> for AnyCards {
    fn from(cards: Cards<Swtcg>) -> Self {
        Self::Swtcg(cards)
    }
}

impl From<Cards<Swu>> for AnyCards {
    fn from(cards: Cards<Swu>) -> Self {
        Self::Swu(cards)
    }
}

/// As a pool file.
impl Serialize for AnyCards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        with_cards!(self, cards => cards.pool.serialize(serializer))
    }
}

/// The fields that have a value.
pub(crate) fn filled(fields: Fields) -> Vec<(&'static str, String)> {
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

pub(crate) fn as_map<S: Serializer>(fields: &[(&'static str, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
}
