//! `.cards` files.

mod block;
mod body;
mod card;
pub(crate) mod edit;
#[cfg(test)]
mod tests;

pub use block::depth_of;
use std::collections::BTreeSet;

use cardc_source::{Diagnostic, Excerpt, FileId, Sources};

use crate::phrase::Phrase;
use crate::spelling::{nearest, plain, quoted};
use crate::{ErrataRecord, Game, KeywordRecord, SetFile, column, scenario};
use block::{BLOCK_WORDS, Block, Kind};
use body::{Body, outside_quotes};

pub(crate) use block::opens_like_cards;
pub(crate) use card::{FIELDS, split_numbers, split_type};

/// The fields of a `keyword` block, in the order in which they are written.
pub const KEYWORD_FIELDS: [&str; 2] = ["copies", "cost"];

pub(crate) fn read(sources: &Sources, file: FileId, stem: &str) -> SetFile {
    let blocks = block::split(sources, file);
    let mut code = first_code(&blocks).unwrap_or(stem);
    let mut set = SetFile::default();
    let named = blocks.iter().find(|block| block.kind == Kind::Game && !block.title.is_empty());
    let game = named.and_then(|block| Game::named(block.title.text())).unwrap_or_default();
    let comments = sources.lines(file).filter(|(_, line)| line.trim_start().starts_with("//"));
    set.remarks = comments.map(|(start, line)| Excerpt::new(file, start, line).trim().span()).collect();
    let headings = blocks.iter().filter(|block| block.kind == Kind::Columns).flat_map(listed);
    set.columns = headings.map(|heading| column::title(heading.unquoted().unwrap_or(heading).text())).collect();
    let declared = set.columns.iter().map(|title| column::name(title)).filter(|name| name != "name" && name != "text");
    let (declared, none) = (declared.collect(), BTreeSet::new());
    for block in &blocks {
        if block.title.is_empty() && block.kind != Kind::Unknown {
            let message = format!("{} needs a name after it", quoted(block.word.text()));
            set.diagnostics.push(Diagnostic::error("missing-name", block.word.span(), message));
            continue;
        }
        match block.kind {
            Kind::Game => read_game(block, &mut set),
            Kind::Set => code = block.title.text(),
            Kind::Subtypes => set.subtypes.extend(listed(block)),
            Kind::Counters => set.counters.extend(listed(block)),
            Kind::Columns => {}
            Kind::Card => match card::read(block, game, code, &declared) {
                Ok(card) => set.add(card),
                Err(faults) => set.diagnostics.extend(faults.into_iter().map(|fault| fault.card(block.title.text()))),
            },
            Kind::Keyword => match Body::read(block, &KEYWORD_FIELDS, &none).sound() {
                Ok(body) => {
                    let (copies, cost) = (body.field("copies").cloned(), body.field("cost").cloned());
                    set.keywords.push(KeywordRecord { header: block.title.clone(), copies, cost, text: body.text });
                }
                Err(faults) => set.diagnostics.extend(faults),
            },
            Kind::Errata => match Body::read(block, &[], &none).sound() {
                Ok(body) => set.errata.push(ErrataRecord { name: block.title.clone(), text: body.text }),
                Err(faults) => set.diagnostics.extend(faults),
            },
            Kind::Scenario => {
                let lines = block.lines.iter().map(|line| &line.text);
                set.scenarios.push(scenario::read(game, &block.title, lines, &mut set.diagnostics));
            }
            Kind::Unknown => set.diagnostics.push(unknown_block(&block.word, &block.title)),
        }
    }
    set
}

/// The code of the cards at the top of a file, if it has a `set:` line.
pub(crate) fn opening_code(sources: &Sources, file: FileId) -> Option<String> {
    first_code(&block::split(sources, file)).map(str::to_owned)
}

fn first_code(blocks: &[Block]) -> Option<&str> {
    blocks.iter().find(|block| block.kind == Kind::Set && !block.title.is_empty()).map(|block| block.title.text())
}

/// The names that commas or lines keep apart.
fn listed(block: &Block) -> Vec<Excerpt> {
    let mut names = Vec::new();
    for line in [&block.title].into_iter().chain(block.lines.iter().map(|line| &line.text)) {
        let mut start = 0;
        for end in outside_quotes(line.text(), ',').chain([line.text().len()]) {
            names.push(line.slice(start..end).trim());
            start = end + 1;
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn read_game(block: &Block, set: &mut SetFile) {
    match &set.game {
        Some(game) if plain(game.text()) != plain(block.title.text()) => {
            let message = format!("this file is already for the game {}", quoted(game.text()));
            set.diagnostics.push(Diagnostic::error("second-game", block.title.span(), message));
        }
        Some(_) => {}
        None => set.game = Some(block.title.clone()),
    }
}

fn unknown_block(word: &Excerpt, title: &Excerpt) -> Diagnostic {
    let error =
        Diagnostic::error("unknown-block", word.span(), format!("no block starts with {}", quoted(word.text())));
    match nearest(word.text(), BLOCK_WORDS.map(|(word, _)| word)) {
        Some(meant) => {
            let error = error.help(format!("did you mean \"{meant}\"?")).fix(word.span(), meant);
            if meant == "card" && !title.is_empty() { error.card(title.text()) } else { error }
        }
        None => error.help("a block starts with card, keyword, errata or scenario, and a comment with //"),
    }
}
