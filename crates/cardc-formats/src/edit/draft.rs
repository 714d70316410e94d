//! A card as the fields of a form.

use std::collections::{BTreeMap, BTreeSet};

use cardc_source::{Diagnostic, Excerpt, FileId, Sources};

use super::group;
use crate::phrase::Phrase;
use crate::spelling::NO_BREAK_SPACE;
use crate::write::cards::abilities;
use crate::{CardRecord, Game, column, swu};

/// The fields that have been edited, by key, with their new values.
pub type Changes = BTreeMap<String, String>;

/// The keys under which a record can have a value, but for its set.
pub fn keys_of(record: &CardRecord) -> impl Iterator<Item = &str> {
    let own = ["name", "side", "type", "subtype", "cost", "speed", "power", "health", "text"];
    own.into_iter().chain(record.others.iter().map(|(key, _)| key.as_str()))
}

/// A value as a person would type it. A text box has a line for each ability.
pub fn shown_value(record: &CardRecord, key: &str) -> String {
    match (key, record.value(key)) {
        ("side", value) => column::side(value).map_or(value, |(_, word)| word).into(),
        ("unique", "true") => "yes".into(),
        ("unique", "false") => "no".into(),
        (_, value) if group(key) == "text" => abilities(value).join("\n"),
        (_, value) => value.into(),
    }
}

/// The `old` card, or an empty one of that `set`, with some changes. Each field becomes a file of `sources` that has
/// its key for a name and `home` for its [home](Sources::home), so that a span tells a place in the form.
pub fn drafted(
    sources: &mut Sources,
    home: FileId,
    game: Game,
    (old, set): (Option<&CardRecord>, &str),
    changes: &Changes,
) -> Result<CardRecord, Box<Diagnostic>> {
    let mut field = |key: &str| {
        let unchanged = || match old {
            // A new name tells its own subtitle.
            Some(_) if key == "subtitle" && changes.contains_key("name") && game == Game::Swu => String::new(),
            Some(old) if key == "subtitle" && game == Game::Swu => swu::stated_subtitle(old).into(),
            Some(old) => shown_value(old, key),
            None => String::new(),
        };
        let file = sources.add_field(home, key, changes.get(key).cloned().unwrap_or_else(unchanged));
        joined(sources, file, group(key) == "text")
    };
    let mut record = CardRecord::named(field("name").replacing(NO_BREAK_SPACE, " "), set);
    record.text = field("text");
    let keys = old.into_iter().flat_map(keys_of).chain(changes.keys().map(String::as_str)).chain(["subtitle"]);
    for key in keys.filter(|key| !["name", "text", "set"].contains(key)).collect::<BTreeSet<_>>() {
        let value = field(key);
        let usual = column::usual_spelling(key, value.text()).filter(|_| key != "side");
        record.fill(key, usual.map_or(value.clone(), |usual| Excerpt::standing_for(value.span(), usual)));
    }
    if record.name.is_empty() {
        return Err(Diagnostic::error("missing-name", record.name.span(), "this card has no name").into());
    }
    game.settle(record)
}

fn joined(sources: &Sources, file: FileId, is_text: bool) -> Excerpt {
    let mut whole = Excerpt::new(file, 0, "");
    for (start, line) in sources.lines(file) {
        let line = Excerpt::new(file, start, line).replacing('\t', " ");
        // A line that is pasted from a `.cards` file starts with a bar.
        let bar = usize::from(is_text && line.text().starts_with('|'));
        whole.join(if is_text { " | " } else { " " }, &line.around(0, bar).1);
    }
    whole
}
