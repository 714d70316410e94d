//! Changes to the rules of play.

use cardc_ir::swtcg::{Amount, DamagePattern, Deed, Effect, Kind, Player, Resource, Rule, Selector, Trait};

use super::Printer;
use super::actions::resource;
use super::amounts::unsigned;
use super::events::is_any_unit;
use super::nouns::Determiner;
use crate::step::{Form, sentences};
use crate::words::{spaced, third_person};

fn is_any_card(selector: &Selector) -> bool {
    *selector == Selector::Has(Trait::Kind(Kind::Card))
}

impl Printer<'_> {
    pub(super) fn rule(&mut self, rule: &Rule) -> (String, Form) {
        let text = match rule {
            Rule::Forbid(deed) => self.ban(deed),
            Rule::Tax { deed, cost } => format!("{} unless {}", self.ban(deed), self.ransom(cost)),
            Rule::MustAttack { attacker, defender } => {
                self.objects_do(attacker, |this| format!("must attack {}", this.any(defender)))
            }
            Rule::MayAttack { attacker, defender, power } => self.objects_do(attacker, |this| {
                let defender = this.noun(defender, &Determiner::Bare);
                spaced([
                    "may also attack",
                    &defender,
                    &power.as_ref().map(|power| format!("using {} power", this.amount(power))).unwrap_or_default(),
                ])
            }),
            Rule::Cost { deed, resource, by, floor, only_if_due } => {
                let text = self.cost_change(deed, *resource, by, *only_if_due);
                if *floor == 0 { text } else { format!("{text}, to a minimum of {floor}") }
            }
            Rule::CostIs { cards, amount } => {
                format!("{} cost is reduced to {}", self.owner(cards, &Determiner::Each), self.amount(amount))
            }
            Rule::Waive(deed) => self.waiver(deed),
            Rule::PreventDamage(pattern) => {
                return (spaced(["prevent all damage", &self.pattern(pattern)]), Form::Order);
            }
            Rule::AddToDice { units, amount } => {
                let (is_negative, amount) = unsigned(amount);
                let (verb, to) = if is_negative { ("subtract", "from") } else { ("add", "to") };
                return (
                    format!(
                        "{verb} {} {to} each of {} attack dice",
                        self.amount(&amount),
                        self.owner(units, &Determiner::Each)
                    ),
                    Form::Order,
                );
            }
            Rule::AttackDice { units, dice } => {
                self.objects_do(units, |this| format!("roll only {} attack dice", this.amount(dice)))
            }
            Rule::HitOnlyOn { units, face } => self.objects_do(units, |_| format!("can be hit only on {face} or more")),
            Rule::DivideHits { attacker, excess_only } => self.objects_do(attacker, |_| {
                spaced(["can divide its", if *excess_only { "excess" } else { "" }, "hits between two units"])
            }),
            Rule::CompleteWithForce { cards, counters } => {
                format!(
                    "you may complete {} with Force once it has {} build counters",
                    self.closed(cards, &Determiner::A),
                    self.amount(counters)
                )
            }
            Rule::MayPlay { cards, cost, then_removed } => {
                let cards = self.closed(cards, &Determiner::A);
                let how = match cost.as_deref() {
                    None => "as if it were in your hand".into(),
                    Some(Effect::Parameter) => "by paying [cost] instead of its cost".into(),
                    Some(cost) => format!(
                        "by paying {} instead of its cost",
                        sentences(&self.steps(cost)).join(" and ").replace("pay ", "")
                    ),
                };
                let after = if *then_removed { ", to be removed from the game when it would be discarded" } else { "" };
                format!("you may play {cards} {how}{after}")
            }
            Rule::MayStack { cards, units } => {
                format!("you may stack {} as part of the stack of {}", self.any(cards), self.any(units))
            }
            Rule::StackRoom { units, extra } => self.objects_do(units, |_| match extra {
                Some(extra) => {
                    format!("can have {extra} extra card{} in its stack", if *extra == 1 { "" } else { "s" })
                }
                None => "can have more than 4 cards in its stack".into(),
            }),
            Rule::SecretDice { units } => self.objects_do(units, |_| "roll attack dice secretly".into()),
            Rule::DoubleCounters { attackers } => {
                format!("attacks from {} put twice as many damage counters on the defending unit", self.each(attackers))
            }
            Rule::PreventAnyway { units } => {
                self.objects_do(units, |_| "can prevent unpreventable damage to itself".into())
            }
            Rule::AttackFirst { units } => self.objects_do(units, |_| "attack first".into()),
            Rule::ExtraPilots { units, count, pilots } => self.objects_do(units, |this| {
                format!("can have {}", this.noun(pilots, &Determiner::Count(format!("{count} extra"), *count != 1)))
            }),
            Rule::CarryAtMost { units, count, carried } => self.objects_do(units, |this| {
                format!(
                    "can't have {}",
                    this.noun(carried, &Determiner::Count(format!("more than {count}"), *count != 1))
                )
            }),
            Rule::MayBoard { cards, units } => {
                self.objects_do(cards, |this| format!("can be put on {}", this.any(units)))
            }
            Rule::MayStayTapped { units } => {
                format!("you may choose not to untap {} during your untap step", self.each(units))
            }
            Rule::Expose { cards } => format!("each player can see {}", self.each(cards)),
            Rule::WinSpeedTies { units } => self.objects_do(units, |_| "win ties for speed".into()),
            Rule::BattleOrder(arenas) => {
                let battles: Vec<String> = arenas.iter().map(|arena| format!("the {} battle", arena.name())).collect();
                let rest: String = battles.iter().skip(1).flat_map(|battle| [", then ", battle]).collect();
                return (format!("fight {} first{rest}", battles.first().map_or("", String::as_str)), Form::Order);
            }
            Rule::Control { player, arena } => format!("{} {}", self.player_does(player, "control"), self.arena(arena)),
        };
        (text, Form::Clause)
    }

    fn ban(&mut self, deed: &Deed) -> String {
        let says = |this: &mut Self, objects, words: &str| this.objects_do(objects, |_| format!("can't {words}"));
        let bars = |this: &mut Self, player: &Player, words: String| match player {
            Player::Anyone => format!("each player can't {words}"),
            player => format!("{} can't {words}", this.player(player)),
        };
        match deed {
            Deed::Attack { attacker, defender } if is_any_unit(defender) => says(self, attacker, "attack"),
            Deed::Attack { attacker, defender } if is_any_unit(attacker) => says(self, defender, "be attacked"),
            Deed::Attack { attacker, defender } => {
                self.objects_do(attacker, |this| format!("can't attack {}", this.any(defender)))
            }
            Deed::Retreat { units } => says(self, units, "retreat"),
            Deed::Untap { units } => says(self, units, "untap"),
            Deed::Play { player: Player::Anyone, cards } => says(self, cards, "be played"),
            Deed::Play { player, cards } => {
                let words = format!("play {}", self.noun(cards, &Determiner::Bare));
                bars(self, player, words)
            }
            Deed::Activate { player: Player::Anyone, units } => says(self, units, "use activated abilities"),
            Deed::Activate { player, units } => {
                let words = spaced(["use activated abilities", &self.of(units, is_any_unit(units))]);
                bars(self, player, words)
            }
            Deed::Use { player: Player::Anyone, cards, keyword } if !is_any_card(cards) => {
                says(self, cards, &format!("use {keyword}"))
            }
            Deed::Use { player, cards, keyword } => {
                let words = spaced(["use", keyword, &self.of(cards, is_any_card(cards))]);
                bars(self, player, words)
            }
            Deed::Enter { cards, from, arena } => self.objects_do(cards, |this| {
                let from = from.as_ref().map(|from| format!("from {}", this.place(from, None))).unwrap_or_default();
                spaced([
                    "can't move",
                    &from,
                    "to",
                    &arena.as_ref().map_or("any arena".into(), |arena| this.arena(arena)),
                ])
            }),
            Deed::Board { cards, units } => {
                self.objects_do(cards, |this| format!("can't be put on {}", this.any(units)))
            }
            Deed::Prevent { damage, keyword } => {
                let with = keyword.as_ref().map(|keyword| format!("with {keyword}")).unwrap_or_default();
                spaced(["damage", &self.pattern(damage), "can't be prevented", &with])
            }
            Deed::Disrupt { cards }
                if cards.conjuncts().contains(&Selector::Has(Trait::Kind(Kind::Unit)))
                    || cards.conjuncts().contains(&Selector::Has(Trait::Kind(Kind::UnitOrPilot)))
                    || matches!(cards, Selector::Is(_))
                        && (self.granted || self.face.is_some_and(|face| face.is_unit())) =>
            {
                format!("activated abilities of {} can't be disrupted", self.each(cards))
            }
            Deed::Disrupt { cards } => says(self, cards, "be disrupted"),
            Deed::Spend { player, resource: spent } => bars(self, player, format!("spend {}", resource(*spent, true))),
            Deed::Gain { player, resource: gained } => {
                bars(self, player, format!("gain extra {}", resource(*gained, true)))
            }
            Deed::DisruptAttack { attacker } => format!("attacks from {} can't be disrupted", self.each(attacker)),
            Deed::Redirect { attacker } => format!("attacks from {} can't be redirected", self.each(attacker)),
            Deed::Using { deed, keyword } => match &**deed {
                Deed::Attack { attacker, defender } => {
                    self.objects_do(attacker, |this| format!("can't use {keyword} to attack {}", this.any(defender)))
                }
                Deed::Enter { cards, arena, .. } => {
                    let (cards, arena) = (
                        self.closed(cards, &Determiner::A),
                        arena.as_ref().map_or("any arena".into(), |it| self.arena(it)),
                    );
                    format!("each player can't use {keyword} to deploy {cards} to {arena}")
                }
                other => format!("with {keyword}, {}", self.ban(other)),
            },
            Deed::Tap { player, cards } => {
                let words = format!("tap {}", self.any(cards));
                bars(self, player, words)
            }
            Deed::Look { player, cards } => {
                let words = format!("look at {}", self.any(cards));
                bars(self, player, words)
            }
            Deed::Counters { player, counter, added, on } => {
                let (verb, link) = if *added { ("put", "on") } else { ("remove", "from") };
                let words = format!("{verb} {} {link} {}", super::amounts::counter(counter, true), self.any(on));
                bars(self, player, words)
            }
            Deed::Restack { units } => says(self, units, "be rearranged"),
            Deed::HoldArena { units } => self.objects_do(units, |_| "don't count toward controlling an arena".into()),
            Deed::LoseGame { player } => bars(self, player, "lose the game".into()),
        }
    }

    /// "Of those objects", unless they are `all` that there are.
    fn of(&mut self, objects: &Selector, all: bool) -> String {
        if all { String::new() } else { format!("of {}", self.each(objects)) }
    }

    fn ransom(&mut self, cost: &Effect) -> String {
        let outer = std::mem::replace(&mut self.actor, Player::You);
        let steps = self.steps(cost);
        self.actor = outer;
        let text = sentences(&steps).join(" and ");
        if steps.iter().all(|step| step.form == Form::Order) {
            format!("its controller {}", third_person(&text))
        } else {
            text
        }
    }

    fn pattern(&mut self, pattern: &DamagePattern) -> String {
        let from = pattern.from.as_ref().map(|from| match pattern.attack_only {
            true => format!("from {} attacks", self.owner(from, &Determiner::Each)),
            false => format!("from {}", self.each(from)),
        });
        spaced([
            &from.unwrap_or_default(),
            &pattern.to.as_ref().map(|to| format!("to {}", self.each(to))).unwrap_or_default(),
        ])
    }

    fn cost_change(&mut self, deed: &Deed, of: Resource, by: &Amount, only_if_due: bool) -> String {
        let (is_less, by) = unsigned(by);
        let change = |this: &mut Self| {
            format!(
                "cost {} {} {} to",
                this.amount(&by),
                if is_less { "less" } else { "more" },
                resource(of, by != Amount::Number(1))
            )
        };
        let priced = if only_if_due { format!("that cost 0 or more {}", resource(of, true)) } else { String::new() };
        let abilities = |this: &mut Self, player: &Player, kind: &str, holders: &Selector, all| {
            let whose = if *player == Player::Anyone { String::new() } else { this.possessive(player) };
            spaced([&whose, kind, "abilities", &this.of(holders, all), &priced, &change(this), "play"])
        };
        match deed {
            Deed::Enter { cards, arena: Some(arena), .. } => {
                self.objects_do(cards, |this| format!("{} deploy to {}", change(this), this.arena(arena)))
            }
            Deed::Play { cards, .. } => self.objects_do(cards, |this| format!("{} play", change(this))),
            Deed::Board { cards, units } => {
                self.objects_do(cards, |this| format!("{} attach to {}", change(this), this.any(units)))
            }
            Deed::Activate { player, units } => abilities(self, player, "activated", units, is_any_unit(units)),
            Deed::Use { player, cards, keyword } => abilities(self, player, keyword, cards, is_any_card(cards)),
            other => format!("it would {} do what this forbids: {}", change(self), self.ban(other)),
        }
    }

    fn waiver(&mut self, deed: &Deed) -> String {
        let (player, cost, cards) = match deed {
            Deed::Use { player, cards, keyword } => (player, keyword.as_str(), cards),
            Deed::Play { player, cards } => (player, "build", cards),
            other => return format!("it costs nothing to do what this forbids: {}", self.ban(other)),
        };
        let words = format!("don't have to pay the {cost} cost of {}", self.each(cards));
        self.player_does(player, &words)
    }
}
