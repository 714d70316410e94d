//! What a search calls the triggers and effects of the TCG.
//!
//! No match here has a wildcard arm, so a new node fails to build until it has a name.

use cardc_ir::swtcg::{
    Action, Alteration, Counter, Deed, Destination, Event, Kind, Moment, Period, Pick, Resource, Rule, Selector, Stat,
    Trait,
};

use crate::search::terms;

terms!(Trigger {
    Activates "a player plays a unit's activated ability",
    Arrives "a unit comes to a zone in any way",
    Attaches "Equipment is attached",
    AttackEnds "an attack ends",
    Attacked "a unit is attacked",
    Attacks "a unit attacks",
    BattlePhase "the battle phase starts or ends",
    BattleStep "a battle step starts or ends",
    BuildRoll "the roll for build points is made",
    BuildStep "a build step starts or ends",
    Condition "something comes to be true",
    CountersPut "counters are put on a card",
    CountersRemoved "counters are removed from a card",
    Damaged "a unit is damaged",
    Damages "a card does damage",
    Deploys "a unit is deployed",
    Discarded "a card is discarded",
    Disrupts "a player disrupts",
    Draws "a player draws a card",
    GainsBuildPoints "a player gains build points",
    GainsForce "a player gains Force",
    Hits "the hits of an attack are counted",
    Looks "a player looks at cards",
    NaturalRoll "an attack die shows a natural number",
    Plays "a card is played or completed",
    Prevents "damage is prevented",
    Puts "an effect puts a unit into play",
    RetreatStep "a retreat step starts or ends",
    Retreats "a unit retreats",
    Reveals "a card is revealed",
    Rolls "dice are rolled",
    TurnEnds "a turn ends",
    TurnStarts "a turn starts",
    UntapStep "an untap step starts or ends",
    Untaps "a unit untaps",
    WouldAttack "a unit would attack",
    WouldDamage "damage would be done",
    WouldDiscard "a card would be discarded",
});

terms!(Act {
    AddDamage "an attack does more damage",
    Attach "put a Pilot or Equipment on a unit, or change what a unit can carry",
    Attack "make a further attack",
    AttackOrder "attack first, or win ties of speed",
    BattleSteps "repeat, skip or reorder battle steps",
    Bid "players bid Force",
    CannotChange "a unit can't gain or lose something",
    ChangeCost "raise, lower, replace or waive a cost",
    ChangeDice "change how many attack dice there are, or what they need to hit",
    ChangeSubtype "a card gains or loses a subtype or a unit type",
    Control "take control of a unit or an arena",
    Copy "gain what is printed on another card",
    Damage "do damage, or dice of damage",
    Discard "discard a card",
    Disrupt "disrupt a card, an ability or an attack",
    DivideHits "divide an attack's hits",
    Draw "draw cards",
    EndAttack "end an attack",
    Forbid "something can't be done",
    GainBuildPoints "gain build points",
    GainForce "gain Force",
    Grant "give an ability",
    Heal "remove damage counters",
    Health "change or set health",
    Instead "replace what would happen",
    Look "look at cards",
    LoseAbility "take an ability away",
    LoseBuildPoints "lose build points",
    LoseForce "lose Force",
    MayAttack "attack what otherwise could not be attacked",
    MayPlay "play a card from another place, at another time or for another cost",
    MoveCounters "move counters between cards",
    MustAttack "a unit must attack certain units",
    PayBuildPoints "pay build points",
    PayForce "pay Force",
    Power "change or set power",
    Prevent "prevent damage",
    PutCounters "put counters on a card",
    PutUnder "put a card face down under a unit",
    Redirect "change the defender",
    RemoveCounters "remove counters of any kind",
    RemoveFromGame "remove a card from the game",
    Reroll "reroll dice",
    Retreat "retreat a unit",
    Reveal "show cards to both players",
    Roll "roll dice that do no damage",
    Search "search a deck or another zone",
    SecretDice "roll attack dice in secret",
    Shuffle "shuffle a deck",
    Speed "change or set speed",
    Stack "put a card in a stack, or change what a stack can hold",
    StayTapped "a unit may stay tapped",
    Subordinate "make a Subordinate",
    Tap "tap a card",
    Tax "an attack or a retreat has a cost",
    ToArena "put a card in an arena",
    ToBuildZone "put a card in the build zone",
    ToDeck "put a card in a deck",
    ToHand "put a card in a hand",
    Unpreventable "damage can't be prevented",
    Untap "untap a card",
    Win "win the game",
});

