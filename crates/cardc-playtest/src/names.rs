//! Finding a card by the name that a person typed.

use std::collections::{BTreeMap, BTreeSet};

use cardc_ir::swtcg::{self, Swtcg};
use cardc_ir::swu::{self, Swu};
use cardc_ir::{Card, Game, Pool};

/// A game whose cards have a title, which is their name without a version or a subtitle.
pub trait Titled: Game {
    /// Whether the title alone finds a card.
    const GOES_BY_TITLE: bool;

    fn title(face: &Self::Face) -> &str;
}

impl Titled for Swtcg {
    const GOES_BY_TITLE: bool = false;

    fn title(face: &swtcg::Face) -> &str {
        &face.title
    }
}

impl Titled for Swu {
    const GOES_BY_TITLE: bool = true;

    fn title(face: &swu::Face) -> &str {
        &face.title
    }
}

/// Why a name stands for no one card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("no card is named \"{name}\"{}", nearest.as_ref().map_or(String::new(), |near| format!("; did you mean \"{near}\"?")))]
    Unknown { name: String, nearest: Option<String> },
    /// Each of `candidates` is a name that finds one of the cards.
    #[error("several different cards are named \"{name}\"; write one of: {}", candidates.join(", "))]
    Ambiguous { name: String, candidates: Vec<String> },
}

/// A pool's cards by each folded name that they go by, for a list of many names.
pub(crate) struct Index<'p, G: Titled> {
    pool: &'p Pool<G>,
    cards: BTreeMap<String, Vec<usize>>,
}

impl<'p, G: Titled> Index<'p, G> {
    pub fn new(pool: &'p Pool<G>) -> Self {
        let mut cards = BTreeMap::<_, Vec<_>>::new();
        for (index, card) in pool.cards.iter().enumerate() {
            let title = G::GOES_BY_TITLE.then(|| G::title(&card.face));
            let names: BTreeSet<_> = [&card.name, split_set(&card.name).0].into_iter().chain(title).collect();
            names.into_iter().for_each(|name| cards.entry(fold(name)).or_default().push(index));
        }
        Self { pool, cards }
    }

    /// As [`namesakes`].
    pub fn namesakes(&self, name: &str) -> Vec<usize> {
        let near = [name, split_set(name).0].into_iter().filter_map(|name| self.cards.get(&fold(name)));
        let near: BTreeSet<usize> = near.flatten().copied().collect();
        namesakes_among(self.pool, name, near.iter().copied())
    }
}

/// The index in `pool.cards` of the card with that name, or of `Name {SET}`.
///
/// An exact spelling wins; after that, letter case, spacing, accents and the shape of quotes do not count. Of cards
/// that share a name and mean the same, the first stands for all. In Unlimited, a title will do as a last resort.
pub fn find<G: Titled>(pool: &Pool<G>, name: &str) -> Result<usize, NameError> {
    find_preferring(pool, name, None)
}

/// As [`find`], but a card of `set` wins over its namesakes in other sets.
pub fn find_preferring<G: Titled>(pool: &Pool<G>, name: &str, set: Option<&str>) -> Result<usize, NameError> {
    let found = one_of(pool, name, namesakes(pool, name), set)?;
    found.ok_or_else(|| unknown(pool, name))
}

/// The card that is meant among the [`namesakes`] that were `found`, if there are any.
pub(crate) fn one_of<G: Game>(
    pool: &Pool<G>,
    name: &str,
    mut found: Vec<usize>,
    set: Option<&str>,
) -> Result<Option<usize>, NameError> {
    let is_preferred = |index: &usize| set.is_some_and(|set| pool.cards[*index].set.eq_ignore_ascii_case(set));
    if found.iter().any(is_preferred) {
        found.retain(is_preferred);
    }
    let Some(&first) = found.first() else { return Ok(None) };
    if found.iter().all(|&index| mean_the_same(&pool.cards[first], &pool.cards[index])) {
        return Ok(Some(first));
    }
    let candidates = found.iter().map(|&index| with_set(&pool.cards[index])).collect();
    Err(NameError::Ambiguous { name: name.to_owned(), candidates })
}

/// Whether `typed` is a way to write `name`, for a card that is not in a pool. Sets are not compared.
pub fn is_spelling_of(typed: &str, name: &str) -> bool {
    fold(split_set(typed).0) == fold(split_set(name).0)
}

pub(crate) fn unknown<G: Titled>(pool: &Pool<G>, name: &str) -> NameError {
    NameError::Unknown { name: name.to_owned(), nearest: nearest(pool, name) }
}

/// Whether two printings play alike.
pub fn mean_the_same<G: Game>(a: &Card<G>, b: &Card<G>) -> bool {
    a.face == b.face && a.abilities == b.abilities
}

/// What is left of a name without the differences that do not count.
pub(crate) fn fold(name: &str) -> String {
    let ascii = deunicode::deunicode(name);
    ascii.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase()).collect()
}

