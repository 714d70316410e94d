//! Set files to a pool.

use std::borrow::Cow;
use std::collections::BTreeMap;

use cardc_formats::{CardRecord, SetFile};
use cardc_ir::limits::Limits;
use cardc_ir::swtcg::Swtcg;
use cardc_ir::{Card, FORMAT, Game, Pool, Repair};
use cardc_source::{Diagnostic, Excerpt, Sources};
use rustc_hash::FxHashSet;

use super::report::{Refused, Report};
use crate::dialect::{Context, Declared, Dialect, Subject};
use crate::parse::Parser;
use crate::refusal::{Refusal, RefusalKind};
use crate::{Lexicon, keywords, text_box};

/// How many cards go through each pass together.
const BATCH: usize = 128;

#[derive(Debug)]
pub struct Compiled<G: Game = Swtcg, L = Lexicon> {
    /// The cards that compiled.
    pub pool: Pool<G>,
    /// The others, those that the readers left out included.
    pub refused: Vec<Refused>,
    /// Those of the readers too, in the order of the files.
    pub diagnostics: Vec<Diagnostic>,
    pub lexicon: L,
}

impl<G: Game, L> Compiled<G, L> {
    pub(crate) fn with_lexicon<M>(self, lexicon: impl FnOnce(L) -> M) -> Compiled<G, M> {
        let Self { pool, refused, diagnostics, lexicon: vocabulary } = self;
        Compiled { pool, refused, diagnostics, lexicon: lexicon(vocabulary) }
    }
}

/// Tells the cards to work on.
pub type Wanted<'w> = &'w dyn Fn(&CardRecord) -> bool;

/// Compiles the files as one pool, so that cards see one another's names. The `standard` files join `sources`.
///
/// A card that is not wanted lends its name and subtypes to the others, and is neither in the pool nor refused for its text.
pub(crate) fn compile<D: Dialect>(
    sources: &mut Sources,
    standard: &[cardc_cards::File],
    files: &[SetFile],
    is_wanted: Wanted,
    setting: impl FnOnce(Declared) -> <D::Game as Game>::Setting,
) -> Compiled<D::Game, D> {
    let mut report = Report::default();
    let read = |file: &cardc_cards::File| {
        let id = sources.add_text(file.name, file.text);
        cardc_formats::read_set(sources, id)
    };
    let standard: Vec<SetFile> = standard.iter().map(read).collect();
    let files: Vec<&SetFile> = standard.iter().chain(files).filter(|file| report.admit(file, D::Game::NAME)).collect();

    let mut seen = FxHashSet::default();
    let mut faces = Vec::new();
    for record in files.iter().flat_map(|file| &file.cards) {
        match D::face(record) {
            Ok(face) if seen.insert((&record.set, record.name.text())) => faces.push((record, face)),
            Ok(_) => {
                let message = format!("the set {} has a card of this name already", record.set);
                report
                    .diagnostics
                    .push(Diagnostic::error("duplicate-card", record.name.span(), message).card(record.name.text()));
            }
            Err((kind, error)) => report.refuse(record, kind, vec![*error], sources),
        }
    }
    // So that the pool does not depend on the order of the files.
    faces.sort_by_cached_key(|(record, _)| (&record.set, record.name.text()));

    let mut vocabulary = D::new(faces.iter().map(|(_, face)| face));
    let subtypes =
        report.declared(files.iter().flat_map(|file| &file.subtypes), |name| vocabulary.declare_subtype(name));
    let counters =
        report.declared(files.iter().flat_map(|file| &file.counters), |name| vocabulary.declare_counter(name));
    let blocks: Vec<_> = files.iter().flat_map(|file| &file.keywords).collect();
    let mut limits = Limits::default();
    let keywords = keywords::define(&blocks, &mut vocabulary, &mut limits, &mut report.diagnostics);
    let errata = report.errata(&files);

    let is_standard = |record| standard.iter().any(|file| file.cards.as_ptr_range().contains(&record));
    faces.retain(|(record, _)| is_wanted(record) || is_standard(std::ptr::from_ref(*record)));
    let mut cards = Vec::with_capacity(faces.len());
    let erratum = |record| errata.of(record).map(|erratum| &erratum.text);
    let text = |record| erratum(record).map_or_else(|| D::text(record), Cow::Borrowed);
    let mut rest = faces.into_iter();
    let mut parser = Parser::new(D::words());
    while let Some(batch) = rest.as_slice().chunks(BATCH).next() {
        let context = |face| Context { vocabulary: &vocabulary, keywords: &keywords, face, subject: Subject::Card };
        let texts: Vec<Cow<Excerpt>> = batch.iter().map(|(record, _)| text(record)).collect();
        let boxes = texts.iter().zip(batch).map(|(text, (_, face))| (text.text(), context(Some(face))));
        let outcomes = text_box::compile_all(&boxes.collect::<Vec<_>>(), &mut parser);
        for ((outcome, text), (record, face)) in outcomes.into_iter().zip(&texts).zip(&mut rest) {
            let excessive = |excess| vec![Refusal::excessive(&excess, text.text())];
            let outcome = outcome.and_then(|read| limits.check(&read.abilities).map_err(excessive).map(|()| read));
            match card(record, text, erratum(record), face, outcome) {
                Ok((card, warnings)) => {
                    report.diagnostics.extend(warnings.into_iter().map(|warning| warning.card(&card.name)));
                    cards.push(card);
                }
                Err((kind, errors)) => report.refuse(record, kind, errors, sources),
            }
        }
    }

    report.diagnostics.sort_by_key(|diagnostic| (diagnostic.span.file, diagnostic.span.start));
    let setting = setting(Declared { subtypes, counters });
    let pool = Pool { format: FORMAT, game: D::Game::NAME.into(), setting, keywords, cards };
    Compiled { pool, refused: report.refused, diagnostics: report.diagnostics, lexicon: vocabulary }
}

