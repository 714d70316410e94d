//! Reading a compiled pool.

use cardc_formats::{FileKind, file_kind, limits};
use std::collections::BTreeSet;

use cardc_ir::limits::{Limits, MAX_KEYWORD_DEPTH};
use cardc_ir::walk::Drive;
use cardc_ir::{FORMAT, KeywordDefinition, Pool, walk};
use cardc_source::{FileId, Sources};
use serde::Deserialize;

use crate::GameKind;
use crate::diagnostic::shortened;
use crate::games::{AnyCards, Cards, Language, Supported, with_game};

const MAX_CARDS: usize = 100_000;
const MAX_KEYWORDS: usize = 1_000;
/// A pool also holds the standard keywords.
const ROOM_FOR_STANDARD: usize = 200;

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
        None => return Err(limits::excess(text).unwrap_or("this JSON file is neither a pool nor a set file".into())),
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
    format!("this pool is damaged ({}); build it again from its set files", shortened(&cause.to_string(), 400))
}

/// What no compile would have written, and the engine can't be trusted with.
fn inconsistency<G: Language>(pool: &Pool<G>) -> Option<String> {
    if let Some(cause) = too_many(pool.cards.len(), pool.keywords.len(), ROOM_FOR_STANDARD) {
        return Some(cause);
    }
    let (mut limits, mut names) = (Limits::default(), BTreeSet::new());
    if let Some(second) = pool.keywords.iter().find(|keyword| !names.insert(&keyword.name)) {
        return Some(format!("the keyword {} is defined twice", second.name));
    }
    let mut waiting: Vec<_> = pool.keywords.iter().collect();
    for _ in 0..=MAX_KEYWORD_DEPTH {
        waiting.retain(|keyword| limits.add(keyword).is_err());
    }
    let of_keyword =
        |keyword: &&KeywordDefinition<G>| Some(format!("the keyword {} {}", keyword.name, limits.add(keyword).err()?));
    if let Some(cause) = waiting.iter().find_map(of_keyword) {
        return Some(cause);
    }
    let of_setting =
        limits.check(&pool.setting).err().map(|excess| excess.to_string()).or_else(|| flaw::<G>(&pool.setting));
    of_setting
        .map(|cause| format!("its setting {cause}"))
        .or_else(|| {
            pool.cards.iter().find_map(|card| {
                let excess = limits.check(&card.face).and_then(|()| limits.check(&card.abilities)).err();
                let cause = excess
                    .map(|excess| excess.to_string())
                    .or_else(|| flaw::<G>(&card.face).or_else(|| flaw::<G>(&card.abilities)));
                Some(format!("{} {}", card.name, cause?))
            })
        })
        .or_else(|| {
            pool.keywords.iter().find_map(|it| Some(format!("the keyword {} {}", it.name, flaw::<G>(&it.definition)?)))
        })
}

/// That of any face in it: tokens and Subordinates have their own.
fn flaw<G: Language>(part: &impl Drive) -> Option<String> {
    let mut found = None;
    walk::each(part, |face: &G::Face| found = found.or(G::flaw(face)));
    found.map(str::to_owned)
}

/// Why so many are too many for one pool, if they are.
pub(crate) fn too_many(cards: usize, keywords: usize, further_keywords: usize) -> Option<String> {
    let limits = [(cards, MAX_CARDS, "cards"), (keywords, MAX_KEYWORDS + further_keywords, "keywords")];
    let (count, most, what) = limits.into_iter().find(|(count, most, _)| count > most)?;
    Some(format!("a pool holds at most {most} {what}, and this one has {count}"))
}
