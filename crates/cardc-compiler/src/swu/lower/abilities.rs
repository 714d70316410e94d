//! Lines to abilities, and where each of them works.

use cardc_grammar::Rule;
use cardc_ir::swu::{
    Ability, AbilityKind, Action, CardType, Condition, Effect, Event, Frame, Kind, Played, Reference, Role, Selector,
    Timing, Trait, Triggered, Works, Zone,
};
use cardc_ir::walk;

use super::events::either;
use super::statements::Scope;
use super::{Lowered, Lowerer, State, as_reference, kind, tidy};
use crate::english::number;
use crate::parse::{Line, Phrase};
use crate::refusal::Refusal;

impl Lowerer<'_> {
    /// The sentences of an event that are not about its own cost are one ability, on however many lines they stand.
    pub(super) fn card(&mut self, lines: &[Line]) -> Lowered<Vec<Ability>> {
        let (mut abilities, mut heading) = (Vec::new(), None);
        let (mut event, mut place): (Vec<Phrase>, usize) = (Vec::new(), 0);
        for line in lines {
            let (sides, parts): (Vec<Phrase>, Vec<Phrase>) =
                line.parts().partition(|part| part.rule() == Rule::swu_side);
            let side = sides.first().copied();
            if parts.is_empty() {
                heading = side;
            }
            for part in parts {
                let works = self.works(part, side.or(heading))?;
                let on_upgrade = works == Works::AsUpgrade || self.is_a(CardType::Upgrade);
                self.state = State { on_upgrade, ..State::default() };
                let found = if part.rule() == Rule::swu_text && self.is_a(CardType::Event) {
                    let (own_cost, effects): (Vec<_>, Vec<_>) = part.children().partition(|it| is_about_playing(*it));
                    let found = self.statics(&own_cost)?;
                    place = if event.is_empty() { abilities.len() + found.len() } else { place };
                    event.extend(effects);
                    found
                } else {
                    self.ability(part)?
                };
                for ability in found {
                    let works = if ability.works == Works::Normally { works } else { ability.works };
                    abilities.push((Ability { works, ..ability }, part));
                }
            }
        }
        if let Some(first) = event.first() {
            self.state = State::default();
            let played = Played { cost: None, only_if: None, effect: self.sentences(&event)?, timing: Timing::Event };
            abilities.insert(place, (AbilityKind::Played(played).into(), *first));
        }
        abilities.dedup_by(|(next, _), (before, _)| tidy::merge_constants(before, next));
        abilities.into_iter().map(|(ability, phrase)| self.finished(ability, phrase)).collect()
    }

    fn finished(&self, mut ability: Ability, phrase: Phrase) -> Lowered<Ability> {
        tidy::tidy(&mut ability);
        tidy::check(&ability, phrase)?;
        self.check_type(&ability, phrase)?;
        Ok(ability)
    }

    pub(super) fn is_a(&self, card_type: CardType) -> bool {
        self.context.face.is_some_and(|face| face.card_type == card_type)
    }

    /// An ability of a unit or a leader works as an upgrade if its heading or its own words say so.
    fn works(&self, part: Phrase, side: Option<Phrase>) -> Lowered<Works> {
        let is_leader = self.is_a(CardType::Leader);
        let can_attach = is_leader || self.is_a(CardType::Unit);
        let speaks_as_upgrade = part.descendants(Rule::swu_role).iter().any(|role| role.says("attached"))
            || part.descendants(Rule::swu_this).iter().any(|this| this.says("upgrade"))
            || part.descendants(Rule::swu_own_event).iter().any(|event| event.mentions("as a upgrade"));
        let is_way_to_play = part.rule() == Rule::swu_keywords && part.children().all(|keyword| keyword.says("$kwc"));
        match side {
            Some(side) if !can_attach || side.says("$deployed") && !is_leader => {
                Err(wrong_type(side, "a card of this type has no such side"))
            }
            _ if can_attach && speaks_as_upgrade => Ok(Works::AsUpgrade),
            Some(side) if side.says("$deployed") => Ok(Works::Deployed),
            Some(_) if !is_way_to_play => Ok(Works::AsUpgrade),
            _ => Ok(Works::Normally),
        }
    }

    fn check_type(&self, ability: &Ability, phrase: Phrase) -> Lowered<()> {
        let Some(face) = self.context.face else { return Ok(()) };
        let attaches = |action: &Action| match action {
            Action::Attach { card, .. } => *card == Selector::THIS,
            _ => matches!(action, Action::Deploy { onto: Some(_) }),
        };
        let is_pilot =
            matches!(&ability.kind, AbilityKind::Keyword(keyword) if self.pilot_keywords().contains(&keyword.name));
        let is_upgrade = ability.works == Works::AsUpgrade || is_pilot || walk::any(ability, attaches);
        if is_upgrade && face.upgrade.is_none() && face.card_type != CardType::Upgrade {
            let refusal =
                Refusal::mistake("missing-field", phrase.range(), "this card has no power and HP as an upgrade");
            return Err(refusal.help("give it those that it adds to a unit, as in `upgrade: +1/+1`"));
        }
        let is_unit =
            ability.works == Works::Deployed || ability.works == Works::Normally && face.card_type == CardType::Unit;
        let attacks = |event: &Event| matches!(event, Event::Attacks { attacker, .. } if *attacker == Selector::THIS);
        match &ability.kind {
            AbilityKind::Triggered(triggered) if !is_unit && walk::any(&triggered.event, attacks) => {
                Err(wrong_type(phrase, "only a unit attacks").help(
                    "write: Attached unit gains: \"On Attack: ...\", or begin a leader's line with \"Deployed:\"",
                ))
            }
            AbilityKind::Triggered(_)
            | AbilityKind::Played(Played { timing: Timing::Action { .. } | Timing::EpicAction, .. })
                if face.card_type == CardType::Event && ability.works == Works::Normally =>
            {
                Err(wrong_type(phrase, "an event is never in play, so this ability could never work"))
            }
            AbilityKind::Frame(Frame::AttachTo(_)) if face.card_type != CardType::Upgrade => {
                Err(wrong_type(phrase, "only an upgrade is attached"))
            }
            _ => Ok(()),
        }
    }

    /// The abilities of one part of a line, in the state as it is.
    pub(super) fn ability(&mut self, part: Phrase) -> Lowered<Vec<Ability>> {
        let kind = match part.rule() {
            Rule::swu_keywords => {
                return part.children().map(|it| Ok(AbilityKind::Keyword(self.keyword(it)?).into())).collect();
            }
            Rule::swu_text => return self.statics(&part.children().collect::<Vec<_>>()),
            Rule::swu_activated => return Ok(vec![self.activated(part)?]),
            Rule::swu_triggered => {
                let triggered = self.triggered(part)?;
                let works = place_of(&triggered.event, &triggered.effect);
                return Ok(vec![Ability { works, kind: AbilityKind::Triggered(triggered) }]);
            }
            _ if self.granted => return part.refuse("a card can't gain this"),
            _ => AbilityKind::Frame(self.frame(part)?),
        };
        Ok(vec![kind.into()])
    }

    fn frame(&mut self, part: Phrase) -> Lowered<Frame> {
        let signed = number(part.children().next().unwrap_or(part))
            * if part.says("less") || part.says("decreased") { -1 } else { 1 };
        Ok(match part.rule() {
            Rule::swu_attach_to => {
                let unit = self.test(part.nth(0)?)?;
                let tests = unit
                    .conjuncts()
                    .iter()
                    .map(|test| if *test == kind(Kind::InPlay) { kind(Kind::Unit) } else { test.clone() });
                Frame::AttachTo(Selector::and(tests))
            }
            Rule::swu_deck_size => Frame::DeckSize(signed),
            Rule::swu_copies => Frame::Copies(signed.unsigned_abs()),
            Rule::swu_opening_hand => Frame::OpeningHand(signed),
            _ => Frame::NoMulligan,
        })
    }

    fn activated(&mut self, part: Phrase) -> Lowered<Ability> {
        let cost = part.child(Rule::swu_cost).map(|cost| self.cost(cost, false)).transpose()?;
        let (limits, sentences) = limits(part.need(Rule::swu_text)?);
        let says = |word| limits.iter().any(|limit| limit.says(word));
        let timing = match limits.first().filter(|_| part.says("epic")) {
            Some(limit) => return limit.refuse("an Epic Action is used once in a game, by its card's controller"),
            None if part.says("epic") => Timing::EpicAction,
            None => Timing::Action { once_each_round: says("once"), any_player: says("any") },
        };
        let (only_if, effect) = match self.sentences(&sentences)? {
            Effect::If { condition, then, otherwise: None } if cost.is_none() => (Some(condition), *then),
            effect => (None, effect),
        };
        let works = place_of(&cost, &effect);
        Ok(Ability { works, kind: AbilityKind::Played(Played { cost, only_if, effect, timing }) })
    }

    fn triggered(&mut self, part: Phrase) -> Lowered<Triggered> {
        let (mut events, mut conditions) = (Vec::new(), Vec::new());
        for trigger in part.all(Rule::swu_trigger) {
            let (event, condition) = self.trigger(trigger)?;
            events.push(event);
            conditions.push(condition);
        }
        conditions.dedup();
        let Ok([condition]) = <[Option<Condition>; 1]>::try_from(conditions) else {
            return part.refuse("triggers that are joined by \"/\" must all say \"during\", or none");
        };
        let survivor =
            part.all(Rule::swu_trigger).flat_map(|it| it.descendants(Rule::swu_is_dealt)).find(|it| it.says("and"));
        if events.len() > 1 {
            // Only this card takes part in all of them.
            self.state.mentions.retain(|mention| !matches!(mention.selector, Selector::Is(Reference::Slot(_))));
        }
        let survivor =
            survivor.map(|words| as_reference(&self.pronoun(words, |_| true)?.selector, words)).transpose()?;
        let event = either(events);
        self.state.event = Some(event.clone());
        let (limits, sentences) = limits(part.need(Rule::swu_text)?);
        if let Some(limit) = limits.iter().find(|limit| limit.says("any")) {
            return limit.refuse("only an action can be used by any player");
        }
        let mut effect = self.sentences(&sentences)?;
        if let Some(subject) = survivor {
            effect = Effect::If {
                condition: Condition::Is { subject, test: kind(Kind::InPlay) },
                then: Box::new(effect),
                otherwise: None,
            };
        }
        let event = if part.has(Rule::swu_for_opponent) { Event::ForOpponent(Box::new(event)) } else { event };
        Ok(Triggered { event, condition, effect, once_per_turn: !limits.is_empty() })
    }

    pub(super) fn sentences(&mut self, sentences: &[Phrase]) -> Lowered<Effect> {
        let mut steps = Vec::new();
        sentences.iter().try_for_each(|sentence| self.sentence(*sentence, &Scope::default(), &mut steps))?;
        Ok(Effect::sequence(steps))
    }
}

