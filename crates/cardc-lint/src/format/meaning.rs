//! What a file says, apart from where it says it.

use cardc_formats::{CardRecord, Scenario, SetFile};
use cardc_source::Excerpt;

/// Equal for two files that give the same records. Each record is a list that starts with its kind.
pub(super) fn of(set: &SetFile) -> Vec<Vec<String>> {
    let keywords = set.keywords.iter().map(|keyword| {
        record("keyword", [Some(&keyword.header), keyword.copies.as_ref(), keyword.cost.as_ref(), Some(&keyword.text)])
    });
    let errata = set.errata.iter().map(|errata| record("errata", [Some(&errata.name), Some(&errata.text)]));
    let errors = set.diagnostics.iter().filter(|found| found.is_error()).map(|error| vec![error.code.to_owned()]);
    let settings = [
        record("game", [set.game.as_ref()]),
        record("subtypes", set.subtypes.iter().map(Some)),
        record("counters", set.counters.iter().map(Some)),
        set.columns.clone(),
    ];
    let blocks = set
        .cards
        .iter()
        .chain(&set.reminders)
        .map(of_card)
        .chain(keywords)
        .chain(errata)
        .chain(set.scenarios.iter().map(of_scenario));
    settings.into_iter().chain(blocks).chain(errors).collect()
}

fn of_card(card: &CardRecord) -> Vec<String> {
    let face = [&card.side, &card.card_type, &card.subtype, &card.cost, &card.speed, &card.power, &card.health];
    let mut others: Vec<_> = card.others.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    others.sort();
    let fields = record("card", [Some(&card.name), Some(&card.text)].into_iter().chain(face.map(Option::as_ref)));
    [fields, vec![card.set.clone()], others].concat()
}

/// Its lines are read as words in any letter case, around colons.
fn of_scenario(scenario: &Scenario) -> Vec<String> {
    let words = |text: &str| text.to_lowercase().replace(':', " : ").split_whitespace().collect::<Vec<_>>().join(" ");
    let lines = scenario.lines.iter().map(|line| words(&line.text));
    record("scenario", [Some(&scenario.name)]).into_iter().chain(lines).collect()
}

fn record<'e>(kind: &str, fields: impl IntoIterator<Item = Option<&'e Excerpt>>) -> Vec<String> {
    [kind]
        .into_iter()
        .chain(fields.into_iter().map(|field| field.map_or("", Excerpt::text)))
        .map(str::to_owned)
        .collect()
}
