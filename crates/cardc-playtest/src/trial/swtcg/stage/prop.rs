//! The abilities that stand-ins can have.

use cardc_ir::Parameter;
use cardc_ir::Slot;
use cardc_ir::swtcg::{
    Ability, AbilityKind, Action, Alteration, Amount, Argument, CardType, Change, Choice, Condition, Continuous, Count,
    Counter, Damage, DamagePattern, Deed, Definition, Destination, Effect, Event, Extent, Face, Frame, Keyword, Kind,
    Mode, Modifier, Moment, Period, Pick, Place, Played, Player, Pool, Quantity, Resource, Response, Rule, Selector,
    Share, Stat, Timing, Trait, Triggered, Window, Works, natural_limit, natural_windows,
};

/// An effect that a stand-in plays, to bring about what the ability on trial waits for.
#[derive(Clone)]
pub(super) enum Trick {
    Gain(Resource),
    Draw,
    Damage,
    Prevent,
    Discard(Place),
    Tap,
    Untap,
    Retreat,
    Reveal,
    Look(Place),
    Disrupt,
    DisruptAttack,
    Redirect,
    Count { counter: Counter, added: bool },
    Put,
    Take,
}

const CHOSEN: Slot = Slot(0);

impl Trick {
    /// As a card of these types would print it.
    pub fn ability(&self, types: &[CardType], force_cost: i32) -> (String, Ability) {
        let (text, effect) = self.effect();
        let is_mission = types.contains(&CardType::Mission);
        let mode = if is_mission || types.contains(&CardType::Battle) { Mode::Card } else { Mode::Activated };
        let windows = if is_mission { vec![Window::Build(Player::You)] } else { natural_windows(&effect, &[]) };
        let timing = Timing { mode, limit: natural_limit(&effect, &windows, &[]), windows, disruptable: true };
        let text = if is_mission { text.to_owned() } else { format!("Pay {force_cost} Force -> {text}") };
        let cost = (!is_mission).then(|| pay(force_cost));
        (text, AbilityKind::Played(Played { cost, only_if: None, effect, timing }).into())
    }

    /// As a Trap would print it.
    pub fn trap(&self) -> (String, Ability) {
        let (text, effect) = self.effect();
        let event = Event::At(Moment::Start(Period::BattlePhase));
        let triggered = Triggered { event, condition: None, effect, once_per_turn: false };
        (format!("When the battle phase starts: {text}"), AbilityKind::Triggered(triggered).into())
    }

