//! One spelling of a record, whichever form its card was written in.

use std::collections::BTreeSet;

use cardc_source::{Diagnostic, Excerpt};

use super::{Boxes, Id};
use crate::CardRecord;
use crate::phrase::Phrase;
use crate::spelling::{NO_BREAK_SPACE, plain, quoted};

/// The `subtitle` of a card that has none, though its name holds a comma.
pub(super) const NO_SUBTITLE: &str = "none";

pub(crate) fn settle(mut record: CardRecord) -> Result<CardRecord, Box<Diagnostic>> {
    record.card_type = record.card_type.map(|it| it.replacing(NO_BREAK_SPACE, " "));
    record.subtype = record.subtype.map(|it| it.replacing(NO_BREAK_SPACE, " "));
    settle_name(&mut record);
    settle_boxes(&mut record)?;
    for (field, value) in &mut record.others {
        match field.as_str() {
            "unique" => *value = flag(value)?,
            "aspects" => *value = value.replacing(NO_BREAK_SPACE, " "),
            "ids" => *value = ids(value)?,
            "upgrade power" | "upgrade hp" => {
                *value = value.slice(usize::from(value.text().starts_with('+'))..usize::MAX);
                *value = value.replacing('−', "-").replacing('–', "-");
            }
            _ => {}
        }
    }
    Ok(record)
}

pub(crate) fn is_leader(record: &CardRecord) -> bool {
    record.value("type").eq_ignore_ascii_case("leader")
}

/// What a writer must give as the `subtitle`: nothing, if the name tells it.
pub(crate) fn stated_subtitle(record: &CardRecord) -> &str {
    match record.value("subtitle") {
        own if own == implied_subtitle(record).text() => "",
        "" => NO_SUBTITLE,
        own => own,
    }
}

fn implied_subtitle(record: &CardRecord) -> Excerpt {
    let card_type = plain(record.value("type"));
    let comma = record.name.text().find(", ").filter(|_| card_type != "event" && !card_type.contains("token"));
    record.name.around(comma.unwrap_or(record.name.text().len()), 1).1
}

fn settle_name(record: &mut CardRecord) {
    let stated = record.field("subtitle").map(|subtitle| subtitle.replacing(NO_BREAK_SPACE, " "));
    record.others.retain(|(field, _)| field != "subtitle");
    let subtitle = stated.unwrap_or_else(|| implied_subtitle(record));
    if subtitle.is_empty() || subtitle.text() == NO_SUBTITLE {
        return;
    }
    if !record.name.text().ends_with(&format!(", {subtitle}")) {
        record.name = Excerpt::standing_for(record.name.span(), format!("{}, {subtitle}", record.name));
    }
    record.fill("subtitle", subtitle);
}

fn settle_boxes(record: &mut CardRecord) -> Result<(), Box<Diagnostic>> {
    let Boxes { text, epic, back } = Boxes::split(&record.text, is_leader(record) && record.field("epic").is_none());
    record.text = text;
    for (field, value) in [("epic", epic), ("back", back)] {
        if !value.is_empty() && record.field(field).is_some() {
            return Err(
                Diagnostic::error("duplicate-field", value.span(), format!("\"{field}\" is given twice")).into()
            );
        }
        record.fill(field, value);
    }
    Ok(())
}

fn flag(value: &Excerpt) -> Result<Excerpt, Box<Diagnostic>> {
    let meant = match plain(value.text()).as_str() {
        "yes" | "true" | "y" | "1" | "x" | "unique" => "true",
        "no" | "false" | "n" | "0" | "-" => "false",
        _ => {
            let message = format!("{} does not say whether the card is unique", quoted(value.text()));
            return Err(Diagnostic::error("malformed-field", value.span(), message).help("write yes or no").into());
        }
    };
    Ok(Excerpt::standing_for(value.span(), meant))
}

/// In their order, each once.
fn ids(value: &Excerpt) -> Result<Excerpt, Box<Diagnostic>> {
    let id = |text: &str| {
        let error =
            Diagnostic::error("malformed-field", value.span(), format!("{} is no card's id", quoted(text.trim())));
        Id::read(text).ok_or_else(|| Box::new(error.help("an id is a set's code and a number, as in RIM_010")))
    };
    let ids: BTreeSet<_> = value.text().split(',').map(id).collect::<Result<_, _>>()?;
    Ok(Excerpt::standing_for(value.span(), ids.iter().map(Id::to_string).collect::<Vec<_>>().join(", ")))
}
