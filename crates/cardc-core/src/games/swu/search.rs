//! Searching the cards of Unlimited.

use std::any::Any;
use std::collections::BTreeSet;

use cardc_ir::swtcg::Printed;
use cardc_ir::swu::{Ability, Action, Alteration, Arena, Aspect, CardType, Event, Face, Pick, Pool, Rule, Swu, Works};

use super::mechanics::{Act, Trigger};
use crate::search::{FaceFilters, FaceTest, Searched, Step, Term, each, numbers, one_of, test, unasked};
use crate::{InputError, Query};

impl Searched for Swu {
    const TRIGGERS: &[(Term, &str)] = Trigger::ALL;
    const EFFECTS: &[(Term, &str)] = Act::ALL;
    const FORMS: &[&str] = &[];

    fn face_filters(query: &Query, pool: &Pool) -> Result<FaceFilters<Self>, InputError> {
        unasked::<Self>([("side", &query.sides), ("speed", &query.speed)])?;
        let aspects = Aspect::ALL.map(|it| (it.name(), test(move |face: &Face| face.aspects.contains(&it))));
        let aspects = [&aspects[..], &[("None", test(|face: &Face| face.aspects.is_empty()))]].concat();
        let arenas = Arena::ALL.map(|it| (it.name(), test(move |face: &Face| face.arena == Some(it))));
        let filters = [
            each("aspect", &query.aspects, |typed| one_of("aspect", typed, &aspects))?,
            each("arena", &query.arenas, |typed| one_of("arena", typed, &arenas))?,
            each("type", &query.types, card_type)?,
            each("trait", &query.subtypes, |typed| with_trait(typed, pool))?,
            numbers("cost", &query.cost, |face: &Face| face.cost.map(Printed::Number))?,
            numbers("power", &query.power, |face: &Face| face.power.map(Printed::Number))?,
            numbers("hp", &query.health, |face: &Face| face.hp.map(Printed::Number))?,
        ];
        Ok(filters.into_iter().flatten().collect())
    }

    fn triggers(event: &Event) -> Vec<Term> {
        Trigger::terms(Trigger::of(event))
    }

    fn of_action(action: &Action) -> Vec<Term> {
        Act::terms(Act::of_action(action))
    }

    fn of_change(change: &Alteration) -> Vec<Term> {
        Act::terms(vec![Act::of_change(change)])
    }

    fn of_rule(rule: &Rule) -> Vec<Term> {
        Act::terms(vec![Act::of_rule(rule)])
    }

    fn of_choice(pick: &Pick) -> Vec<Term> {
        Act::terms(match pick {
            Pick::Name => vec![Act::NameCard],
            Pick::Arena | Pick::Opponent => Vec::new(),
        })
    }

    fn forms(_: &Ability) -> Vec<&'static str> {
        Vec::new()
    }

    fn step_into(node: &dyn Any) -> Option<Step> {
        match node.downcast_ref::<Ability>()?.works {
            Works::Deployed => Some(Step::Said("deployed")),
            Works::AsUpgrade => Some(Step::Said("as an upgrade")),
            Works::Normally | Works::WhilePlayed | Works::InDiscardPile | Works::InResources => None,
        }
    }
}

fn card_type(typed: &str) -> Result<FaceTest<Face>, String> {
    let types = CardType::ALL.map(|it| (it.name(), test(move |face: &Face| face.card_type == it)));
    let kinds = [("Token", test(|face: &Face| face.token)), ("Unique", test(|face: &Face| face.unique))];
    one_of("card type", typed, &[&types[..], &kinds].concat())
}

fn with_trait(typed: &str, pool: &Pool) -> Result<FaceTest<Face>, String> {
    let printed: BTreeSet<_> = pool.cards.iter().flat_map(|card| &card.face.traits).collect();
    let name = one_of("trait", typed, &printed.into_iter().map(|name| (name, name.clone())).collect::<Vec<_>>())?;
    Ok(test(move |face: &Face| face.traits.contains(&name)))
}