    fn effect(&self) -> (&'static str, Effect) {
        let (player, one, chosen) = (Player::You, Amount::Number(1), Selector::slot(CHOSEN));
        let unit = || all([Trait::Kind(Kind::Unit), Trait::In(Place::Play)]);
        let card_in = |place: &Place| all([Trait::Kind(Kind::Card), Trait::In(place.clone())]);
        let counted =
            |counter: &Counter| card_in(if *counter == Counter::Build { &Place::BuildZone } else { &Place::Play });
        match self {
            Self::Gain(Resource::Force) => ("You gain 1 Force.", gain(Resource::Force)),
            Self::Gain(Resource::BuildPoints) => ("You gain 1 build point.", gain(Resource::BuildPoints)),
            Self::Draw => ("Draw a card.", Effect::Do(Action::Draw { player, count: one })),
            Self::Damage => {
                let (source, amount) = (Some(Selector::THIS), Amount::Number(3));
                let damage = Damage { source, targets: chosen, amount, dice: false, share: Share::Each, bar: None };
                ("Do 3 damage to a unit.", on_one(unit(), Action::Damage(damage)))
            }
            Self::Prevent => {
                let prevent = Action::Prevent { extent: Extent::Exactly(one), to: chosen, from: None };
                ("Prevent 1 damage to a unit.", on_one(unit(), prevent))
            }
            Self::Discard(place) => {
                ("Discard a chosen card.", on_one(card_in(place), Action::Discard { cards: chosen }))
            }
            Self::Tap => ("Tap a unit.", on_one(unit(), Action::Tap { cards: chosen })),
            Self::Look(place) => {
                ("Look at a chosen card.", on_one(card_in(place), Action::Look { player, cards: chosen }))
            }
            Self::DisruptAttack => ("Disrupt an attack.", Effect::Do(Action::Disrupt(vec![Response::Attack(unit())]))),
            Self::Redirect => {
                let own = Selector::and([unit(), Selector::ControlledBy(Player::You)]);
                (
                    "The attacking unit now attacks one of your units instead.",
                    on_one(own, Action::Redirect { to: chosen }),
                )
            }
            Self::Untap => ("Untap a unit.", on_one(unit(), Action::Untap { cards: chosen })),
            Self::Retreat => ("Retreat a unit.", on_one(unit(), Action::Retreat { player, units: chosen })),
            Self::Reveal => {
                let own = Selector::and([card_in(&Place::Hand), Selector::ControlledBy(Player::You)]);
                ("Reveal a card from your hand.", on_one(own, Action::Reveal { player, cards: chosen }))
            }
            Self::Count { counter, added: true } => {
                let put = Action::PutCounters { counter: counter.clone(), amount: one, on: chosen };
                ("Put a counter on a card.", on_one(counted(counter), put))
            }
            Self::Count { counter, added: false } => {
                let (extent, share) = (Extent::Exactly(one), Share::Each);
                let remove = Action::RemoveCounters { counter: counter.clone(), extent, from: chosen, share };
                ("Remove a counter from a card.", on_one(counted(counter), remove))
            }
            Self::Put => {
                let own = Selector::and([card_in(&Place::Hand), Selector::ControlledBy(Player::You)]);
                ("Put a unit card from your hand into its arena.", on_one(own, enter()))
            }
            Self::Take => {
                let among = Selector::Has(Trait::Subtype(Face::SUBORDINATE.into()));
                let choice = Choice::Game(Pick::FromSupply { count: one, among });
                let take = Effect::Choose { player, choice, slot: CHOSEN, such_that: None };
                ("Take a Subordinate and put it into its arena.", Effect::sequence([take, Effect::Do(enter())]))
            }
            Self::Disrupt => {
                let any = || Selector::Has(Trait::Kind(Kind::Card));
                let disrupt = Action::Disrupt(vec![Response::Card(any()), Response::Ability(any())]);
                ("Disrupt a card or an ability.", Effect::Do(disrupt))
            }
        }
    }
}

/// An ability by which a card has the keyword.
pub(super) fn keyword(name: &str, pool: &Pool) -> Option<(String, Ability)> {
    let Some(known) = pool.keyword(name) else {
        return match name {
            Frame::PILOT => Some(pilot()),
            Frame::SWITCH => {
                Some((name.into(), AbilityKind::Frame(Frame::Switch(vec![vec![more(Stat::Power)]])).into()))
            }
            Works::RESERVES => {
                let (text, ability) = bonus();
                Some((format!("{name}: {text}"), Ability { works: Works::InReserve, ..ability }))
            }
            _ => None,
        };
    };
    let with_force = |number| {
        let condition = Condition::at_least_one(Amount::Quantity(Quantity::Force(Player::You)));
        Argument::Condition { number, condition: Box::new(condition) }
    };
    let (text, argument) = match known.parameter {
        Parameter::None => (name.to_owned(), Argument::None),
        Parameter::Number => (format!("{name} 2"), Argument::Number(Amount::Number(2))),
        Parameter::Effect => (format!("{name}: You gain 1 Force."), Argument::Effect(Box::new(gain(Resource::Force)))),
        Parameter::Cost => (format!("{name}: Pay 1 Force."), Argument::Effect(Box::new(pay(1)))),
        Parameter::Activation => (format!("Pay 1 Force -> {name}"), Argument::Effect(Box::new(pay(1)))),
        Parameter::Ability => (format!("{name}: +1 power"), Argument::Grants(vec![vec![more(Stat::Power)]])),
        Parameter::Cards => (format!("{name}: Any unit"), Argument::Cards(Selector::Has(Trait::UnitType))),
        Parameter::Condition => (format!("{name}: You have Force."), with_force(None)),
        Parameter::NumberAndCondition => (format!("{name} 2: You have Force."), with_force(Some(Amount::Number(2)))),
    };
    let keyword = Keyword { name: name.to_owned(), argument };
    Some(match &known.definition {
        Definition::Abilities(_) => (text, AbilityKind::Keyword(keyword).into()),
        Definition::Action(Played { timing, .. }) => {
            let (mut price, mut costs) = ("3 Force".to_owned(), vec![pay(3)]);
            if timing.windows == [Window::Build(Player::You)] {
                price += ", 2 build points";
                costs.push(Effect::Do(Action::Pay {
                    player: Player::You,
                    resource: Resource::BuildPoints,
                    amount: Amount::Number(2),
                }));
            }
            let (cost, effect) = (Some(Effect::sequence(costs)), Effect::Keyword(keyword));
            let played = Played { cost, only_if: None, effect, timing: timing.clone() };
            (format!("Pay {price} -> {text}"), AbilityKind::Played(played).into())
        }
    })
}

