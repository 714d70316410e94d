//! Card names, lists and numbers.

use cardc_source::Excerpt;

use super::CardName;
use crate::phrase::Phrase;
use crate::spelling::{nearest, plain, quoted};

/// A value, or what is wrong with its words.
pub(super) type Parsed<T> = Result<T, String>;

/// Far above any real game, and low enough that sums of such numbers cannot overflow.
const MAX_NUMBER: u32 = 9999;

/// How many places to cut a line at are tried, so that a long line takes time in proportion.
pub(super) const MAX_CUTS: usize = 16;

pub(super) fn card(words: &Excerpt) -> Parsed<CardName> {
    let numbered = words.text().rfind('#').map(|offset| words.around(offset, 1)).filter(|(_, copy)| is_digits(copy));
    let (name, copy) = match numbered {
        Some((name, copy)) => (name, Some(ordinal(&copy)?)),
        None => (words.clone(), None),
    };
    let curly = name.text().strip_prefix('“').and_then(|inner| inner.strip_suffix('”'));
    let text = curly.map(str::to_owned).unwrap_or_else(|| name.unquoted().as_ref().unwrap_or(&name).text().to_owned());
    if text.is_empty() {
        return Err("a card's name is missing".to_owned());
    }
    if name.text().starts_with('"') && name.text().matches('"').count() % 2 == 1 {
        return Err(format!("the quote at the start of {} is not closed", name.text()));
    }
    Ok(CardName { name: text, copy, span: words.span() })
}

pub(super) fn cards(list: &Excerpt) -> Parsed<Vec<CardName>> {
    items(list).iter().map(card).collect()
}

/// Splits at the commas that are not within a quoted name.
pub(super) fn items(list: &Excerpt) -> Vec<Excerpt> {
    let mut items = Vec::new();
    let (mut start, mut is_quoted, mut in_quotes, mut is_blank) = (0, false, false, true);
    for (offset, c) in list.text().char_indices() {
        if c == ',' && !in_quotes {
            items.push(list.slice(start..offset).trim());
            (start, is_quoted, is_blank) = (offset + 1, false, true);
        } else if !c.is_whitespace() {
            is_quoted |= is_blank && matches!(c, '"' | '“');
            in_quotes ^= is_quoted && matches!(c, '"' | '“' | '”');
            is_blank = false;
        }
    }
    if !is_blank {
        items.push(list.slice(start..list.text().len()).trim());
    }
    items
}

pub(super) fn is_digits(words: &Excerpt) -> bool {
    !words.is_empty() && words.text().bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn number(words: &Excerpt) -> Parsed<u32> {
    let number = words.text().parse().ok().filter(|number| *number <= MAX_NUMBER);
    number.ok_or_else(|| format!("{} is not a number from 0 to {MAX_NUMBER}", quoted(words.text())))
}

pub(super) fn signed(words: &Excerpt) -> Parsed<i32> {
    let number = words.text().parse().ok().filter(|number: &i32| number.unsigned_abs() <= MAX_NUMBER);
    number.ok_or_else(|| format!("{} is not a number from -{MAX_NUMBER} to {MAX_NUMBER}", quoted(words.text())))
}

pub(super) fn ordinal(words: &Excerpt) -> Parsed<u32> {
    match number(words)? {
        0 => Err("copies, abilities and options are counted from 1".to_owned()),
        number => Ok(number),
    }
}

pub(super) fn faces(words: &Excerpt) -> Parsed<Vec<u8>> {
    let face = |word: &str| {
        let face = word.parse().ok().filter(|face| (1..=6).contains(face));
        face.ok_or_else(|| {
            format!("{} is not a face of a die; write numbers from 1 to 6, with spaces between", quoted(word))
        })
    };
    words.text().split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()).map(face).collect()
}

pub(super) fn yes_or_no(value: &Excerpt) -> Parsed<bool> {
    let answer = plain(value.text());
    one_of(matches!(answer.as_str(), "yes" | "no").then_some(answer == "yes"), value, "yes or no")
}

pub(super) fn one_of<T>(found: Option<T>, value: &Excerpt, options: &str) -> Parsed<T> {
    found.ok_or_else(|| format!("{} does not fit here; write {options}", quoted(value.text())))
}

/// The readings of `SUBJECT: VALUE`. A name on either side may hold a colon, so each colon is tried.
pub(super) fn subject_and_value<T>(
    words: &Excerpt,
    readings: impl Fn(&Excerpt, &Excerpt) -> Vec<Parsed<T>>,
    unknown_subject: fn(&Excerpt) -> String,
    form: &str,
) -> Parsed<Vec<T>> {
    let cuts: Vec<_> =
        words.text().match_indices(':').take(MAX_CUTS).map(|(offset, _)| words.around(offset, 1)).collect();
    let readings = cuts.iter().rev().flat_map(|(subject, value)| readings(subject, value));
    viable(readings, &cuts.last().map_or(form.to_owned(), |(subject, _)| unknown_subject(subject)))
}

/// A name in plain form, without "the" before it and `noun` after it.
pub(super) fn bare<'a>(name: &'a str, noun: &str) -> &'a str {
    let name = name.strip_prefix("the ").unwrap_or(name);
    name.strip_suffix(noun).unwrap_or(name)
}

/// What is wrong with a line that starts with `word`.
pub(super) fn unknown_opener(word: &str, openers: &[&str]) -> String {
    if openers.contains(&word) {
        return format!("\"{word}\" needs a colon after it");
    }
    unknown_word("the start of a scenario line", word.trim_end_matches(':'), openers)
}

/// The readings that hold, or else the fault of the first, or else `form`.
pub(super) fn viable<T>(readings: impl IntoIterator<Item = Parsed<T>>, form: &str) -> Parsed<Vec<T>> {
    let (mut sound, mut fault) = (Vec::new(), None);
    for reading in readings {
        match reading {
            Ok(reading) => sound.push(reading),
            Err(message) => fault = fault.or(Some(message)),
        }
    }
    if sound.is_empty() { Err(fault.unwrap_or_else(|| form.to_owned())) } else { Ok(sound) }
}

pub(super) fn unknown_word(role: &str, word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(meant) => format!("{} is not {role}; did you mean \"{meant}\"?", quoted(word)),
        None => format!("{} is not {role}; write one of: {}", quoted(word), known.join(", ")),
    }
}
