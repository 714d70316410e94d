//! Linting the cards of Unlimited.

mod survey;

use std::collections::BTreeMap;

use cardc_compiler::Wanted;
use cardc_compiler::swu::Lexicon;
use cardc_formats::{CardRecord, Game, SetFile};
use cardc_ir::swu::{Ability, Swu};
use cardc_source::Excerpt;

use crate::row::Row;
use crate::run::Run;
use crate::{Compilation, Finding, safety};
pub(crate) use survey::{Card, Survey};

/// How the codes of the sets of mended cards begin.
const FIX_SET: &str = "<fix>";

/// A card with one fix, which is safe if it has these abilities still.
struct Mended<'a> {
    finding: usize,
    record: CardRecord,
    abilities: &'a [Ability],
}

/// As [`lint`](crate::lint) does for the TCG.
pub fn lint(compilation: Compilation<Swu, Lexicon>, is_wanted: Wanted) -> Vec<Finding> {
    let (survey, mut run, mut mended) = (Survey::new(compilation, is_wanted), Run::default(), Vec::new());
    for card in survey.cards.iter().filter(|card| is_wanted(card.front().record)) {
        for (place, row) in card.boxes.iter().enumerate() {
            let first = run.findings.len();
            let found = run.check(row, |checks| {
                checks.swu.filter(|_| place == 0).map(|check| check(card, &survey)).unwrap_or_default()
            });
            for (index, finding) in (first..).zip(found) {
                let text = safety::mended_text(finding, row, compilation.sources);
                mended.extend(text.zip(card.abilities).map(|(text, abilities)| Mended {
                    finding: index,
                    record: with_text(row, text, index),
                    abilities,
                }));
            }
        }
    }
    harmless(&mended, compilation).into_iter().for_each(|finding| run.findings[finding].is_safe = true);
    run.finish(compilation.diagnostics)
}

/// The row's card with another text in that box, alone in a set that is named for the finding.
fn with_text(row: &Row, text: String, finding: usize) -> CardRecord {
    let mut record = CardRecord { set: set_of(finding), ..row.record.clone() };
    let is_printed = |field: &&str| row.record.field(field).is_some_and(|own| std::ptr::eq(own, row.text));
    let field = CardRecord::TEXT_BOXES.into_iter().find(is_printed);
    // Errata stand for all boxes.
    record.others.retain(|(own, _)| field.map_or(own != "epic" && own != "back", |field| own != field));
    record.fill(field.unwrap_or("text"), Excerpt::standing_for(row.text.span(), text));
    record
}

fn set_of(finding: usize) -> String {
    format!("{FIX_SET} {finding}")
}

/// The findings whose fix keeps the IR. All are compiled at once, beside the names of the pool's cards.
fn harmless(mended: &[Mended], Compilation { sources, sets, .. }: Compilation<Swu, Lexicon>) -> Vec<usize> {
    let Some(first) = mended.first() else { return Vec::new() };
    let context = sets.iter().flat_map(|set| &set.cards).cloned();
    let set = SetFile {
        cards: context.chain(mended.iter().map(|it| it.record.clone())).collect(),
        keywords: sets.iter().flat_map(|set| set.keywords.clone()).collect(),
        subtypes: sets.iter().flat_map(|set| set.subtypes.clone()).collect(),
        ..SetFile::of(Game::Swu, first.record.name.span())
    };
    let pool = cardc_compiler::swu::compile(&mut sources.clone(), &[set], &|card| card.set.starts_with(FIX_SET)).pool;
    let read: BTreeMap<_, _> = pool.cards.iter().map(|card| (&card.set, &card.abilities[..])).collect();
    mended.iter().filter(|it| read.get(&it.record.set) == Some(&it.abilities)).map(|it| it.finding).collect()
}
