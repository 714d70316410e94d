//! The verbs that change the rules of play.

use cardc_grammar::Rule as Syntax;
use cardc_ir::swtcg::{
    Amount, Arena, DamagePattern, Deed, Effect, Kind, Measure, Place, Player, Reference, Role, Rule, Selector, Stat,
    Trait,
};
use cardc_ir::walk;

use super::keywords::keyword_name;
use super::noun::Range;
use super::nouns::controlled_by;
use super::object_events::die_face;
use super::places::arena_name;
use super::qualifiers::any_unit;
use super::statements::Scope;
use super::{Lowered, Lowerer};
use crate::english::number;
use crate::parse::Phrase;
use crate::refusal::Refusal;

pub(super) fn any_card() -> Selector {
    Selector::Has(Trait::Kind(Kind::Card))
}

/// Those of the objects that the player controls.
pub(super) fn of_player(objects: Selector, player: &Player) -> Selector {
    let is_known = matches!(objects, Selector::Is(_));
    Selector::and(controlled_by(player.clone()).filter(|_| !is_known).into_iter().chain([objects]))
}

impl Lowerer<'_> {
    /// `subject` is the objects that the clause is about. Without one, it is about the actor.
    pub(super) fn rules(&mut self, verb: Phrase, subject: Option<&Selector>) -> Lowered<Vec<Rule>> {
        let player = self.state.actor.clone();
        let units = || subject.cloned().map_or_else(|| verb.refuse("say which units"), Ok);
        let objects = verb.child(Syntax::objects);
        Ok(vec![match verb.rule() {
            Syntax::can_not => {
                let deeds = verb.all(Syntax::deed).map(|deed| self.bans(deed, subject));
                return Ok(deeds.collect::<Lowered<Vec<_>>>()?.concat());
            }
            Syntax::costs => {
                let cards = units()?;
                // Only a unit is deployed.
                let is_unit = |test: &Selector| match test {
                    Selector::Has(Trait::Subtype(words)) => self.context.vocabulary.kind_of(words) == Kind::UnitOrPilot,
                    _ => {
                        !walk::any(test, |has: &Trait| matches!(has, Trait::Type(_) | Trait::Named(_)))
                            && !matches!(test, Selector::Is(_))
                    }
                };
                let deploys = verb.says("deploy") && cards.conjuncts().iter().all(is_unit);
                let cards = Selector::and(deploys.then_some(Selector::Has(Trait::UnitType)).into_iter().chain([cards]));
                let deed = match objects {
                    Some(units) => Deed::Board { cards, units: self.tests(units, Range::Play)? },
                    None if verb.has(Syntax::arena) => {
                        Deed::Enter { cards, from: None, arena: Some(self.arena(verb.need(Syntax::arena)?)?) }
                    }
                    None => Deed::Play { player: Player::Anyone, cards },
                };
                return self.surcharges(verb, vec![deed], false);
            }
            Syntax::abilities_rule => return self.abilities_rule(verb),
            Syntax::prevent => return self.prevention_rules(verb),
            Syntax::damage_rule => {
                let mut damage = self.damage_pattern(verb)?;
                if let Some(able) = verb.child(Syntax::noun_phrase) {
                    let others = Selector::and([any_unit(), self.test(able, Range::Test)?.negated()]);
                    damage.to = Some(Selector::and(damage.to.into_iter().chain([others])));
                }
                Rule::Forbid(Deed::Prevent { damage, keyword: verb.child(Syntax::keyword_name).map(keyword_name) })
            }
            Syntax::may_attack => {
                if let Some(usual) = verb.child(Syntax::noun_phrase) {
                    self.check_usual_defender(usual, subject)?;
                }
                Rule::MayAttack {
                    attacker: units()?,
                    defender: self.tests(verb.need(Syntax::objects)?, Range::Play)?,
                    power: self.counts(verb)?.pop(),
                }
            }
            Syntax::must_attack => Rule::MustAttack {
                attacker: units()?,
                defender: self.optional_tests(objects, Range::Play)?.unwrap_or_else(any_unit),
            },
            Syntax::obliged => Rule::MustAttack {
                attacker: self.test(verb.nth(0)?, Range::Play)?,
                defender: self.test(verb.nth(1)?, Range::Play)?,
            },
            Syntax::can_carry => return self.can_carry(verb, units()?),
            Syntax::does_not => match verb.child(Syntax::arenas) {
                Some(arenas) if self.arenas(arenas)? == [Place::AnyArena] => {
                    Rule::Forbid(Deed::HoldArena { units: units()? })
                }
                Some(arenas) => {
                    let there =
                        Selector::or(self.arenas(arenas)?.into_iter().map(|place| Selector::Has(Trait::In(place))));
                    Rule::Forbid(Deed::HoldArena { units: Selector::and([units()?, there]) })
                }
                None => Rule::Forbid(Deed::Untap { units: units()? }),
            },
            Syntax::no_bounty => {
                Rule::Forbid(Deed::Use { player: Player::Anyone, cards: units()?, keyword: keyword_name(verb.nth(0)?) })
            }
            Syntax::wins_ties => Rule::WinSpeedTies { units: units()? },
            Syntax::divides_hits => {
                let attacker = match (subject, verb.child(Syntax::noun_phrase)) {
                    (Some(subject), _) => subject.clone(),
                    (_, Some(attacker)) => self.test(attacker, Range::Play)?,
                    _ => Selector::Is(Reference::Role(Role::Attacker)),
                };
                Rule::DivideHits { attacker, excess_only: verb.says("excess") }
            }
            Syntax::hit_only_on => Rule::HitOnlyOn { units: units()?, face: die_face(verb.nth(0)?)? },
            Syntax::may_board => {
                Rule::MayBoard { cards: units()?, units: self.tests(verb.need(Syntax::objects)?, Range::Play)? }
            }
            Syntax::need_not => Rule::Waive(match (verb.child(Syntax::keyword_name), verb.child(Syntax::owned)) {
                (Some(keyword), Some(owned)) => {
                    Deed::Use { player, cards: self.owned(owned)?, keyword: keyword_name(keyword) }
                }
                (Some(keyword), None) => Deed::Use {
                    player,
                    cards: self.source(verb.need(Syntax::objects)?)?,
                    keyword: keyword_name(keyword),
                },
                (None, _) => Deed::Play { player, cards: self.tests(verb.need(Syntax::objects)?, Range::Cards)? },
            }),
            Syntax::rolls_only => {
                let units = subject.cloned().unwrap_or(Selector::Is(Reference::Role(Role::Attacker)));
                let power = Amount::Measure { measure: Measure::Stat(Stat::Power), of: Box::new(units.clone()) };
                if verb.child(Syntax::usual_dice).is_some_and(|usual| !usual.mentions("power")) {
                    return verb.refuse("a unit usually rolls dice equal to its power");
                }
                let dice = verb.child(Syntax::rounding).map_or_else(
                    || self.count(verb),
                    |how| Ok(Amount::Half(crate::english::rounding(how), Box::new(power))),
                )?;
                Rule::AttackDice { units, dice }
            }
            Syntax::toll => {
                let actor = std::mem::replace(&mut self.state.actor, Player::You);
                let cost = Box::new(Effect::sequence(self.verb(verb.nth(0)?, None, &Scope::default())?));
                self.state.actor = actor;
                let others = self.tests(verb.need(Syntax::objects)?, Range::Play)?;
                let deed = if verb.says("attack") {
                    Deed::Attack { attacker: of_player(any_unit(), &player), defender: others }
                } else {
                    Deed::Retreat { units: of_player(others, &player) }
                };
                Rule::Tax { deed, cost }
            }
            Syntax::free_play if verb.says("attach") => {
                let cards = of_player(Selector::Has(Trait::Kind(Kind::Equipment)), &player);
                if self.tests(verb.need(Syntax::objects)?, Range::Play)? != of_player(any_unit(), &player)
                    || verb.says("build")
                {
                    return verb.refuse("the Equip cost can be waived only for all of a player's units");
                }
                let keyword = verb.own_tokens().find(|token| token.word == "$kw").map_or_else(
                    || verb.refuse("write the keyword with a capital"),
                    |token| Ok(token.value.to_string()),
                )?;
                Rule::Waive(Deed::Use { player, cards, keyword })
            }
            Syntax::free_play if !verb.says("build") => return verb.refuse("a unit has a build cost"),
            Syntax::free_play => {
                Rule::Waive(Deed::Play { player, cards: self.tests(verb.need(Syntax::objects)?, Range::Cards)? })
            }
            Syntax::plays_openly => Rule::Expose { cards: self.exposed(verb)? },
            Syntax::may_stay_tapped => Rule::MayStayTapped { units: self.source(verb.need(Syntax::noun_phrase)?)? },
            Syntax::gets_control => Rule::Control { player, arena: self.arena(verb.nth(0)?)? },
            Syntax::paid_in_force => {
                Rule::CompleteWithForce { cards: self.test(verb.nth(0)?, Range::Cards)?, counters: self.count(verb)? }
            }
            Syntax::adjust_dice => {
                let amount = self.term(verb.need(Syntax::signed)?)?.times(if verb.says("subtract") { -1 } else { 1 });
                Rule::AddToDice { units: self.owned(verb.need(Syntax::owned)?)?, amount }
            }
            Syntax::battle_order => Rule::BattleOrder(
                verb.all(Syntax::battle).map(|battle| battle.nth(0).map(arena_name)).collect::<Lowered<_>>()?,
            ),
            _ => self.permission(verb, subject)?,
        }])
    }

    /// "Instead of a unit in the Ground arena" must name what the unit could attack anyway.
    fn check_usual_defender(&mut self, usual: Phrase, attacker: Option<&Selector>) -> Lowered<()> {
        let defender = self.test(usual, Range::Play)?;
        let Some(face) = self.context.face.filter(|_| !self.granted && attacker == Some(&Selector::THIS)) else {
            return Ok(());
        };
        if walk::any(&defender, |arena: &Arena| !face.is(arena.unit_type())) {
            return Err(Refusal::against_rules("wrong-arena", usual.range(), "this unit does not fight in that arena"));
        }
        Ok(())
    }

    fn prevention_rules(&mut self, verb: Phrase) -> Lowered<Vec<Rule>> {
        if !verb.child(Syntax::extent).is_some_and(|extent| extent.tokens().len() == 1 && extent.says("all")) {
            return verb.refuse("only \"prevent all damage\" can last for a time");
        }
        let Some(both) = verb.child(Syntax::objects) else {
            return Ok(vec![Rule::PreventDamage(self.damage_pattern(verb)?)]);
        };
        let unit = Some(self.source(both)?);
        Ok([(None, unit.clone()), (unit, None)]
            .map(|(from, to)| Rule::PreventDamage(DamagePattern { from, to, attack_only: false }))
            .into())
    }

    fn exposed(&mut self, verb: Phrase) -> Lowered<Selector> {
        if let Some(objects) = verb.child(Syntax::objects) {
            return self.tests(objects, Range::Cards);
        }
        let (whose, cards) = match verb.child(Syntax::possessor) {
            Some(whose) => (self.possessor(whose)?, Trait::In(Place::Hand)),
            None => (self.state.actor.clone(), Trait::PartiallyBuilt),
        };
        if whose != self.state.actor && self.state.actor != Player::Anyone {
            return verb.refuse("a player plays only with their own hand");
        }
        Ok(of_player(Selector::and([any_card(), Selector::Has(cards)]), &self.state.actor))
    }

    fn can_carry(&mut self, verb: Phrase, units: Selector) -> Lowered<Vec<Rule>> {
        if let Some(pilots) = verb.child(Syntax::objects) {
            let cards = self.tests(pilots, Range::Play)?;
            if !verb.says("only") {
                return Ok(vec![Rule::MayBoard { cards, units }]);
            }
            let pilot =
                Selector::and([any_card(), Selector::Has(Trait::Keyword(cardc_ir::swtcg::Frame::PILOT.into()))]);
            return Ok(vec![Rule::Forbid(Deed::Board {
                cards: Selector::and([pilot, self.tests(pilots, Range::Test)?.negated()]),
                units,
            })]);
        }
        self.pass_over_on_it(verb.need(Syntax::nominal)?);
        let mut carried = self.nominal(verb.need(Syntax::nominal)?, Range::Play)?.selector;
        if let Some(state) = verb.child(Syntax::state) {
            carried = Selector::and([self.predicate(state, &carried)?, carried]);
        }
        let count = verb.child(Syntax::number).map_or(1, number);
        if verb.says("only") {
            return Ok(vec![Rule::CarryAtMost { units, count, carried }]);
        }
        if !verb.need(Syntax::nominal)?.mentions("pilot") {
            return verb.refuse("a unit can be given room only for more Pilots");
        }
        let count = if verb.says("extra") { count } else { count - 1 };
        if count < 1 {
            verb.refuse("a unit has room for one Pilot anyway")
        } else {
            Ok(vec![Rule::ExtraPilots { units, count, pilots: carried }])
        }
    }
}
