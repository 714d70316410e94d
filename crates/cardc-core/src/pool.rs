//! Reading a compiled pool.

use cardc_formats::{FileKind, file_kind};
use cardc_ir::{FORMAT, Keyword, Pool, walk};
use cardc_source::{FileId, Sources};
use serde::Deserialize;

use crate::games::{AnyCards, Cards, Language, Supported, with_game};
use crate::{GameKind, keyword};

/// Whether the file is a JSON object that is neither a set nor a deck.
pub(crate) fn is_like_pool(sources: &Sources, file: FileId) -> bool {
    let opened = sources.text(file).trim_start().strip_prefix('{').filter(|_| !sources.is_sheet(file));
    opened.is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
        && file_kind(sources, file) == FileKind::Unrelated
}

/// The pool, or why the text is none.
pub(crate) fn read(text: &str) -> Result<AnyCards, String> {
    /// What every format of pool has.
    #[derive(Deserialize)]
    struct Label {
        format: Option<u64>,
        game: Option<String>,
    }

    let label: Label = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    match label.format {
        None => return Err("this JSON file is neither a pool nor a set file".into()),
        Some(0) => return Err(damaged(&"there is no format 0")),
        Some(format) if format > u64::from(FORMAT) => {
            return Err(format!(
                "this pool has format {format}, which is newer than this cardc reads ({FORMAT}); update cardc"
            ));
        }
        Some(_) => {}
    }
    let name = label.game.unwrap_or_else(|| GameKind::default().name().to_owned());
    let game = GameKind::ALL.into_iter().find(|game| game.name() == name);
    let game = game.ok_or_else(|| format!("this pool is for \"{name}\", a game that cardc does not know"))?;
    with_game!(game, G => read_as::<G>(text).map(AnyCards::from))
}

fn read_as<G: Supported>(text: &str) -> Result<Cards<G>, String> {
    let pool = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    match inconsistency(&pool) {
        Some(cause) => Err(damaged(&cause)),
        None => Ok(Cards::new(pool, Default::default())),
    }
}

fn damaged(cause: &dyn std::fmt::Display) -> String {
    format!("this pool is damaged ({cause}); build it again from its set files")
}

fn inconsistency<G: Language>(pool: &Pool<G>) -> Option<String> {
    let is_undefined = |used: &Keyword<G>| pool.keyword(&used.name).is_none();
    for definition in &pool.keywords {
        if walk::any(&definition.definition, is_undefined) {
            return Some(format!("{} uses a keyword that it does not define", definition.name));
        }
        if keyword::used_in(&definition.definition, pool).iter().any(|used| used.name == definition.name) {
            return Some(format!("the keyword {} is defined by itself", definition.name));
        }
    }
    pool.cards.iter().find_map(|card| {
        let undefined = walk::any(&card.abilities, is_undefined).then_some("uses a keyword that it does not define");
        Some(format!("{} {}", card.name, undefined.or(G::flaw(&card.face))?))
    })
}
