//! The marks that ban or restrict a card, among the rulings of its Usage field.

/// Such as `**BANNED**`, `*RESTRICTED:Vintage` or `BANNED in Vintage`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark<'u> {
    pub limit: Limit,
    /// The play formats in which it holds, or none if it holds in all.
    pub formats: Vec<&'u str>,
}

/// The stricter comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    Banned,
    Restricted,
}

/// A mark starts a note or a sentence, and is set off from prose by capitals or stars.
pub fn marks(usage: &str) -> impl Iterator<Item = Mark<'_>> {
    usage.split(['|', '.', ';']).filter_map(|note| {
        let note = note.trim();
        let bare = note.trim_start_matches('*').trim_start();
        let (word, rest) = bare.split_at(bare.find(|c: char| !c.is_alphabetic()).unwrap_or(bare.len()));
        let limit = match word.to_lowercase().as_str() {
            "banned" => Limit::Banned,
            "restricted" => Limit::Restricted,
            _ => return None,
        };
        let is_set_off = note.starts_with('*') || !word.contains(char::is_lowercase) || rest.is_empty();
        is_set_off.then(|| Mark { limit, formats: formats(rest) })
    })
}

/// What follows the word is a list of formats if it is written as titles are, and otherwise a remark.
fn formats(rest: &str) -> Vec<&str> {
    let rest = rest.trim_start_matches('*').trim_start();
    let Some(list) = rest.strip_prefix(':').or(rest.strip_prefix("in ")) else { return Vec::new() };
    let list = list.split(['(', '*']).next().unwrap_or_default();
    let names = list.split(',').flat_map(|part| part.split(" and ")).map(str::trim).filter(|name| !name.is_empty());
    let is_prose = |word: &str| word.starts_with(char::is_lowercase) && !["and", "of", "the"].contains(&word);
    if list.split_whitespace().skip(1).any(is_prose) { Vec::new() } else { names.collect() }
}

#[cfg(test)]
mod tests {
    use super::Limit::{Banned, Restricted};
    use super::*;

    type Expected = &'static [(Limit, &'static [&'static str])];

    #[test]
    fn marks_as_set_files_spell_them() {
        let cases: [(&str, Expected); 10] = [
            ("*RESTRICTED", &[(Restricted, &[])]),
            ("Banned", &[(Banned, &[])]),
            ("**BANNED**: Leave it at home. | It taps first.", &[(Banned, &[])]),
            ("BANNED in all formats", &[(Banned, &[])]),
            ("Text erratum. *BANNED:Old Rim ", &[(Banned, &["Old Rim"])]),
            ("*banned: draft", &[(Banned, &["draft"])]),
            ("RESTRICTED in Draft, Rim and Core (one copy)", &[(Restricted, &["Draft", "Rim", "Core"])]),
            ("BANNED in Draft. | **RESTRICTED**", &[(Banned, &["Draft"]), (Restricted, &[])]),
            ("Restricted to Jedi. This is no longer BANNED.", &[]),
            ("", &[]),
        ];
        for (usage, expected) in cases {
            let expected = expected.iter().map(|&(limit, formats)| Mark { limit, formats: formats.to_vec() });
            assert_eq!(marks(usage).collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{usage}");
        }
    }
}
