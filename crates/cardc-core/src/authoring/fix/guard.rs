//! Whether two compiles of a project came to the same cards.

use std::collections::{BTreeMap, BTreeSet};

use cardc_ir::{Game, KeywordDefinition, Pool};

use crate::Project;
use crate::games::{Cards, Supported, with_cards};

/// The cards whose name or IR differs, or that have a new error. `None` stands for harm to a keyword or a whole file.
pub(super) fn harmed(old: &Project, new: &Project) -> BTreeSet<Option<String>> {
    with_cards!(&old.cards, cards => harmed_of(cards, old, new))
}

fn harmed_of<G: Supported>(before: &Cards<G>, old: &Project, new: &Project) -> BTreeSet<Option<String>> {
    let Some(after) = new.cards.of::<G>() else { return [None].into() };
    let mut harmed = BTreeSet::new();
    let (old_cards, new_cards) = (meanings(old, &before.pool), meanings(new, &after.pool));
    for key in old_cards.keys().chain(new_cards.keys()).filter(|key| old_cards.get(key) != new_cards.get(key)) {
        harmed.insert(Some(key.0.to_owned()));
    }
    let old_errors = errors(old);
    for ((card, code), count) in errors(new) {
        if old_errors.get(&(card, code)).is_none_or(|before| *before < count) {
            harmed.insert(card.map(str::to_owned));
        }
    }
    if keywords(&before.pool) != keywords(&after.pool) {
        harmed.insert(None);
    }
    harmed
}

/// By name and set. A refused card has no meaning, but must keep its name.
fn meanings<'p, G: Game>(
    project: &'p Project,
    pool: &'p Pool<G>,
) -> BTreeMap<(&'p str, &'p str), Vec<Option<impl PartialEq>>> {
    let compiled = pool.cards.iter().map(|card| Some((&card.face, &card.abilities)));
    let mut meanings = BTreeMap::<_, Vec<_>>::new();
    for (key, meaning) in project.names().zip(compiled.chain(std::iter::repeat(None))) {
        meanings.entry(key).or_default().push(meaning);
    }
    meanings
}

fn errors(project: &Project) -> BTreeMap<(Option<&str>, &str), usize> {
    let mut counts = BTreeMap::new();
    for error in project.diagnostics().iter().filter(|diagnostic| diagnostic.is_error()) {
        *counts.entry((error.card.as_deref(), error.code)).or_default() += 1;
    }
    counts
}

fn keywords<G: Game>(pool: &Pool<G>) -> Vec<KeywordDefinition<G>> {
    let without_text = |keyword| KeywordDefinition { text: String::new(), ..keyword };
    pool.keywords.iter().cloned().map(without_text).collect()
}