/// What has compiled, with its warnings.
pub(crate) type Warned<T> = (T, Vec<Diagnostic>);

fn card<G: Game>(
    record: &CardRecord,
    text: &Excerpt,
    erratum: Option<&Excerpt>,
    face: G::Face,
    outcome: text_box::Outcome<G>,
) -> Result<Warned<Card<G>>, (RefusalKind, Vec<Diagnostic>)> {
    let read = outcome.map_err(|refusals| {
        let kind = refusals.first().map_or(RefusalKind::Mistake, |first| first.kind);
        (kind, refusals.iter().map(|refusal| refusal.diagnostic(text)).collect())
    })?;
    let repairs = read.slips.iter().filter_map(|slip| {
        Some(Repair { printed: text.text().get(slip.range.clone())?.to_owned(), read_as: slip.read_as.clone()? })
    });
    let card = Card {
        name: record.name.text().to_owned(),
        set: record.set.clone(),
        text: record.text.text().to_owned(),
        errata: erratum.map(|text| text.text().to_owned()),
        fields: fields(record),
        repairs: repairs.collect(),
        face,
        abilities: read.abilities,
        reminders: read.reminders,
    };
    Ok((card, read.slips.iter().map(|slip| slip.diagnostic(text)).collect()))
}

fn fields(record: &CardRecord) -> BTreeMap<String, String> {
    let known = [
        ("side", &record.side),
        ("type", &record.card_type),
        ("subtype", &record.subtype),
        ("cost", &record.cost),
        ("speed", &record.speed),
        ("power", &record.power),
        ("health", &record.health),
    ];
    let known = known.into_iter().filter_map(|(name, field)| Some((name, field.as_ref()?)));
    let others = record.others.iter().map(|(name, field)| (name.as_str(), field));
    known.chain(others).map(|(name, field)| (name.to_owned(), field.text().to_owned())).collect()
}
