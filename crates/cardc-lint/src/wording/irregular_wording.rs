use std::ops::Range;

use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::words::{self, Word};
use crate::{Finding, Survey, finding};

lint! {
    /// An old or irregular form stands where the game has a standard one.
    ///
    /// | Written | Standard |
    /// |---|---|
    /// | until the end of turn, until end of the turn | until end of turn |
    /// | cannot | can't |
    /// | re-roll | reroll |
    /// | 2 force, space arena, ground unit, Critical hit | 2 Force, Space arena, Ground unit, Critical Hit |
    /// | +1 Power, 1 Build point, Space Arena | +1 power, 1 build point, Space arena |
    /// | `[Tap]`; `Tap ->` in a set that mostly writes `[tap]` | `[tap]` |
    ///
    /// The fix is safe.
    Warning "irregular-wording"
}

/// Each is matched as whole words, in just this case.
const FORMS: [(&str, &str); 19] = [
    ("until the end of the turn", "until end of turn"),
    ("until the end of turn", "until end of turn"),
    ("until end of the turn", "until end of turn"),
    ("Until the end of the turn", "Until end of turn"),
    ("Until the end of turn", "Until end of turn"),
    ("cannot", "can't"),
    ("can not", "can't"),
    ("re-roll", "reroll"),
    ("Re-roll", "Reroll"),
    ("[Tap]", "[tap]"),
    ("[TAP]", "[tap]"),
    ("[pilot]", "[Pilot]"),
    ("Build point", "build point"),
    ("Build points", "build points"),
    ("Build Point", "build point"),
    ("Build Points", "build points"),
    ("battle card", "Battle card"),
    ("mission card", "Mission card"),
    ("Battle Card", "Battle card"),
];

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let text = card.text.text();
    let mut found: Vec<(Range<usize>, String)> = Vec::new();
    for (form, standard) in FORMS.into_iter().filter(|(form, _)| text.contains(form)) {
        let places = text.match_indices(form).map(|(at, _)| at..at + form.len());
        let is_whole = |range: &Range<usize>| {
            !text[..range.start].ends_with(char::is_alphanumeric)
                && !text[range.end..].starts_with(char::is_alphanumeric)
        };
        found.extend(places.filter(is_whole).map(|range| (range, standard.to_owned())));
    }
    found.extend(card.pairs().filter_map(|[first, second]| capitals(text, first, second, survey)));
    let prefers_brackets = survey.bracketed_taps.get(card.record.set.as_str()).is_some_and(|lead| *lead > 0);
    for word in card.words.iter().filter(|word| word.text == "Tap" && prefers_brackets) {
        let after = text[word.range.end..].trim_start();
        if after.starts_with("->") || after.starts_with(',') {
            found.push((word.range.clone(), "[tap]".to_owned()));
        }
    }
    finding::all(found.into_iter().take(50).map(|(range, standard)| {
        let (written, span) = (&text[range.clone()], card.text.span_of(range));
        Diagnostic::warning(NAME, span, format!("the standard form of \"{written}\" is \"{standard}\""))
            .help(format!("write \"{standard}\""))
            .fix(span, standard)
    }))
}

/// Two words whose capitals are not the usual ones.
fn capitals(text: &str, first: &Word, second: &Word, survey: &Survey) -> Option<(Range<usize>, String)> {
    let is_amount = first.text == "X" || first.text.parse::<u32>().is_ok();
    let is_signed = is_amount && text[..first.range.start].ends_with(['+', '-']);
    let standard = match (first.text, second.text) {
        (_, "force") if is_amount => format!("{} Force", first.text),
        (_, "Speed" | "Power" | "Health") if is_signed => {
            let range = first.range.start - 1..second.range.end;
            return Some((
                range.clone(),
                format!("{} {}", &text[range.start..first.range.end], second.text.to_lowercase()),
            ));
        }
        ("space" | "ground" | "character", "arena" | "unit" | "units")
        | ("Space" | "Ground" | "Character", "Arena") => {
            format!("{} {}", words::cased_like("A", first.text), second.text.to_lowercase())
        }
        _ => {
            let written = &text[first.range.start..second.range.end];
            let is_numbered = text[second.range.end..].trim_start().starts_with(|c: char| c.is_ascii_digit());
            let mut names = is_numbered.then(|| survey.pool.keywords.iter().map(|keyword| &keyword.name))?;
            names.find(|name| name.eq_ignore_ascii_case(written) && *name != written)?.clone()
        }
    };
    Some((first.range.start..second.range.end, standard))
}
