//! What each primitive action is worth to the bot.

use cardc_ir::swtcg::{
    Action, Counter, Damage, DeckPosition, Destination, Dice, Extent, Measure, Player, Resource, Selector, Share,
};
use cardc_swtcg::{Position, Sight, Step};

use super::lasting::Span;
use super::{Bits, CARD, DAMAGE, DIE, FAVOUR, Forecast, Frame, PILES, SOME, chance_to_hit, each, sign};

/// The part of its worth that a card has in a deck.
const IN_DECK: f32 = 0.025;
const WIN: f32 = 100.0;
/// What each Force costs beyond its usual price when it comes out of the reserve.
const RESERVE_PRICE: f32 = 0.4;
/// Seeing a card changes little for a bot that remembers nothing.
const GLIMPSE: f32 = 0.05;

impl Forecast<'_> {
    /// The worth of the action, and about how much it would do.
    pub(super) fn action(&self, action: &Action, frame: &mut Frame) -> (f32, f32) {
        let scene = &self.scene;
        let owner = |bit| sign(scene.is_own(bit));
        let whose = |player: &Player, frame: &Frame| self.is_me(player, frame).unwrap_or(frame.own);
        let over = |selector: &Selector, frame: &mut Frame, worth: &dyn Fn(Bits, &Frame) -> f32| {
            let set = self.select(selector, frame);
            (self.sum(set, |bit| worth(bit, frame)), self.sum(set, |_| 1.0))
        };
        match action {
            Action::Pay { player, resource, amount } | Action::Lose { player, resource, amount } => {
                let (own, amount) = (whose(player, frame), self.natural(amount, frame));
                (-sign(own) * self.price(own, *resource, amount, frame), amount)
            }
            Action::Gain { player, resource, amount } => {
                let (own, amount) = (whose(player, frame), self.natural(amount, frame));
                (sign(own) * amount * self.unit_price(own, *resource, frame), amount)
            }
            Action::Draw { player, count } => {
                let (own, count) = (whose(player, frame), self.natural(count, frame));
                let deck = scene.at(Position::Deck) & scene.of_side(own) & PILES;
                (sign(own) * CARD * count.min(scene.pile_size(deck)), count)
            }
            Action::Discard { cards } => over(cards, frame, &|bit, _| -owner(bit) * self.holding(bit)),
            Action::Move { player, cards, to, .. } => {
                over(cards, frame, &|bit, frame| self.moved(bit, to, whose(player, frame), frame))
            }
            Action::Shuffle { .. } => (0.0, 0.0),
            Action::Note { objects } => over(objects, frame, &|_, _| 0.0),
            Action::Reveal { player, cards } => {
                (if whose(player, frame) { 0.0 } else { GLIMPSE }, over(cards, frame, &|_, _| 0.0).1)
            }
            Action::Search { player, .. } => (sign(whose(player, frame)) * FAVOUR, 0.0),
            Action::Look { player, cards } => (sign(whose(player, frame)) * GLIMPSE, over(cards, frame, &|_, _| 0.0).1),
            Action::Tap { cards } => over(cards, frame, &|bit, _| -owner(bit) * self.lost_attack(bit)),
            Action::Untap { cards } => over(cards, frame, &|bit, frame| {
                let is_of_use = scene.will_fight(bit) && (bit & scene.untapped == 0 || scene.sight.is_none());
                if is_of_use || frame.is_delayed { owner(bit) * scene.piece(bit).attack() } else { 0.0 }
            }),
            Action::Retreat { units, .. } => over(units, frame, &|bit, _| self.withdrawn(bit)),
            Action::Damage(damage) => self.damage(damage, frame),
            Action::Prevent { extent, to, .. } => {
                let saved = self.select(to, frame).bits;
                self.threats(saved, frame).fold((0.0, 0.0), |(worth, done), (bit, damage)| {
                    let (unit, prevented) = (scene.piece(bit), self.extent(extent, damage, frame));
                    (worth + owner(bit) * (unit.harm(damage) - unit.harm(damage - prevented)), done + prevented)
                })
            }
            Action::PutCounters { counter, amount, on } => {
                let amount = self.natural(amount, frame);
                (over(on, frame, &|bit, frame| self.counters(counter, amount, bit, frame)).0, amount)
            }
            Action::RemoveCounters { counter, extent, from, share } => {
                let (worth, cards) = over(from, frame, &|bit, frame| self.removed(counter, extent, bit, frame).0);
                (
                    if *share == Share::Divided { worth / cards.max(1.0) } else { worth },
                    self.extent(extent, SOME, frame),
                )
            }
            Action::MoveCounters { counter, extent, from, to } => {
                let from = each(self.select(from, frame).bits).next();
                let (worth, moved) = from.map_or((0.0, 0.0), |bit| self.removed(counter, extent, bit, frame));
                (worth + over(to, frame, &|bit, frame| self.counters(counter, moved, bit, frame)).0, moved)
            }
            Action::Disrupt(_) => (self.disrupted(frame), 1.0),
            Action::Roll { dice, .. } => (0.0, 3.5 * self.natural(dice, frame)),
            Action::Reroll { player, dice, extent } => self.reroll(whose(player, frame), dice, extent, frame),
            Action::AddDice(dice) => (owner(scene.attacker) * DIE * self.natural(dice, frame), SOME),
            Action::AddDamage(damage) => (owner(scene.attacker) * DAMAGE * self.natural(damage, frame), SOME),
            // The units of the typical table are all alike, and those of a real one are not.
            Action::Redirect { .. } if scene.sight.is_none() || frame.is_delayed => {
                (sign(frame.own) * 2.0 * FAVOUR, 1.0)
            }
            Action::Redirect { to } => {
                let to = each(self.select(to, frame).bits).next();
                (to.map_or(0.0, |to| self.strike(to, 0.0) - self.strike(scene.defender, 0.0)), 1.0)
            }
            Action::EndAttack => (-self.strike(scene.defender, 0.0), 1.0),
            Action::Attack { attacker, defenders, .. } => {
                let targets = self.select(defenders, frame).bits;
                over(attacker, frame, &|bit, _| {
                    let is_turned = targets & scene.of_side(!scene.is_own(bit)) == 0;
                    let reaches = if scene.foes(bit) != 0 || is_turned { 1.0 } else { 0.5 };
                    sign(!is_turned) * owner(bit) * reaches * scene.piece(bit).attack()
                })
            }
            Action::RepeatBattle(arena) | Action::SkipBattle(arena) => {
                let units = self.arena(arena, frame).map_or(0, |arena| scene.arenas[arena as usize] & scene.units);
                let is_skip = matches!(action, Action::SkipBattle(_));
                let fighting =
                    each(units).filter(|bit| if is_skip { scene.will_fight(*bit) } else { scene.foes(*bit) != 0 });
                (sign(!is_skip) * fighting.map(|bit| owner(bit) * scene.piece(bit).attack()).sum::<f32>(), 1.0)
            }
            Action::Win { player } => (sign(whose(player, frame)) * WIN, 1.0),
        }
    }

    /// What it costs the bot to spend that much Force.
    pub fn force_price(&self, amount: f32) -> f32 {
        let from_reserve = (self.scene.reserve + amount - self.scene.force(true)).max(0.0).min(amount);
        amount * force_price(self.scene.force(true) - amount / 2.0) + from_reserve * RESERVE_PRICE
    }

    fn price(&self, own: bool, resource: Resource, amount: f32, frame: &Frame) -> f32 {
        match resource {
            Resource::Force if own => self.force_price(amount),
            Resource::Force => amount.min(self.scene.force(own)) * self.unit_price(own, resource, frame),
            Resource::BuildPoints => amount * self.unit_price(own, resource, frame),
        }
    }

    /// Build points are lost when their player's build step ends.
    pub(super) fn unit_price(&self, own: bool, resource: Resource, frame: &Frame) -> f32 {
        let side = self.scene.side(own);
        match (resource, self.scene.sight.map(|sight| sight.step()).filter(|_| !frame.is_delayed)) {
            // The bot spends its own Force freely, since what is left when a game ends was of no use.
            (Resource::Force, _) => 2.0 * force_price(self.scene.force(own)),
            (Resource::BuildPoints, Some(Step::Build(builder))) if builder == side && own => self.scene.point_price,
            (Resource::BuildPoints, Some(Step::Build(builder))) if builder <= side => 0.8,
            (Resource::BuildPoints, None | Some(Step::Setup | Step::Ready)) => 0.8,
            (Resource::BuildPoints, Some(_)) => 0.0,
        }
    }

    /// What its player loses if the card is tapped now.
    pub(super) fn lost_attack(&self, bit: Bits) -> f32 {
        match bit & self.scene.untapped {
            0 => 0.0,
            _ if bit & self.scene.units == 0 => GLIMPSE,
            _ => self.exposure(bit, Span::Turn, false).attacks * self.scene.piece(bit).attack(),
        }
    }

    /// What the attack under way comes to on that unit, with so many more dice.
    pub(super) fn strike(&self, target: Bits, more_dice: f32) -> f32 {
        let scene = &self.scene;
        if scene.attacker == 0 || target == 0 {
            return 0.0;
        }
        let cards = scene.card(scene.attacker).zip(scene.card(target));
        let hit = cards.map_or(0.5, |(attacker, target)| chance_to_hit(attacker.die_bonus(), target.hit_on()));
        let (dice, target) = (scene.piece(scene.attacker).power as f32 + more_dice, scene.piece(target));
        -sign(target.own) * target.harm_by_dice(dice, hit)
    }

    /// What the card is worth to its player where it is.
    pub fn holding(&self, bit: Bits) -> f32 {
        let (scene, worth) = (&self.scene, self.scene.piece(bit).worth);
        let is_at = |position| bit & scene.at(position) != 0;
        match scene.card(bit) {
            _ if bit & scene.in_play != 0 => worth,
            // A player who gives up a card picks the worst.
            None if is_at(Position::Hand) => 0.7 * CARD,
            Some(_) if is_at(Position::Hand) => in_hand(worth),
            Some(card) if is_at(Position::PartiallyBuilt) => in_hand(worth) + card.build_counters() as f32,
            None if is_at(Position::PartiallyBuilt) => in_hand(worth) + SOME,
            _ if is_at(Position::Deck) => IN_DECK * worth,
            _ => 0.0,
        }
    }

    /// `own`: the bot moves it.
    fn moved(&self, bit: Bits, to: &Destination, own: bool, frame: &Frame) -> f32 {
        let (scene, piece) = (&self.scene, self.scene.piece(bit));
        let is_in_play = bit & scene.in_play != 0;
        let kept = match to {
            Destination::Hand => in_hand(piece.worth),
            Destination::Deck(DeckPosition::Top) => 0.5 * (in_hand(piece.worth) - CARD) + IN_DECK * piece.worth,
            Destination::Deck(DeckPosition::Bottom) => IN_DECK * super::VARIABLE as f32,
            Destination::PartiallyBuilt(counters) => {
                in_hand(piece.worth) + self.natural(counters, frame).min(piece.worth)
            }
            Destination::OutOfGame | Destination::Under(_) => -0.01,
            Destination::SetAside => 0.8 * self.holding(bit),
            Destination::BuildZone if is_in_play => return self.withdrawn(bit),
            // What is on a unit already stays there, or a free ability would pass it to and fro.
            Destination::Onto(_) if scene.host(bit) != 0 || scene.sight.is_none() => return 0.0,
            Destination::Onto(_) | Destination::Stack(..) if is_in_play => return sign(piece.own) * FAVOUR,
            Destination::Arena(_) | Destination::OwnArena if is_in_play => {
                return if bit & scene.in_arenas() == 0 { sign(piece.own) * piece.attack() } else { 0.0 };
            }
            Destination::Stack(..) => 1.2,
            Destination::Arena(_) | Destination::OwnArena | Destination::BuildZone | Destination::Onto(_) => {
                return sign(own) * piece.worth - sign(piece.own) * self.holding(bit);
            }
        };
        // A unit that is about to be discarded has nothing left to lose.
        let had = if bit & scene.units != 0 && piece.left <= 0 { 0.0 } else { self.holding(bit) };
        let escaped = if bit == scene.defender { self.strike(bit, 0.0) } else { 0.0 };
        sign(piece.own) * (kept - had) - escaped
    }

    /// Each of those units with the damage that is pending on it. For a later time, that is a typical blow to one.
    pub(super) fn threats(&self, units: Bits, frame: &Frame) -> impl Iterator<Item = (Bits, f32)> {
        let scene = &self.scene;
        let now = scene.sight.filter(|_| !frame.is_delayed);
        let pending = now.into_iter().flat_map(Sight::pending).map(|it| (scene.find(it.target), it.amount as f32));
        let is_exposed = |bit: &Bits| now.is_none() && scene.will_fight(*bit);
        pending
            .filter(move |(bit, _)| bit & units != 0)
            .chain(each(units & scene.units).find(is_exposed).map(|bit| (bit, SOME)))
    }

    /// A unit that leaves its arena loses its attack, and escapes those on it. The last to leave gives the arena up.
    fn withdrawn(&self, bit: Bits) -> f32 {
        let (scene, unit) = (&self.scene, self.scene.piece(bit));
        let Some(arena) = scene.arena_of(bit) else { return 0.0 };
        let is_last = scene.arenas[arena as usize] & scene.units & scene.of_side(unit.own) == bit;
        // The attacks that it escapes go to its friends instead.
        let risk = if bit == scene.defender { 1.0 } else { 0.5 * self.exposure(bit, Span::Turn, false).defences };
        let escapes = risk * unit.harm_by_dice(2.0 * SOME, 0.5);
        sign(unit.own) * (escapes - self.lost_attack(bit) - if is_last { SOME } else { FAVOUR })
    }

    fn damage(&self, damage: &Damage, frame: &mut Frame) -> (f32, f32) {
        let (scene, amount) = (&self.scene, self.natural(&damage.amount, frame));
        let targets = self.select(&damage.targets, frame);
        let worth = |bit: Bits| match (scene.piece(bit), damage.dice) {
            _ if bit & (scene.units | scene.pilots) == 0 => 0.0,
            (unit, true) => -sign(unit.own) * unit.harm_by_dice(amount, 0.5),
            (unit, false) => -sign(unit.own) * unit.harm(amount),
        };
        let worth = match damage.share {
            Share::Each => self.sum(targets, worth),
            Share::Divided => {
                let for_player = each(targets.bits).map(|bit| sign(frame.own) * worth(bit));
                sign(frame.own) * for_player.reduce(f32::max).unwrap_or(0.0)
            }
        };
        (worth, if damage.dice { amount / 2.0 } else { amount })
    }

    fn extent(&self, extent: &Extent, all: f32, frame: &Frame) -> f32 {
        match extent {
            Extent::All | Extent::Any => all,
            Extent::Exactly(amount) | Extent::UpTo(amount) => self.natural(amount, frame).min(all),
            Extent::AllBut(amount) => (all - self.natural(amount, frame)).max(0.0),
        }
    }

    fn counters(&self, counter: &Counter, amount: f32, bit: Bits, frame: &Frame) -> f32 {
        let piece = self.scene.piece(bit);
        match counter {
            Counter::Damage => -sign(piece.own) * piece.harm(amount),
            Counter::Build => sign(piece.own) * 0.9 * amount,
            Counter::Named(_) | Counter::Any if frame.is_cost => -sign(frame.own) * 0.1 * amount,
            Counter::Named(_) | Counter::Any => sign(frame.own) * 2.0 * FAVOUR * amount.min(SOME),
        }
    }

    fn removed(&self, counter: &Counter, extent: &Extent, bit: Bits, frame: &Frame) -> (f32, f32) {
        let piece = self.scene.piece(bit);
        let on_it = self.scene.card(bit).and_then(|it| it.measure(&Measure::Counters(counter.clone())));
        let count = self.extent(extent, on_it.map_or(SOME, |count| count as f32), frame);
        let worth = match counter {
            Counter::Damage | Counter::Any if piece.left <= 0 && count + piece.left as f32 > 0.0 => piece.worth / count,
            Counter::Damage => 0.5,
            Counter::Any if piece.damage > 0 => 0.5,
            Counter::Build => -0.9,
            // Such counters are there to be spent, or else to be got rid of.
            Counter::Named(_) | Counter::Any if frame.is_cost => -0.1,
            Counter::Named(_) | Counter::Any => sign(piece.own == frame.own) * FAVOUR,
        };
        (sign(piece.own) * worth * count, count)
    }

    fn disrupted(&self, frame: &Frame) -> f32 {
        let Some(answered) = self.scene.sight.and_then(|sight| sight.disruptable()).filter(|_| frame.depth == 0) else {
            return sign(frame.own) * SOME;
        };
        let is_own = answered.player == self.scene.side(true);
        let mut forecast = Forecast::new(self.scene.clone());
        let worth = match answered.effect {
            _ if answered.is_attack => self.strike(self.scene.defender, 0.0),
            Some(effect) => {
                let mut frame = Frame { depth: 1, ..forecast.resume(&effect) };
                forecast.effect(effect.op, &mut frame)
            }
            None => sign(is_own) * self.scene.book.card(self.scene.library, answered.card.index()).worth,
        };
        // Its player has paid for it, and so sees some good in it.
        -sign(is_own) * (sign(is_own) * worth).max(2.0 * FAVOUR)
    }

    /// `own`: the bot picks the dice.
    fn reroll(&self, own: bool, dice: &Dice, extent: &Extent, frame: &Frame) -> (f32, f32) {
        let roll = self.scene.sight.and_then(|sight| sight.roll());
        let (wanted, each_die) = match (dice, roll) {
            (Dice::Attack { .. }, None) => (SOME, 0.8 * DIE),
            (Dice::Build, None) => (1.0, FAVOUR),
            (Dice::Attack { .. } | Dice::Build, Some(roll)) => {
                let wants_hits = roll.hits_on.is_none() || roll.player == self.scene.side(own);
                let is_wrong = |face: &&u8| (i32::from(**face) >= roll.hits_on.unwrap_or(3)) != wants_hits;
                (roll.dice.iter().filter(is_wrong).count() as f32, DIE)
            }
        };
        let all = roll.map_or(2.0 * SOME, |roll| roll.dice.len() as f32);
        let count = self.extent(extent, all, frame);
        let forced = if matches!(extent, Extent::UpTo(_) | Extent::Any) { 0.0 } else { (count - wanted).max(0.0) };
        (sign(own) * each_die * (count.min(wanted) - forced), count)
    }
}

/// Force comes each turn and keeps, so the more a player has, the less the next is worth.
fn force_price(force: f32) -> f32 {
    (0.2 - 0.013 * force).clamp(0.01, 0.2)
}

fn in_hand(worth: f32) -> f32 {
    0.4 + 0.125 * worth.min(10.0)
}
