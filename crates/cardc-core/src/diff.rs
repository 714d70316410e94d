//! What changed between two versions of a pool.

use std::collections::{BTreeMap, BTreeSet};

use cardc_ir::swtcg::Edition;
use cardc_ir::{Card, Game, KeywordDefinition, Pool};
use serde::Serialize;

use crate::games::{Cards, Language, Supported, with_cards};
use crate::{GameKind, InputError, Project, keyword};

/// A renamed card is also among the `changed` if more than its name differs. Any other card is in one list at most.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// The old edition of the rules and the new, if they differ.
    pub rules: Option<[Edition; 2]>,
    pub added: Vec<CardVersion>,
    pub removed: Vec<CardVersion>,
    /// Cards with a new name or a new set.
    pub renamed: Vec<CardChange>,
    /// Cards whose new text means what the old one did.
    pub reworded: Vec<CardChange>,
    /// Cards that differ in meaning, or outside the text box.
    pub changed: Vec<CardChange>,
    /// Cards on both sides that can't be compared, because one version or both did not compile.
    pub refused: Vec<CardChange>,
    pub unchanged: usize,
}

/// A card as one side has it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardVersion {
    pub name: String,
    pub set: String,
    /// A refused card has no `text` or `english` here.
    pub refused: bool,
    /// The text that was compiled.
    pub text: String,
    pub english: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardChange {
    /// The new name.
    pub name: String,
    pub old: CardVersion,
    pub new: CardVersion,
    /// Whether the abilities differ.
    pub meaning: bool,
    /// The fields outside the text boxes that differ.
    pub stats: Vec<FieldChange>,
    /// The keywords that both versions use, and whose definitions differ.
    pub keywords: Vec<FieldChange>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FieldChange {
    pub field: String,
    pub old: Option<String>,
    pub new: Option<String>,
}

#[derive(Clone, Copy)]
struct Entry<'p, G: Game> {
    name: &'p str,
    set: &'p str,
    /// `None` if it is refused.
    card: Option<&'p Card<G>>,
    pool: &'p Pool<G>,
}

/// The cards of both sides, as they are paired off.
struct Pairing<'p, G: Game> {
    old: Vec<Entry<'p, G>>,
    new: Vec<Entry<'p, G>>,
    pairs: Vec<(Entry<'p, G>, Entry<'p, G>)>,
}

impl Diff {
    /// The two must be of one game.
    pub fn new(old: &Project, new: &Project) -> Result<Self, InputError> {
        with_cards!(&old.cards, cards => Self::of(cards, old, new)).ok_or_else(|| {
            let (old, new) = (old.game().title(), new.game().title());
            InputError::new(
                "diff",
                format!("the old cards are of {old} and the new of {new}, so they can't be compared"),
            )
        })
    }

    fn of<G: Supported>(before: &Cards<G>, old: &Project, new: &Project) -> Option<Self> {
        let (before, after) = (&before.pool, &new.cards.of::<G>()?.pool);
        let mut pairing = Pairing { old: entries(old, before), new: entries(new, after), pairs: Vec::new() };
        pairing.pair_by(|entry| Some((entry.set, entry.name)));
        pairing.pair_by(|entry| Some(entry.name));
        if G::KIND == GameKind::Swu {
            // Its cards print their names in capitals, so transcriptions differ in letter case.
            pairing.pair_by(|entry| Some((entry.set, entry.name.to_lowercase())));
        }
        let number = |entry: Entry<'_, G>| {
            entry.card?.fields.get("number").map(|number| number.trim_start_matches('0').to_owned())
        };
        pairing.pair_by(|entry| Some((entry.substance()?, number(entry))));
        pairing.pair_by(Entry::substance);
        // A number alone may have been given to another card, so something else must have stayed.
        pairing.pair_by(|entry| Some((entry.set, number(entry)?, entry.nameless_face()?)));
        pairing.pair_by(|entry| {
            Some((entry.set, number(entry)?, entry.card.map(|card| &card.abilities).filter(|all| !all.is_empty())?))
        });
        pairing.pairs.sort_by_key(|(_, new)| (new.set, new.name));

