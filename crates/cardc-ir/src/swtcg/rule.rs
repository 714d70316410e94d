use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amount, Arena, ArenaRef, Counter, Effect, Place, Player, Resource, Selector};

/// A continuous change to the rules of play. Between cards, "can't" wins over "can".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Rule {
    Forbid(Deed),
    /// An attack, or a retreat in the retreat step, is allowed only if its player also pays `cost`, in which "you"
    /// is that player.
    Tax {
        deed: Deed,
        cost: Box<Effect>,
    },
    /// The attacker must attack one of those defenders if it can.
    MustAttack {
        attacker: Selector,
        defender: Selector,
    },
    /// The attacker may also attack those units, whatever their zone or controller. `power` stands in for its printed
    /// power in an attack that only this rule allows.
    MayAttack {
        attacker: Selector,
        defender: Selector,
        power: Option<Amount>,
    },
    /// Changes what it costs to deploy, complete, play, activate or attach; build points stand for build counters.
    /// With [`Deed::Enter`] it changes what it costs to deploy into that arena.
    /// An increase applies even where none of the resource was due. A decrease stops at `floor`, and raises nothing.
    Cost {
        deed: Deed,
        resource: Resource,
        by: Amount,
        floor: i32,
        /// An increase applies only to a cost that has the resource, even 0 of it.
        only_if_due: bool,
    },
    /// Stands in for the cards' build cost, or for the Force in a Battle card's cost, before that is changed. The lowest
    /// such amount counts, and none raises a cost.
    CostIs {
        cards: Selector,
        amount: Amount,
    },
    /// The build cost, the equip cost or a keyword's cost (such as Upkeep's) need not be paid.
    Waive(Deed),
    /// Applies in the prevention chance, after triggers and before played effects.
    PreventDamage(DamagePattern),
    /// Added to each attack die of those units, as they were when the dice were rolled.
    AddToDice {
        units: Selector,
        amount: Amount,
    },
    /// Those units roll that many attack dice, whatever their power. The latest such effect wins.
    AttackDice {
        units: Selector,
        dice: Amount,
    },
    /// Attack dice and dice of damage hit those units only on `face` or more.
    HitOnlyOn {
        units: Selector,
        face: u8,
    },
    /// The attacker's controller may move hits to one other unit in the defender's arena: any hits, or only those
    /// beyond the defender's remaining health. They are then damage from the attacker, but not from the attack.
    DivideHits {
        attacker: Selector,
        excess_only: bool,
    },
    /// With at least `counters` build counters, the card may be deployed or completed in a start, general, attack or
    /// end chance, for Force in place of the counters that it lacks.
    CompleteWithForce {
        cards: Selector,
        counters: Amount,
    },
    /// Their owner may play the cards from wherever they are, at the usual times. `cost` stands in for the build cost
    /// or a Battle card's cost, and nothing changes it.
    MayPlay {
        cards: Selector,
        cost: Option<Box<Effect>>,
        /// When a card that was played in this way would be discarded, it is removed from the game instead.
        then_removed: bool,
    },
    /// The cards may go beneath those units as if they were versions of them, but never on top. A stack holds only one
    /// version of each such unique card, and discards them when the rule no longer allows them.
    MayStack {
        cards: Selector,
        units: Selector,
    },
    /// Those stacks hold so many more cards, or any number.
    StackRoom {
        units: Selector,
        extra: Option<i32>,
    },
    /// The other player sees neither their attack dice nor the damage until its prevention chance, which there always is,
    /// is over.
    SecretDice {
        units: Selector,
    },
    /// Each 1 damage that their attacks do to the defender puts 2 damage counters on it.
    DoubleCounters {
        attackers: Selector,
    },
    /// Their own abilities can prevent damage to them that can't be prevented.
    PreventAnyway {
        units: Selector,
    },
    /// Their turns to attack come before those of other units, whatever their speed.
    AttackFirst {
        units: Selector,
    },
    /// Room for `count` more Pilots, which must match `pilots`.
    ExtraPilots {
        units: Selector,
        count: i32,
        pilots: Selector,
    },
    /// At most `count` Pilots or Equipment that match `carried`, whatever else allows more.
    CarryAtMost {
        units: Selector,
        count: i32,
        carried: Selector,
    },
    /// The Pilots or Equipment may also be put on those units, whatever their subtype or controller.
    MayBoard {
        cards: Selector,
        units: Selector,
    },
    /// Their controller may leave them tapped in the untap step.
    MayStayTapped {
        units: Selector,
    },
    /// Both players see these cards.
    Expose {
        cards: Selector,
    },
    WinSpeedTies {
        units: Selector,
    },
    /// These battle steps come first, in this order. The latest such effect wins.
    BattleOrder(Vec<Arena>),
    /// The player controls the arena whoever else is there.
    Control {
        player: Player,
        arena: ArenaRef,
    },
}

/// A pattern of something that a player or the rules could do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Deed {
    Attack {
        attacker: Selector,
        defender: Selector,
    },
    /// In the retreat step or by an effect.
    Retreat {
        units: Selector,
    },
    /// In the untap step or by an effect.
    Untap {
        units: Selector,
    },
    /// Deploy a unit, complete a Mission, Location or Equipment, or play a Battle card.
    Play {
        player: Player,
        cards: Selector,
    },
    /// Play an activated ability of such a unit.
    Activate {
        player: Player,
        units: Selector,
    },
    /// Use a keyword of such a card in any way: play it, have it trigger, or do what it allows.
    Use {
        player: Player,
        cards: Selector,
        keyword: String,
    },
    /// Come into `arena` from `from`, or from anywhere. A unit that can't is deployed to the build zone.
    Enter {
        cards: Selector,
        from: Option<Place>,
        arena: Option<ArenaRef>,
    },
    /// Put such a Pilot or Equipment on such a unit.
    Board {
        cards: Selector,
        units: Selector,
    },
    /// Prevent such damage in any way, or only with `keyword`.
    Prevent {
        damage: DamagePattern,
        keyword: Option<String>,
    },
    /// Disrupt such a card, or an ability of one.
    Disrupt {
        cards: Selector,
    },
    Spend {
        player: Player,
        resource: Resource,
    },
    /// By an effect.
    Gain {
        player: Player,
        resource: Resource,
    },
    /// Disrupt an attack by such a unit.
    DisruptAttack {
        attacker: Selector,
    },
    /// Change the defender of an attack by such a unit.
    Redirect {
        attacker: Selector,
    },
    /// Attack, or enter an arena, where it is that keyword that allows it.
    Using {
        deed: Box<Deed>,
        keyword: String,
    },
    /// By an effect of the player.
    Tap {
        player: Player,
        cards: Selector,
    },
    Look {
        player: Player,
        cards: Selector,
    },
    /// Put or remove counters by an effect of the player.
    Counters {
        player: Player,
        counter: Counter,
        added: bool,
        on: Selector,
    },
    /// Add to or rearrange such a stack.
    Restack {
        units: Selector,
    },
    /// Count toward controlling an arena.
    HoldArena {
        units: Selector,
    },
    LoseGame {
        player: Player,
    },
}

/// Damage from such a source (or any, or none) to such a unit (or any).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub struct DamagePattern {
    pub from: Option<Selector>,
    pub to: Option<Selector>,
    pub attack_only: bool,
}
