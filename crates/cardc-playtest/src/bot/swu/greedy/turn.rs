//! A turn of the action phase.
//!
//! The player will take many of the actions before the phase ends, so an option's worth says how soon to take it.

use cardc_interp::{CardId, Form};
use cardc_ir::swu::{CardType, Timing};
use cardc_swu::{Move, Play, Position, Usable};

use super::Judge;
use crate::bot::NEVER;
use crate::bot::swu::worth::{Bits, each};

/// An action that is worth less is not worth the initiative.
const INITIATIVE: f32 = 0.2;
/// A leader is deployed when nothing else is left, since it has then used its action, and is safe for longest.
const DEPLOY: f32 = 0.05;
/// How much of what stays in play counts toward playing a card soon.
const HASTE: f32 = 0.3;
/// A play that the best use of the resources leaves out. Only `search` tries it.
const UNPLANNED: f32 = -0.5;
/// An Epic Action waits for a use that is worth more than this.
const EPIC: f32 = 0.7;
/// The resources that an exploited unit saves.
const EXPLOITED: u32 = 2;
/// How soon a planned play comes, apart from what it does.
const PLAY: f32 = 0.2;
/// What a card is worth to keep, and what an event gains by each resource of its cost, as it may find a better use.
const KEPT: f32 = 0.3;
const KEPT_EVENT: f32 = 0.35;
const MOST_RESOURCES: usize = 24;

/// One way to play a card.
#[derive(Clone, Copy)]
struct Offer {
    option: usize,
    card: CardId,
    cost: usize,
    gain: f32,
    urgency: f32,
}

impl Judge<'_> {
    pub(super) fn turn(&mut self, worths: &mut Vec<f32>) {
        let mut offers = Vec::new();
        for (index, option) in self.decision.options.iter().enumerate() {
            let worth = match option {
                Move::TakeInitiative => INITIATIVE,
                Move::Attack { attacker, defender } => self.attack(*attacker, *defender),
                Move::Use(usable) if usable.is_idle => NEVER,
                Move::Use(usable) => self.activation(usable).unwrap_or(0.0),
                Move::Play(play) => {
                    offers.extend(self.offer(index, play).filter(|offer| offer.gain > 0.0));
                    UNPLANNED
                }
                _ => 0.0,
            };
            worths.push(worth);
        }
        offers.sort_by_key(|offer| offer.card);
        let ready = (self.forecast.scene.ready_resources(true) as usize).min(MOST_RESOURCES);
        for offer in each(best_plan(&offers, ready)).map(|bit| offers[bit.trailing_zeros() as usize]) {
            worths[offer.option] = INITIATIVE + PLAY + offer.urgency.max(0.0);
        }
    }

    pub(super) fn attack(&self, attacker: CardId, defender: CardId) -> f32 {
        self.forecast.scene.fight(self.bit(attacker), self.bit(defender))
    }

    /// What playing the card gains over keeping it.
    pub(super) fn gain(&mut self, play: &Play) -> Option<f32> {
        self.offer(0, play).map(|offer| offer.gain)
    }

    fn offer(&mut self, option: usize, play: &Play) -> Option<Offer> {
        let (card, host) = (self.card(play.card)?, play.on.map_or(0, |unit| self.bit(unit)));
        let entrance = self.forecast.entrance(card, host);
        let (scene, ready) = (&self.forecast.scene, self.forecast.scene.ready_resources(true));
        // An event may find a better use later.
        let kept = match card.face().card_type {
            _ if card.position() != Position::Hand => 0.0,
            CardType::Event => KEPT + KEPT_EVENT * play.cost as f32,
            CardType::Unit | CardType::Upgrade | CardType::Leader | CardType::Base => KEPT,
        };
        let gain =
            entrance.now + entrance.later - kept - self.sacrifice(play.cost.saturating_sub(ready).div_ceil(EXPLOITED));
        // An upgrade comes before the attack of its unit.
        let waiting = host & scene.sets.ready & scene.sets.own;
        let attack = each(if waiting == 0 { 0 } else { scene.foes(host) | scene.sets.bases & scene.of_side(false) });
        let attack = attack.map(|target| scene.fight(host, target)).fold(0.0, f32::max);
        let urgency = entrance.now + HASTE * entrance.later + attack;
        Some(Offer {
            option,
            card: play.card,
            cost: (play.cost.min(ready) as usize).min(MOST_RESOURCES),
            gain,
            urgency,
        })
    }

    /// What the bot loses with that many of its weakest units.
    fn sacrifice(&self, count: u32) -> f32 {
        let scene = &self.forecast.scene;
        let units = if count == 0 { 0 } else { scene.sets.units & scene.sets.own };
        let mut losses: Vec<f32> = each(units).map(|unit| scene.loss(unit)).collect();
        losses.sort_by(f32::total_cmp);
        losses.iter().take(count as usize).sum()
    }

    fn activation(&mut self, usable: &Usable) -> Option<f32> {
        let card = self.card(usable.card)?;
        let Form::Played(played) = &self.sight.library().code()[card.abilities().nth(usable.index)?].form else {
            return None;
        };
        let mut frame = self.forecast.frame(card);
        frame.own = true;
        let worth = self.forecast.played(played, played.effect, &frame);
        Some(match played.timing {
            _ if usable.deploys => worth.min(INITIATIVE + DEPLOY),
            Timing::EpicAction => worth - EPIC,
            Timing::Action { .. } | Timing::Event => worth,
        })
    }
}

/// The offers, as bits, that gain most for the resources, with at most one for each card. Those of a card are adjacent.
fn best_plan(offers: &[Offer], resources: usize) -> Bits {
    let mut best = [(0.0, 0); MOST_RESOURCES + 1];
    let mut before = best;
    for (index, offer) in offers.iter().enumerate().take(Bits::BITS as usize) {
        if index > 0 && offers[index - 1].card != offer.card {
            before[..=resources].copy_from_slice(&best[..=resources]);
        }
        for spent in offer.cost..=resources {
            let (gain, plan) = before[spent - offer.cost];
            if gain + offer.gain > best[spent].0 {
                best[spent] = (gain + offer.gain, plan | 1 << index);
            }
        }
    }
    best[resources].1
}
