//! A `.cards` file in an editor.

use std::ops::Range;

use cardc_source::{Excerpt, FileId, Sources, Span};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::block::{self, BLOCK_WORDS, Block, Kind, depth_of};
use super::body::{ability_of, outside_quotes};
use crate::edit::{Edits, Item, ItemKind, Revision, Spot, appended, line_end};
use crate::phrase::Phrase;
use crate::spelling::squeezed;
use crate::write::cards::{abilities, card_block, further_titles};
use crate::{Game, column};

/// The lines of one field or ability.
struct Part {
    /// `None` for an ability.
    key: Option<String>,
    value: Excerpt,
    span: Span,
}

/// The changes to one block. Comments between its lines stay where they are.
struct Changer<'t> {
    text: &'t str,
    indentation: &'t str,
    heading: Span,
    edits: Edits,
}

pub(crate) fn outline(sources: &Sources, file: FileId) -> Vec<Item> {
    let item = |block: Block| {
        let kind = match block.kind {
            Kind::Card => ItemKind::Card,
            Kind::Keyword => ItemKind::Keyword,
            Kind::Errata => ItemKind::Errata,
            Kind::Scenario => ItemKind::Scenario,
            Kind::Game | Kind::Set | Kind::Subtypes | Kind::Counters | Kind::Columns | Kind::Unknown => return None,
        };
        let span = block.word.span().to(block.lines.last().map_or(&block.title, |line| &line.text).span());
        (!block.title.is_empty()).then_some(Item { kind, title: block.title, span })
    };
    block::split(sources, file).into_iter().filter_map(item).collect()
}

pub(crate) fn labels(sources: &Sources, file: FileId) -> Vec<Span> {
    let mut labels = Vec::new();
    for block in block::split(sources, file).iter().filter(|block| block.kind != Kind::Unknown) {
        labels.push(block.word.span());
        if block.kind == Kind::Scenario {
            labels.extend(block.lines.iter().map(|line| line.text.first_word().0.span()));
        } else {
            let fields = parts(block).into_iter().filter(|part| part.key.is_some());
            let text = |part: &Part| sources.text(file)[part.span.start..part.value.span().start].trim_end().len();
            labels.extend(fields.map(|part| Span { end: part.span.start + text(&part), ..part.span }));
        }
    }
    labels
}

pub(crate) fn spot(sources: &Sources, game: Game, cursor: Span) -> Spot {
    let before = sources.text(cursor.file)[..cursor.start].rsplit(['\r', '\n']).next().unwrap_or_default();
    let (typed, line_start) = (before.trim_start(), cursor.start - before.len());
    let blocks = block::split(sources, cursor.file);
    let block = blocks.iter().rfind(|block| block.word.span().start < line_start);
    let words =
        |words: &[&str], end: &str| Spot::Word(typed.into(), words.iter().map(|it| [it, end].concat()).collect());
    let Some(block) = block.filter(|block| depth_of(before) > block.depth) else {
        return match typed.split_once(' ') {
            None => words(&BLOCK_WORDS.map(|(word, _)| word), " "),
            Some(("errata", name)) => Spot::Name(name.into()),
            Some(_) => Spot::Elsewhere,
        };
    };
    let last = parts(block).into_iter().rfind(|part| part.span.start < line_start);
    let opener =
        last.as_ref().and_then(|last| block.lines.iter().find(|line| line.text.span().start == last.span.start));
    let continued = last.filter(|last| last.key.is_none() && opener.is_some_and(|line| line.depth < depth_of(before)));
    match (block.kind, typed.strip_prefix('|'), continued) {
        _ if typed.starts_with("//") => Spot::Elsewhere,
        (Kind::Scenario, ..) => Spot::Name(typed.into()),
        (_, Some(ability), _) => Spot::Text(ability.into()),
        (_, None, Some(Part { value, .. })) => {
            let lead = &value.text()[..value.offset_of(line_start).unwrap_or(value.text().len())];
            Spot::Text([lead, " ", typed].concat())
        }
        (kind, None, None) => match (kind, typed.split_once(':')) {
            (Kind::Card, Some((key, value))) => Spot::Value(value.trim_start().into(), key.trim().to_lowercase()),
            (Kind::Card, None) => words(game.card_fields(), ": "),
            (Kind::Keyword, None) => words(&super::KEYWORD_FIELDS, ": "),
            _ => Spot::Elsewhere,
        },
    }
}

