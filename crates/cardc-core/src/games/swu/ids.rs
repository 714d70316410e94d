//! Finding the cards that a deck list names by ids, such as `RIM_010`.

use std::collections::{BTreeMap, BTreeSet};

use cardc_formats::swu::Id;
use cardc_formats::{DeckEntry, DeckList, Section, SetFile};
use cardc_ir::swu::Pool;
use cardc_source::{Diagnostic, Severity};

/// What a card, compiled or not, says of its printings.
struct Printed<'c> {
    name: &'c str,
    set: &'c str,
    number: &'c str,
    others: &'c str,
}

/// Gives each entry that has an id the name and set of its card, and takes out those whose id no card has.
pub(super) fn name_entries(list: &mut DeckList, pool: &Pool, sets: &[SetFile]) -> Vec<Diagnostic> {
    let (cards, mut diagnostics) = (printed(pool, sets), Vec::new());
    let mut index = BTreeMap::new();
    // A card's own number comes before what another card lists.
    let own = cards.iter().filter_map(|card| Some((Id::new(card.set, card.number)?, card)));
    for (id, card) in own.chain(cards.iter().flat_map(|card| Id::all_in(card.others).map(move |id| (id, card)))) {
        index.entry(id).or_insert(card);
    }
    let names: BTreeSet<_> = cards.iter().map(|card| card.name).collect();
    let known_sets: BTreeSet<_> = cards.iter().map(|card| card.set.to_lowercase()).collect();
    list.entries.retain_mut(|entry| {
        let Some(id) = Id::read(&entry.name) else { return true };
        match index.get(&id) {
            Some(card) => (entry.name, entry.set) = (card.name.to_owned(), Some(card.set.to_owned())),
            None if names.contains(entry.name.as_str()) => {}
            None => {
                diagnostics.push(unknown(entry, &id, known_sets.contains(&id.set.to_lowercase())));
                return false;
            }
        }
        true
    });
    diagnostics
}

/// Tokens are numbered apart, and no deck lists one.
fn printed<'c>(pool: &'c Pool, sets: &'c [SetFile]) -> Vec<Printed<'c>> {
    let compiled = pool.cards.iter().filter(|card| !card.face.token).map(|card| {
        let [number, others] = ["number", "ids"].map(|field| card.fields.get(field).map_or("", String::as_str));
        Printed { name: &card.name, set: &card.set, number, others }
    });
    let records = sets.iter().flat_map(|set| &set.cards);
    let read = records.filter(|card| !card.value("type").to_lowercase().contains("token")).map(|card| Printed {
        name: card.name.text(),
        set: &card.set,
        number: card.value("number"),
        others: card.value("ids"),
    });
    compiled.chain(read).collect()
}

fn unknown(entry: &DeckEntry, id: &Id, is_set_known: bool) -> Diagnostic {
    let error = Diagnostic::error("unknown-card", entry.span, format!("no card has the id {id}")).card(&entry.name);
    let error = if is_set_known {
        error.help(format!("no card of the set {} has the number {}", id.set, id.number))
    } else {
        error.help(format!("its set is {}; add that set's file to the paths", id.set))
    };
    // No game needs the sideboard.
    Diagnostic {
        severity: if entry.section == Section::Sideboard { Severity::Warning } else { Severity::Error },
        ..error
    }
}
