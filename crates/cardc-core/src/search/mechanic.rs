//! All that an ability does, found by walking its IR.

use std::any::Any;
use std::collections::BTreeSet;

use cardc_ir::swtcg::Printed;
use cardc_ir::{
    Ability, AbilityKind, Amount, Argument, Change, Definition, Effect, Keyword, Loss, Parameter, Played, Pool,
    Triggered,
};
use derive_visitor::{Drive, Event, Visitor};

use super::{Searched, Term};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mechanic {
    /// With its number, if it has one.
    Keyword(String, Option<Printed>),
    Trigger(Term),
    Effect(Term),
    Cost(Term),
}

/// A mechanic, and where in the ability it stands.
pub(super) struct Found {
    pub mechanic: Mechanic,
    /// Outermost first, as in "inside Pilot", "granted", "after a cost".
    pub route: Vec<String>,
    /// Whether it stands in a keyword's definition, and not on the card.
    pub is_defined: bool,
}

pub(super) fn of<G: Searched>(ability: &Ability<G>, pool: &Pool<G>) -> Vec<Found> {
    let (costs, expanded) = (BTreeSet::new(), BTreeSet::new());
    let mut walk = Walk { pool, found: Vec::new(), steps: Vec::new(), marks: Vec::new(), costs, expanded };
    ability.drive(&mut walk);
    walk.found
}

struct Walk<'p, G: Searched> {
    pool: &'p Pool<G>,
    found: Vec<Found>,
    steps: Vec<Step>,
    /// For each node that is open, how many steps there were before it.
    marks: Vec<usize>,
    /// The effects that are costs, by their addresses.
    costs: BTreeSet<*const Effect<G>>,
    /// Each definition is walked once, however often it is used.
    expanded: BTreeSet<&'p str>,
}

#[derive(PartialEq, Eq)]
pub(crate) enum Step {
    Inside(String),
    Through(String),
    /// Such as "granted".
    Said(&'static str),
    Cost,
    /// An ability that is named only to be taken away.
    Lost,
}

impl<G: Searched> Visitor for Walk<'_, G> {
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

impl<G: Searched> Walk<'_, G> {
    fn enter(&mut self, node: &dyn Any) {
        if self.steps.contains(&Step::Lost) {
            return;
        }
        self.steps.extend(G::step_into(node));
        if let Some(ability) = node.downcast_ref() {
            self.ability(ability);
        } else if let Some(effect) = node.downcast_ref() {
            self.effect(effect);
        } else if let Some(Played::<G> { cost: Some(cost), .. }) = node.downcast_ref() {
            self.costs.insert(cost);
        } else if let Some(Triggered::<G> { event, .. }) = node.downcast_ref() {
            G::triggers(event).into_iter().for_each(|trigger| self.note(Mechanic::Trigger(trigger), None));
        } else if let Some(change) = node.downcast_ref() {
            self.change(change);
        } else if let Some(rule) = node.downcast_ref() {
            self.acts(G::of_rule(rule));
            self.costs.extend(G::cost_of(rule).map(std::ptr::from_ref));
        } else if let Some(choice) = node.downcast_ref() {
            self.acts(G::of_choice(choice));
        } else if node.is::<Loss<G>>() {
            self.steps.push(Step::Lost);
        }
    }

    fn ability(&mut self, ability: &Ability<G>) {
        G::forms(ability).into_iter().for_each(|form| self.form(form));
        if let AbilityKind::Keyword(keyword) = &ability.kind {
            self.keyword(keyword, None);
        }
    }

    fn change(&mut self, change: &Change<G>) {
        match change {
            Change::Grant(_) => {
                self.acts(vec![Term("Grant")]);
                self.steps.push(Step::Said("granted"));
            }
            Change::Lose(_) => self.acts(vec![Term("LoseAbility")]),
            Change::Game(change) => self.acts(G::of_change(change)),
            Change::Parameter => {}
        }
    }

    fn effect(&mut self, effect: &Effect<G>) {
        if self.costs.contains(&std::ptr::from_ref(effect)) {
            self.steps.push(Step::Cost);
        }
        self.acts(effect.action().map(G::of_action).unwrap_or_default());
        if let Effect::Keyword(keyword) = effect {
            self.keyword(keyword, Some("after a cost"));
        } else if let Effect::Must { cost, .. } = effect {
            self.costs.insert(&**cost);
        } else if let Effect::Instead = effect {
            self.acts(vec![Term("Instead")]);
        } else if let Effect::Delayed { .. } = effect {
            self.steps.push(Step::Said("delayed"));
        }
    }

    fn form(&mut self, name: &str) {
        self.note(Mechanic::Keyword(name.to_owned(), None), None);
        self.steps.push(Step::Inside(name.to_owned()));
    }

    fn keyword(&mut self, Keyword { name, argument }: &Keyword<G>, place: Option<&str>) {
        let definition = self.pool.keyword(name);
        let parameter = definition.map(|definition| definition.parameter);
        let printed =
            |amount: &Amount<G>| if let Amount::Number(n) = amount { Printed::Number(*n) } else { Printed::Variable };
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

    fn acts(&mut self, acts: Vec<Term>) {
        let mechanic = if self.steps.contains(&Step::Cost) { Mechanic::Cost } else { Mechanic::Effect };
        acts.into_iter().for_each(|act| self.note(mechanic(act), None));
    }

    fn note(&mut self, mechanic: Mechanic, place: Option<&str>) {
        let words = |step: &Step| match step {
            Step::Inside(keyword) => Some(format!("inside {keyword}")),
            Step::Through(keyword) => Some(format!("through {keyword}")),
            Step::Said(words) => Some((*words).to_owned()),
            Step::Cost | Step::Lost => None,
        };
        let route = self.steps.iter().filter_map(words).chain(place.map(str::to_owned)).collect();
        let is_defined = self.steps.iter().any(|step| matches!(step, Step::Through(_)));
        self.found.push(Found { mechanic, route, is_defined });
    }
}
