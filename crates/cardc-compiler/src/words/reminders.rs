//! Text in parentheses that only restates a rule.

/// Each row of a game's table, as the parts between its ellipses.
pub(crate) struct Reminders(Vec<Vec<String>>);

impl Reminders {
    pub fn new(table: cardc_cards::File) -> Self {
        Self(table.rows().map(|row| row.split("...").map(plain).collect()).collect())
    }

    /// Whether the table has this text.
    pub fn has(&self, text: &str) -> bool {
        let text = plain(text);
        self.0.iter().any(|parts| {
            let [first, middle @ .., last] = parts.as_slice() else { return parts.first() == Some(&text) };
            let inner = text.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str()));
            middle
                .iter()
                .try_fold(inner, |rest, part| Some(Some(rest?.split_once(part.as_str())?.1)))
                .flatten()
                .is_some()
        })
    }
}

fn plain(text: &str) -> String {
    let letters: String = text.to_lowercase().chars().filter(|c| c.is_alphanumeric() || *c == ' ').collect();
    letters.split_whitespace().collect::<Vec<_>>().join(" ")
}