/// The cards that the strictest reading of the name finds.
pub(crate) fn namesakes<G: Titled>(pool: &Pool<G>, name: &str) -> Vec<usize> {
    namesakes_among(pool, name, 0..pool.cards.len())
}

fn namesakes_among<G: Titled>(pool: &Pool<G>, name: &str, cards: impl Iterator<Item = usize> + Clone) -> Vec<usize> {
    type Reading<'r, G> = &'r dyn Fn(&Card<G>) -> bool;
    let (bare, set) = split_set(name);
    let (folded, folded_bare) = (fold(name), fold(bare));
    let in_set = |card: &Card<G>| set.is_none_or(|set| card.set.eq_ignore_ascii_case(set));
    let readings: [Reading<G>; 5] = [
        &|card| card.name == name,
        &|card| in_set(card) && card.name == bare,
        &|card| fold(&card.name) == folded,
        &|card| in_set(card) && fold(split_set(&card.name).0) == folded_bare,
        &|card| G::GOES_BY_TITLE && in_set(card) && fold(G::title(&card.face)) == folded_bare,
    ];
    let matches = |test: Reading<G>| cards.clone().filter(|&at| test(&pool.cards[at])).collect();
    readings.into_iter().map(matches).find(|found: &Vec<usize>| !found.is_empty()).unwrap_or_default()
}

/// Splits `Name {SET}`.
pub(crate) fn split_set(name: &str) -> (&str, Option<&str>) {
    match name.trim().strip_suffix('}').and_then(|rest| rest.rsplit_once('{')) {
        Some((bare, set)) => (bare.trim(), Some(set.trim())),
        None => (name.trim(), None),
    }
}

pub(crate) fn with_set<G: Game>(card: &Card<G>) -> String {
    format!("{} {{{}}}", split_set(&card.name).0, card.set)
}

fn nearest<G: Titled>(pool: &Pool<G>, name: &str) -> Option<String> {
    let (bare, set) = split_set(name);
    let typed = fold(bare);
    let allowed = (typed.len() / 4).clamp(1, 4);
    let distance = |known: &str| {
        let known = fold(known);
        (known.len().abs_diff(typed.len()) <= allowed).then(|| strsim::osa_distance(&typed, &known))
    };
    // The title alone finds a card whose version letter was left out.
    let scored = pool.cards.iter().filter_map(|card| {
        let least = [split_set(&card.name).0, G::title(&card.face)].into_iter().filter_map(distance).min()?;
        (least <= allowed).then_some((least, card))
    });
    let (_, card) = scored.min_by_key(|(distance, _)| *distance)?;
    Some(if set.is_some() { with_set(card) } else { card.name.clone() })
}

#[cfg(test)]
mod tests {
    use cardc_ir::swtcg::CardType::Space;

    use super::*;
    use crate::test_pool::{card, costing, pool};

    fn cards() -> swtcg::Pool {
        pool([
            card("Kessa Vane (A)", "RIM", &[Space]),
            card("Réva's Skiff", "RIM", &[Space]),
            card("Picket", "RIM", &[Space]),
            costing(2, card("Picket", "CORE", &[Space])),
            card("Barge", "RIM", &[Space]),
            card("Barge", "CORE", &[Space]),
        ])
    }

    #[test]
    fn case_spacing_accents_and_quotes_do_not_count() {
        assert_eq!(find(&cards(), "kessa vane(a)"), Ok(0));
        assert_eq!(find(&cards(), "Reva’s  Skiff"), Ok(1));
    }

    #[test]
    fn different_namesakes_need_their_set() {
        let error = find(&cards(), "Picket").unwrap_err().to_string();
        assert_eq!(error, "several different cards are named \"Picket\"; write one of: Picket {RIM}, Picket {CORE}");
        assert_eq!(find(&cards(), "Picket {core}"), Ok(3));
        assert_eq!(find_preferring(&cards(), "Picket", Some("CORE")), Ok(3));
        assert_eq!(find_preferring(&cards(), "Picket {RIM}", Some("CORE")), Ok(2));
    }

    #[test]
    fn the_index_finds_what_a_search_of_the_pool_finds() {
        let cards = cards();
        let found = |name| Index::new(&cards).namesakes(name);
        assert_eq!(found("reva's skiff"), [1]);
        assert_eq!(found("Picket"), [2, 3]);
        assert_eq!(found("picket {core}"), [3]);
        assert_eq!(found("Kessa Vane"), [0; 0]);
    }

    #[test]
    fn a_reprint_is_the_same_card() {
        assert_eq!(find(&cards(), "Barge"), Ok(4));
    }

    #[test]
    fn an_unknown_name_gets_the_nearest_one() {
        let message = |name| find(&cards(), name).unwrap_err().to_string();
        assert_eq!(message("Kessa Vane"), "no card is named \"Kessa Vane\"; did you mean \"Kessa Vane (A)\"?");
        assert_eq!(message("Brage"), "no card is named \"Brage\"; did you mean \"Barge\"?");
        assert_eq!(message("Ice Crawler"), "no card is named \"Ice Crawler\"");
    }
}
