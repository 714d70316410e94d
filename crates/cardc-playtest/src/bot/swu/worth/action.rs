//! What each of Unlimited's actions is worth.

use cardc_ir::swu::{Action, Damage, DeckPosition, Destination, Extent, Play, Player, Selector, Share};
use cardc_swu::Position;

use super::{
    Bits, CARD, FAVOUR, Forecast, Frame, PILES, RESOURCE, SHIELD, SOME, Set, VICTORY, WOUND, each, in_hand, sign,
};

/// What each card that an empty deck lacks does to its base.
const FATIGUE: f32 = 3.0;
/// What is left of a unit's worth to an owner who gets it back in the hand, or may rescue it.
const RETURNED: f32 = 0.3;
/// Readying or exhausting a resource.
const READY_RESOURCE: f32 = 0.5;

impl Forecast<'_> {
    /// Its worth, and its tally.
    pub(super) fn action(&self, action: &Action, frame: &mut Frame) -> (f32, f32) {
        let scene = &self.scene;
        let favour = sign(frame.own) * FAVOUR;
        match action {
            Action::Damage(damage) => self.damage(damage, frame),
            Action::IndirectDamage { amount, player } => {
                let amount = self.natural(amount, frame);
                let harm =
                    |own| 0.8 * scene.harm(scene.sets.bases & scene.of_side(own), amount, false).min(2.0 * amount);
                (self.for_player(player, frame, |own| -harm(own)), amount)
            }
            Action::Heal { amount, targets, share } => self.heal(amount, targets, *share, frame),
            Action::Prevent(extent) => {
                let amount = self.extent(extent, SOME, frame);
                (sign(frame.own) * 1.5 * WOUND * amount, amount)
            }
            Action::Defeat(cards) | Action::Discard(cards) => self.on(cards, frame, |bit| -scene.loss(bit)),
            Action::Exhaust(cards) => self.on(cards, frame, |bit| -self.readiness(bit, true)),
            Action::Ready(cards) => self.on(cards, frame, |bit| self.readiness(bit, false)),
            Action::Pay { player, amount, .. } => {
                let amount = self.natural(amount, frame);
                (self.for_player(player, frame, |own| -scene.price(own, amount)), amount)
            }
            Action::Draw { player, count } => {
                let count = self.natural(count, frame);
                (self.for_player(player, frame, |own| self.draw(own, count)), count)
            }
            Action::DrawCards(cards) => self.on(cards, frame, |bit| in_hand(scene.piece(bit).worth)),
            Action::Move { cards, to } => {
                let asker = *frame;
                self.on(cards, frame, |bit| self.moved(bit, to, &asker))
            }
            Action::Reveal(cards) | Action::Search(cards) | Action::Look { cards, .. } => {
                self.on(cards, frame, |_| 0.0)
            }
            Action::Create { player, token, count } => {
                let (count, worth) = (self.natural(count, frame), self.token(token, frame).worth);
                (self.for_player(player, frame, |_| count * worth), count)
            }
            Action::Give { token, count, to } => {
                let worth = self.natural(count, frame) * self.token(token, frame).worth;
                // It lasts longer on a strong unit, and works sooner on a ready one.
                let fit = |bit| 0.9 + 0.02 * scene.piece(bit).worth + 0.1 * f32::from(bit & scene.sets.ready != 0);
                self.on(to, frame, |bit| worth * fit(bit) - 0.2 * SHIELD * f32::from(scene.piece(bit).shields))
            }
            Action::Capture { captor, units } => {
                let guard = scene.piece(self.refer(captor, frame).bits).left.min(8) as f32;
                self.on(units, frame, |bit| (RETURNED - 1.0 - 0.02 * guard) * scene.piece(bit).worth)
            }
            Action::Rescue(cards) => self.on(cards, frame, |bit| scene.piece(bit).worth),
            Action::TakeControl { player, objects } => {
                let taker = self.is_me(player, frame).unwrap_or(frame.own);
                let worth = |bit| if bit & scene.sets.in_play != 0 { scene.piece(bit).worth } else { RESOURCE };
                self.on(objects, frame, |bit| if scene.is_own(bit) == taker { 0.0 } else { -1.5 * worth(bit) })
            }
            Action::Attach { card, to } => {
                let gains = sign(scene.is_own(self.refer(to, frame).bits));
                let cards = self.select(card, frame);
                let moved = |bit| gains * scene.piece(bit).worth - sign(scene.is_own(bit)) * scene.loss(bit);
                (self.sum(cards, moved), self.sum(cards, |_| 1.0))
            }
            Action::Deploy { onto } => {
                let worth = scene.piece(frame.this).worth;
                let host = onto.as_ref().map(|unit| self.refer(unit, frame).bits);
                // A pilot lasts only as long as the unit that it is on.
                let share =
                    host.map_or(1.0, |host| if host == 0 { 0.0 } else { 0.6 + 0.08 * scene.piece(host).left as f32 });
                (sign(frame.own) * worth * share, 1.0)
            }
            Action::Play(play) => self.given_play(play, frame),
            Action::Attack(attack) => (self.given_attack(attack, frame), 1.0),
            Action::Use { of, .. } => {
                let cards = self.select(of, frame);
                (sign(frame.own) * self.sum(cards, |bit| scene.piece(bit).merit.defeat.abs()), self.sum(cards, |_| 1.0))
            }
            Action::Redirect(_) | Action::ExtraAction => (favour, 1.0),
            Action::UseAgain => (sign(frame.own) * CARD, 1.0),
            Action::LoseGame(player) => (self.for_player(player, frame, |_| -VICTORY), 1.0),
        }
    }

    /// `gain` is what the controller of each card gains.
    fn on(&self, cards: &Selector, frame: &mut Frame, gain: impl Fn(Bits) -> f32) -> (f32, f32) {
        let cards = self.select(cards, frame);
        (self.sum(cards, |bit| sign(self.scene.is_own(bit)) * gain(bit)), self.sum(cards, |_| 1.0))
    }

    /// `gain` is what that player gains.
    pub(super) fn for_player(&self, player: &Player, frame: &Frame, gain: impl Fn(bool) -> f32) -> f32 {
        self.is_me(player, frame).map_or_else(|| gain(true) - gain(false), |own| sign(own) * gain(own))
    }

    fn extent(&self, extent: &Extent, all: f32, frame: &Frame) -> f32 {
        match extent {
            Extent::All | Extent::Any => all,
            Extent::Exactly(amount) | Extent::UpTo(amount) => self.natural(amount, frame),
            Extent::AllBut(amount) => (all - self.natural(amount, frame)).max(0.0),
        }
    }

    fn damage(&self, damage: &Damage, frame: &mut Frame) -> (f32, f32) {
        let (scene, targets) = (&self.scene, self.select(&damage.targets, frame));
        let amount = |bit| self.extent(&damage.amount, scene.piece(bit).left as f32, &frame.affecting(bit));
        let worth = |bit, amount| -sign(scene.is_own(bit)) * scene.harm(bit, amount, !damage.unpreventable);
        match damage.share {
            Share::Each => (self.sum(targets, |bit| worth(bit, amount(bit))), self.sum(targets, amount)),
            Share::Divided => {
                let total = amount(targets.bits);
                (self.divided(targets, total, frame, |bit| scene.piece(bit).left as f32, worth), total)
            }
        }
    }

    fn heal(&self, extent: &Extent, targets: &Selector, share: Share, frame: &mut Frame) -> (f32, f32) {
        let (scene, targets) = (&self.scene, self.select(targets, frame));
        let damage = |bit| scene.piece(bit).damage as f32;
        let amount = |bit| self.extent(extent, damage(bit), frame).min(damage(bit));
        let worth = |bit, amount| sign(scene.is_own(bit)) * scene.relief(bit, amount);
        match share {
            Share::Each => (self.sum(targets, |bit| worth(bit, amount(bit))), self.sum(targets, amount)),
            Share::Divided => {
                let total = self.extent(extent, self.sum(targets, damage), frame);
                (self.divided(targets, total, frame, damage, worth), total.min(self.sum(targets, damage)))
            }
        }
    }

    /// The ability's controller gives each card in turn all that it can take, where a point does most.
    fn divided(
        &self,
        cards: Set,
        total: f32,
        frame: &Frame,
        room: impl Fn(Bits) -> f32,
        worth: impl Fn(Bits, f32) -> f32,
    ) -> f32 {
        let (mut cards, mut left, mut sum) = (cards.bits & !PILES, total, 0.0);
        while left > 0.0 {
            let shares = each(cards).map(|bit| (bit, room(bit).min(left))).filter(|(_, share)| *share > 0.0);
            let rated = shares.map(|(bit, share)| (sign(frame.own) * worth(bit, share) / share, bit, share));
            let Some((rate, bit, share)) = rated.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 > 0.0) else {
                break;
            };
            (cards, left, sum) = (cards ^ bit, left - share, sum + sign(frame.own) * rate * share);
        }
        sum
    }

    /// What it is worth that the card is ready, if it now is as `is_ready` says.
    fn readiness(&self, bit: Bits, is_ready: bool) -> f32 {
        let sets = &self.scene.sets;
        match bit {
            _ if bit & self.scene.at(Position::Resource) != 0 => READY_RESOURCE,
            _ if (bit & sets.ready != 0) != is_ready && self.scene.sight.is_some() => 0.0,
            _ if bit & sets.units != 0 => self.scene.strike(bit),
            _ => 0.01,
        }
    }

    fn draw(&self, own: bool, count: f32) -> f32 {
        let scene = &self.scene;
        let deck = scene.at(Position::Deck) & PILES & scene.of_side(own);
        let drawn = count.min(scene.pile_size(deck));
        let fatigue = if drawn < count {
            scene.harm(scene.sets.bases & scene.of_side(own), FATIGUE * (count - drawn), true)
        } else {
            0.0
        };
        CARD * drawn - fatigue
    }

    /// What the card's controller gains.
    fn moved(&self, bit: Bits, to: &Destination, frame: &Frame) -> f32 {
        let (scene, worth) = (&self.scene, self.scene.piece(bit).worth);
        let is_in_play = bit & scene.sets.in_play != 0;
        let held = if bit & scene.sets.units != 0 { worth } else { scene.loss(bit) };
        let printed =
            scene.card(bit).map_or(worth, |card| if card.face().token { 0.0 } else { scene.entry(card).worth });
        match to {
            Destination::Hand if is_in_play => RETURNED * printed - held,
            Destination::Hand => in_hand(worth) - held,
            Destination::Deck { position: DeckPosition::Top, .. } => 0.05 * (worth - 3.0) - held,
            Destination::Deck { position: DeckPosition::Bottom, .. } => 0.05 * (3.0 - worth) - held,
            Destination::Resources(player) => {
                RESOURCE * sign(self.is_me(player, frame).unwrap_or(frame.own) == scene.is_own(bit)) - held
            }
            Destination::Arena(_) if bit & scene.sets.upgrades != 0 => printed - held,
            Destination::Arena(_) => 0.1,
        }
    }

    /// A card that could have been played anyway brings only the resources that are saved.
    fn given_play(&self, play: &Play, frame: &mut Frame) -> (f32, f32) {
        let (scene, cards) = (&self.scene, self.select(&play.cards, frame));
        let own = self.is_me(&play.player, frame).unwrap_or(frame.own);
        let discount = play.discount.as_ref().map_or(0.0, |it| self.natural(it, frame));
        let gain = |bit| {
            let cost = scene.card(bit).map_or(3.0, |card| scene.cost(card) as f32);
            let paid = if play.free { 0.0 } else { (cost - discount).max(0.0) };
            if own && paid > scene.ready_resources(true) as f32 {
                return 0.0;
            }
            let worth = scene.piece(bit).worth;
            let extra = if bit & scene.at(Position::Hand) != 0 { 0.3 * worth } else { 0.3 * worth + CARD };
            extra + 0.8 * (cost - paid) + if play.enters_ready { 0.25 * worth } else { 0.0 }
        };
        (sign(own) * self.sum(cards.at_most(SOME), gain), self.sum(cards, |_| 1.0))
    }
}
