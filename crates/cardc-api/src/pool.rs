//! Reading a compiled pool, and turning one back into what it was compiled from.

use std::collections::BTreeSet;

use cardc_formats::{CardRecord, ErrataRecord, FileKind, KeywordRecord, SetFile, file_kind, read_set};
use cardc_ir::{Card, FORMAT, Game, Keyword, Pool, walk};
use cardc_source::{Excerpt, FileId, Sources, Span};
use serde::Deserialize;

use crate::games::{AnyCards, Cards, Language, Supported, with_game};
use crate::search::squeezed;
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

/// The text and fields that a pool keeps, as a set file. A keyword or errata that `others` hold too is left to them.
pub(crate) fn to_set<G: Language>(name: &str, pool: &Pool<G>, others: &[SetFile], sources: &mut Sources) -> SetFile {
    let mut set = SetFile::of(G::KIND, Span::new(sources.add_text(name, ""), 0..0));
    // Each kept text is a source of its own, since an offset in JSON with its escapes would not lead to the words.
    let mut kept = |owner: &str, text: &str| Excerpt::new(sources.add_text(format!("{name} ({owner})"), text), 0, text);
    let standard = standard_headers::<G>();
    let [subtypes, counters] = G::declared(&pool.setting);
    set.subtypes = subtypes.iter().map(|name| kept("subtypes", name)).collect();
    set.counters = counters.iter().map(|name| kept("counters", name)).collect();
    for definition in &pool.keywords {
        let header = keyword::header(definition);
        let is_same = |other: &KeywordRecord| other.header.text() == header && other.text.text() == definition.text;
        if !standard.contains(&squeezed(&header)) && !others.iter().flat_map(|file| &file.keywords).any(is_same) {
            let mut kept = |text: &str| kept(&definition.name, text);
            set.keywords.push(KeywordRecord {
                header: kept(&header),
                copies: Some(kept(keyword::copies(definition))),
                cost: G::assumed_cost(definition, pool).map(|cost| kept(&cost)),
                text: kept(&definition.text),
            });
        }
    }
    let corrected: BTreeSet<_> =
        others.iter().flat_map(|file| &file.errata).map(|other| other.name.text().to_ascii_lowercase()).collect();
    for card in &pool.cards {
        let mut kept = |text: &str| kept(&card.name, text);
        set.cards.push(record(card, &mut kept));
        let name = format!("{} {{{}}}", card.name, card.set);
        if let Some(text) = card.errata.as_ref().filter(|_| !corrected.contains(&name.to_ascii_lowercase())) {
            set.errata.push(ErrataRecord { name: kept(&name), text: kept(text) });
        }
    }
    set
}

fn record<G: Game>(card: &Card<G>, kept: &mut impl FnMut(&str) -> Excerpt) -> CardRecord {
    let mut record = CardRecord::named(kept(&card.name), &card.set);
    record.text = kept(&card.text);
    for (field, value) in &card.fields {
        record.fill(field, kept(value));
    }
    record
}

/// The compiler brings these itself, as the chosen edition has them.
fn standard_headers<G: Language>() -> Vec<String> {
    let mut sources = Sources::new();
    let ids: Vec<_> = G::STANDARD_KEYWORDS.iter().map(|file| sources.add_text(file.name, file.text)).collect();
    ids.iter().flat_map(|id| read_set(&sources, *id).keywords).map(|keyword| squeezed(keyword.header.text())).collect()
}
