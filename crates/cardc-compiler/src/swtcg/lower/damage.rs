//! Doing damage, preventing it, and saying that it can't be prevented.

use super::amounts::is_extra;
use super::references::as_named;
use cardc_grammar::Rule;
use cardc_ir::swtcg::{Action, Amount, Damage, DamagePattern, Effect, Event, Extent, PreventionBar, Selector, Share};
use cardc_ir::walk;

use super::keywords::keyword_name;
use super::noun::{Position, Range};
use super::qualifiers::any_unit;
use super::statements::Scope;
use super::{Lowered, Lowerer, unbound};
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn deal(&mut self, verb: Phrase, source: Option<Selector>) -> Lowered<Action> {
        let Some(objects) = verb.child(Rule::objects) else {
            let quantity = verb.need(Rule::quantity)?;
            if !is_extra(quantity) {
                return verb.refuse("write \"more damage\" for damage that adds to an attack's");
            }
            if !verb.says("attack") && !matches!(self.state.event, Some(Event::WouldDamage { .. })) {
                return verb.refuse("say to which unit, or \"for this attack\"");
            }
            return Ok(Action::AddDamage(self.quantity(Some(quantity), None, verb)?));
        };
        let adds = verb.nth(0).is_ok_and(is_extra);
        if adds
            && !verb.says("die")
            && objects.mentions("the defending unit")
            && matches!(self.state.event, Some(Event::HitsCounted { .. }))
        {
            return Ok(Action::AddDamage(self.quantity(verb.child(Rule::quantity), None, verb)?));
        }
        let equal_to = verb.child(Rule::equal_to);
        let early = equal_to.is_none_or(|equal_to| equal_to.range().start < objects.range().start);
        let amount = early.then(|| self.quantity(verb.child(Rule::quantity), equal_to, verb)).transpose()?;
        let targets = self.target(objects, "damaged")?;
        let amount = amount.map_or_else(|| self.quantity(verb.child(Rule::quantity), equal_to, verb), Ok)?;
        let amount = match (verb.need(Rule::quantity)?.says("half"), verb.child(Rule::rounding)) {
            (true, Some(rounding)) => Amount::Half(crate::english::rounding(rounding), Box::new(amount)),
            (false, None) => amount,
            _ => {
                return verb
                    .refuse("half an amount needs \"(rounded up)\" or \"(rounded down)\", and nothing else does");
            }
        };
        let share = if verb.has(Rule::divided) { Share::Divided } else { Share::Each };
        let bar = verb.child(Rule::bar).map(|bar| self.bar(bar)).transpose()?;
        Ok(Action::Damage(Damage { source, targets, amount, dice: verb.says("die"), share, bar }))
    }

    /// "Double that damage", in a trigger or as one.
    pub(super) fn increase(&mut self, verb: Phrase) -> Lowered<Vec<Effect>> {
        let more = verb.child(Rule::value).map_or(Ok(Amount::Triggering), |value| self.value(value))?;
        if !verb.says("all") && !matches!(self.state.event, Some(Event::WouldDamage { .. })) {
            return unbound(verb, "this needs a trigger such as \"When a unit would be damaged\"");
        }
        Ok(vec![Effect::Do(Action::AddDamage(more))])
    }

    /// The event in "double all damage that would be done by ...".
    pub(super) fn doubled(&mut self, verb: Phrase) -> Lowered<Event> {
        let pattern = self.damage_pattern(verb)?;
        if pattern.attack_only {
            return verb.refuse("the language can't double only the damage of attacks");
        }
        Ok(Event::WouldDamage { source: pattern.from, target: pattern.to.unwrap_or_else(any_unit) })
    }

    fn bar(&mut self, phrase: Phrase) -> Lowered<PreventionBar> {
        let except = phrase.child(Rule::noun_phrase).map(|noun| self.test(noun, Range::Test)).transpose()?;
        Ok(PreventionBar { keyword: phrase.child(Rule::keyword_name).map(keyword_name), except })
    }

    /// Reads a clause such as "This damage can't be prevented" into the damage before it, if it is such a clause.
    pub(super) fn bars_prevention(
        &mut self,
        clause: Phrase,
        verb: Phrase,
        tails: &[Phrase],
        steps: &mut [Effect],
    ) -> Lowered<bool> {
        let mut bar = match verb.rule() {
            Rule::damage_rule if verb.first_word() != "damage" => self.bar(verb)?,
            Rule::can_not if verb.mentions("to prevent that damage") => {
                match verb.descendants(Rule::keyword_name)[..] {
                    [keyword] if verb.children().count() == 1 && !clause.mentions("you can not") => {
                        PreventionBar { keyword: Some(keyword_name(keyword)), except: None }
                    }
                    _ => return verb.refuse("write \"That damage can't be prevented with\" and one keyword"),
                }
            }
            _ => return Ok(false),
        };
        for tail in tails {
            let states = tail
                .child(Rule::condition)
                .filter(|_| tail.rule() == Rule::unless)
                .map(|condition| self.condition(condition));
            match states.transpose()? {
                Some(cardc_ir::swtcg::Condition::Is { test, .. }) if bar.except.is_none() => bar.except = Some(test),
                _ => return tail.refuse("this can't limit what stops the prevention"),
            }
        }
        let mut left = 0;
        let Some(last) = steps.iter_mut().rfind(|step| walk::any(&**step, |_: &Damage| true)) else {
            return unbound(verb, "no damage is done before this point");
        };
        walk::each(&*last, |_: &Damage| left += 1);
        let is_either = matches!(last, Effect::If { .. } | Effect::OneOf { .. });
        walk::each_mut(last, |damage: &mut Damage| {
            left -= 1;
            if left == 0 || is_either {
                damage.bar = Some(bar.clone());
            }
        });
        Ok(true)
    }

    pub(super) fn prevent(&mut self, verb: Phrase, scope: &Scope) -> Lowered<Vec<Effect>> {
        let extent = match verb.child(Rule::extent) {
            None if verb.says("that") => Extent::All,
            extent => self.extent(extent, verb.child(Rule::equal_to), verb)?,
        };
        // A player who names the amount can name no more than is coming.
        if let (Extent::Exactly(Amount::Slot(named)), Some(Event::WouldDamage { .. })) = (&extent, &self.state.event)
            && let Some(Effect::Choose { choice: cardc_ir::Choice::Number { up_to: up_to @ None }, slot, .. }) =
                self.state.hoisted.last_mut()
            && slot == named
        {
            *up_to = Some(Amount::Triggering);
        }
        if let Some(both) = verb.child(Rule::objects) {
            let unit = self.source(both)?;
            let ways = [(unit.clone(), None), (any_unit(), Some(unit))];
            return Ok(ways.map(|(to, from)| self.act(Action::Prevent { extent: extent.clone(), to, from })).into());
        }
        let from = verb.child(Rule::damage_from).map(|from| self.source(from.nth(0)?)).transpose()?;
        let to = verb.child(Rule::damage_to).map(|to| self.target(to.nth(0)?, "affected")).transpose()?;
        let (to, from) = match (to, from, scope.previous.as_ref().and_then(Effect::action), &self.state.event) {
            (Some(to), from, ..) => (to, from),
            (None, from @ Some(_), ..) => (any_unit(), from),
            (.., Some(Action::Prevent { to, from, .. }), _) => (to.clone(), from.clone()),
            (.., Some(Event::WouldDamage { source, target })) => (as_named(target), source.as_ref().map(as_named)),
            _ => return verb.refuse("say to which unit the damage is prevented"),
        };
        Ok(vec![self.act(Action::Prevent { extent, to, from })])
    }

    /// The damage that a lasting or static effect speaks of.
    pub(super) fn damage_pattern(&mut self, phrase: Phrase) -> Lowered<DamagePattern> {
        let from = phrase.child(Rule::damage_from);
        let attack_only = from.is_some_and(|from| from.says("attack")) || phrase.says("attack");
        let from = from.map(|from| self.source(from.nth(0)?)).transpose()?;
        let to = phrase.child(Rule::damage_to).map(|to| self.source(to.nth(0)?)).transpose()?;
        Ok(DamagePattern { from, to, attack_only })
    }

    /// Objects that are picked now if the phrase calls for that, and are otherwise a pattern.
    pub(super) fn source(&mut self, list: Phrase) -> Lowered<Selector> {
        let noun = self.settled_list(list, Range::Play, Position::Object, |_| ())?;
        self.mention(&noun, noun.selector.clone(), None);
        Ok(noun.selector)
    }
}
