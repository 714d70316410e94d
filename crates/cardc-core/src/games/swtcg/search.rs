//! Searching the cards of the TCG.

use std::any::Any;

use cardc_formats::squeezed;
use cardc_ir::swtcg::{
    Ability, AbilityKind, Action, Affiliation, Alteration, CardType, Event, Face, Frame, Mode, Pick, Pool, Rule,
    Subordinate, Swtcg, Works,
};

use super::mechanics::{Act, Trigger};
use crate::search::{FaceFilters, FaceTest, Searched, Step, Term, each, numbers, one_of, test, unasked};
use crate::{InputError, Query};

const ENHANCE: &str = "Enhance";

impl Searched for Swtcg {
    const TRIGGERS: &[(Term, &str)] = Trigger::ALL;
    const EFFECTS: &[(Term, &str)] = Act::ALL;
    const FORMS: &[&str] = &[ENHANCE, Frame::PILOT, Works::RESERVES, Frame::SWITCH];

    fn face_filters(query: &Query, pool: &Pool) -> Result<FaceFilters<Self>, InputError> {
        unasked::<Self>([("aspect", &query.aspects), ("arena", &query.arenas)])?;
        let filters = [
            each("side", &query.sides, side)?,
            each("type", &query.types, card_type)?,
            each("subtype", &query.subtypes, |typed| subtype(typed, pool))?,
            numbers("cost", &query.cost, |face: &Face| face.cost)?,
            numbers("speed", &query.speed, |face: &Face| face.speed)?,
            numbers("power", &query.power, |face: &Face| face.power)?,
            numbers("health", &query.health, |face: &Face| face.health)?,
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
        Act::terms(Act::of_rule(rule))
    }

    fn of_choice(pick: &Pick) -> Vec<Term> {
        Act::terms(Act::of_pick(pick))
    }

    fn forms(ability: &Ability) -> Vec<&'static str> {
        let own = match &ability.kind {
            AbilityKind::Frame(Frame::Pilot { .. }) => Some(Frame::PILOT),
            AbilityKind::Frame(Frame::Switch(_)) => Some(Frame::SWITCH),
            AbilityKind::Played(played) if played.timing.mode == Mode::Enhanced => Some(ENHANCE),
            AbilityKind::Keyword(_) | AbilityKind::Played(_) | AbilityKind::Static(_) | AbilityKind::Triggered(_) => {
                None
            }
        };
        (ability.works == Works::InReserve).then_some(Works::RESERVES).into_iter().chain(own).collect()
    }

    fn step_into(node: &dyn Any) -> Option<Step> {
        node.is::<Subordinate>().then_some(Step::Said("on a Subordinate"))
    }
}

fn side(typed: &str) -> Result<FaceTest<Face>, String> {
    let sides = Affiliation::ALL.map(|side| (side.name(), side));
    let by_letter = sides.iter().find(|(name, _)| name[..1].eq_ignore_ascii_case(typed));
    let side = by_letter.map_or_else(|| one_of("side", typed, &sides), |(_, side)| Ok(*side))?;
    Ok(test(move |face: &Face| face.side == side))
}

fn card_type(typed: &str) -> Result<FaceTest<Face>, String> {
    let kinds = [
        ("Unit", test(Face::is_unit)),
        (Face::SUBORDINATE, test(Face::is_subordinate)),
        (Face::TRAP, test(Face::is_trap)),
        (Face::CAMPAIGN, test(Face::is_campaign)),
    ];
    let types = CardType::ALL.map(|card_type| (card_type.name(), test(move |face: &Face| face.is(card_type))));
    one_of("card type", typed, &[&types[..], &kinds].concat())
}

/// The words must stand in a row.
fn subtype(typed: &str, pool: &Pool) -> Result<FaceTest<Face>, String> {
    let standard = cardc_cards::SUBTYPES.rows().flat_map(|row| row.split(','));
    let printed = pool.cards.iter().flat_map(|card| &card.face.subtypes).chain(&pool.setting.subtypes);
    let mut known: Vec<_> = standard.chain(printed.map(String::as_str)).flat_map(str::split_whitespace).collect();
    known.sort_unstable();
    known.dedup();
    let known: Vec<_> = known.into_iter().map(|word| (word, squeezed(word))).collect();
    let words = typed.split(' ').filter(|word| !word.is_empty() || typed.is_empty());
    let words: Vec<_> = words.map(|word| one_of("subtype", word, &known)).collect::<Result<_, _>>()?;
    Ok(test(move |face: &Face| {
        let printed: Vec<_> = face.subtypes.iter().map(|word| squeezed(word)).collect();
        printed.windows(words.len()).any(|run| run == words)
    }))
}
