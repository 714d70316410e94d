//! What a search calls the triggers and effects of the IR.
//!
//! No match here has a wildcard arm, so a new node fails to build until it has a name.

use cardc_ir::swtcg::{
    Action, Alteration, Change, Counter, Deed, Destination, Effect, Event, Kind, Moment, Period, Pick, Resource, Rule,
    Selector, Stat, Trait,
};

/// An enum, with each variant's name and meaning in `ALL`.
macro_rules! named {
    ($kind:ident { $($variant:ident $name:literal $meaning:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum $kind { $($variant,)* }

        impl $kind {
            pub const ALL: &[(Self, &str, &str)] = &[$((Self::$variant, $name, $meaning),)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

named!(Trigger {
    Activates "activates" "a player plays a unit's activated ability",
    Arrives "arrives" "a unit comes to a zone in any way",
    Attaches "attaches" "Equipment is attached",
    AttackEnds "attack-ends" "an attack ends",
    Attacked "attacked" "a unit is attacked",
    Attacks "attacks" "a unit attacks",
    BattlePhase "battle-phase" "the battle phase starts or ends",
    BattleStep "battle-step" "a battle step starts or ends",
    BuildRoll "build-roll" "the roll for build points is made",
    BuildStep "build-step" "a build step starts or ends",
    Condition "condition" "something comes to be true",
    CountersPut "counters-put" "counters are put on a card",
    CountersRemoved "counters-removed" "counters are removed from a card",
    Damaged "damaged" "a unit is damaged",
    Damages "damages" "a card does damage",
    Deploys "deploys" "a unit is deployed",
    Discarded "discarded" "a card is discarded",
    Disrupts "disrupts" "a player disrupts",
    Draws "draws" "a player draws a card",
    GainsBuildPoints "gains-build-points" "a player gains build points",
    GainsForce "gains-force" "a player gains Force",
    Hits "hits" "the hits of an attack are counted",
    Looks "looks" "a player looks at cards",
    NaturalRoll "natural-roll" "an attack die shows a natural number",
    Plays "plays" "a card is played or completed",
    Prevents "prevents" "damage is prevented",
    Puts "puts" "an effect puts a unit into play",
    RetreatStep "retreat-step" "a retreat step starts or ends",
    Retreats "retreats" "a unit retreats",
    Reveals "reveals" "a card is revealed",
    Rolls "rolls" "dice are rolled",
    TurnEnds "turn-ends" "a turn ends",
    TurnStarts "turn-starts" "a turn starts",
    UntapStep "untap-step" "an untap step starts or ends",
    Untaps "untaps" "a unit untaps",
    WouldAttack "would-attack" "a unit would attack",
    WouldDamage "would-damage" "damage would be done",
    WouldDiscard "would-discard" "a card would be discarded",
});

named!(Act {
    AddDamage "add-damage" "an attack does more damage",
    Attach "attach" "put a Pilot or Equipment on a unit, or change what a unit can carry",
    Attack "attack" "make a further attack",
    AttackOrder "attack-order" "attack first, or win ties of speed",
    BattleSteps "battle-steps" "repeat, skip or reorder battle steps",
    Bid "bid" "players bid Force",
    CannotChange "cannot-change" "a unit can't gain or lose something",
    ChangeCost "change-cost" "raise, lower, replace or waive a cost",
    ChangeDice "change-dice" "change how many attack dice there are, or what they need to hit",
    ChangeSubtype "change-subtype" "a card gains or loses a subtype or a unit type",
    Control "control" "take control of a unit or an arena",
    Copy "copy" "gain what is printed on another card",
    Damage "damage" "do damage, or dice of damage",
    Discard "discard" "discard a card",
    Disrupt "disrupt" "disrupt a card, an ability or an attack",
    DivideHits "divide-hits" "divide an attack's hits",
    Draw "draw" "draw cards",
    EndAttack "end-attack" "end an attack",
    Forbid "forbid" "something can't be done",
    GainBuildPoints "gain-build-points" "gain build points",
    GainForce "gain-force" "gain Force",
    Grant "grant" "give an ability",
    Heal "heal" "remove damage counters",
    Health "health" "change or set health",
    Instead "instead" "replace what would happen",
    Look "look" "look at cards",
    LoseAbility "lose-ability" "take an ability away",
    LoseBuildPoints "lose-build-points" "lose build points",
    LoseForce "lose-force" "lose Force",
    MayAttack "may-attack" "attack what otherwise could not be attacked",
    MayPlay "may-play" "play a card from another place, at another time or for another cost",
    MoveCounters "move-counters" "move counters between cards",
    MustAttack "must-attack" "a unit must attack certain units",
    PayBuildPoints "pay-build-points" "pay build points",
    PayForce "pay-force" "pay Force",
    Power "power" "change or set power",
    Prevent "prevent" "prevent damage",
    PutCounters "put-counters" "put counters on a card",
    PutUnder "put-under" "put a card face down under a unit",
    Redirect "redirect" "change the defender",
    RemoveCounters "remove-counters" "remove counters of any kind",
    RemoveFromGame "remove-from-game" "remove a card from the game",
    Reroll "reroll" "reroll dice",
    Retreat "retreat" "retreat a unit",
    Reveal "reveal" "show cards to both players",
    Roll "roll" "roll dice that do no damage",
    Search "search" "search a deck or another zone",
    SecretDice "secret-dice" "roll attack dice in secret",
    Shuffle "shuffle" "shuffle a deck",
    Speed "speed" "change or set speed",
    Stack "stack" "put a card in a stack, or change what a stack can hold",
    StayTapped "stay-tapped" "a unit may stay tapped",
    Subordinate "subordinate" "make a Subordinate",
    Tap "tap" "tap a card",
    Tax "tax" "an attack or a retreat has a cost",
    ToArena "to-arena" "put a card in an arena",
    ToBuildZone "to-build-zone" "put a card in the build zone",
    ToDeck "to-deck" "put a card in a deck",
    ToHand "to-hand" "put a card in a hand",
    Unpreventable "unpreventable" "damage can't be prevented",
    Untap "untap" "untap a card",
    Win "win" "win the game",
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
    /// Of this node alone, and not of those inside it.
    pub fn of_effect(effect: &Effect) -> Vec<Self> {
        match effect {
            Effect::Do(action) | Effect::Tally { action, .. } => Self::of_action(action),
            Effect::Instead => vec![Self::Instead],
            Effect::Sequence(_)
            | Effect::Choose { .. }
            | Effect::May { .. }
            | Effect::Must { .. }
            | Effect::If { .. }
            | Effect::OneOf { .. }
            | Effect::ForEach { .. }
            | Effect::Repeat { .. }
            | Effect::ForEachPlayer { .. }
            | Effect::Lasting { .. }
            | Effect::Delayed { .. }
            | Effect::Keyword(_)
            | Effect::Parameter => Vec::new(),
        }
    }

    fn of_action(action: &Action) -> Vec<Self> {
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

    pub fn of_change(change: &Change) -> Vec<Self> {
        vec![match change {
            Change::Grant(_) | Change::Game(Alteration::ChosenAbility(_)) => Self::Grant,
            Change::Lose(_) => Self::LoseAbility,
            Change::Parameter => return Vec::new(),
            Change::Game(Alteration::Add(stat, _) | Alteration::Set(stat, _)) => match stat {
                Stat::Speed => Self::Speed,
                Stat::Power => Self::Power,
                Stat::Health => Self::Health,
            },
            Change::Game(
                Alteration::Subtype(_)
                | Alteration::ChosenSubtype(_)
                | Alteration::LoseSubtype(_)
                | Alteration::UnitType(_),
            ) => Self::ChangeSubtype,
            Change::Game(Alteration::CannotGain(_) | Alteration::CannotLose(_)) => Self::CannotChange,
            Change::Game(Alteration::Control(_)) => Self::Control,
            Change::Game(Alteration::Copy { .. }) => Self::Copy,
        }]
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
