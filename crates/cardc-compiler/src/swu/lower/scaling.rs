//! "For each": an amount that is multiplied where it can be, and else an effect that is repeated.

use cardc_grammar::Rule;
use cardc_ir::swu::{
    self, AbilityKind, Action, Alteration, Amount, Argument, Change, Choice, CostChange, Count, Effect, Extent,
    Keyword, Modifier, Selector, Swu, Trait,
};

use super::references::{Mention, fate};
use super::statements::Scope;
use super::{Lowered, Lowerer, Mood};
use crate::english::{Slots, boxed, number};
use crate::parse::Phrase;

impl Lowerer<'_> {
    /// The phrase leads a sentence.
    pub(super) fn for_each<'t>(&mut self, lead: Phrase, rest: Phrase<'t>, scope: &Scope<'t>) -> Lowered<Vec<Effect>> {
        if let Some(players) = lead.child(Rule::swu_each_player) {
            return self.for_each_player(players, rest, scope);
        } else if lead.says("arena") {
            let in_arena = |arena| {
                self.state.arena = Some(swu::ArenaRef::Named(arena));
                self.nested(rest, scope)
            };
            let steps = swu::Arena::ALL.into_iter().map(in_arena).collect::<Lowered<Vec<_>>>()?;
            self.state.arena = None;
            return Ok(steps.concat());
        }
        let (factor, slot) = (self.factor(lead)?, self.slot());
        let objects = if let Amount::Count(objects) = &factor { Some((**objects).clone()) } else { None };
        if let Some(objects) = objects.clone().filter(|_| self.state.mood == Mood::Effect) {
            let role = if lead.contains(Rule::swu_exploited) { "exploited" } else { role_in(lead) };
            self.mention(Mention { description: objects, role, ..Mention::new(Selector::slot(slot), "", false) });
        }
        let mut steps = self.nested(rest, scope)?;
        self.state.mentions.retain(|mention| mention.selector != Selector::slot(slot));
        let mut scaled = steps.clone();
        if !Slots::of::<Swu>(&steps).read().contains(&slot) && scale_all(&mut scaled, &factor) {
            steps = scaled;
        } else if let Some(objects) = objects {
            steps = vec![Effect::ForEach { objects, slot, effect: boxed(steps) }];
        } else {
            return lead.refuse("an effect with choices can be repeated only for each of some cards");
        }
        Ok(steps)
    }

    /// The phrase trails the clause that has these steps.
    pub(super) fn scale_by(&mut self, tail: Phrase, steps: &mut [Effect]) -> Lowered<()> {
        if tail.has(Rule::swu_each_player) || tail.says("arena") {
            return tail.refuse("put this at the start of the sentence");
        }
        let factor = self.factor(tail)?;
        let mut acts = steps.iter_mut().filter(|step| !matches!(step, Effect::Choose { .. })).peekable();
        if acts.peek().is_some() && acts.all(|step| scale(step, &factor)) || scale_choice(steps, &factor) {
            return Ok(());
        }
        tail.refuse("nothing in this clause has a number that could be multiplied")
    }

    fn factor(&mut self, phrase: Phrase) -> Lowered<Amount> {
        let counted =
            phrase.children().next_back().map_or_else(|| phrase.refuse("this does not say what is counted"), Ok)?;
        let count = self.aside(|this| this.in_mood(Mood::Test, |this| this.counted(counted)))?;
        match phrase.child(Rule::number).map(number) {
            Some(0) => phrase.refuse("nothing can be counted in lots of 0"),
            Some(1) | None => Ok(count),
            Some(lot) => Ok(Amount::Quotient(Box::new(count), lot)),
        }
    }
}

/// The participle in "for each unit defeated this way".
fn role_in(lead: Phrase) -> &'static str {
    let roles = ["created", "damaged", "defeated", "discarded", "drawn", "exhausted", "revealed"];
    let participle = lead.descendants(Rule::swu_participle).into_iter().find(|it| fate(*it).is_some());
    roles.into_iter().find(|role| participle.is_some_and(|it| it.says(role))).unwrap_or_default()
}

/// Multiplies a whole sentence. After tokens are created, the other steps speak of them all.
fn scale_all(steps: &mut [Effect], factor: &Amount) -> bool {
    let of_created =
        |step: &Effect| cardc_ir::walk::any(step, |test: &Trait| *test == Trait::ThisWay(swu::Fate::Created));
    match steps {
        [first, later @ ..] if !later.is_empty() && later.iter().all(of_created) => scale(first, factor),
        _ => steps.iter_mut().all(|step| scale(step, factor)) || scale_choice(steps, factor),
    }
}

/// To ready a card so many times is to ready so many cards.
fn scale_choice(steps: &mut [Effect], factor: &Amount) -> bool {
    let [Effect::Choose { choice: Choice::Objects { count: Count::Exactly(count), .. }, .. }, step] = steps else {
        return false;
    };
    matches!(step.action(), Some(Action::Ready(_) | Action::Exhaust(_) | Action::Defeat(_) | Action::Discard(_)))
        && multiply(count, factor)
}

fn scale(step: &mut Effect, factor: &Amount) -> bool {
    match step {
        Effect::Do(action) | Effect::Tally { action, .. } => {
            amount_of(action).is_some_and(|amount| multiply(amount, factor))
        }
        Effect::Lasting { continuous, .. } => match &mut continuous.modifier {
            Modifier::Objects { changes, .. } => changes.iter_mut().all(|change| match change {
                Change::Game(Alteration::Add(_, amount)) => multiply(amount, factor),
                Change::Grant(swu::Ability {
                    kind: AbilityKind::Keyword(Keyword { argument: Argument::Number(amount), .. }),
                    ..
                }) => multiply(amount, factor),
                _ => false,
            }),
            Modifier::Rule(swu::Rule::Cost { change: CostChange::Add(amount), .. }) => multiply(amount, factor),
            Modifier::Rule(_) => false,
        },
        _ => false,
    }
}

fn amount_of(action: &mut Action) -> Option<&mut Amount> {
    match action {
        Action::Damage(swu::Damage { amount: Extent::Exactly(amount) | Extent::UpTo(amount), .. })
        | Action::Heal { amount: Extent::Exactly(amount) | Extent::UpTo(amount), .. }
        | Action::IndirectDamage { amount, .. }
        | Action::Pay { amount, .. }
        | Action::Draw { count: amount, .. }
        | Action::Create { count: amount, .. }
        | Action::Give { count: amount, .. }
        | Action::Play(swu::Play { discount: Some(amount), .. }) => Some(amount),
        Action::Discard(Selector::Remember { selector, .. }) => match &mut **selector {
            Selector::Has(Trait::Top { count, .. }) => Some(count),
            _ => None,
        },
        _ => None,
    }
}

fn multiply(amount: &mut Amount, factor: &Amount) -> bool {
    let Amount::Number(each) = *amount else { return false };
    *amount = factor.clone().times(each);
    true
}
