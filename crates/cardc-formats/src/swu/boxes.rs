//! A card's text boxes, and the lines that mark them where they are written as one text.

use cardc_source::Excerpt;

use crate::CardRecord;
use crate::phrase::Phrase;

/// Each has ` | ` between its lines, and may be empty.
#[derive(Clone, Debug)]
pub struct Boxes {
    pub text: Excerpt,
    /// A leader's Epic Action, or what a pilot has as an upgrade.
    pub epic: Excerpt,
    /// A leader's other side.
    pub back: Excerpt,
}

impl Boxes {
    pub const DEPLOYED: &str = "Deployed:";
    pub const AS_UPGRADE: &str = "As an upgrade:";
    const EPIC_ACTION: &str = "Epic Action";

    pub fn of(record: &CardRecord) -> Self {
        let field = |name| record.field(name).cloned().unwrap_or_else(|| record.text.slice(0..0));
        Self { text: record.text.clone(), epic: field("epic"), back: field("back") }
    }

    /// Cuts one text at its marking lines, and a leader's also at its Epic Action.
    pub fn split(whole: &Excerpt, is_leader: bool) -> Self {
        let (front, back) = cut(whole, Self::DEPLOYED, false);
        let (text, epic) =
            if is_leader { cut(&front, Self::EPIC_ACTION, true) } else { cut(&front, Self::AS_UPGRADE, false) };
        Self { text, epic, back }
    }

    /// The one text that [`split`](Self::split) cuts into these boxes.
    pub fn join(text: &str, epic: &str, back: &str, is_leader: bool) -> String {
        let upgrade = if is_leader || epic.is_empty() { "" } else { Self::AS_UPGRADE };
        let deployed = if back.is_empty() { "" } else { Self::DEPLOYED };
        let parts = [text, upgrade, epic, deployed, back];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" | ")
    }
}

/// What stands before the first line that opens with these words, and what stands from there on.
fn cut(whole: &Excerpt, opening: &str, keeps_opening: bool) -> (Excerpt, Excerpt) {
    let text = whole.text();
    let bars = text.match_indices('|').map(|(bar, _)| (bar, bar + 1));
    let marked = [(0, 0)].into_iter().chain(bars).find_map(|(end, start)| {
        let start = text.len() - text[start..].trim_start().len();
        text.get(start..start + opening.len())?.eq_ignore_ascii_case(opening).then_some((end, start))
    });
    let Some((end, start)) = marked else { return whole.around(text.len(), 0) };
    let (before, after) = whole.around(end, start - end + if keeps_opening { 0 } else { opening.len() });
    let bar = usize::from(after.text().starts_with('|'));
    (before, after.around(0, bar).1)
}
