//! Lines to blocks, with each comment beside the line that it speaks of.

use super::line::Line;

/// What stands at the margin.
pub(super) enum Entry<'t> {
    /// Lines of comment with a blank line, or the end of the file, after them.
    Remark(Vec<Line<'t>>),
    Block(Block<'t>),
}

pub(super) struct Block<'t> {
    pub kind: Kind,
    pub heading: Commented<'t>,
    pub body: Vec<Commented<'t>>,
    /// Comments after the last line of the body.
    pub closing: Vec<Line<'t>>,
}

/// A line, and the comments above it.
pub(super) struct Commented<'t> {
    pub comments: Vec<Line<'t>>,
    pub line: Line<'t>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// `game:` or `set:`.
    Setting,
    /// `subtypes:`, `counters:` or `columns:`.
    List,
    Card,
    Keyword,
    Errata,
    Scenario,
}

/// The file must have been read without errors: every line is then a heading, or belongs to the one above it.
pub(super) fn entries<'t>(lines: &[Line<'t>]) -> Vec<Entry<'t>> {
    let (mut entries, mut comments) = (Vec::new(), Vec::new());
    for &line in lines {
        if line.is_comment() {
            comments.push(line);
            continue;
        }
        let (comments, kind) = (std::mem::take(&mut comments), Kind::opened_by(&line));
        match entries.last_mut() {
            Some(Entry::Block(open)) if kind.is_none() || open.encloses(&line) => {
                open.body.push(Commented { comments, line });
            }
            Some(_) | None => {
                let heading = Commented { comments: share_out(comments, !line.after_blank, &mut entries), line };
                let kind = kind.unwrap_or(Kind::Setting);
                entries.push(Entry::Block(Block { kind, heading, body: Vec::new(), closing: Vec::new() }));
            }
        }
    }
    share_out(comments, false, &mut entries);
    entries
}

/// Divides the comments between two blocks, and returns those that belong to the second.
///
/// A comment belongs to the block that it touches. If it touches both, its indentation decides.
fn share_out<'t>(mut comments: Vec<Line<'t>>, touch_next: bool, entries: &mut Vec<Entry<'t>>) -> Vec<Line<'t>> {
    if let Some(Entry::Block(last)) = entries.last_mut().filter(|last| last.stands_apart()) {
        let mut own = comments.iter().take_while(|comment| !comment.after_blank).count();
        if touch_next && own == comments.len() {
            own = comments.iter().take_while(|comment| comment.depth > last.heading.line.depth).count();
        }
        last.closing = comments.drain(..own).collect();
    }
    let mut runs: Vec<_> = comments.chunk_by(|_, next| !next.after_blank).map(<[Line]>::to_vec).collect();
    let above_next = runs.pop_if(|_| touch_next).unwrap_or_default();
    entries.extend(runs.into_iter().map(Entry::Remark));
    above_next
}

impl Entry<'_> {
    /// Whether it always has a blank line before and after it.
    pub fn stands_apart(&self) -> bool {
        matches!(self, Self::Block(block) if !matches!(block.kind, Kind::Setting | Kind::List))
    }
}

impl Block<'_> {
    /// Whether a line that could be a heading is one of the body, as a card's own `set:` is.
    fn encloses(&self, line: &Line) -> bool {
        let body_depth = self.body.first().map_or(line.depth, |first| first.line.depth);
        self.kind != Kind::Setting && line.depth > self.heading.line.depth && line.depth >= body_depth
    }
}

impl Kind {
    fn opened_by(line: &Line) -> Option<Self> {
        match line.opening().0.as_str() {
            "game:" | "set:" => Some(Self::Setting),
            "subtypes:" | "counters:" | "columns:" => Some(Self::List),
            "card" => Some(Self::Card),
            "keyword" => Some(Self::Keyword),
            "errata" => Some(Self::Errata),
            "scenario" => Some(Self::Scenario),
            _ => None,
        }
    }
}
