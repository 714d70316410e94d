//! Dividing a file into blocks by indentation.

use cardc_source::{Excerpt, FileId, Sources};

use crate::Game;
use crate::phrase::Phrase;
use crate::spelling::{nearest, squeezed};

pub(super) struct Block {
    pub kind: Kind,
    /// The word that opens the block, and the rest of that line.
    pub word: Excerpt,
    pub title: Excerpt,
    pub depth: usize,
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Game,
    Set,
    Subtypes,
    Counters,
    Columns,
    Card,
    Keyword,
    Errata,
    Scenario,
    Unknown,
}

pub(super) struct Line {
    pub depth: usize,
    pub text: Excerpt,
}

pub(super) const BLOCK_WORDS: [(&str, Kind); 9] = [
    ("game:", Kind::Game),
    ("set:", Kind::Set),
    ("subtypes:", Kind::Subtypes),
    ("counters:", Kind::Counters),
    ("columns:", Kind::Columns),
    ("card", Kind::Card),
    ("keyword", Kind::Keyword),
    ("errata", Kind::Errata),
    ("scenario", Kind::Scenario),
];

/// Whether a file starts with a setting, or with a block that has an indented line.
pub(crate) fn opens_like_cards<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut lines = lines.filter(|line| !line.trim_start().starts_with("//"));
    match lines.next().and_then(|line| line.split_whitespace().next()).map(kind_of) {
        Some(Kind::Game | Kind::Set | Kind::Subtypes | Kind::Counters | Kind::Columns) => true,
        Some(Kind::Card | Kind::Keyword | Kind::Errata | Kind::Scenario) => {
            lines.next().is_some_and(|line| depth_of(line) > 0 && line.contains([':', '|']))
        }
        Some(Kind::Unknown) | None => false,
    }
}

pub(super) fn split(sources: &Sources, file: FileId) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut after_gap = true;
    for (start, raw) in sources.lines(file) {
        // Files that were joined end to end have a byte order mark each.
        let line = raw.trim_start_matches('\u{FEFF}');
        if line.trim().is_empty() || line.trim_start().starts_with("//") {
            after_gap |= line.trim().is_empty();
            continue;
        }
        let (depth, text) = (depth_of(line), Excerpt::new(file, start + raw.len() - line.len(), line).trim());
        let (word, title) = opening(&text);
        let block = Block { kind: kind_of(word.text()), word, title, depth, lines: Vec::new() };
        match blocks.last_mut() {
            Some(open) if open.takes(&block, after_gap) => open.lines.push(Line { depth, text }),
            Some(_) | None => blocks.push(block),
        }
        after_gap = false;
    }
    blocks
}

impl Line {
    /// Whether it goes on with the ability that another line has begun.
    pub fn continues(&self, ability: &Line) -> bool {
        self.depth > ability.depth && !self.text.text().starts_with('|')
    }
}

impl Block {
    /// Whether a line belongs to this block, given the block that it would otherwise open.
    fn takes(&self, line: &Block, after_gap: bool) -> bool {
        if matches!(self.kind, Kind::Game | Kind::Set) {
            return false;
        }
        let is_indented = line.depth > self.depth;
        if line.kind != Kind::Unknown {
            let body_depth = self.lines.first().map_or(line.depth, |first| first.depth);
            return is_indented && line.depth >= body_depth;
        }
        // A line that has lost its indentation stays with its block, which must not be read without it.
        let word = line.word.text();
        let is_field =
            word.ends_with(':') && Game::ALL.iter().any(|game| game.card_fields().contains(&squeezed(word).as_str()));
        let is_misspelt_block = nearest(word, BLOCK_WORDS.map(|(word, _)| word)).is_some();
        let is_scenario_line = self.kind == Kind::Scenario && crate::scenario::is_line_opener(word);
        is_indented || word.starts_with('|') || is_field || is_scenario_line || !(after_gap || is_misspelt_block)
    }
}

/// The first word, with its colon if it has one, and the rest.
fn opening(text: &Excerpt) -> (Excerpt, Excerpt) {
    match text.text().find(':') {
        Some(colon) if !text.text()[..colon].trim_end().contains(char::is_whitespace) => text.around(colon + 1, 0),
        Some(_) | None => text.first_word(),
    }
}

fn kind_of(word: &str) -> Kind {
    let word = word.replace(char::is_whitespace, "");
    BLOCK_WORDS.iter().find(|(known, _)| word.eq_ignore_ascii_case(known)).map_or(Kind::Unknown, |(_, kind)| *kind)
}

pub fn depth_of(line: &str) -> usize {
    let indentation = line.chars().take_while(|c| c.is_whitespace());
    indentation.fold(0, |depth, c| if c == '\t' { depth / 4 * 4 + 4 } else { depth + 1 })
}