pub(crate) fn edits(sources: &Sources, file: FileId, revision: Revision) -> Edits {
    let (text, name) = (sources.text(file), revision.new.name.text());
    let (mut fields, body) = card_block(revision.game, revision.new, &further_titles(revision.game, revision.set));
    fields.retain(|(_, value)| !value.is_empty());
    let is_its = |block: &Block| revision.old.is_some_and(|old| block.title.span().start == old.name.span().start);
    let Some(block) = block::split(sources, file).into_iter().find(is_its) else {
        let heading = [String::new(), format!("card {name}")].into_iter();
        let fields = fields.iter().map(|(key, value)| format!("  {key}: {value}"));
        let lines = heading.chain(fields).chain(abilities(&body).into_iter().map(|ability| format!("  | {ability}")));
        return appended(text, &lines.collect::<Vec<_>>());
    };
    let indented = |span: Span| &text[text[..span.start].trim_end_matches([' ', '\t']).len()..span.start];
    let indentation = block.lines.first().map_or("  ", |line| indented(line.text.span()));
    let mut changer = Changer { text, indentation, heading: block.title.span(), edits: Vec::new() };
    if revision.touches("name") {
        changer.edits.push((block.title.span().range(), name.into()));
    }
    let (old_fields, old_abilities): (Vec<_>, Vec<_>) = parts(&block).into_iter().partition(|part| part.key.is_some());
    changer.fields(&old_fields, &fields, |key| revision.touches(key));
    if revision.touches("text") {
        let last_field = old_fields.last().map_or(changer.heading, |part| part.span);
        changer.abilities(&old_abilities, &abilities(&body), last_field);
    }
    changer.edits
}

fn parts(block: &Block) -> Vec<Part> {
    let (mut parts, mut lines) = (Vec::new(), block.lines.iter().peekable());
    while let Some(line) = lines.next() {
        let mut span = line.text.span();
        if let Some(mut value) = ability_of(&line.text) {
            while let Some(next) = lines.next_if(|next| next.continues(line)) {
                value.join(" ", &next.text);
                span = span.to(next.text.span());
            }
            parts.push(Part { key: None, value, span });
        } else if let Some(colon) = outside_quotes(line.text.text(), ':').next() {
            let (key, value) = line.text.around(colon, 1);
            parts.push(Part { key: Some(key_of(key.text())), value, span });
        }
    }
    parts
}

/// The one spelling of a field's name.
fn key_of(written: &str) -> String {
    let mut known = Game::ALL.iter().flat_map(|game| game.card_fields());
    let field = known.find(|field| !written.starts_with('"') && squeezed(field) == squeezed(written));
    field.map_or_else(|| column::name(&written.trim_matches('"').replace("\"\"", "\"")), |field| (*field).into())
}

impl Changer<'_> {
    fn fields(&mut self, old: &[Part], new: &[(String, String)], is_touched: impl Fn(&str) -> bool) {
        let mut previous = self.heading;
        for (written, value) in new {
            let key = key_of(written);
            match old.iter().find(|part| part.key.as_ref() == Some(&key)) {
                Some(part) => {
                    previous = part.span;
                    if is_touched(&key) && part.value.text() != value {
                        self.edits.push((part.span.range(), format!("{written}: {value}")));
                    }
                }
                None if is_touched(&key) => self.insert(previous, &format!("{written}: {value}")),
                None => {}
            }
        }
        let is_dropped = |key: &String| is_touched(key) && new.iter().all(|(written, _)| key_of(written) != *key);
        old.iter().filter(|part| part.key.as_ref().is_some_and(is_dropped)).for_each(|part| self.remove(part.span));
    }

    /// An ability that stays the same keeps its lines.
    fn abilities(&mut self, old: &[Part], new: &[&str], last_field: Span) {
        let texts: Vec<_> = old.iter().map(|part| part.value.text()).collect();
        for change in capture_diff_slices(Algorithm::Myers, &texts, new) {
            let (tag, from, to) = change.as_tag_tuple();
            if tag == DiffTag::Equal {
                continue;
            }
            let previous = old[..from.end].last().map_or(last_field, |part| part.span);
            let (mut gone, mut come) = (old[from].iter(), new[to].iter());
            loop {
                match (gone.next(), come.next()) {
                    (Some(part), Some(ability)) => self.edits.push((part.span.range(), format!("| {ability}"))),
                    (Some(part), None) => self.remove(part.span),
                    (None, Some(ability)) => self.insert(previous, &format!("| {ability}")),
                    (None, None) => break,
                }
            }
        }
    }

    fn insert(&mut self, after: Span, line: &str) {
        let end = self.lines(after).end;
        self.edits.push((end..end, [line_end(self.text), self.indentation, line].concat()));
    }

    fn remove(&mut self, span: Span) {
        self.edits.push((self.lines(span), String::new()));
    }

    /// The whole lines of a span, with the line end before them and without their last.
    fn lines(&self, span: Span) -> Range<usize> {
        let is_on_line = |c| !matches!(c, '\r' | '\n');
        let above = self.text[..span.start].trim_end_matches(is_on_line);
        let above = ["\r\n", "\n", "\r"].iter().find_map(|end| above.strip_suffix(end)).unwrap_or(above);
        above.len()..self.text.len() - self.text[span.end..].trim_start_matches(is_on_line).len()
    }
}