/// The keyword by which Equipment is attached: the first whose effect puts its card on a unit.
pub(super) fn equip(pool: &Pool) -> Option<(String, Ability)> {
    use Destination::Onto;
    let attaches = |action: &Action| matches!(action, Action::Move { cards: Selector::THIS, to: Onto(_), .. });
    let known = pool.keywords.iter().find(|known| cardc_ir::walk::any(&known.definition, attaches))?;
    keyword(&known.name, pool)
}

pub(super) fn pilot() -> (String, Ability) {
    let frame = Frame::Pilot { units: Selector::Has(Trait::Kind(Kind::Unit)), changes: vec![more(Stat::Health)] };
    ("Pilot of any unit. The unit gets +1 health.".into(), AbilityKind::Frame(frame).into())
}

pub(super) fn pilot_of(subtype: &str) -> (String, Ability) {
    let frame =
        Frame::Pilot { units: Selector::Has(Trait::Subtype(subtype.into())), changes: vec![more(Stat::Health)] };
    (format!("{subtype} Pilot. The {subtype} gets +1 health."), AbilityKind::Frame(frame).into())
}

/// A static ability whose loss shows at once.
pub(super) fn bonus() -> (String, Ability) {
    aura("gets +1 power.", more(Stat::Power))
}

/// Gives an activated ability to units that print none.
pub(super) fn lender(trick: &Trick) -> (String, Ability) {
    let (text, lent) = trick.ability(&[], 3);
    aura(&format!("gets '{text}'"), Change::Grant(lent))
}

/// Changes each unit in an arena, as `predicate` says.
pub(super) fn aura(predicate: &str, change: Change) -> (String, Ability) {
    let objects = all([Trait::Kind(Kind::Unit), Trait::In(Place::AnyArena)]);
    (format!("Each unit in any arena {predicate}"), always(Modifier::Objects { objects, changes: vec![change] }))
}

pub(super) fn no_prevention() -> (String, Ability) {
    let damage = DamagePattern { from: Some(Selector::THIS), to: None, attack_only: false };
    let rule = Rule::Forbid(Deed::Prevent { damage, keyword: None });
    ("Damage from this unit can't be prevented.".into(), always(Modifier::Rule(rule)))
}

fn always(modifier: Modifier) -> Ability {
    AbilityKind::Static(vec![Continuous { condition: None, modifier }]).into()
}

fn enter() -> Action {
    Action::Move { player: Player::You, cards: Selector::slot(CHOSEN), to: Destination::OwnArena, tapped: None }
}

fn more(stat: Stat) -> Change {
    Change::Game(Alteration::Add(stat, Amount::Number(1)))
}

fn pay(force: i32) -> Effect {
    Effect::Do(Action::Pay { player: Player::You, resource: Resource::Force, amount: Amount::Number(force) })
}

fn gain(resource: Resource) -> Effect {
    Effect::Do(Action::Gain { player: Player::You, resource, amount: Amount::Number(1) })
}

fn all(traits: [Trait; 2]) -> Selector {
    Selector::and(traits.map(Selector::Has))
}

fn on_one(among: Selector, action: Action) -> Effect {
    let choice = Choice::Objects { among, count: Count::Exactly(Amount::Number(1)), at_random: false };
    Effect::sequence([
        Effect::Choose { player: Player::You, choice, slot: CHOSEN, such_that: None },
        Effect::Do(action),
    ])
}
