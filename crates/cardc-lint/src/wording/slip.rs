use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::row::Row;
use crate::words::Word;
use crate::{Finding, Survey, finding};

lint! {
    /// A small slip of grammar, which leaves no doubt about what was meant.
    ///
    /// As in "each of you Characters", "your opponents units", "2 build point" or "a Imperial". The card compiles with the
    /// right words, and the fix is safe.
    Warning "slip", text: disagreements, swtcg: check
}

/// What card text counts, in the singular and the plural.
const COUNTED: [(&str, &str); 5] = [
    ("die", "dice"),
    ("card", "cards"),
    ("build point", "build points"),
    ("build counter", "build counters"),
    ("damage counter", "damage counters"),
];

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    finding::all(of_refused(card, survey, NAME))
}

fn disagreements(card: &Row) -> Vec<Finding> {
    let mut faults = Vec::new();
    let text = card.text.text();
    for [first, second] in card.pairs() {
        let Some((range, meant)) = article(first, second).or_else(|| number(text, first, second)) else { continue };
        let (written, span) =
            (&text[first.range.start..range.end.max(second.range.end)], card.text.span_of(range.clone()));
        let whole =
            [&text[first.range.start..range.start], &meant, &text[range.end..range.end.max(second.range.end)]].concat();
        let warning = Diagnostic::warning(NAME, span, format!("the words \"{written}\" do not agree"));
        faults.push(warning.help(format!("write \"{whole}\"")).fix(span, meant));
    }
    finding::all(faults)
}

/// The compiler keeps quiet about the slips of a card that it refuses.
pub(super) fn of_refused(card: &Card, survey: &Survey, code: &str) -> Vec<Diagnostic> {
    let Some(face) = card.face.as_ref().filter(|_| card.abilities.is_none()) else { return Vec::new() };
    // Within words that can't be read, what looks like a slip may be right.
    let is_clear = |slip: &Diagnostic| {
        card.diagnostics.iter().all(|known| slip.span.end + 1 < known.span.start || known.span.end <= slip.span.start)
    };
    survey.lexicon.slips(card.text, face).into_iter().filter(|slip| slip.code == code).filter(is_clear).collect()
}

fn article(first: &Word, second: &Word) -> Option<(std::ops::Range<usize>, String)> {
    if !matches!(first.text, "a" | "an" | "An") {
        return None;
    }
    // Letters and numbers that are spoken, and a first u or h, can go either way.
    let is_spoken_as_spelt = second.text.len() > 2 && second.text.chars().skip(1).all(char::is_lowercase);
    let lower = second.text.to_lowercase();
    let is_vowel = lower.starts_with(['a', 'e', 'i', 'o']) && !lower.starts_with("on") && !lower.starts_with("eu")
        || lower.starts_with("unt");
    let is_consonant =
        lower.starts_with(|c: char| c.is_ascii_lowercase() && !"aeiouh".contains(c)) || lower.starts_with("uni");
    let meant = match first.text {
        "a" if is_vowel => "an",
        "an" | "An" if is_consonant => &first.text[..1],
        _ => return None,
    };
    is_spoken_as_spelt.then(|| (first.range.clone(), meant.to_owned()))
}

fn number(text: &str, first: &Word, second: &Word) -> Option<(std::ops::Range<usize>, String)> {
    let count: u32 = first.text.parse().ok()?;
    let (before, rest) = (&text[..first.range.start], &text[second.range.start..]);
    let (written, meant) = COUNTED.into_iter().find_map(|(one, several)| {
        let (wrong, right) = if count == 1 { (several, one) } else { (one, several) };
        let after = rest.strip_prefix(wrong)?;
        (!after.starts_with(char::is_alphanumeric) && !after.starts_with(" roll")).then_some((wrong, right))
    })?;
    // In "X + 1 cards" and "cost 3 card", the number does not count the noun.
    let is_count =
        !["+ ", "- ", "X+", "X-", "plus ", "minus ", "or ", "cost ", "/"].iter().any(|end| before.ends_with(end));
    is_count.then(|| (second.range.start..second.range.start + written.len(), meant.to_owned()))
}
