//! Turning a pool back into what it was compiled from.

use std::collections::BTreeSet;

use cardc_formats::squeezed;
use cardc_formats::{CardRecord, ErrataRecord, KeywordRecord, SetFile, read_set};
use cardc_ir::{Card, Game, Pool};
use cardc_source::{Excerpt, Sources, Span};

use super::Compiling;
use crate::keyword;

/// The text and fields that a pool keeps, as a set file. A keyword or errata that `others` hold too is left to them.
pub(crate) fn to_set<G: Compiling>(name: &str, pool: &Pool<G>, others: &[SetFile], sources: &mut Sources) -> SetFile {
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
fn standard_headers<G: Compiling>() -> Vec<String> {
    let mut sources = Sources::new();
    let ids: Vec<_> = G::STANDARD_KEYWORDS.iter().map(|file| sources.add_text(file.name, file.text)).collect();
    ids.iter().flat_map(|id| read_set(&sources, *id).keywords).map(|keyword| squeezed(keyword.header.text())).collect()
}
