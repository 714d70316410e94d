//! Clauses that change the rules of play: costs, prohibitions and permissions.

use cardc_grammar::Rule;
use cardc_ir::swu::{
    self, Ability, AbilityKind, Action, Alteration, CardType, Change, CostChange, Count, Deed, Duration, Harm, Kind,
    Loss, Measure, Moment, PlayPattern, Player, Selector, Trait, Which, Works,
};

use super::amounts::measure;
use super::changes::Force;
use super::clauses::says_instead;
use super::groups::{arena, as_cards, aspect};
use super::noun::{Noun, Quantifier};
use super::statements::Scope;
use super::{FRIENDLY, Lowered, Lowerer, Mood, as_reference, kind, unbound};
use crate::english::{boxed, number, plus};
use crate::parse::Phrase;

impl Lowerer<'_> {
    /// What the verb puts in force, unless it does something once.
    pub(super) fn rules<'t>(
        &mut self,
        clause: Phrase<'t>,
        verb: Phrase<'t>,
        scope: &mut Scope<'t>,
    ) -> Lowered<Option<Force>> {
        let words = clause.child(Rule::swu_subject);
        let rule = match verb.rule() {
            Rule::swu_priced | Rule::swu_enters_ready => return self.as_played(clause, verb, scope).map(Some),
            Rule::swu_play if self.is_permission(clause, verb, scope) => {
                return Ok(Some(Force::Rules(self.permission(verb)?)));
            }
            Rule::swu_prevent if verb.has(Rule::swu_coming_damage) => {
                return Ok(Some(Force::Answer(
                    self.answer_damage(verb.need(Rule::swu_coming_damage)?, |this| this.prevention(verb))?,
                )));
            }
            Rule::swu_redirect => {
                let to = verb.need(Rule::swu_noun_phrase)?;
                let redirect = |this: &mut Self| Ok(Action::Redirect(as_reference(&this.test(to)?, to)?));
                return Ok(Some(Force::Answer(self.answer_damage(verb.nth(0)?, redirect)?)));
            }
            Rule::swu_can_not if verb.says("gain") => {
                return Ok(Some(Force::Changes(vec![(
                    self.subject(words, verb)?,
                    vec![Change::Game(Alteration::CannotGainAbilities)],
                )])));
            }
            Rule::swu_can_not => swu::Rule::Forbid(self.forbidden(words, verb)?),
            Rule::swu_attacks_only => {
                let (attacker, allowed) =
                    (Some(self.bearers(words, verb)?), self.aside(|this| this.test(verb.nth(0)?))?);
                let others = Selector::and([Selector::or([kind(Kind::Unit), kind(Kind::Base)]), allowed.negated()]);
                swu::Rule::Forbid(Deed::Attack { attacker, target: Some(others) })
            }
            Rule::swu_stays_exhausted => {
                if verb.says("next") {
                    scope.duration = Some(Duration::Until(Moment::End(swu::Period::RegroupPhase)));
                }
                swu::Rule::Forbid(Deed::ReadyInRegroup(self.bearers(words, verb)?))
            }
            Rule::swu_can_not_play => {
                swu::Rule::Forbid(Deed::Play { player: self.actor(), cards: as_cards(self.test(verb.nth(0)?)?, false) })
            }
            Rule::swu_reaches => swu::Rule::Reach {
                attackers: self.bearers(words, verb)?,
                arena: arena(verb).unwrap_or(swu::Arena::Ground),
            },
            Rule::swu_strikes_first => swu::Rule::StrikeFirst(self.bearers(words, verb)?),
            Rule::swu_spills => swu::Rule::SpillDamage(self.bearers(words, verb)?),
            Rule::swu_guards if verb.says("ignore") => swu::Rule::IgnoreGuards(self.bearers(words, verb)?),
            Rule::swu_guards => swu::Rule::Guard(self.bearers(words, verb)?),
            Rule::swu_endures if measure(verb.nth(0)?) == Measure::RemainingHp => {
                swu::Rule::Endure(self.bearers(words, verb)?)
            }
            Rule::swu_extra_pilots
                if verb.own_tokens().any(|token| token.value == "Pilot") && self.actor() == Player::You =>
            {
                swu::Rule::ExtraPilots { units: self.test(verb.nth(1)?)?, count: number(verb.nth(0)?) }
            }
            Rule::swu_assigns if self.actor() == Player::You => swu::Rule::AssignIndirect {
                source: verb.children().next().map(|source| self.test(source)).transpose()?,
            },
            Rule::swu_more_indirect => swu::Rule::MoreIndirect(self.count(verb)?),
            Rule::swu_ignore_penalty => self.ignore_penalty(verb, scope)?,
            Rule::swu_other_cost => self.other_cost(clause, verb, scope)?,
            Rule::swu_tax => self.tax(verb, scope)?,
            _ => return Ok(None),
        };
        Ok(Some(Force::Rules(vec![rule])))
    }

    /// The subject of a rule, which selects afresh and so remembers nothing.
    fn bearers(&mut self, words: Option<Phrase>, verb: Phrase) -> Lowered<Selector> {
        let objects = self.subject(words, verb)?;
        let Selector::Remember { selector, slot } = objects else { return Ok(objects) };
        self.state.mentions.retain(|mention| mention.selector != Selector::slot(slot));
        Ok(*selector)
    }

    fn forbidden(&mut self, words: Option<Phrase>, verb: Phrase) -> Lowered<Deed> {
        let objects = self.bearers(words, verb)?;
        let others = verb.child(Rule::swu_objects).map(|others| self.aside(|this| this.test(others))).transpose()?;
        let named = [
            ("captured", Harm::Capture),
            ("damaged", Harm::Damage),
            ("defeated", Harm::Defeat),
            ("returned", Harm::ReturnToHand),
        ];
        let mut harms: Vec<Harm> = verb.all(Rule::swu_harm).filter_map(|harm| harm.pick(&named)).collect();
        harms.sort();
        harms.dedup();
        Ok(match verb.own_tokens().map(|token| token.word.as_str()).find(|word| !["can", "not", "be"].contains(word)) {
            Some("attacked") => Deed::Attack { attacker: others, target: Some(objects) },
            Some("attack") => Deed::Attack { attacker: Some(objects), target: others },
            Some("healed") => Deed::Heal(objects),
            Some("ready") => Deed::Ready(objects),
            _ => Deed::Harm { objects, harms },
        })
    }

    /// "Costs 1 less" and "enters play ready": of the card that the ability plays, or of all that fit a pattern.
    fn as_played<'t>(&mut self, clause: Phrase<'t>, verb: Phrase<'t>, scope: &mut Scope<'t>) -> Lowered<Force> {
        let noun = match (clause.child(Rule::swu_subject), self.state.subject.clone()) {
            (Some(words), _) => self.tested(words)?,
            (None, Some(before)) => Noun::of(verb, before),
            (None, None) => return unbound(verb, "this does not say of what it speaks"),
        };
        self.state.subject = Some(noun.mention()).filter(|_| noun.plays.is_none());
        let less = self.count_in(verb)?.map(|amount| amount.times(if verb.says("less") { 1 } else { -1 }));
        if let Some(unit) = verb.child(Rule::swu_objects) {
            scope.onto = Some(self.test(unit)?);
        } else if scope.duration.is_none() && !verb.has(Rule::swu_player) {
            let amend = |play: &mut swu::Play| match (less.clone(), play.discount.take_if(|_| less.is_some())) {
                (Some(less), Some(before)) if !says_instead(clause) => play.discount = Some(plus(before, less)),
                (Some(less), _) => play.discount = Some(less),
                (None, _) if verb.says("nothing") => play.free = true,
                (None, _) => play.enters_ready = true,
            };
            if let Some(effect) = self.amended(&noun.selector, amend) {
                return Ok(Force::Amendment(effect));
            }
        }
        let change = match less {
            Some(less) => CostChange::Add(less.times(-1)),
            None if verb.says("nothing") => CostChange::Free,
            None if noun.plays.as_ref().is_some_and(|plays| plays.verb == "play") => CostChange::EntersReady,
            None => return self.enter_ready(noun).map(|rule| Force::Rules(vec![rule])),
        };
        let player = verb
            .child(Rule::swu_player)
            .map(|player| self.in_mood(Mood::Test, |this| this.player(player)))
            .transpose()?;
        Ok(Force::Rules(vec![swu::Rule::Cost { plays: self.pattern(noun, player, scope)?, change }]))
    }

    /// Of units that come into play in any way, or are created.
    fn enter_ready(&mut self, mut noun: Noun) -> Lowered<swu::Rule> {
        let creator =
            noun.plays.take_if(|plays| plays.verb == "create" && plays.period.is_none() && plays.first.is_none());
        let made =
            creator.map(|plays| Selector::and([Selector::Has(Trait::Token), Selector::ControlledBy(plays.player)]));
        let units = Selector::and(made.into_iter().chain([noun.plain()?]));
        self.works_while_played_if(units == Selector::THIS);
        Ok(swu::Rule::EntersReady(units))
    }

    /// "The next unit you play this phase gains Ambush", or events that lose their abilities.
    pub(super) fn changed_plays(&mut self, clause: Phrase, changes: Vec<Change>, scope: &mut Scope) -> Lowered<Force> {
        let noun = self.tested(clause.need(Rule::swu_subject)?)?;
        let plays = self.pattern(noun, None, scope)?;
        let are_events = plays.cards.conjuncts().contains(&Selector::Has(Trait::Type(CardType::Event)));
        if let Some(words) = clause.child(Rule::swu_duration).filter(|words| !words.says("phase")) {
            return words.refuse("what a card gains as it is played, it has for that phase");
        }
        let rule = |change| match change {
            Change::Grant(Ability { kind: AbilityKind::Keyword(keyword), .. }) => Ok(CostChange::Gain(keyword)),
            Change::Lose(Loss::AllBut(_)) if are_events => Ok(CostChange::LoseAbilities),
            _ => clause
                .refuse("a card can gain only a keyword as it is played, and only an event can lose its abilities"),
        };
        let rules =
            changes.into_iter().map(|change| Ok(swu::Rule::Cost { plays: plays.clone(), change: rule(change)? }));
        Ok(Force::Rules(rules.collect::<Lowered<_>>()?))
    }

    fn works_while_played_if(&mut self, is_own_card: bool) {
        if is_own_card && self.state.mood == Mood::Static {
            self.state.works = Some(Works::WhilePlayed);
        }
    }

    /// The plays that "the first unit you play each round" means. "This phase" in it is the duration.
    fn pattern(&mut self, mut noun: Noun, player: Option<Player>, scope: &mut Scope) -> Lowered<PlayPattern> {
        let (phrase, plays) = (noun.phrase, noun.plays.take());
        let first = plays.as_ref().and_then(|plays| plays.first);
        let which = match (std::mem::replace(&mut noun.quantifier, Quantifier::Every), first) {
            (Quantifier::First, Some(first)) => first,
            (Quantifier::Next(count), None) if self.state.mood == Mood::Effect => Which::Next(count),
            (Quantifier::Known | Quantifier::Every, None) => Which::Each,
            _ => {
                let forms = "write \"each card you play\", \"the first card you play each round\" or \
                    \"the next card you play this phase\"";
                return phrase.refuse(forms);
            }
        };
        let is_known = noun.source.is_some();
        let cards = as_cards(noun.plain()?, false);
        self.works_while_played_if(cards == Selector::THIS);
        let Some(plays) = plays else {
            let player = player.unwrap_or(if is_known { self.actor() } else { Player::Anyone });
            return Ok(PlayPattern { player, cards, onto: scope.onto.clone(), which });
        };
        if plays.verb != "play" || player.is_some() || plays.period.is_some() && self.state.mood == Mood::Static {
            return phrase.refuse("this can't be said of the cards whose cost changes");
        }
        scope.duration = plays.period.map(|period| Duration::Until(Moment::End(period))).or(scope.duration.take());
        Ok(PlayPattern { player: plays.player, cards, onto: plays.onto.or(scope.onto.clone()), which })
    }

    fn ignore_penalty(&mut self, verb: Phrase, scope: &mut Scope) -> Lowered<swu::Rule> {
        let noun = match verb.child(Rule::swu_owner) {
            Some(owner) => Noun::of(owner, super::references::Mention::new(self.owner(owner)?, "", false)),
            None => self.tested(verb.need(Rule::swu_noun_phrase)?)?,
        };
        let player = noun.plays.is_none().then(|| self.actor());
        let change = CostChange::IgnorePenalty(verb.child(Rule::swu_aspect).map(aspect).transpose()?);
        Ok(swu::Rule::Cost { plays: self.pattern(noun, player, scope)?, change })
    }

    /// Another way to pay for this card, or for a part of it.
    fn other_cost<'t>(&mut self, clause: Phrase<'t>, verb: Phrase<'t>, scope: &Scope<'t>) -> Lowered<swu::Rule> {
        if self.state.mood != Mood::Static || !self.is_permission(clause, verb, scope) {
            return verb.refuse("this is an ability of its own, which begins with \"You may\"");
        }
        self.state.works = Some(Works::WhilePlayed);
        let payment = verb.nth(0)?;
        if let Some(discount) = verb.child(Rule::number).map(number) {
            let noun = self.tested(payment.need(Rule::swu_objects)?)?;
            let is_plain =
                payment.mentions("defeat up to") && noun.selector == Selector::and([kind(Kind::Unit), FRIENDLY]);
            return match noun.quantifier {
                Quantifier::Count(Count::UpTo(up_to)) if is_plain && payment.children().count() == 2 => {
                    Ok(swu::Rule::DefeatToPay { up_to, discount })
                }
                _ => payment.refuse("only defeating \"up to\" some friendly units can pay a part of a cost"),
            };
        }
        let steps = self.in_mood(Mood::Effect, |this| this.action(clause, payment, &Scope::default()))?;
        let cost = Some(boxed([std::mem::take(&mut self.state.hoisted), steps].concat()));
        Ok(swu::Rule::MayPlay { player: Player::You, cards: Selector::THIS, cost, onto: None, restock: false })
    }

    /// In the cost, the player who plays is "you".
    fn tax(&mut self, verb: Phrase, scope: &mut Scope) -> Lowered<swu::Rule> {
        let (cards, clause) = (verb.need(Rule::swu_noun_phrase)?, verb.need(Rule::swu_clause)?);
        let payer = verb.children().next().filter(|first| first.rule() == Rule::swu_player);
        let player = payer.map(|player| self.in_mood(Mood::Test, |this| this.player(player))).transpose()?;
        let mut noun = self.tested(cards)?;
        if noun.quantifier == super::noun::A {
            noun.quantifier = Quantifier::Every;
        }
        let plays = self.pattern(noun, player, scope)?;
        self.state.players.push(Player::You);
        let mut steps = Vec::new();
        self.in_mood(Mood::Effect, |this| this.clauses(&[clause], &Scope::default(), &mut steps))?;
        self.state.players.pop();
        Ok(swu::Rule::Tax { plays, cost: boxed(steps) })
    }
}
