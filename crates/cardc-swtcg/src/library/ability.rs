//! What is worked out once about each ability.

use cardc_interp::{AbilityCode, Code, Form};
use cardc_ir::swtcg::{
    Ability, AbilityKind, Action, Definition, Destination, Effect, KeywordDefinition, Played, Player, Pool, Swtcg,
    Window, Works, natural_windows,
};

use super::reads;
use crate::offer::Openings;
use crate::state::{Facets, Happenings};

#[derive(Debug, Default)]
pub(crate) struct AbilityIndex {
    /// The windows of each option, if the player picks one as the ability is played.
    pub option_windows: Vec<Vec<Window>>,
    /// At least the openings at which it can be played.
    pub openings: Openings,
    /// What can set it off.
    pub hears: Happenings,
    /// It is a keyword, or counts as having one.
    pub has_keywords: bool,
    /// It puts a card onto a unit.
    pub attaches: bool,
    /// Each place where it works, or one of the abilities of its keyword's definition does.
    pub places: Vec<Works>,
    /// For a keyword: what its number depends on, and those of the keywords that it is built on.
    pub number_reads: Facets,
}

/// By the index of the ability.
pub(super) fn index(pool: &Pool, code: &Code<Swtcg>) -> Vec<AbilityIndex> {
    let mut all: Vec<_> = code.ability_ids().map(|id| AbilityIndex::new(pool, code, &code[id])).collect();
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for id in code.ability_ids() {
            let inner: Facets = code.unfolds_to(id).iter().map(|inner| all[inner.index()].number_reads).collect();
            has_grown |= !all[id.index()].number_reads.contains(inner);
            all[id.index()].number_reads |= inner;
        }
    }
    all
}

impl AbilityIndex {
    fn new(pool: &Pool, code: &Code<Swtcg>, ability: &AbilityCode<Swtcg>) -> Self {
        let mut index = Self { places: places_of_work(pool, &ability.source), ..Self::default() };
        index.has_keywords = ability.source.keywords().next().is_some();
        match &ability.form {
            Form::Keyword(used) => index.number_reads = used.number.iter().map(reads::amount).collect(),
            Form::Static(_) => {}
            Form::Triggered(trigger) => index.hears = Happenings::matching(&code[*trigger].event),
            Form::Played(played) => {
                let attaches = |action: &Action| matches!(action, Action::Move { to: Destination::Onto(_), .. });
                index.attaches = code.any_action(played.effect, attaches);
                index.openings = played.timing.windows.iter().map(Openings::within).collect();
            }
        }
        if let AbilityKind::Played(played) = &ability.source.kind {
            index.option_windows = option_windows(pool, played);
        }
        index
    }
}

fn places_of_work(pool: &Pool, ability: &Ability) -> Vec<Works> {
    let (mut places, mut unfolded, mut todo) = (Vec::new(), Vec::new(), vec![ability]);
    while let Some(ability) = todo.pop() {
        places.push(ability.works);
        if let AbilityKind::Keyword(keyword) = &ability.kind
            && !unfolded.contains(&&keyword.name)
            && let Some(KeywordDefinition { definition: Definition::Abilities(inner), .. }) =
                pool.keyword(&keyword.name)
        {
            unfolded.push(&keyword.name);
            todo.extend(inner);
        }
    }
    places.sort();
    places.dedup();
    places
}

fn option_windows(pool: &Pool, played: &Played) -> Vec<Vec<Window>> {
    let Some(Effect::OneOf { player: Player::You, options }) = played.effect.steps().first() else {
        return Vec::new();
    };
    let stated = &played.timing.windows;
    let special = |option| -> Vec<Window> {
        let natural = natural_windows(option, &pool.keywords).into_iter();
        natural.filter(|window| *window != Window::General && stated.contains(window)).collect()
    };
    let mut option_windows: Vec<Vec<Window>> = options.iter().map(special).collect();
    let is_taken = |window: &Window| option_windows.iter().any(|windows| windows.contains(window));
    let others: Vec<Window> = stated.iter().filter(|window| !is_taken(window)).cloned().collect();
    for windows in option_windows.iter_mut().filter(|windows| windows.is_empty()) {
        windows.clone_from(if others.is_empty() { stated } else { &others });
    }
    option_windows
}
