//! Which facets of a game a piece of IR can depend on. Naming too many only costs time.

use cardc_interp::is_known;
use cardc_ir::swtcg::{
    Amount, ArenaRef, Condition, Fact, Measure, Place, Player, Quantity, Reference, Role, Selector, Trait,
};

use crate::board::means_in_play;
use crate::state::Facets;

/// Finding all the objects that pass.
pub(super) fn selection(selector: &Selector) -> Facets {
    test(selector) | if searches_piles(selector) { Facets::LAYOUT | Facets::PILES } else { Facets::LAYOUT }
}

pub(super) fn condition(it: &Condition) -> Facets {
    match it {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().map(condition).collect(),
        Condition::Not(inner) => condition(inner),
        Condition::Is { subject, test: selector } => reference(subject) | test(selector),
        Condition::Compare { left, right, .. } => amount(left) | amount(right),
        Condition::Parameter => Facets::empty(),
        Condition::Fact(Fact::TappedToAttack) => Facets::FIGHT,
        Condition::Fact(Fact::During(_) | Fact::Controls { .. } | Fact::Alike { .. } | Fact::Distinct { .. }) => {
            Facets::all()
        }
    }
}

/// Empty for a constant.
pub(super) fn amount(it: &Amount) -> Facets {
    match it {
        Amount::Number(_) => Facets::empty(),
        Amount::Slot(_) | Amount::Parameter | Amount::Triggering => Facets::PARAMETER,
        Amount::Count(selector) => selection(selector),
        Amount::Measure { measure: it, of } => measure(it) | selection(of),
        Amount::Sum(left, right) | Amount::Difference(left, right) => amount(left) | amount(right),
        Amount::Multiple(_, inner) | Amount::Half(_, inner) | Amount::Quotient(inner, _) => amount(inner),
        Amount::Quantity(Quantity::Force(whose) | Quantity::BuildPoints(whose)) => Facets::RESOURCES | player(whose),
        Amount::Quantity(
            Quantity::BuildRoll
            | Quantity::Hits
            | Quantity::AttackDamage
            | Quantity::TimesLastTurn(_)
            | Quantity::Variety { .. },
        )
        | Amount::Times(_) => Facets::all(),
    }
}

/// This follows [`Evaluate::select`](cardc_interp::Evaluate::select).
fn searches_piles(selector: &Selector) -> bool {
    match selector.conjuncts() {
        [Selector::Is(_)] => false,
        [Selector::Or(parts)] => parts.iter().any(searches_piles),
        tests => match tests.iter().find(|test| is_known(test)) {
            Some(known) => searches_piles(known),
            None => !tests.iter().any(|test| matches!(test, Selector::Has(it) if means_in_play(it))),
        },
    }
}

/// Testing one object.
fn test(selector: &Selector) -> Facets {
    match selector {
        Selector::Is(it) => reference(it),
        Selector::And(parts) | Selector::Or(parts) => parts.iter().map(test).collect(),
        Selector::Not(inner) | Selector::Remember { selector: inner, .. } => test(inner),
        Selector::Has(it) => property(it),
        Selector::ControlledBy(whose) => player(whose),
        Selector::Compare { measure: it, amount: other, .. } => measure(it) | amount(other),
        Selector::Past(_) => Facets::all(),
        Selector::Parameter => Facets::empty(),
    }
}

fn property(it: &Trait) -> Facets {
    match it {
        Trait::Kind(_)
        | Trait::Type(_)
        | Trait::UnitType
        | Trait::ForArena(_)
        | Trait::Side(_)
        | Trait::Subtype(_)
        | Trait::Named(_)
        | Trait::TitleHas(_)
        | Trait::MultiArena
        | Trait::Unique
        | Trait::PartiallyBuilt
        | Trait::SetAside => Facets::LAYOUT,
        Trait::Chosen(_) => Facets::PARAMETER,
        Trait::Keyword(_) | Trait::PilotOf(_) => Facets::ABILITIES,
        Trait::Tapped => Facets::TAPPED,
        Trait::In(Place::Arena(it)) => arena(it),
        Trait::In(
            Place::AnyArena | Place::BuildZone | Place::Play | Place::Hand | Place::Deck | Place::DiscardPile,
        ) => Facets::LAYOUT,
        Trait::Attacking { defender: other, .. } | Trait::Defending { attacker: other } => {
            Facets::FIGHT | other.iter().map(|other| test(other)).collect()
        }
        Trait::Carrying(other) | Trait::On(other) => test(other),
        Trait::Shares(_, others) => selection(others),
        Trait::Most { measure: it, among, .. } => measure(it) | selection(among),
        Trait::OpenTo(_)
        | Trait::LastAttackedBy(_)
        | Trait::Doomed
        | Trait::FreeToUntap
        | Trait::HarmableBy(_)
        | Trait::NotedBy(_)
        | Trait::Fits(_)
        | Trait::FaceDownUnder(_)
        | Trait::StackedUnder(_)
        | Trait::Top { .. }
        | Trait::Bottom { .. }
        | Trait::TopUntil { .. } => Facets::all(),
    }
}

fn measure(it: &Measure) -> Facets {
    match it {
        Measure::Stat(_) | Measure::Printed(_) => Facets::STATS,
        Measure::RemainingHealth => Facets::STATS | Facets::COUNTERS,
        Measure::ForceCost | Measure::StackSize => Facets::LAYOUT,
        Measure::BuildCost
        | Measure::PrintedBuildCost
        | Measure::Counters(_)
        | Measure::ExtraBuildCounters
        | Measure::RemainingBuildCost => Facets::COUNTERS,
    }
}

fn reference(it: &Reference) -> Facets {
    match it {
        Reference::This | Reference::Candidate | Reference::Affected => Facets::LAYOUT,
        Reference::Grantor | Reference::Slot(_) => Facets::PILES | Facets::PARAMETER,
        Reference::Role(Role::Piloted | Role::Equipped) => Facets::LAYOUT,
        Reference::Role(Role::Attacker | Role::Defender) => Facets::FIGHT | Facets::PILES,
        Reference::Role(Role::Answered | Role::Arriving) => Facets::all(),
    }
}

fn player(it: &Player) -> Facets {
    match it {
        Player::You | Player::Opponent | Player::Anyone | Player::Seat(_) => Facets::LAYOUT,
        Player::Triggering | Player::Slot(_) => Facets::PARAMETER,
        Player::ControllerOf(it) | Player::OwnerOf(it) => reference(it),
    }
}

fn arena(it: &ArenaRef) -> Facets {
    match it {
        ArenaRef::Named(_) => Facets::LAYOUT,
        ArenaRef::Slot(_) => Facets::PARAMETER,
        ArenaRef::Of(it) => reference(it),
        ArenaRef::Battle => Facets::TIME,
    }
}