impl Trigger {
    pub fn of(event: &Event) -> Vec<Self> {
        let is_any_unit = |units: &Selector| units.conjuncts() == [Selector::Has(Trait::Kind(Kind::Unit))];
        let is_this = |units: &Selector| units.conjuncts().contains(&Selector::THIS);
        // The sentence is about the unit that suffers, if that is this unit or the other one is not described.
        let suffers = |agent: Option<&Selector>, patient| is_this(patient) || agent.is_none_or(is_any_unit);
        vec![match event {
            Event::Either(events) => return events.iter().flat_map(Self::of).collect(),
            Event::At(moment) => Self::at(moment),
            Event::BuildRoll => Self::BuildRoll,
            Event::WouldAttack { .. } => Self::WouldAttack,
            Event::Attacks { attacker, defender: Some(defender) } if suffers(Some(attacker), defender) => {
                Self::Attacked
            }
            Event::Attacks { .. } => Self::Attacks,
            Event::AttackEnds { .. } => Self::AttackEnds,
            Event::Rolled(_) => Self::Rolls,
            Event::Natural { .. } => Self::NaturalRoll,
            Event::HitsCounted { .. } => Self::Hits,
            Event::WouldDamage { .. } => Self::WouldDamage,
            Event::Damages { source, target } if suffers(source.as_ref(), target) => Self::Damaged,
            Event::Damages { .. } => Self::Damages,
            Event::WouldDiscard { .. } => Self::WouldDiscard,
            Event::Discarded { .. } => Self::Discarded,
            Event::Deploys { .. } => Self::Deploys,
            Event::Plays { .. } => Self::Plays,
            Event::Activates { .. } => Self::Activates,
            Event::Draws { .. } => Self::Draws,
            Event::Retreats { .. } => Self::Retreats,
            Event::Untaps { .. } => Self::Untaps,
            Event::Attaches { .. } => Self::Attaches,
            Event::Reveals { .. } => Self::Reveals,
            Event::Prevents { .. } => Self::Prevents,
            Event::Counters { added: true, .. } => Self::CountersPut,
            Event::Counters { added: false, .. } => Self::CountersRemoved,
            Event::Puts { .. } => Self::Puts,
            Event::Arrives { .. } => Self::Arrives,
            Event::Looks { .. } => Self::Looks,
            Event::Disrupts { .. } => Self::Disrupts,
            Event::Holds(_) => Self::Condition,
            Event::Gains { resource, .. } => either(*resource, Self::GainsForce, Self::GainsBuildPoints),
        }]
    }

    fn at(moment: &Moment) -> Self {
        let (Moment::Start(period) | Moment::End(period)) = moment;
        let edge = |start, end| if matches!(moment, Moment::Start(_)) { start } else { end };
        match period {
            Period::Turn | Period::NextTurn => edge(Self::TurnStarts, Self::TurnEnds),
            Period::UntapStep(_) => Self::UntapStep,
            Period::BuildStep(_) => Self::BuildStep,
            Period::RetreatStep(_) => Self::RetreatStep,
            Period::BattlePhase => Self::BattlePhase,
            Period::BattleStep(_) => Self::BattleStep,
            Period::Attack => edge(Self::Attacks, Self::AttackEnds),
            Period::BeforeAttackDice => edge(Self::Attacks, Self::Rolls),
        }
    }
}

impl Act {
    pub fn of_action(action: &Action) -> Vec<Self> {
        vec![match action {
            Action::Pay { resource, .. } => either(*resource, Self::PayForce, Self::PayBuildPoints),
            Action::Gain { resource, .. } => either(*resource, Self::GainForce, Self::GainBuildPoints),
            Action::Lose { resource, .. } => either(*resource, Self::LoseForce, Self::LoseBuildPoints),
            Action::Draw { .. } => Self::Draw,
            Action::Discard { .. } => Self::Discard,
            Action::Move { to, .. } => Self::of_move(to),
            Action::Shuffle { .. } => Self::Shuffle,
            Action::Search { .. } => Self::Search,
            Action::Look { .. } => Self::Look,
            Action::Reveal { .. } => Self::Reveal,
            Action::Tap { .. } => Self::Tap,
            Action::Untap { .. } => Self::Untap,
            Action::Retreat { .. } => Self::Retreat,
            Action::Damage(damage) if damage.bar.is_some() => return vec![Self::Damage, Self::Unpreventable],
            Action::Damage(_) => Self::Damage,
            Action::Prevent { .. } => Self::Prevent,
            Action::PutCounters { .. } => Self::PutCounters,
            Action::RemoveCounters { counter: Counter::Damage, .. } => return vec![Self::RemoveCounters, Self::Heal],
            Action::RemoveCounters { .. } => Self::RemoveCounters,
            Action::MoveCounters { .. } => Self::MoveCounters,
            Action::Disrupt(_) => Self::Disrupt,
            Action::Roll { .. } => Self::Roll,
            Action::Reroll { .. } => Self::Reroll,
            Action::AddDice(_) => Self::ChangeDice,
            Action::AddDamage(_) => Self::AddDamage,
            Action::Redirect { .. } => Self::Redirect,
            Action::EndAttack => Self::EndAttack,
            Action::Attack { .. } => Self::Attack,
            Action::RepeatBattle(_) | Action::SkipBattle(_) => Self::BattleSteps,
            Action::Note { .. } => return Vec::new(),
            Action::Win { .. } => Self::Win,
        }]
    }

