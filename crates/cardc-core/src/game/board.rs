//! What a player sees of the table, in terms that fit any game.

use cardc_interp::CardId;
use serde::Serialize;

use crate::Seat;

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Board {
    /// The viewer's own comes last.
    pub players: Vec<PlayerArea>,
    /// The dice that are on the table, or else the last that were rolled.
    pub roll: Option<Roll>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayerArea {
    pub seat: Seat,
    pub name: &'static str,
    /// Each after its name, such as `Force` and `deck`.
    pub totals: Vec<(&'static str, String)>,
    /// The same zones for each player, empty or not.
    pub zones: Vec<Zone>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Zone {
    pub name: &'static str,
    pub kind: ZoneKind,
    /// Those that the viewer knows to be there.
    pub cards: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ZoneKind {
    Arena,
    Hand,
    /// Only the names of its cards matter.
    Pile,
    Other,
}

/// A card in a game. Those that lie on or under it are among its `notes`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// With a number if there are copies on the table.
    pub name: String,
    /// What matters of its face where it is, such as its cost in a hand.
    pub face: Vec<String>,
    /// As [`Game::stats`](super::Game::stats) names them.
    pub stats: Option<String>,
    /// Its keywords, damage and so on.
    pub notes: Vec<String>,
    /// Or exhausted.
    pub is_tapped: bool,
    pub is_attacking: bool,
    pub is_defending: bool,
    /// Its abilities, in English.
    pub text: Vec<String>,
    /// The indices of the [`Prompt`](super::Prompt)'s options that name it.
    pub options: Vec<usize>,
    /// With its index in the pool. `None` for one that lies face down.
    #[serde(skip)]
    pub(crate) card: Option<(CardId, usize)>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Roll {
    /// The name of the player who rolled.
    pub player: &'static str,
    pub dice: Vec<u8>,
    /// The lowest face that hits, while dice that do damage are on the table.
    pub hits_on: Option<i32>,
    /// Whether the dice are on the table still.
    pub is_open: bool,
}

impl Board {
    pub(crate) fn pieces_mut(&mut self) -> impl Iterator<Item = &mut Piece> {
        self.players.iter_mut().flat_map(|player| &mut player.zones).flat_map(|zone| &mut zone.cards)
    }

    /// A line for each player, and under it one for each card or pile.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for player in &self.players {
            let totals: Vec<_> = player.totals.iter().map(|(name, value)| format!("{name} {value}")).collect();
            lines.push(format!("{}: {}", player.name, totals.join(", ")));
            for Zone { name, kind, cards } in player.zones.iter().filter(|zone| !zone.cards.is_empty()) {
                let cards: Vec<_> = cards.iter().map(Piece::in_words).collect();
                let line = |(index, card)| {
                    format!("  {:<17}{card}", if index == 0 { format!("{name}:") } else { String::new() })
                };
                match kind {
                    ZoneKind::Pile => lines.push(format!("  {name}: {}", cards.join("; "))),
                    ZoneKind::Arena | ZoneKind::Hand | ZoneKind::Other => {
                        lines.extend(cards.iter().enumerate().map(line))
                    }
                }
            }
        }
        lines
    }
}

impl Piece {
    pub(crate) fn in_words(&self) -> String {
        let all: Vec<_> = self.face.iter().chain(&self.stats).chain(&self.notes).map(String::as_str).collect();
        if all.is_empty() { self.name.clone() } else { format!("{} [{}]", self.name, all.join(", ")) }
    }
}
