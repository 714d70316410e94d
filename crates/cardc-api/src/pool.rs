//! Reading a compiled pool, and turning one back into what it was compiled from.

use std::collections::BTreeSet;

use cardc_formats::{CardRecord, ErrataRecord, KeywordRecord, SetFile, read_set};
use cardc_ir::swtcg::{AbilityKind, Card, Definition, Keyword, KeywordDefinition, Pool, Swtcg};
use cardc_ir::{FORMAT, Game, walk};
use cardc_source::{Excerpt, Sources};
use serde::Deserialize;

use crate::keyword;

pub(crate) fn is_like_pool(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}

/// The pool, or why the text is none.
pub(crate) fn read(text: &str) -> Result<Pool, String> {
    /// What every format of pool has.
    #[derive(Deserialize)]
    struct Label {
        format: Option<u64>,
        game: Option<String>,
    }

    let damaged =
        |cause: &dyn std::fmt::Display| format!("this pool is damaged ({cause}); build it again from its set files");
    let label: Label = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    match (label.format, label.game) {
        (None, _) => return Err("this JSON file is neither a pool nor a set file".into()),
        (Some(format), _) if format > u64::from(FORMAT) => {
            return Err(format!(
                "this pool has format {format}, which is newer than this cardc reads ({FORMAT}); update cardc"
            ));
        }
        (Some(0), _) => return Err(damaged(&"there is no format 0")),
        (_, Some(game)) if game != Swtcg::NAME => {
            return Err(format!("this pool is for \"{game}\", a game that cardc does not know"));
        }
        _ => {}
    }
    let pool: Pool = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    match inconsistency(&pool) {
        Some(cause) => Err(damaged(&cause)),
        None => Ok(pool),
    }
}

fn inconsistency(pool: &Pool) -> Option<String> {
    let is_undefined = |used: &Keyword| pool.keyword(&used.name).is_none();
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
        Some(format!("{} {}", card.name, undefined.or(card.face.types.is_empty().then_some("has no type"))?))
    })
}

/// The text and fields that a pool keeps, as a set file. A keyword or errata that `others` hold too is left to them.
pub(crate) fn to_set(name: &str, pool: &Pool, others: &[SetFile], sources: &mut Sources) -> SetFile {
    // Each kept text is a source of its own, since an offset in JSON with its escapes would not lead to the words.
    let mut kept = |owner: &str, text: &str| Excerpt::new(sources.add_text(format!("{name} ({owner})"), text), 0, text);
    let mut set = SetFile::default();
    let standard = standard_headers();
    set.subtypes = pool.setting.subtypes.iter().map(|name| kept("subtypes", name)).collect();
    set.counters = pool.setting.counters.iter().map(|name| kept("counters", name)).collect();
    for definition in &pool.keywords {
        let header = keyword::header(definition);
        let is_same = |other: &KeywordRecord| other.header.text() == header && other.text.text() == definition.text;
        if !standard.contains(&header) && !others.iter().flat_map(|file| &file.keywords).any(is_same) {
            let mut kept = |text: &str| kept(&definition.name, text);
            set.keywords.push(KeywordRecord {
                header: kept(&header),
                copies: Some(kept(keyword::copies(definition))),
                cost: assumed_cost(definition, pool).map(|cost| kept(&cost)),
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

fn record(card: &Card, kept: &mut impl FnMut(&str) -> Excerpt) -> CardRecord {
    let mut record = CardRecord::named(kept(&card.name), &card.set);
    record.text = kept(&card.text);
    for (field, value) in &card.fields {
        record.fill(field, kept(value));
    }
    record
}

/// The compiler brings these itself, as the chosen edition has them.
fn standard_headers() -> Vec<String> {
    let mut sources = Sources::new();
    let files = [cardc_cards::KEYWORDS, cardc_cards::HOTH_KEYWORDS, cardc_cards::CURRENT_KEYWORDS];
    let ids = files.map(|file| sources.add_text(file.name, file.text));
    ids.iter().flat_map(|id| read_set(&sources, *id).keywords).map(|keyword| keyword.header.to_string()).collect()
}

/// A pool keeps this cost only as IR, so it is printed back.
fn assumed_cost(keyword: &KeywordDefinition, pool: &Pool) -> Option<String> {
    let Definition::Action(played) = &keyword.definition else { return None };
    played.cost.as_ref()?;
    let english = cardc_compiler::english(&AbilityKind::Played(played.clone()).into(), pool);
    english.split_once(" -> ").map(|(cost, _)| cost.to_owned())
}