        let rules = G::edition(&before.setting).zip(G::edition(&after.setting));
        let mut diff = Self {
            rules: rules.filter(|(old, new)| old != new).map(Into::into),
            added: pairing.new.into_iter().map(Entry::version).collect(),
            removed: pairing.old.into_iter().map(Entry::version).collect(),
            ..Self::default()
        };
        // A set with no code is named for its file, and two versions of it lie in files of different names.
        let codes = |pool: &Pool<G>| pool.cards.iter().map(|card| &card.set).collect::<BTreeSet<_>>().len();
        let sets_matter = codes(before) > 1 || codes(after) > 1;
        pairing.pairs.into_iter().for_each(|(old, new)| diff.compare(old, new, sets_matter));
        Some(diff)
    }

    fn compare<G: Language>(&mut self, old: Entry<G>, new: Entry<G>, sets_matter: bool) {
        let mut change = CardChange {
            name: new.name.to_owned(),
            old: old.version(),
            new: new.version(),
            meaning: false,
            stats: Vec::new(),
            keywords: Vec::new(),
        };
        let (Some(before), Some(after)) = (old.card, new.card) else { return self.refused.push(change) };
        change.meaning = before.abilities != after.abilities;
        let fields = G::fields(&G::nameless(&before.face)).into_iter().zip(G::fields(&G::nameless(&after.face)));
        let differing = fields.filter(|(old, new)| old != new);
        change.stats =
            differing.map(|((field, old), (_, new))| FieldChange { field: field.into(), old, new }).collect();
        let used = keyword::used_in(&before.abilities, old.pool);
        let redefined = |new: &KeywordDefinition<G>| redefinition(used.iter().find(|old| old.name == new.name)?, new);
        change.keywords = keyword::used_in(&after.abilities, new.pool).into_iter().filter_map(redefined).collect();

        let is_renamed = old.name != new.name || sets_matter && old.set != new.set;
        if is_renamed {
            self.renamed.push(change.clone());
        }
        if change.meaning || !change.stats.is_empty() || !change.keywords.is_empty() {
            self.changed.push(change);
        } else if !is_renamed && change.old.text != change.new.text {
            self.reworded.push(change);
        } else if !is_renamed {
            self.unchanged += 1;
        }
    }
}

fn redefinition<G: Game>(old: &KeywordDefinition<G>, new: &KeywordDefinition<G>) -> Option<FieldChange> {
    let words =
        |keyword: &KeywordDefinition<G>| Some(format!("{} (copies: {})", keyword.text, keyword::copies(keyword)));
    let differs = (&old.definition, old.copies) != (&new.definition, new.copies);
    differs.then(|| FieldChange { field: keyword::header(new), old: words(old), new: words(new) })
}

fn entries<'p, G: Game>(project: &'p Project, pool: &'p Pool<G>) -> Vec<Entry<'p, G>> {
    let compiled = pool.cards.iter().map(|card| Entry { name: &card.name, set: &card.set, card: Some(card), pool });
    compiled
        .chain(project.refused().iter().map(|card| Entry { name: &card.name, set: &card.set, card: None, pool }))
        .collect()
}

impl<'p, G: Game> Pairing<'p, G> {
    /// Pairs the cards whose key exactly one card on each side has.
    fn pair_by<K: Ord>(&mut self, key: impl Fn(Entry<'p, G>) -> Option<K>) {
        let mut groups = BTreeMap::<K, [Vec<usize>; 2]>::new();
        for (side, entries) in [&self.old, &self.new].into_iter().enumerate() {
            for (index, key) in entries.iter().enumerate().filter_map(|(index, entry)| Some((index, key(*entry)?))) {
                groups.entry(key).or_default()[side].push(index);
            }
        }
        let mut paired = [BTreeSet::new(), BTreeSet::new()];
        for [old, new] in groups.values() {
            if let (&[old], &[new]) = (&old[..], &new[..]) {
                self.pairs.push((self.old[old], self.new[new]));
                paired[0].insert(old);
                paired[1].insert(new);
            }
        }
        for (entries, paired) in [&mut self.old, &mut self.new].into_iter().zip(paired) {
            *entries = entries
                .drain(..)
                .enumerate()
                .filter(|(index, _)| !paired.contains(index))
                .map(|(_, entry)| entry)
                .collect();
        }
    }
}

impl<'p, G: Language> Entry<'p, G> {
    /// All that the card is, but for its name.
    fn substance(self) -> Option<impl Ord + use<'p, G>> {
        Some((self.nameless_face()?, &self.card?.abilities))
    }

    fn nameless_face(self) -> Option<G::Face> {
        Some(G::nameless(&self.card?.face))
    }

    fn version(self) -> CardVersion {
        CardVersion {
            name: self.name.to_owned(),
            set: self.set.to_owned(),
            refused: self.card.is_none(),
            text: self
                .card
                .map(|card| card.errata.clone().unwrap_or_else(|| G::printed_text(card)))
                .unwrap_or_default(),
            english: self.card.map(|card| G::english(card, self.pool)).unwrap_or_default(),
        }
    }
}
