//! What a search calls the triggers and effects of Unlimited.
//!
//! No match here has a wildcard arm, so a new node fails to build until it has a name.

use cardc_ir::swu::{Action, Alteration, Destination, Event, Moment, Period, Player, Rule, Selector, Stat};

use crate::search::terms;

terms!(Trigger {
    ActionPhase "an action phase starts or ends",
    Attaches "an upgrade is attached",
    AttackEnds "a unit completes an attack",
    Attacked "a unit or a base is attacked",
    Attacks "another unit attacks",
    AttacksAndDefeats "a unit attacks and defeats a unit",
    Captured "a unit is captured",
    Creates "a token is created",
    Damaged "a unit or a base is dealt damage",
    Damages "a card or a player deals damage",
    Defeated "another card is defeated",
    Deploys "a leader is deployed",
    Detaches "an upgrade detaches",
    Discards "a card is discarded",
    Draws "a player draws",
    EntersPlay "a card enters play in any way",
    Healed "damage is healed",
    LeavesPlay "a card leaves play in any way",
    OnAttack "this unit attacks",
    PhaseEnds "the phase or the round ends",
    Plays "another card is played",
    Readies "a unit readies",
    Regroup "the regroup phase starts or ends, or cards ready in it",
    RoundStarts "a round or a phase starts",
    Uses "a Bounty is collected, or a When Defeated ability is used",
    WhenDefeated "this card is defeated",
    WhenPlayed "this card is played",
    WouldBeCaptured "a unit would be captured",
    WouldBeDefeated "a card would be defeated",
    WouldDamage "damage would be dealt",
});

terms!(Act {
    Attach "attach an upgrade or a pilot, or change what a unit can carry",
    Attack "attack with a unit",
    CannotChange "a unit can't gain abilities",
    Capture "capture a unit",
    ChangeArena "move a unit to an arena",
    ChangeCost "raise, lower, add to or waive a cost",
    ChangeTrait "a card gains a trait, or is a leader unit",
    Control "take control of a card",
    Create "create a token unit",
    Damage "deal damage",
    Defeat "defeat a card",
    Deploy "deploy a leader",
    Discard "discard a card",
    Draw "draw cards",
    Endure "a unit is not defeated by having no remaining HP",
    EntersReady "a unit enters play ready",
    Exhaust "exhaust a card",
    Experience "give an Experience token",
    ExtraAction "take another action",
    Forbid "something can't be done",
    GiveToken "give any token upgrade",
    Grant "give an ability",
    Guard "a unit must be attacked first",
    Heal "heal damage",
    Hp "change HP",
    IndirectDamage "deal indirect damage, or change how it is dealt",
    Instead "replace what would happen",
    Look "look at cards",
    LoseAbility "take an ability away",
    LoseGame "a player loses the game",
    MayAttack "attack what otherwise could not be attacked",
    MayPlay "a card can be played from another place, or in another way",
    NameCard "name a card",
    Pay "pay resources",
    Play "play a card",
    Power "change power",
    Prevent "prevent damage",
    Ready "ready a card",
    Redirect "deal damage to something else instead",
    Rescue "rescue a captured card",
    Reveal "show cards to all players",
    Search "search a deck",
    Shield "give a Shield token",
    SpillDamage "deal excess combat damage to the base",
    StrikeFirst "deal combat damage before the defender",
    ToDeck "put a card in a deck",
    ToHand "put a card in a hand",
    ToResources "put a card into play as a resource",
    Unpreventable "damage can't be prevented",
    UseAbility "use another card's ability, or one again",
});

impl Trigger {
    pub fn of(event: &Event) -> Vec<Self> {
        let is_this = |objects: &Selector| objects.conjuncts().contains(&Selector::THIS);
        let either = |objects, own, other| if is_this(objects) { own } else { other };
        vec![match event {
            Event::Either(events) => return events.iter().flat_map(Self::of).collect(),
            Event::ForOpponent(event) | Event::Nth(_, event) => return Self::of(event),
            Event::At(moment) => Self::at(*moment),
            Event::Plays { card, .. } => either(card, Self::WhenPlayed, Self::Plays),
            Event::Deploys { .. } => Self::Deploys,
            Event::Creates { .. } => Self::Creates,
            Event::EntersPlay(_) => Self::EntersPlay,
            Event::LeavesPlay(_) => Self::LeavesPlay,
            Event::Attacks { attacker, target: Some(_) } => either(attacker, Self::OnAttack, Self::Attacked),
            Event::Attacks { attacker, target: None } => either(attacker, Self::OnAttack, Self::Attacks),
            Event::CompletesAttack(_) => Self::AttackEnds,
            Event::AttacksAndDefeats { .. } => Self::AttacksAndDefeats,
            Event::Defeated { card, .. } => either(card, Self::WhenDefeated, Self::Defeated),
            Event::WouldBeDefeated(_) => Self::WouldBeDefeated,
            Event::Captured(_) => Self::Captured,
            Event::WouldBeCaptured(_) => Self::WouldBeCaptured,
            Event::Damages { player: Player::Anyone, source: None, .. } => Self::Damaged,
            Event::Damages { target, .. } => either(target, Self::Damaged, Self::Damages),
            Event::WouldDamage { .. } => Self::WouldDamage,
            Event::Healed(_) => Self::Healed,
            Event::Draws { .. } => Self::Draws,
            Event::Discards { .. } => Self::Discards,
            Event::Readies(_) => Self::Readies,
            Event::Attaches { .. } => Self::Attaches,
            Event::Detaches { .. } => Self::Detaches,
            Event::Uses { .. } => Self::Uses,
        }]
    }