    fn of_move(to: &Destination) -> Self {
        match to {
            Destination::Hand => Self::ToHand,
            Destination::Deck(_) => Self::ToDeck,
            Destination::Arena(_) | Destination::OwnArena => Self::ToArena,
            Destination::BuildZone | Destination::PartiallyBuilt(_) => Self::ToBuildZone,
            Destination::OutOfGame | Destination::SetAside => Self::RemoveFromGame,
            Destination::Under(_) => Self::PutUnder,
            Destination::Stack(..) => Self::Stack,
            Destination::Onto(_) => Self::Attach,
        }
    }

    pub fn of_pick(pick: &Pick) -> Vec<Self> {
        match pick {
            Pick::HighestBidder => vec![Self::Bid],
            Pick::Subordinates { .. } | Pick::FromSupply { .. } => vec![Self::Subordinate],
            Pick::Arena(_)
            | Pick::Subtype(_)
            | Pick::Type(_)
            | Pick::AnySubtype
            | Pick::Ability { .. }
            | Pick::Title => Vec::new(),
        }
    }

    pub fn of_change(change: &Alteration) -> Self {
        match change {
            Alteration::ChosenAbility(_) => Self::Grant,
            Alteration::Add(stat, _) | Alteration::Set(stat, _) => match stat {
                Stat::Speed => Self::Speed,
                Stat::Power => Self::Power,
                Stat::Health => Self::Health,
            },
            Alteration::Subtype(_)
            | Alteration::ChosenSubtype(_)
            | Alteration::LoseSubtype(_)
            | Alteration::UnitType(_) => Self::ChangeSubtype,
            Alteration::CannotGain(_) | Alteration::CannotLose(_) => Self::CannotChange,
            Alteration::Control(_) => Self::Control,
            Alteration::Copy { .. } => Self::Copy,
        }
    }

    pub fn of_rule(rule: &Rule) -> Vec<Self> {
        vec![match rule {
            Rule::Forbid(Deed::Prevent { .. }) => return vec![Self::Forbid, Self::Unpreventable],
            Rule::Forbid(_) => Self::Forbid,
            Rule::Tax { .. } => Self::Tax,
            Rule::MustAttack { .. } => Self::MustAttack,
            Rule::MayAttack { .. } => Self::MayAttack,
            Rule::Cost { .. } | Rule::CostIs { .. } | Rule::Waive(_) => Self::ChangeCost,
            Rule::PreventDamage(_) | Rule::PreventAnyway { .. } => Self::Prevent,
            Rule::AddToDice { .. } | Rule::AttackDice { .. } | Rule::HitOnlyOn { .. } => Self::ChangeDice,
            Rule::DivideHits { .. } => Self::DivideHits,
            Rule::CompleteWithForce { .. } | Rule::MayPlay { .. } => Self::MayPlay,
            Rule::MayStack { .. } | Rule::StackRoom { .. } => Self::Stack,
            Rule::SecretDice { .. } => Self::SecretDice,
            Rule::DoubleCounters { .. } => Self::AddDamage,
            Rule::AttackFirst { .. } | Rule::WinSpeedTies { .. } => Self::AttackOrder,
            Rule::ExtraPilots { .. } | Rule::CarryAtMost { .. } | Rule::MayBoard { .. } => Self::Attach,
            Rule::MayStayTapped { .. } => Self::StayTapped,
            Rule::Expose { .. } => Self::Reveal,
            Rule::BattleOrder(_) => Self::BattleSteps,
            Rule::Control { .. } => Self::Control,
        }]
    }
}

fn either<T>(resource: Resource, force: T, build_points: T) -> T {
    match resource {
        Resource::Force => force,
        Resource::BuildPoints => build_points,
    }
}
