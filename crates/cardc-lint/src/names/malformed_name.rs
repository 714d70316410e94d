use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding, words};

lint! {
    /// A name's version or tag is not written in the usual way, or its spaces are off.
    ///
    /// Decks and websites find a card by its exact name. The form is `Kessa Vane (A) (Promo)`: single spaces, a version of
    /// one capital and perhaps a digit, and the tags `(Promo)`, `(Starter)`, `(Preview)` and `(LEGO)`. The fix renames the
    /// card, so it is only a suggestion.
    Warning "malformed-name"
}

const TAGS: [&str; 4] = ["Promo", "Starter", "Preview", "LEGO"];

fn check(card: &Card, _: &Survey) -> Vec<Finding> {
    let (meant, faults) = standard(card.name());
    let span = card.record.name.span();
    let warning = || Diagnostic::warning(NAME, span, format!("this name has {}", words::listed(&faults)));
    finding::all((!faults.is_empty()).then(|| warning().help(format!("write \"{meant}\"")).fix(span, &meant)))
}

/// The name as it should be, and what is wrong with it.
fn standard(name: &str) -> (String, Vec<&'static str>) {
    let (mut rest, mut parts, mut faults) = (name, Vec::new(), Vec::new());
    while let Some((before, inner, brackets)) = last_part(rest) {
        let meant = standard_part(inner.trim());
        let is_version = meant.len() <= 2;
        let gap = before.len() - before.trim_end().len();
        let found = [
            (brackets == "[]", "square brackets in place of parentheses"),
            (brackets == "(", "a parenthesis that is never closed"),
            (brackets == ")", "a parenthesis that is never opened"),
            (brackets.is_empty(), "a tag without its parentheses"),
            (inner != inner.trim(), "a space within its parentheses"),
            (meant != inner.trim() && is_version, "a misspelt version"),
            (meant != inner.trim() && !is_version, "a misspelt tag"),
            (gap == 0, if is_version { "no space before the version" } else { "no space before a tag" }),
            (
                gap > 1,
                if is_version { "more than one space before the version" } else { "more than one space before a tag" },
            ),
            (is_version && parts.iter().any(|part: &String| part.len() <= 4), "two versions"),
        ];
        faults.extend(found.into_iter().filter_map(|(holds, fault)| holds.then_some(fault)));
        if !(is_version && parts.iter().any(|part: &String| part.len() <= 4)) {
            parts.push(format!("({meant})"));
        }
        rest = before.trim_end();
    }
    if rest.contains("  ") {
        faults.push("more than one space between its words");
    }
    faults.dedup();
    let words = rest.split_whitespace().map(str::to_owned);
    (words.chain(parts.into_iter().rev()).collect::<Vec<_>>().join(" "), faults)
}

/// What stands before the last version or tag, that part itself, and the brackets that it has.
fn last_part(name: &str) -> Option<(&str, &str, &'static str)> {
    let is_known = |part: &str| is_version(part.trim()) || TAGS.contains(&standard_part(part.trim()).as_str());
    let enclosed = |open, close| name.strip_suffix(close)?.rsplit_once(open);
    let last_word = |text| Some(str::split_at(text, str::rfind(text, ' ')? + 1));
    let forms = [
        (enclosed('(', ')').filter(|(_, part)| part.trim().len() > 2 || is_known(part)), "()"),
        (enclosed('[', ']').filter(|(_, part)| is_known(part)), "[]"),
        (name.rsplit_once('(').filter(|(_, part)| is_known(part)), "("),
        (
            name.strip_suffix(')').and_then(last_word).filter(|(before, part)| is_known(part) && !before.contains('(')),
            ")",
        ),
        (
            last_word(name).filter(|(before, part)| *part == "Promo" || TAGS.contains(part) && before.ends_with(") ")),
            "",
        ),
    ];
    let (before, part, brackets) =
        forms.into_iter().find_map(|(found, brackets)| found.map(|(before, part)| (before, part, brackets)))?;
    (!before.trim().is_empty()).then_some((before, part, brackets))
}

fn standard_part(part: &str) -> String {
    if is_version(part) {
        return part.replace(' ', "").to_uppercase();
    }
    let (word, rest) = part.split_at(part.find([' ', '1', '2', '3']).unwrap_or(part.len()));
    let lower = word.to_lowercase();
    let is_meant = |tag: &&str| {
        lower == tag.to_lowercase() || lower.len() > 3 && words::are_one_edit_apart(&lower, &tag.to_lowercase())
    };
    TAGS.into_iter().find(is_meant).map_or(part.to_owned(), |tag| format!("{tag}{rest}"))
}

fn is_version(part: &str) -> bool {
    part.strip_prefix(|c: char| c.is_ascii_alphabetic()).is_some_and(|rest| {
        let digits = rest.trim_start();
        digits.len() <= 1 && digits.bytes().all(|byte| byte.is_ascii_digit())
    })
}
