//! A pool, lowered and indexed for play.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use cardc_interp::{AbilityCode, AbilityId, ChangeCode, Code, ContinuousCode, Dialect, Form, KeywordId, ModifierCode};
use cardc_ir::swtcg::{
    Ability, AbilityKind, Action, Alteration, Amount, Continuous, Definition, Destination, Difference, Edition, Effect,
    Frame, KeywordDefinition, Measure, Modifier, Player, Pool, Reference, Role, Rule, Selector, Subordinate, Swtcg,
    Trait, Window, Works, natural_windows,
};
use cardc_ir::{Node, walk};

use crate::supply;

/// A pool, indexed once and shared by all games that use it.
#[derive(Debug)]
pub struct Library {
    pool: Pool,
    memo: OnceLock<Arc<dyn Any + Send + Sync>>,
    /// How many cards the pool came with.
    pub(crate) printed_cards: usize,
    /// The index in the pool of each that a card can take.
    subordinates: BTreeMap<Subordinate, usize>,
    pub(crate) code: Code<Swtcg>,
    pub(crate) cards: Vec<CardIndex>,
    /// By the index of the ability.
    pub(crate) abilities: Vec<AbilityIndex>,
    /// By the index of the continuous effect.
    pub(crate) continuous: Vec<ContinuousIndex>,
}

#[derive(Debug)]
pub(crate) struct CardIndex {
    pub abilities: Vec<AbilityId>,
    /// Each place where one of its abilities, or one of its keywords' abilities, works.
    pub works: Vec<Works>,
    /// The name that it has in the rules for unique cards.
    pub unique_name: Option<String>,
    pub reads_history: bool,
}

#[derive(Debug, Default)]
pub(crate) struct AbilityIndex {
    /// The windows of each option, if the player picks one as the ability is played.
    pub option_windows: Vec<Vec<Window>>,
    /// It puts a card onto a unit.
    pub attaches: bool,
    /// It works from beneath the top of a stack.
    pub works_in_stack: bool,
    /// It is a keyword whose number depends on a stat.
    pub number_reads_stats: bool,
}

#[derive(Debug, Default)]
pub(crate) struct ContinuousIndex {
    pub changes_stats: bool,
    /// It changes abilities, subtypes, types or control.
    pub changes_more: bool,
    pub reads_stats: bool,
    pub reads_history: bool,
}

