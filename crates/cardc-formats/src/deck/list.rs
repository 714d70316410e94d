use cardc_source::{Diagnostic, Span};

use crate::Game;

/// The most copies of one card that a list may hold in one entry.
pub const MAX_COPIES: u32 = 999;

/// The most cards that a list may hold, over all its sections.
pub const MAX_DECK_CARDS: u32 = 10_000;

/// A deck as its file lists it. Names are not looked up, and no deck rule is applied.
#[derive(Clone, Debug, Default)]
pub struct DeckList {
    pub entries: Vec<DeckEntry>,
}

/// A line of a text list, or the copies of a card that follow one another in a `.dek` file.
#[derive(Clone, Debug)]
pub struct DeckEntry {
    pub section: Section,
    /// From 1 to [`MAX_COPIES`].
    pub count: u32,
    /// As written, so with any `{SET}` tag.
    pub name: String,
    /// The `set` element of a `.dek` file.
    pub set: Option<String>,
    /// The place of the name.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Main,
    Supply,
    Sideboard,
    Outside,
    Leader,
    Base,
}

impl Section {
    /// Reads a heading of a text list, or the name of a `superzone`.
    pub(crate) fn from_name(name: &str, game: Game) -> Option<Self> {
        match (crate::spelling::squeezed(name).as_str(), game) {
            ("deck" | "main" | "maindeck", _) => Some(Self::Main),
            ("sideboard", _) => Some(Self::Sideboard),
            ("supply", Game::Swtcg) => Some(Self::Supply),
            ("outsidethegame", Game::Swtcg) => Some(Self::Outside),
            ("leader" | "leaders", Game::Swu) => Some(Self::Leader),
            ("base" | "bases", Game::Swu) => Some(Self::Base),
            _ => None,
        }
    }

    /// Whether its card needs no count.
    pub(crate) fn is_single(self) -> bool {
        matches!(self, Self::Leader | Self::Base)
    }
}

pub(super) fn unknown_section(name: &str, span: Span, game: Game) -> Diagnostic {
    Diagnostic::error("unknown-deck-section", span, format!("a deck has no section {}", crate::spelling::quoted(name)))
        .help(match game {
            Game::Swtcg => "the sections are Deck, Supply, Sideboard and Outside the game",
            Game::Swu => "the sections are Leader, Base, Deck and Sideboard",
        })
}
