//! Set files to a pool.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use cardc_formats::{CardRecord, SetFile};
use cardc_ir::limits::Limits;
use cardc_ir::swtcg::Swtcg;
use cardc_ir::{Card, FORMAT, Game, Pool, Repair};
use cardc_source::{Diagnostic, Excerpt, Sources};
use rustc_hash::FxHashSet;

use crate::dialect::{Context, Declared, Dialect, Subject};
use crate::errata::{self, Errata};
use crate::parse::Parser;
use crate::refusal::{Refusal, RefusalKind};
use crate::words::fold;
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

/// A card that is not in the pool.
#[derive(Clone, Debug)]
pub struct Refused {
    pub name: String,
    /// Empty if the card's row could not be read.
    pub set: String,
    pub kind: RefusalKind,
    /// The words at which each of its errors points.
    pub phrases: Vec<String>,
}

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

#[derive(Default)]
struct Report {
    refused: Vec<Refused>,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Takes in what the file's reader found, and says whether the file is for this game.
    fn admit(&mut self, file: &SetFile, name: &str) -> bool {
        self.diagnostics.extend(file.diagnostics.iter().cloned());
        let mut unread: Vec<&String> =
            file.diagnostics.iter().filter(|d| d.is_error()).filter_map(|d| d.card.as_ref()).collect();
        unread.dedup();
        let refused = |name: &String| Refused {
            name: name.clone(),
            set: String::new(),
            kind: RefusalKind::Mistake,
            phrases: Vec::new(),
        };
        self.refused.extend(unread.into_iter().map(refused));
        let Some(game) = file.game.as_ref().filter(|game| !game.text().eq_ignore_ascii_case(name)) else {
            return true;
        };
        let error = Diagnostic::error(
            "unknown-game",
            game.span(),
            format!("\"{}\" is not a game that cardc knows", game.text()),
        );
        self.diagnostics.push(error.help(format!("write `game: {name}`")));
        false
    }

    /// The names that `declare` takes, sorted.
    fn declared<'f>(
        &mut self,
        names: impl Iterator<Item = &'f Excerpt>,
        mut declare: impl FnMut(&str) -> Result<(), &'static str>,
    ) -> Vec<String> {
        let mut taken = BTreeSet::new();
        for name in names {
            match declare(name.text()) {
                Ok(()) => _ = taken.insert(name.text().to_owned()),
                Err(fault) => self.diagnostics.push(Diagnostic::error(
                    "bad-declaration",
                    name.span(),
                    format!("\"{}\" {fault}", name.text()),
                )),
            }
        }
        taken.into_iter().collect()
    }

    fn errata<'f>(&mut self, files: &[&'f SetFile]) -> Errata<'f> {
        let blocks = files.iter().flat_map(|file| &file.errata);
        let (mut plain, mut with_set) = (FxHashSet::default(), FxHashSet::default());
        if blocks.clone().next().is_some() {
            (plain, with_set) = files.iter().flat_map(|file| &file.cards).map(|it| errata::names(it).into()).unzip();
        }
        let (mut used, mut taken) = (Vec::new(), FxHashSet::default());
        for block in blocks {
            let (span, name) = (block.name.span(), block.name.text());
            let key = fold(name);
            if taken.contains(&key) {
                let message = format!("{name} has errata already");
                self.diagnostics.push(Diagnostic::error("duplicate-errata", span, message));
            } else if plain.contains(&key) || errata::names_set(block) && with_set.contains(&key) {
                taken.insert(key);
                used.push(block);
            } else {
                self.diagnostics.push(Diagnostic::warning("unused-errata", span, format!("no card is named {name}")));
            }
        }
        Errata::new(used)
    }

    fn refuse(&mut self, record: &CardRecord, kind: RefusalKind, errors: Vec<Diagnostic>, sources: &Sources) {
        let name = record.name.text();
        let phrase = |error: &Diagnostic| sources.text(error.span.file).get(error.span.range()).map(str::to_owned);
        let phrases = errors.iter().filter_map(phrase).collect();
        self.refused.push(Refused { name: name.to_owned(), set: record.set.clone(), kind, phrases });
        self.diagnostics.extend(errors.into_iter().map(|error| error.card(name)));
    }
}
