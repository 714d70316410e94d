//! Changes to the rules of play: costs, prohibitions and permissions.

use cardc_ir::swu::{CostChange, Deed, Duration, Effect, Harm, PlayPattern, Player, Rule, Selector, Which, Works};

use super::actions::resources;
use super::events::is_anything;
use super::nouns::Determiner;
use super::{Mood, Printer};
use crate::words::{list, spaced, third_person};

impl<'a> Printer<'a> {
    /// The rule, with those of the `later` ones that its words say too, and how many rules that is.
    pub(super) fn rule(&mut self, rule: &'a Rule, duration: &Duration, later: &[&'a Rule]) -> (String, usize) {
        let words = match rule {
            Rule::Cost { plays, change } => return (self.cost_change(plays, change, duration), 1),
            Rule::MayPlay { player, cards, cost, onto, restock } => {
                let change = |rule: &&'a Rule| match rule {
                    Rule::Cost { plays, change: CostChange::Free } if plays.cards == *cards => Some(" for free"),
                    Rule::Cost { plays, change: CostChange::IgnorePenalty(None) } if plays.cards == *cards => {
                        Some(", ignoring its aspect penalty")
                    }
                    _ => None,
                };
                let changes: Vec<&str> = later.iter().map_while(change).collect();
                let lead = Some(self.duration(duration))
                    .filter(|words| !words.is_empty())
                    .map(|words| words + ",")
                    .unwrap_or_default();
                let words = self.may_play(player, cards, cost.as_deref(), onto.as_ref());
                let restock = if *restock { ", replacing it from your deck" } else { "" };
                return (spaced([&lead, &format!("{words}{}{restock}", changes.concat())]), 1 + changes.len());
            }
            Rule::Tax { plays, cost } => {
                let payer = self.in_mood(Mood::Static, |this| this.player(&plays.player));
                let cards = self.any(&plays.cards);
                let cost = self.in_mood(Mood::Effect, |this| this.body(cost)).sentences.concat();
                let (cost, they) =
                    if plays.player == Player::You { (cost, "you") } else { (cost.replace("your ", "their "), "they") };
                format!("as an additional cost for {payer} to play {cards}, {they} must {cost}")
            }
            Rule::DefeatToPay { up_to, discount } => {
                format!(
                    "you may defeat up to {} friendly units to pay {} less for each",
                    self.count(up_to),
                    resources(&discount.to_string())
                )
            }
            Rule::EntersReady(units) => self.says(units, "enter play ready"),
            Rule::Guard(units) => self.says(units, "guard its arena"),
            Rule::IgnoreGuards(units) => self.says(units, "ignore guards"),
            Rule::Reach { attackers, arena } => {
                self.says(attackers, &format!("can attack {} units", arena.name().to_lowercase()))
            }
            Rule::StrikeFirst(units) => self.says(units, "deal combat damage before the defender"),
            Rule::SpillDamage(units) => self.says(units, "deal excess combat damage to the defending player's base"),
            Rule::Endure(units) => self.says(units, "are not defeated by having no remaining HP"),
            Rule::ExtraPilots { units, count } => {
                format!(
                    "you may play or deploy {count} additional Pilot{} on {}",
                    if *count == 1 { "" } else { "s" },
                    self.any(units)
                )
            }
            Rule::AssignIndirect { source: None } => "you assign all indirect damage you deal to opponents".into(),
            Rule::AssignIndirect { source: Some(source) } => {
                format!("you assign all indirect damage dealt by {}", self.any(source))
            }
            Rule::MoreIndirect(amount) => {
                format!("indirect damage you deal to opponents is increased by {}", self.count(amount))
            }
            Rule::Forbid(deed) => self.forbidden(deed),
        };
        (spaced([&words, &self.duration(duration)]), 1)
    }

    fn says(&mut self, objects: &Selector, verb: &str) -> String {
        let (subject, plural) = self.subject(objects);
        format!("{subject} {}", if plural { verb.into() } else { third_person(verb) })
    }

    fn forbidden(&mut self, deed: &Deed) -> String {
        let all = |objects: Option<&Selector>, this: &mut Self| {
            objects.map(|it| this.tested(it, &Determiner::plural(""))).unwrap_or_default()
        };
        match deed {
            Deed::Attack { attacker: Some(attacker), target: Some(Selector::And(tests)) }
                if allowed(tests).is_some() =>
            {
                spaced([&self.says(attacker, "can only attack"), &all(allowed(tests), self)])
            }
            Deed::Attack { attacker: Some(attacker), target } => {
                spaced([&self.says(attacker, "can't attack"), &all(target.as_ref(), self)])
            }
            Deed::Attack { attacker: None, target: Some(target) } => self.says(target, "can't be attacked"),
            Deed::Attack { attacker: None, target: None } => "each unit can't attack".into(),
            Deed::Play { player, cards } => {
                let player = self.in_mood(Mood::Static, |this| this.player(player));
                format!("{player} can't play {}", all(Some(cards), self))
            }
            Deed::Ready(cards) => self.says(cards, "can't ready"),
            Deed::ReadyInRegroup(cards) => self.says(cards, "don't ready during the regroup phase"),
            Deed::Heal(objects) => self.says(objects, "can't be healed"),
            Deed::Harm { objects, harms } => {
                let harms = harms.iter().map(|harm| match harm {
                    Harm::Capture => "captured".into(),
                    Harm::Damage => "damaged".into(),
                    Harm::Defeat => "defeated".into(),
                    Harm::ReturnToHand => "returned to hand".into(),
                });
                self.says(
                    objects,
                    &format!("can't be {} by enemy card abilities", list(&harms.collect::<Vec<_>>(), "or")),
                )
            }
        }
    }

    fn may_play(
        &mut self,
        player: &Player,
        cards: &Selector,
        cost: Option<&'a Effect>,
        onto: Option<&Selector>,
    ) -> String {
        let is_price = |cost: &Effect| {
            matches!(cost, Effect::Parameter) || matches!(cost.action(), Some(cardc_ir::swu::Action::Pay { .. }))
        };
        let is_free = cost.is_some_and(|cost| cost.steps().is_empty());
        let cost = cost.filter(|_| !is_free);
        if let Some(cost) = cost.filter(|cost| !is_price(cost)) {
            let cost = self.in_mood(Mood::Effect, |this| this.body(cost)).sentences.concat();
            return format!("you may {cost} instead of paying this {}'s cost", self.this);
        }
        let subject = self.player(player);
        let cards = self.speaking_to(player, |this| this.any(cards));
        let from = match self.works {
            Works::InDiscardPile if self.mood == Mood::Static => "from your discard pile",
            Works::InResources if self.mood == Mood::Static => "from your resources",
            _ => "",
        };
        let onto = onto.map(|unit| format!("as an upgrade on {}", self.any(unit))).unwrap_or_default();
        let price = cost.map(|cost| format!("by paying {}", self.cost(cost))).unwrap_or_default();
        spaced([&subject, "may play", &cards, from, &onto, &price, if is_free { "for free" } else { "" }])
    }

    /// The duration as it follows "you play".
    fn lately(&mut self, duration: &Duration) -> String {
        self.duration(duration).trim_start_matches("for ").into()
    }

    fn cost_change(&mut self, plays: &PlayPattern, change: &'a CostChange, duration: &Duration) -> String {
        let onto = plays.onto.as_ref().map(|unit| format!("on {}", self.any(unit))).unwrap_or_default();
        let is_known = plays.cards.conjuncts().iter().any(|test| matches!(test, Selector::Is(_)));
        let (lead, cards, plural) = if is_known {
            let card = self.any(&plays.cards);
            let lead = if onto.is_empty() { onto } else { format!("while playing {card} {onto},") };
            (lead, card, self.is_several(&plays.cards))
        } else {
            let (determiner, when) = match plays.which {
                Which::Each => (Determiner::Each, ""),
                Which::FirstEachRound => (Determiner::Words("the first".into(), false), "each round"),
                Which::FirstEachPhase => (Determiner::Words("the first".into(), false), "each phase"),
                Which::Next(1) => (Determiner::Words("the next".into(), false), ""),
                Which::Next(count) => (Determiner::plural(format!("the next {count}")), ""),
            };
            let cards = self.tested(&plays.cards, &determiner);
            let who = self.in_mood(Mood::Test, |this| this.player_does(&plays.player, "play"));
            (String::new(), spaced([&cards, &who, &onto, when]), matches!(plays.which, Which::Next(2..)))
        };
        let verb = if plural { "cost" } else { "costs" };
        let words = match change {
            CostChange::Add(amount) => {
                let (number, tail) = self.per(amount);
                let (number, less) = number.strip_prefix('-').map_or((&number[..], "more"), |number| (number, "less"));
                let payer = if is_known && plays.player != self.actor {
                    format!("for {}", self.player(&plays.player))
                } else {
                    String::new()
                };
                spaced([
                    &cards,
                    verb,
                    &resources(number),
                    less,
                    &payer,
                    "to play",
                    &self.duration(duration),
                    &self.tail(tail),
                ])
            }
            CostChange::EntersReady => {
                spaced([&cards, &self.lately(duration), if plural { "enter play ready" } else { "enters play ready" }])
            }
            CostChange::Gain(keyword) => {
                spaced([&cards, &self.lately(duration), if plural { "gain" } else { "gains" }, &self.keyword(keyword)])
            }
            CostChange::LoseAbilities => {
                spaced([&cards, &self.lately(duration), if plural { "lose" } else { "loses" }, "all abilities"])
            }
            CostChange::Free => spaced([&cards, verb, "nothing", &self.duration(duration)]),
            CostChange::IgnorePenalty(aspect) => spaced([
                "ignore the",
                aspect.map_or("", |aspect| aspect.name()),
                "aspect penalty on",
                &cards,
                &self.duration(duration),
            ]),
        };
        spaced([&lead, &words])
    }
}

/// What is left, if the tests are for every unit or base but those.
fn allowed(tests: &[Selector]) -> Option<&Selector> {
    match tests {
        [all, Selector::Not(allowed)] if is_anything(all) => Some(allowed),
        _ => None,
    }
}
