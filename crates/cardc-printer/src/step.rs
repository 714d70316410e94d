//! The sentences of one step of an effect, and how steps are joined.

use cardc_ir::{Effect, Game, walk};

use super::words::paragraph;

/// The words for one step.
pub(crate) struct Step {
    /// Without capitals or full stops.
    pub sentences: Vec<String>,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A verb that speaks to the actor.
    Order,
    /// An order with further sentences, after which no clause can be joined.
    Amended,
    /// A clause with its own subject.
    Clause,
    /// It would take in any clause that was joined to its end.
    Open,
}

impl Step {
    pub fn new(text: String, form: Form) -> Self {
        Self { sentences: vec![text], form }
    }

    /// Whether its first sentence speaks to the actor, so that "may" can stand before it.
    pub fn is_order(&self) -> bool {
        matches!(self.form, Form::Order | Form::Amended)
    }

    /// With a sentence that tells more of the same step.
    pub fn and_say(mut self, sentence: String) -> Self {
        self.sentences.push(sentence);
        Self { form: if self.is_order() { Form::Amended } else { Form::Open }, ..self }
    }

    pub fn led_by(mut self, lead: &str) -> Self {
        if let Some(first) = self.sentences.first_mut() {
            *first = format!("{lead} {first}");
        }
        Self { form: Form::Open, ..self }
    }

    pub fn followed_by(mut self, next: Self) -> Self {
        self.sentences.extend(next.sentences);
        Self { form: Form::Open, ..self }
    }
}

/// The steps as one, with `joiner` between them, if each but the last is closed.
pub(crate) fn joined(steps: &[Step], joiner: &str) -> Option<Step> {
    let (last, most) = steps.split_last()?;
    if most.iter().any(|step| matches!(step.form, Form::Open | Form::Amended)) {
        return None;
    }
    let (first, rest) = last.sentences.split_first()?;
    let opening: Vec<&str> = most.iter().flat_map(|step| &step.sentences).chain([first]).map(String::as_str).collect();
    let form = if matches!(last.form, Form::Open | Form::Amended) {
        Form::Open
    } else if steps.iter().all(|step| step.form == Form::Order) {
        Form::Order
    } else {
        Form::Clause
    };
    Some(Step { sentences: [opening.join(joiner)].into_iter().chain(rest.iter().cloned()).collect(), form })
}

pub(crate) fn block(steps: &[Step]) -> Step {
    Step::new(format!("[{}]", paragraph(&sentences(steps))), Form::Order)
}

pub(crate) fn sentences(steps: &[Step]) -> Vec<String> {
    steps.iter().flat_map(|step| step.sentences.clone()).collect()
}

/// Whether a branch of "may" needs brackets, lest a sentence in it or after it be taken for another's.
pub(crate) fn is_tangled<G: Game>(branch: &Effect<G>, has_otherwise: bool) -> bool {
    walk::any(branch, |step: &Effect<G>| match step {
        Effect::If { otherwise, .. } | Effect::May { otherwise, .. } => has_otherwise || otherwise.is_some(),
        _ => false,
    })
}
