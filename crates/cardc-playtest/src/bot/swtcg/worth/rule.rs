//! What a change to the rules of play is worth to the bot.

use cardc_ir::swtcg::{DamagePattern, Deed, Player, Resource, Rule, Selector};

use super::lasting::{Exposure, Span};
use super::{Bits, DAMAGE, DIE, FAVOUR, Forecast, Frame, SOME, sign};

impl Forecast<'_> {
    pub(super) fn rule(&self, rule: &Rule, span: Span, frame: &Frame) -> f32 {
        let attack = |bit| self.scene.piece(bit).attack();
        let attacking = |units, share: f32| self.on(units, span, frame, |bit, it| share * attack(bit) * it.attacks);
        let defending = |units, worth: f32| self.on(units, span, frame, |_, it| worth * it.defences);
        let favour = sign(frame.own) * FAVOUR * span.turns();
        match rule {
            Rule::Forbid(deed) => -self.deed(deed, span, frame),
            Rule::Tax { deed, .. } => -0.4 * self.deed(deed, span, frame),
            Rule::Waive(deed) => self.deed(deed, span, frame),
            Rule::Cost { deed, resource, by, .. } => {
                let price = if *resource == Resource::Force { 0.2 } else { 0.8 };
                -self.amount(by, frame) * price * self.deed(deed, span, frame).clamp(-span.turns(), span.turns())
            }
            Rule::MustAttack { attacker, .. } => attacking(attacker, -0.2),
            Rule::MayAttack { attacker, .. } | Rule::DivideHits { attacker, .. } => attacking(attacker, 0.2),
            Rule::PreventDamage(pattern) => -self.damage_like(pattern, span, frame),
            Rule::AddToDice { units, amount } => attacking(units, self.amount(amount, frame).clamp(-3.0, 3.0) / 3.0),
            Rule::AttackDice { units, dice } => {
                self.on(units, span, frame, |bit, it| (self.natural(dice, frame) * DIE - attack(bit)) * it.attacks)
            }
            Rule::HitOnlyOn { units, face } => defending(units, (f32::from(*face) - 4.0) / 3.0 * SOME * DAMAGE),
            Rule::DoubleCounters { attackers } => attacking(attackers, 0.8),
            Rule::AttackFirst { units } => attacking(units, 0.25),
            Rule::SecretDice { units } | Rule::WinSpeedTies { units } => attacking(units, 0.05),
            Rule::PreventAnyway { units } => defending(units, 0.05),
            Rule::Control { player, .. } => self.toward(player, frame) * 3.0 * span.turns(),
            Rule::MayPlay { cards, .. } | Rule::CostIs { cards, .. } | Rule::CompleteWithForce { cards, .. } => {
                // How a card itself can be paid for shows in its price.
                if cards.conjuncts().contains(&Selector::THIS) { 0.0 } else { SOME * favour }
            }
            Rule::MayStack { .. }
            | Rule::StackRoom { .. }
            | Rule::ExtraPilots { .. }
            | Rule::MayBoard { .. }
            | Rule::MayStayTapped { .. }
            | Rule::Expose { .. }
            | Rule::BattleOrder(_) => favour / 3.0,
            Rule::CarryAtMost { .. } => 0.0,
        }
    }

    /// What it is worth to the bot that the deed can be done.
    fn deed(&self, deed: &Deed, span: Span, frame: &Frame) -> f32 {
        let scene = &self.scene;
        let attack = |bit| scene.piece(bit).attack();
        let each_turn = |units, worth: f32| self.on(units, span, frame, |_, it| worth * it.turns);
        let by = |player: &Player, cards: Option<&Selector>, worth: f32| {
            let named = cards.into_iter().flat_map(Selector::conjuncts).find_map(|test| match test {
                Selector::ControlledBy(player) => Some(player),
                _ => None,
            });
            let player = named.filter(|_| *player == Player::Anyone).unwrap_or(player);
            self.toward(player, frame) * worth * span.turns().max(0.3)
        };
        match deed {
            Deed::Attack { attacker, defender } => {
                let targets = self.filter(defender, scene.units, frame).bits;
                if targets & scene.own != 0 && targets & !scene.own != 0 {
                    self.on(attacker, span, frame, |bit, it| attack(bit) * it.attacks)
                } else {
                    self.on(defender, span, frame, |_, it| -0.5 * it.defences)
                }
            }
            Deed::Untap { units } => self.on(units, span, frame, |bit, it| 0.8 * attack(bit) * it.turns.max(1.0)),
            Deed::Retreat { units } | Deed::Restack { units } | Deed::Board { units, .. } => each_turn(units, 0.05),
            Deed::HoldArena { units } => each_turn(units, FAVOUR),
            Deed::Play { cards, .. } if cards.conjuncts().contains(&Selector::THIS) => 0.0,
            Deed::Play { player, cards } => by(player, Some(cards), 0.7),
            Deed::Enter { cards, .. } => by(&Player::Anyone, Some(cards), 0.7),
            Deed::Activate { player, units: cards }
            | Deed::Use { player, cards, .. }
            | Deed::Tap { player, cards }
            | Deed::Counters { player, on: cards, .. } => by(player, Some(cards), FAVOUR),
            Deed::Look { player, .. } => by(player, None, 0.05),
            Deed::Spend { player, .. } | Deed::Gain { player, .. } => by(player, None, 0.8),
            Deed::LoseGame { player } => by(player, None, -SOME),
            Deed::Prevent { damage, .. } => -0.12 * self.damage_like(damage, span, frame),
            Deed::Disrupt { cards } => by(&Player::Anyone, Some(cards), -0.1),
            Deed::DisruptAttack { attacker } | Deed::Redirect { attacker } => {
                self.on(attacker, span, frame, |_, it| -0.08 * it.attacks)
            }
            Deed::Using { deed, .. } => 0.2 * self.deed(deed, span, frame),
        }
    }

    /// What all such damage is worth to the bot.
    fn damage_like(&self, pattern: &DamagePattern, span: Span, frame: &Frame) -> f32 {
        match (&pattern.from, &pattern.to) {
            (Some(from), None) => self.on(from, span, frame, |bit, it| self.scene.piece(bit).attack() * it.attacks),
            (from, Some(to)) => {
                let share = if from.is_some() { 0.4 } else { 1.0 };
                self.on(to, span, frame, |_, it| -share * SOME * DAMAGE * it.defences)
            }
            (None, None) => 0.0,
        }
    }

    /// The sum for the bot of what is worth so much to each unit's own player.
    fn on(&self, units: &Selector, span: Span, frame: &Frame, worth: impl Fn(Bits, Exposure) -> f32) -> f32 {
        let units = self.filter(units, self.scene.units & !self.scene.ignored, frame);
        self.sum(units, |bit| sign(self.scene.is_own(bit)) * worth(bit, self.exposure(bit, span, frame.is_delayed)))
    }

    fn toward(&self, player: &Player, frame: &Frame) -> f32 {
        self.is_me(player, frame).map_or(0.0, sign)
    }
}
