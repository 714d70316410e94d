//! The game that some files say they are of.

use cardc_formats::SetFile;
use cardc_source::Sources;

use crate::{GameKind, InputError};

/// What one file says of the game.
#[derive(Clone, Copy)]
pub(crate) struct Told<'s> {
    pub(super) file: &'s str,
    pub(super) game: GameKind,
    /// Whether it is a `.cards` file with no `game:` line.
    pub(super) is_assumed: bool,
}

impl<'s> Told<'s> {
    /// A file that has only keywords and errata, and names no game, goes with any.
    pub fn by(set: &SetFile, sources: &'s Sources) -> Option<Self> {
        let names = set.game.iter().chain(set.cards.iter().map(|card| &card.name));
        let mut places = names.chain(set.scenarios.iter().map(|scenario| &scenario.name)).map(|name| name.span());
        let file =
            places.next().or_else(|| set.diagnostics.iter().find(|it| it.card.is_some()).map(|it| it.span))?.file;
        let is_assumed = set.game.is_none() && crate::input::has_extension(sources.path(file), &["cards"]);
        Some(Self { file: sources.path(file), game: set.known_game()?, is_assumed })
    }
}

pub(crate) fn one_game<'s>(mut all: impl Iterator<Item = Told<'s>>) -> Result<Option<GameKind>, InputError> {
    let Some(first) = all.next() else { return Ok(None) };
    let Some(other) = all.find(|other| other.game != first.game) else { return Ok(Some(first.game)) };
    let (odd, usual) = if first.is_assumed { (first, other) } else { (other, first) };
    let (theirs, file) = (usual.game.title(), usual.file);
    let cause = if odd.is_assumed {
        format!(
            "this file names no game, and {file} is of {theirs}; start it with \"game: {}\" if it is too",
            usual.game.name()
        )
    } else {
        format!("this is of {}, but {file} is of {theirs}, and a pool holds one game", odd.game.title())
    };
    Err(InputError::new(odd.file, cause))
}
