use cardc_source::Diagnostic;

use crate::code::lint;
use crate::{Finding, finding, swu};

lint! {
    /// A JSON file does not say which of its upgrades are unique.
    ///
    /// SWU Base's files have no such key. A leader, and a unit with a subtitle, is unique all the same, but nothing tells a
    /// unique upgrade from another. Each is played as not unique, so that a player can control several copies. Give the unique
    /// ones `"unique": true`, or convert the file to `.cards` and give them `unique: yes`.
    Warning "unknown-uniqueness", swu: check
}

fn check(card: &swu::Card, survey: &swu::Survey) -> Vec<Finding> {
    finding::all(survey.unmarked_upgrades_from(card).map(|count| {
        let taken = if count == 1 { "this one is".to_owned() } else { format!("all {count} are") };
        let message = format!("this file does not say which upgrades are unique, so {taken} taken as not unique");
        Diagnostic::warning(NAME, card.front().record.name.span(), message)
            .help("add \"unique\": true to those that are")
    }))
}
