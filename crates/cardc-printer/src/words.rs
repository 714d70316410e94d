//! English inflection and punctuation.

/// The letters that can stand for a number.
pub const VARIABLES: [&str; 7] = ["X", "Y", "Z", "W", "U", "T", "S"];

/// The words that tell apart several things of one sort.
pub const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

pub fn capitalised(text: &str) -> String {
    let start = text
        .find(|letter| letter != '[')
        .filter(|_| !text.starts_with("[tap]") && !text.starts_with("[effect]") && !text.starts_with("[cost]"));
    let (before, rest) = text.split_at(start.unwrap_or(text.len()));
    let mut letters = rest.chars();
    before.chars().chain(letters.next().into_iter().flat_map(char::to_uppercase)).chain(letters).collect()
}

/// With a capital and a full stop. One inside closing quotes or brackets serves for both.
pub(crate) fn sentence(text: &str) -> String {
    let is_closed = text.trim_end_matches(['"', ']']).ends_with('.');
    capitalised(text) + if is_closed { "" } else { "." }
}

pub(crate) fn paragraph(sentences: &[String]) -> String {
    sentences.iter().map(|text| sentence(text)).collect::<Vec<_>>().join(" ")
}

/// "A, B, and C".
pub(crate) fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [first, second] => format!("{first} {conjunction} {second}"),
        [most @ .., last] => format!("{}, {conjunction} {last}", most.join(", ")),
    }
}

/// The words that are not empty, with spaces between them.
pub(crate) fn spaced<const N: usize>(words: [&str; N]) -> String {
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(crate) fn plural(noun: &str) -> String {
    if ["Jedi", "Sith", "Equipment", "Artillery", "s"].iter().any(|ending| noun.ends_with(ending)) {
        noun.into()
    } else if let Some(stem) = noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        format!("{stem}ies")
    } else if let Some(stem) = noun.strip_suffix("ief") {
        format!("{stem}ieves")
    } else {
        format!("{noun}s")
    }
}

pub(crate) fn with_article(noun: &str) -> String {
    let vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']) && !noun.starts_with("uni")
        || noun.starts_with("X-");
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// A verb phrase, for a subject in the third person singular.
pub(crate) fn third_person(phrase: &str) -> String {
    let (verb, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    let verb = match verb {
        "can't" | "can" | "may" | "must" => verb.into(),
        "have" => "has".into(),
        "are" => "is".into(),
        "don't" => "doesn't".into(),
        "ready" => "readies".into(),
        _ if verb.ends_with(['s', 'h', 'o']) => format!("{verb}es"),
        _ => format!("{verb}s"),
    };
    spaced([&verb, rest])
}