impl Library {
    /// The Subordinates that the cards can take are added to the end of the pool's cards, unless it has them already.
    pub fn new(mut pool: Pool) -> Arc<Self> {
        let printed_cards = pool.cards.len();
        let subordinates = supply::stock(&mut pool);
        let (code, printed) = Code::lower::<Frames>(&pool);
        let keywords_read_history = pool.keywords.iter().any(reads_history);
        let index = |(card, abilities): (&cardc_ir::swtcg::Card, _)| CardIndex {
            abilities,
            works: places_of_work(&pool, &card.abilities),
            unique_name: card.face.version.as_ref().map(|_| unique_name(&pool, &card.face.title).clone()),
            reads_history: keywords_read_history || card.abilities.iter().any(reads_history),
        };
        let cards = pool.cards.iter().zip(printed).map(index).collect();
        let abilities = code.all_abilities().iter().map(|ability| index_ability(&pool, &code, ability)).collect();
        let continuous = code.all_continuous().iter().map(|part| index_continuous(&code, part)).collect();
        Arc::new(Self { pool, memo: OnceLock::new(), printed_cards, subordinates, code, cards, abilities, continuous })
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    pub fn code(&self) -> &Code<Swtcg> {
        &self.code
    }

    /// What players have worked out about the cards, kept for all games. Only the first type that is asked for is kept.
    pub fn memo<T: Any + Send + Sync>(&self, make: impl Fn() -> T) -> Arc<T> {
        Arc::clone(self.memo.get_or_init(|| Arc::new(make()))).downcast().unwrap_or_else(|_| Arc::new(make()))
    }

    pub(crate) fn subordinate(&self, wanted: &Subordinate) -> Option<usize> {
        self.subordinates.get(wanted).copied()
    }

    pub(crate) fn unique_name<'a>(&'a self, title: &'a String) -> &'a str {
        unique_name(&self.pool, title)
    }

    pub(crate) fn edition(&self) -> Edition {
        self.pool.setting.rules
    }

    pub(crate) fn keyword_name(&self, keyword: Option<KeywordId>) -> Option<Arc<str>> {
        keyword.map(|keyword| Arc::clone(&self.code[keyword].name))
    }

    /// Differs between pools whose saved games do not fit one another.
    pub(crate) fn fingerprint(&self) -> u64 {
        let texts = self.pool.cards.iter().flat_map(|card| [&card.name, &card.text]);
        let counts = [self.code.op_count(), self.code.ability_count(), self.code.continuous_count()];
        let words = texts.flat_map(|text| text.bytes().map(u64::from)).chain(counts.map(|count| count as u64));
        // FNV-1a.
        words.fold(0xcbf2_9ce4_8422_2325, |hash, word| (hash ^ word).wrapping_mul(0x100_0000_01b3))
    }
}

fn unique_name<'a>(pool: &'a Pool, title: &'a String) -> &'a String {
    let group = pool.setting.equivalent_names.iter().find(|group| group.contains(title));
    group.and_then(|group| group.first()).unwrap_or(title)
}

fn reads_history(node: &impl Node) -> bool {
    walk::any(node, |amount: &Amount| {
        matches!(amount, Amount::Times(_) | Amount::Quantity(cardc_ir::swtcg::Quantity::TimesLastTurn(_)))
    }) || walk::any(node, |selector: &Selector| matches!(selector, Selector::Past(_)))
}

fn reads_stats(node: &impl Node) -> bool {
    walk::any(node, |measure: &Measure| matches!(measure, Measure::Stat(_) | Measure::RemainingHealth))
        || walk::any(node, |property: &Trait| *property == Trait::Doomed)
        || walk::any(node, |by: &Difference| *by == Difference::Speed)
}

fn places_of_work(pool: &Pool, abilities: &[Ability]) -> Vec<Works> {
    let (mut places, mut unfolded) = (Vec::new(), Vec::new());
    let mut todo: Vec<&Ability> = abilities.iter().collect();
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

fn index_ability(pool: &Pool, code: &Code<Swtcg>, ability: &AbilityCode<Swtcg>) -> AbilityIndex {
    let (AbilityKind::Played(source), Form::Played(played)) = (&ability.source.kind, &ability.form) else {
        let number_reads_stats = matches!(&ability.form, Form::Keyword(used) if used.number.iter().any(reads_stats));
        let works_in_stack = places_of_work(pool, std::slice::from_ref(&ability.source)).contains(&Works::InStack);
        return AbilityIndex { works_in_stack, number_reads_stats, ..AbilityIndex::default() };
    };
    let works_in_stack = ability.source.works == Works::InStack;
    let attaches =
        code.any_action(played.effect, |action| matches!(action, Action::Move { to: Destination::Onto(_), .. }));
    let Some(Effect::OneOf { player: Player::You, options }) = source.effect.steps().first() else {
        return AbilityIndex { works_in_stack, attaches, ..AbilityIndex::default() };
    };
    let stated = &source.timing.windows;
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
    AbilityIndex { option_windows, attaches, works_in_stack, number_reads_stats: false }
}

fn index_continuous(code: &Code<Swtcg>, continuous: &ContinuousCode<Swtcg>) -> ContinuousIndex {
    let condition_reads_history = continuous.condition.iter().any(reads_history);
    let (objects, changes) = match &continuous.modifier {
        ModifierCode::Objects { objects, changes } => (objects, changes),
        ModifierCode::Rule { rule, .. } => {
            let reads_history = condition_reads_history || reads_history(rule);
            return ContinuousIndex { reads_history, ..ContinuousIndex::default() };
        }
    };
    let amounts = || changes.iter().filter_map(|change| code.amount_of(change));
    let is_stat = |change: &ChangeCode<Swtcg>| {
        matches!(change, ChangeCode::Game { change: Alteration::Add(..) | Alteration::Set(..), .. })
    };
    ContinuousIndex {
        changes_stats: changes.iter().any(is_stat),
        changes_more: !changes.iter().all(is_stat),
        reads_stats: reads_stats(objects) || continuous.condition.iter().any(reads_stats) || amounts().any(reads_stats),
        reads_history: condition_reads_history || reads_history(objects) || amounts().any(reads_history),
    }
}

/// The shared IR that stands inside this game's nodes.
struct Frames;

impl Dialect<Swtcg> for Frames {
    /// Of a Switch's parts, the board applies only the one for the unit's arena.
    fn frame(frame: &Frame) -> Vec<Continuous> {
        let on = |reference, changes: &Vec<_>| Continuous {
            condition: None,
            modifier: Modifier::Objects { objects: Selector::Is(reference), changes: changes.clone() },
        };
        match frame {
            Frame::Pilot { changes, .. } => vec![on(Reference::Role(Role::Piloted), changes)],
            Frame::Switch(parts) => parts.iter().map(|changes| on(Reference::This, changes)).collect(),
        }
    }

    fn rule_cost(rule: &Rule) -> Option<&Effect> {
        if let Rule::Tax { cost, .. } | Rule::MayPlay { cost: Some(cost), .. } = rule { Some(cost) } else { None }
    }

    fn rule_amount(rule: &Rule) -> Option<&Amount> {
        match rule {
            Rule::MayAttack { power, .. } => power.as_ref(),
            Rule::Cost { by: amount, .. }
            | Rule::AddToDice { amount, .. }
            | Rule::CostIs { amount, .. }
            | Rule::AttackDice { dice: amount, .. }
            | Rule::CompleteWithForce { counters: amount, .. } => Some(amount),
            Rule::Forbid(_)
            | Rule::Tax { .. }
            | Rule::MustAttack { .. }
            | Rule::Waive(_)
            | Rule::MayPlay { .. }
            | Rule::MayStack { .. }
            | Rule::StackRoom { .. }
            | Rule::SecretDice { .. }
            | Rule::DoubleCounters { .. }
            | Rule::PreventAnyway { .. }
            | Rule::AttackFirst { .. }
            | Rule::PreventDamage(_)
            | Rule::HitOnlyOn { .. }
            | Rule::DivideHits { .. }
            | Rule::ExtraPilots { .. }
            | Rule::CarryAtMost { .. }
            | Rule::MayBoard { .. }
            | Rule::MayStayTapped { .. }
            | Rule::Expose { .. }
            | Rule::WinSpeedTies { .. }
            | Rule::BattleOrder(_)
            | Rule::Control { .. } => None,
        }
    }

    fn change_amount(change: &Alteration) -> Option<&Amount> {
        match change {
            Alteration::Add(_, amount) | Alteration::Set(_, amount) => Some(amount),
            Alteration::Subtype(_)
            | Alteration::ChosenSubtype(_)
            | Alteration::UnitType(_)
            | Alteration::Control(_)
            | Alteration::LoseSubtype(_)
            | Alteration::ChosenAbility(_)
            | Alteration::CannotGain(_)
            | Alteration::CannotLose(_)
            | Alteration::Copy { .. } => None,
        }
    }

    /// The glossary gives only a change to dice a negative total. A definition that takes the size of its number
    /// expects one too.
    fn may_be_negative(keyword: &KeywordDefinition) -> bool {
        walk::any(keyword, |rule: &Rule| matches!(rule, Rule::AddToDice { .. }))
            || walk::any(
                keyword,
                |amount: &Amount| matches!(amount, Amount::Difference(left, _) if **left == Amount::Parameter),
            )
    }
}
