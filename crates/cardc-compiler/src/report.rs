//! What a compile has to say of the files: the cards that it refuses, and the declarations and errata that it can't use.

use std::collections::BTreeSet;

use cardc_formats::{CardRecord, SetFile};
use cardc_source::{Diagnostic, Excerpt, Sources};
use rustc_hash::FxHashSet;

use crate::errata::{self, Errata};
use crate::refusal::RefusalKind;
use crate::words::fold;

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

#[derive(Default)]
pub(super) struct Report {
    pub(super) refused: Vec<Refused>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Takes in what the file's reader found, and says whether the file is for this game.
    pub(super) fn admit(&mut self, file: &SetFile, name: &str) -> bool {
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
    pub(super) fn declared<'f>(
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

    pub(super) fn errata<'f>(&mut self, files: &[&'f SetFile]) -> Errata<'f> {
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

    pub(super) fn refuse(
        &mut self,
        record: &CardRecord,
        kind: RefusalKind,
        errors: Vec<Diagnostic>,
        sources: &Sources,
    ) {
        let name = record.name.text();
        let phrase = |error: &Diagnostic| sources.text(error.span.file).get(error.span.range()).map(str::to_owned);
        let phrases = errors.iter().filter_map(phrase).collect();
        self.refused.push(Refused { name: name.to_owned(), set: record.set.clone(), kind, phrases });
        self.diagnostics.extend(errors.into_iter().map(|error| error.card(name)));
    }
}
