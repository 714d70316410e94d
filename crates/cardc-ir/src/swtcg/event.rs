use derive_visitor::{Drive, DriveMut};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Counter, Moment, Place, Player, Resource, Selector};

/// A pattern of something that happens. Objects are tested as they were when it happened, and an object's own
/// ability sees the event in which it leaves play.
///
/// Triggers are held until the current effect or chance is over, except where a variant says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Event {
    Either(Vec<Event>),
    /// In a player's step, that player is the one who acts.
    At(Moment),
    /// The roll for build points stands, and each player has the points. Its amount is the roll.
    BuildRoll,
    /// The unit's turn to attack has come, before its controller decides. [`Instead`](crate::Effect::Instead) takes
    /// that turn from it.
    WouldAttack {
        unit: Selector,
    },
    /// Without `defender`, once for each attack that is declared. With it, also each time that the defender changes.
    Attacks {
        attacker: Selector,
        defender: Option<Selector>,
    },
    /// Not for a disrupted attack.
    AttackEnds {
        attacker: Selector,
    },
    /// Dice were rolled. Resolves at the start of the reroll chance; those that come from keywords resolve last.
    Rolled(Dice),
    /// At least one attack die shows `face`, in the first roll or after all rerolls. Resolves at once, and once for
    /// the attack, for the abilities that were there when the dice were rolled.
    Natural {
        attacker: Selector,
        defender: Selector,
        face: u8,
        before_rerolls: bool,
    },
    /// The hits of an attack are known, and their number is its amount. Resolves at once.
    HitsCounted {
        attacker: Selector,
    },
    /// For each instance of pending damage. Resolves at the start of the prevention chance.
    WouldDamage {
        source: Option<Selector>,
        target: Selector,
    },
    /// At least 1 damage was not prevented, and that is its amount. Counters that are merely put are not damage.
    Damages {
        source: Option<Selector>,
        target: Selector,
    },
    /// Resolves in the discard chance, before the discard. A unit that no longer has lethal damage after it, or that
    /// has left play, is not discarded for its damage.
    WouldDiscard {
        card: Selector,
        from: Place,
        cause: Option<Cause>,
    },
    Discarded {
        card: Selector,
        from: Place,
        cause: Option<Cause>,
    },
    /// A unit was deployed, on top of a stack too. `using` is the keyword that allowed it.
    Deploys {
        player: Player,
        unit: Selector,
        to: Option<Place>,
        using: Option<String>,
    },
    /// A Battle card was played or a Mission, Location or Equipment completed, and not disrupted.
    Plays {
        player: Player,
        card: Selector,
    },
    /// The cost of a unit's activated ability was paid. An effect that disrupts resolves as the disrupt chance starts.
    Activates {
        player: Player,
        unit: Selector,
    },
    /// For each card, which the selector can remember.
    Draws {
        player: Player,
        card: Selector,
    },
    /// `player` retreated it, in the retreat step or by an effect.
    Retreats {
        player: Player,
        unit: Selector,
    },
    Untaps {
        unit: Selector,
    },
    Attaches {
        player: Player,
        equipment: Selector,
        unit: Selector,
    },
    /// For each card.
    Reveals {
        player: Player,
        card: Selector,
    },
    /// An effect of `player` prevented at least 1 damage, which is its amount.
    Prevents {
        player: Player,
        target: Selector,
    },
    /// `player` put at least 1 such counter on the card, or removed it, and how many is its amount. Damage that is done
    /// is not this.
    Counters {
        player: Player,
        counter: Counter,
        added: bool,
        on: Selector,
    },
    /// An effect of `player` put the unit there from out of play.
    Puts {
        player: Player,
        unit: Selector,
        to: Place,
    },
    /// `player` deployed the unit to that place, moved it there or put it there.
    Arrives {
        player: Player,
        unit: Selector,
        to: Place,
    },
    /// `player` looked at such cards. Once for all of them.
    Looks {
        player: Player,
        cards: Selector,
    },
    /// `player` played a card or an ability in a disrupt chance.
    Disrupts {
        player: Player,
    },
    /// The condition has come to hold since the table was last checked.
    Holds(Box<Condition>),
    /// By an effect or in the ready phase.
    Gains {
        player: Player,
        resource: Resource,
    },
}

/// Why a card was discarded.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
pub enum Cause {
    /// Damage from such a source made its damage lethal.
    Damage(Selector),
    /// The same, by the damage of an attack.
    Attack(Selector),
    /// Such a card, by its damage or by an effect of its own.
    Card(Selector),
    /// A card or ability of that player, or its damage.
    EffectOf(Player),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Drive, DriveMut)]
#[serde(deny_unknown_fields)]
pub enum Dice {
    Attack { attacker: Selector, defender: Selector },
    Build,
}