    fn at(moment: Moment) -> Self {
        let (period, is_start) = match moment {
            Moment::Start(period) => (period, true),
            Moment::End(period) => (period, false),
            Moment::Readying => return Self::Regroup,
        };
        let edge = |start, end| if is_start { start } else { end };
        match period {
            Period::Phase | Period::Round => edge(Self::RoundStarts, Self::PhaseEnds),
            Period::ActionPhase | Period::FirstActionPhase => Self::ActionPhase,
            Period::RegroupPhase => Self::Regroup,
            Period::Attack => edge(Self::Attacks, Self::AttackEnds),
        }
    }
}

impl Act {
    pub fn of_action(action: &Action) -> Vec<Self> {
        vec![match action {
            Action::Damage(damage) if damage.unpreventable => return vec![Self::Damage, Self::Unpreventable],
            Action::Damage(_) => Self::Damage,
            Action::IndirectDamage { .. } => return vec![Self::Damage, Self::IndirectDamage],
            Action::Heal { .. } => Self::Heal,
            Action::Prevent(_) => Self::Prevent,
            Action::Redirect(_) => Self::Redirect,
            Action::Defeat(_) => Self::Defeat,
            Action::Exhaust(_) => Self::Exhaust,
            Action::Ready(_) => Self::Ready,
            Action::Pay { .. } => Self::Pay,
            Action::Draw { .. } | Action::DrawCards(_) => Self::Draw,
            Action::Discard(_) => Self::Discard,
            Action::Move { to: Destination::Hand, .. } => Self::ToHand,
            Action::Move { to: Destination::Deck { .. }, .. } => Self::ToDeck,
            Action::Move { to: Destination::Resources(_), .. } => Self::ToResources,
            Action::Move { to: Destination::Arena(_), .. } => Self::ChangeArena,
            Action::Reveal(_) => Self::Reveal,
            Action::Look { .. } => Self::Look,
            Action::Search(_) => Self::Search,
            Action::Create { .. } => Self::Create,
            Action::Give { token, .. } if token == "Experience" => return vec![Self::GiveToken, Self::Experience],
            Action::Give { token, .. } if token == "Shield" => return vec![Self::GiveToken, Self::Shield],
            Action::Give { .. } => Self::GiveToken,
            Action::Capture { .. } => Self::Capture,
            Action::Rescue(_) => Self::Rescue,
            Action::TakeControl { .. } => Self::Control,
            Action::Attach { .. } => Self::Attach,
            Action::Deploy { .. } => Self::Deploy,
            Action::Play(_) => Self::Play,
            Action::Attack(_) => Self::Attack,
            Action::Use { .. } | Action::UseAgain => Self::UseAbility,
            Action::ExtraAction => Self::ExtraAction,
            Action::LoseGame(_) => Self::LoseGame,
        }]
    }

    pub fn of_change(change: &Alteration) -> Self {
        match change {
            Alteration::Add(Stat::Power, _) => Self::Power,
            Alteration::Add(Stat::Hp, _) => Self::Hp,
            Alteration::Subtype(_) | Alteration::Leader => Self::ChangeTrait,
            Alteration::CannotGainAbilities => Self::CannotChange,
        }
    }

    pub fn of_rule(rule: &Rule) -> Self {
        match rule {
            Rule::Cost { .. } | Rule::Tax { .. } | Rule::DefeatToPay { .. } => Self::ChangeCost,
            Rule::MayPlay { .. } => Self::MayPlay,
            Rule::EntersReady(_) => Self::EntersReady,
            Rule::Guard(_) => Self::Guard,
            Rule::IgnoreGuards(_) | Rule::Reach { .. } => Self::MayAttack,
            Rule::StrikeFirst(_) => Self::StrikeFirst,
            Rule::SpillDamage(_) => Self::SpillDamage,
            Rule::ExtraPilots { .. } => Self::Attach,
            Rule::AssignIndirect { .. } | Rule::MoreIndirect(_) => Self::IndirectDamage,
            Rule::Endure(_) => Self::Endure,
            Rule::Forbid(_) => Self::Forbid,
        }
    }
}
