//! All that an ability does, found by walking its IR.

use std::any::Any;
use std::collections::BTreeSet;

use cardc_ir::Parameter;
use cardc_ir::swtcg::{
    Ability, AbilityKind, Amount, Argument, Change, Definition, Effect, Frame, Keyword, Loss, Mode, Pick, Played, Pool,
    Printed, Rule, Subordinate, Triggered, Works,
};
use derive_visitor::{Drive, Event, Visitor};

use super::names::{Act, Trigger};

const ENHANCE: &str = "Enhance";
/// The keywords that are forms of the language, and so have no definition in a pool.
pub(super) const FORMS: [&str; 4] = [ENHANCE, Frame::PILOT, Works::RESERVES, Frame::SWITCH];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mechanic {
    /// With its number, if it has one.
    Keyword(String, Option<Printed>),
    Trigger(Trigger),
    Effect(Act),
    Cost(Act),
}

/// A mechanic, and where in the ability it stands.
pub(super) struct Found {
    pub mechanic: Mechanic,
    /// Outermost first, as in "inside Pilot", "granted", "after a cost".
    pub route: Vec<String>,
    /// Whether it stands in a keyword's definition, and not on the card.
    pub is_defined: bool,
}

pub(super) fn of(ability: &Ability, pool: &Pool) -> Vec<Found> {
    let (costs, expanded) = (BTreeSet::new(), BTreeSet::new());
    let mut walk = Walk { pool, found: Vec::new(), steps: Vec::new(), marks: Vec::new(), costs, expanded };
    ability.drive(&mut walk);
    walk.found
}

struct Walk<'p> {
    pool: &'p Pool,
    found: Vec<Found>,
    steps: Vec<Step>,
    /// For each node that is open, how many steps there were before it.
    marks: Vec<usize>,
    /// The effects that are costs, by their addresses.
    costs: BTreeSet<*const Effect>,
    /// Each definition is walked once, however often it is used.
    expanded: BTreeSet<&'p str>,
}

#[derive(PartialEq, Eq)]
enum Step {
    Inside(String),
    Through(String),
    Granted,
    Subordinate,
    Later,
    Cost,
    /// An ability that is named only to be taken away.
    Lost,
}

impl Visitor for Walk<'_> {
    fn visit(&mut self, node: &dyn Any, event: Event) {
        match event {
            Event::Enter => {
                self.marks.push(self.steps.len());
                self.enter(node);
            }
            Event::Exit => self.steps.truncate(self.marks.pop().unwrap_or_default()),
        }
    }
}

impl Walk<'_> {
    fn enter(&mut self, node: &dyn Any) {
        if self.steps.contains(&Step::Lost) {
            return;
        }
        if let Some(ability) = node.downcast_ref() {
            self.ability(ability);
        } else if let Some(effect) = node.downcast_ref() {
            self.effect(effect);
        } else if let Some(Played { cost: Some(cost), .. }) = node.downcast_ref() {
            self.costs.insert(cost);
        } else if let Some(Triggered { event, .. }) = node.downcast_ref() {
            Trigger::of(event).into_iter().for_each(|trigger| self.note(Mechanic::Trigger(trigger), None));
        } else if let Some(change) = node.downcast_ref::<Change>() {
            self.acts(Act::of_change(change));
            self.steps.extend(matches!(change, Change::Grant(_)).then_some(Step::Granted));
        } else if let Some(rule) = node.downcast_ref::<Rule>() {
            self.acts(Act::of_rule(rule));
            if let Rule::Tax { cost, .. } | Rule::MayPlay { cost: Some(cost), .. } = rule {
                self.costs.insert(&**cost);
            }
        } else if let Some(pick) = node.downcast_ref::<Pick>() {
            self.acts(Act::of_pick(pick));
        } else if node.is::<Subordinate>() {
            self.steps.push(Step::Subordinate);
        } else if node.is::<Loss>() {
            self.steps.push(Step::Lost);
        }
    }

    fn ability(&mut self, ability: &Ability) {
        if ability.works == Works::InReserve {
            self.form(Works::RESERVES);
        }
        match &ability.kind {
            AbilityKind::Keyword(keyword) => self.keyword(keyword, None),
            AbilityKind::Frame(Frame::Pilot { .. }) => self.form(Frame::PILOT),
            AbilityKind::Frame(Frame::Switch(_)) => self.form(Frame::SWITCH),
            AbilityKind::Played(played) if played.timing.mode == Mode::Enhanced => self.form(ENHANCE),
            AbilityKind::Played(_) | AbilityKind::Static(_) | AbilityKind::Triggered(_) => {}
        }
    }

    fn effect(&mut self, effect: &Effect) {
        if self.costs.contains(&std::ptr::from_ref(effect)) {
            self.steps.push(Step::Cost);
        }
        self.acts(Act::of_effect(effect));
        if let Effect::Keyword(keyword) = effect {
            self.keyword(keyword, Some("after a cost"));
        } else if let Effect::Must { cost, .. } = effect {
            self.costs.insert(&**cost);
        } else if let Effect::Delayed { .. } = effect {
            self.steps.push(Step::Later);
        }
    }

    fn form(&mut self, name: &str) {
        self.note(Mechanic::Keyword(name.to_owned(), None), None);
        self.steps.push(Step::Inside(name.to_owned()));
    }

    fn keyword(&mut self, Keyword { name, argument }: &Keyword, place: Option<&str>) {
        let definition = self.pool.keyword(name);
        let parameter = definition.map(|definition| definition.parameter);
        let printed =
            |amount: &Amount| if let Amount::Number(n) = amount { Printed::Number(*n) } else { Printed::Variable };
        let number = argument.number().map(printed);
        let place = place.or((parameter == Some(Parameter::Activation)).then_some("after a cost"));
        self.note(Mechanic::Keyword(name.clone(), number), place);
        if let (Some(Parameter::Cost | Parameter::Activation), Argument::Effect(cost)) = (parameter, argument) {
            self.costs.insert(&**cost);
        }
        if let Some(definition) = definition.filter(|definition| self.expanded.insert(&definition.name)) {
            self.steps.push(Step::Through(name.clone()));
            match &definition.definition {
                Definition::Abilities(abilities) => abilities.drive(self),
                // Its cost is only the one that is assumed, and the card's own ability has that.
                Definition::Action(played) => played.effect.drive(self),
            }
            self.steps.pop();
        }
        self.steps.push(Step::Inside(name.clone()));
    }

    fn acts(&mut self, acts: Vec<Act>) {
        let mechanic = if self.steps.contains(&Step::Cost) { Mechanic::Cost } else { Mechanic::Effect };
        acts.into_iter().for_each(|act| self.note(mechanic(act), None));
    }

    fn note(&mut self, mechanic: Mechanic, place: Option<&str>) {
        let words = |step: &Step| match step {
            Step::Inside(keyword) => Some(format!("inside {keyword}")),
            Step::Through(keyword) => Some(format!("through {keyword}")),
            Step::Granted => Some("granted".to_owned()),
            Step::Subordinate => Some("on a Subordinate".to_owned()),
            Step::Later => Some("delayed".to_owned()),
            Step::Cost | Step::Lost => None,
        };
        let route = self.steps.iter().filter_map(words).chain(place.map(str::to_owned)).collect();
        let is_defined = self.steps.iter().any(|step| matches!(step, Step::Through(_)));
        self.found.push(Found { mechanic, route, is_defined });
    }
}