/// An ability that takes its card from the discard pile or the resources works there, unless its cost or trigger can
/// have put the card there.
fn place_of(cause: &impl walk::Drive, effect: &Effect) -> Works {
    let is_in = |place: Selector| {
        walk::any(effect, |it: &Selector| it.conjuncts().contains(&Selector::THIS) && it.conjuncts().contains(&place))
    };
    if walk::any(cause, |it: &Reference| matches!(it, Reference::This | Reference::Role(Role::Attached))) {
        Works::Normally
    } else if is_in(Selector::Has(Trait::In(Zone::DiscardPile))) {
        Works::InDiscardPile
    } else if is_in(kind(Kind::Resource)) {
        Works::InResources
    } else {
        Works::Normally
    }
}

/// The sentences that limit the use of an ability, and the others.
fn limits(text: Phrase) -> (Vec<Phrase>, Vec<Phrase>) {
    text.children().partition(|sentence| sentence.rule() == Rule::swu_limit)
}

/// Whether the sentence is about what it takes to play this card.
fn is_about_playing(sentence: Phrase) -> bool {
    let prices_this = |clause: &Phrase| {
        clause.has(Rule::swu_priced) && clause.child(Rule::swu_subject).is_some_and(|it| it.first_word() == "this")
    };
    sentence.contains(Rule::swu_while_playing)
        || sentence.contains(Rule::swu_other_cost)
        || sentence.descendants(Rule::swu_clause).iter().any(prices_this)
}

pub(super) fn wrong_type(phrase: Phrase, message: &str) -> Refusal {
    Refusal::against_rules("wrong-card-type", phrase.range(), message)
}
