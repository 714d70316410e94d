//! Effects, as sentences.

use cardc_ir::swtcg::{
    Action, Amount, Choice, Condition, Duration, Effect, Event, Modifier, Moment, Period, Pick, Player, Selector,
    Triggered,
};
use cardc_ir::{Slot, walk};

use super::Printer;
use super::actions::{doer, has_subject, main_object};
use super::names::Sort;
use super::tally_verb;
use crate::step::{Form, Step, block, is_tangled, joined};
use crate::words::spaced;

impl Printer<'_> {
    pub(super) fn steps(&mut self, effect: &Effect) -> Vec<Step> {
        let mut printed: Vec<Step> = Vec::new();
        let mut steps = effect.steps().iter().peekable();
        while let Some(step) = steps.next() {
            if let Some(player) = steps.peek().and_then(|next| self.fold(step, next)) {
                printed.extend(steps.next().map(|next| self.step(next, Some(&player))));
            } else if *step == Effect::Instead
                && let Some(Step { sentences, form: Form::Order | Form::Clause }) = printed.last_mut()
                && let [text] = sentences.as_mut_slice()
                && !text.ends_with("instead")
            {
                text.push_str(" instead");
            } else {
                printed.push(self.step(step, None));
            }
        }
        printed
    }

    /// The effect as something that can follow "if ...," or "when ...,".
    pub(super) fn body(&mut self, effect: &Effect) -> Step {
        let steps = self.speaking_to(Player::You, |this| this.steps(effect));
        joined(&steps, ", then ").unwrap_or_else(|| block(&steps))
    }

    fn bracketed(&mut self, effect: &Effect) -> Step {
        block(&self.speaking_to(Player::You, |this| this.steps(effect)))
    }

    fn speaking_to<T>(&mut self, actor: Player, print: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.actor, actor);
        let printed = print(self);
        self.actor = outer;
        printed
    }

    /// Prepares to word a choice inside the step after it, if it can be, and gives the player who makes it.
    fn fold(&mut self, choice: &Effect, next: &Effect) -> Option<Player> {
        let Effect::Choose { player, choice, slot, such_that: None } = choice else { return None };
        let mut uses = 0;
        walk::each(next, |used: &Slot| uses += usize::from(used == slot));
        let (object, speaks_for_itself) = match next {
            Effect::Lasting { continuous, .. } => match &continuous.modifier {
                Modifier::Objects { objects, .. } if !super::continuous::takes_control(continuous) => {
                    (Some(objects), true)
                }
                _ => return None,
            },
            _ => (main_object(next.action()?), has_subject(next.action()?)),
        };
        if uses != 1
            || next.action().and_then(doer).is_some_and(|doer| doer != player)
            || speaks_for_itself && *player != Player::You
        {
            return None;
        }
        match (choice, next.action()) {
            (Choice::Number { up_to: None }, Some(Action::Pay { amount, .. }))
                if self.optional && *amount == Amount::Slot(*slot) =>
            {
                let letter = self.letter();
                self.names.letters.push((*slot, letter));
                self.names.add(Some(*slot), Sort::Tally("chosen"), "");
            }
            (Choice::Objects { .. }, _) if object == Some(&Selector::slot(*slot)) => {
                self.names.folded = Some((*slot, self.choice(choice, *slot)))
            }
            _ => return None,
        }
        Some(player.clone())
    }

    /// `chooser` makes a choice that is worded inside the step.
    fn step(&mut self, effect: &Effect, chooser: Option<&Player>) -> Step {
        match effect {
            Effect::Sequence(_) => self.body(effect),
            Effect::Choose { choice: Choice::Game(Pick::HighestBidder), player, slot, .. } => {
                self.names.add(Some(*slot), Sort::Player, "player");
                let tie = format!("if it's a tie, {}", self.player_does(player, "win the bid"));
                Step { sentences: vec!["each player secretly bids Force".into(), tie], form: Form::Open }
            }
            Effect::Choose { player, choice, slot, such_that } => {
                let verb = if matches!(choice, Choice::Game(Pick::Subordinates { .. } | Pick::FromSupply { .. })) {
                    "take"
                } else {
                    "choose"
                };
                let choice = self.choice(choice, *slot);
                let limit = such_that
                    .as_ref()
                    .map(|condition| format!("such that {}", self.condition(condition)))
                    .unwrap_or_default();
                self.done_by(Some(player), spaced([verb, &choice, &limit]))
            }
            Effect::May { player, effect, then, otherwise } => {
                let mut step = self.modal(player, "may", effect);
                for (branch, verb) in [(then, "do"), (otherwise, "don't")] {
                    if let Some(branch) = branch {
                        let lead = format!("if {},", self.player_does(player, verb));
                        let body = if is_tangled(branch, otherwise.is_some()) {
                            self.bracketed(branch)
                        } else {
                            self.body(branch)
                        };
                        step = step.followed_by(body.led_by(&lead));
                    }
                }
                step
            }
            Effect::Must { cost, then } => {
                let step = self.modal(&Player::You, "must", cost);
                then.iter().fold(step, |step, then| step.followed_by(self.body(then).led_by("if you do,")))
            }
            Effect::If { condition, then, otherwise } => {
                let lead = match (condition, otherwise) {
                    (Condition::Not(inner), None)
                        if !matches!(**inner, Condition::Compare { left: Amount::Count(_), .. }) =>
                    {
                        format!("unless {},", self.condition(inner))
                    }
                    _ => format!("if {},", self.condition(condition)),
                };
                // "Otherwise" goes with the nearest "if" or "may" that has none.
                let takes_it = |step: &Effect| {
                    matches!(step, Effect::If { otherwise: None, .. } | Effect::May { otherwise: None, .. })
                };
                let body = if otherwise.is_some() && walk::any(&**then, takes_it) {
                    self.bracketed(then)
                } else {
                    self.body(then)
                };
                let step = body.led_by(&lead);
                otherwise
                    .iter()
                    .fold(step, |step, otherwise| step.followed_by(self.body(otherwise).led_by("otherwise,")))
            }
            Effect::OneOf { player, options } => {
                let options: Vec<String> = options.iter().map(|option| self.option(player, option)).collect();
                Step {
                    form: Form::Open,
                    ..self.done_by(Some(player), format!("choose one: {}", options.join("; or ")))
                }
            }
            Effect::ForEach { objects, slot, effect } => {
                let lead = format!("for {},", self.each(objects).replacen("each of ", "each ", 1));
                let lead = if lead.starts_with("for each ") { lead } else { lead.replacen("for ", "for each ", 1) };
                self.names.add(Some(*slot), Sort::Objects("current"), self.names.noun_for(objects, false));
                self.body(effect).led_by(&lead)
            }
            Effect::ForEachPlayer { slot, effect } => {
                self.names.add(Some(*slot), Sort::EachPlayer, "player");
                self.body(effect).led_by("for each player,")
            }
            Effect::Lasting { continuous, duration } => self.lasting(continuous, duration),
            Effect::Delayed { trigger, repeats, expires } => self.delayed(trigger, *repeats, expires),
            Effect::Repeat { effect, until } => {
                let steps = self.speaking_to(Player::You, |this| this.steps(effect));
                Step::new(
                    format!("repeat {} until {}", block(&steps).sentences.concat(), self.condition(until)),
                    Form::Open,
                )
            }
            Effect::Instead => Step::new("that doesn't happen".into(), Form::Clause),
            Effect::Keyword(keyword) => {
                let keyword = self.keyword(keyword);
                Step::new(self.where_clauses(keyword), Form::Order)
            }
            Effect::Parameter => Step::new("[effect]".into(), Form::Order),
            Effect::Do(action) | Effect::Tally { action, .. } => {
                let text = self.action(action);
                self.note_tally(effect, action);
                if has_subject(action) {
                    Step::new(self.where_clauses(text), Form::Clause)
                } else {
                    self.done_by(doer(action).or(chooser), text)
                }
            }
        }
    }

    fn note_tally(&mut self, effect: &Effect, action: &Action) {
        if let Some(verb) = tally_verb(action) {
            self.names.add(
                if let Effect::Tally { slot, .. } = effect { Some(*slot) } else { None },
                Sort::Tally(verb),
                "",
            );
        }
    }

    pub(super) fn done_by(&mut self, player: Option<&Player>, verb: String) -> Step {
        let verb = self.where_clauses(verb);
        match player.filter(|player| **player != self.actor) {
            Some(player) => Step::new(self.player_does(player, &verb), Form::Clause),
            None => Step::new(verb, Form::Order),
        }
    }

    /// "PLAYER may ..." or "PLAYER must ...".
    fn modal(&mut self, player: &Player, modal: &str, effect: &Effect) -> Step {
        let outer = std::mem::replace(&mut self.optional, modal == "may");
        let subject = format!("{} {modal}", self.player(player));
        let mut attempt = self.clone();
        let steps = attempt.speaking_to(player.clone(), |this| this.steps(effect));
        let step = match (joined(&steps, ", then ").filter(|step| step.form == Form::Order), effect.action()) {
            (Some(orders), _) => {
                *self = attempt;
                orders.led_by(&subject)
            }
            (None, Some(action @ Action::Damage(damage))) if *player == Player::You => {
                let source = damage.source.as_ref().map(|source| self.each(source)).unwrap_or_default();
                let text = format!("{source} {modal} {}", self.damage(damage));
                self.note_tally(effect, action);
                Step::new(self.where_clauses(text), Form::Open)
            }
            (None, _) if *player == Player::You => {
                *self = attempt;
                block(&steps).led_by(&subject)
            }
            (None, _) => self.bracketed(effect).led_by(&subject),
        };
        self.optional = outer;
        step
    }

    fn option(&mut self, player: &Player, option: &Effect) -> String {
        let mut attempt = self.clone();
        let steps = attempt.speaking_to(player.clone(), |this| this.steps(option));
        let is_plain = |step: &Step| step.form == Form::Order || step.form == Form::Clause && *player == Player::You;
        let step = match joined(&steps, ", then ").filter(is_plain) {
            Some(step) => {
                *self = attempt;
                step
            }
            None if *player == Player::You => {
                *self = attempt;
                block(&steps)
            }
            None => self.bracketed(option),
        };
        step.sentences.concat()
    }

    fn delayed(&mut self, trigger: &Triggered, repeats: bool, expires: &Duration) -> Step {
        let duration = if !repeats && *expires == Duration::Forever {
            String::new()
        } else {
            format!("{},", self.duration(expires))
        };
        let when = match &trigger.event {
            _ if repeats => "whenever",
            Event::At(Moment::End(Period::Attack | Period::Turn | Period::BattlePhase | Period::BattleStep(_)))
                if duration.is_empty() =>
            {
                "when"
            }
            _ => "the next time",
        };
        let event = format!("{},", self.event(&trigger.event));
        let condition = trigger
            .condition
            .as_ref()
            .map(|condition| format!("if {},", self.condition(condition)))
            .unwrap_or_default();
        let lead = spaced([&duration, when, &event, &condition]);
        self.body(&trigger.effect).led_by(&lead)
    }
}
