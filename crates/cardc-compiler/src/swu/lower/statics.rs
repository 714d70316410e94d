//! Text with no trigger and no cost. It is lowered as effects that last for ever, which then become constant abilities.

use cardc_ir::swu::{Ability, AbilityKind, Condition, Continuous, Duration, Effect, Triggered, Works};

use super::statements::Scope;
use super::tidy::merge_constants;
use super::{Lowered, Lowerer, Mood};
use crate::parse::Phrase;
use crate::refusal::Refusal;

#[derive(Default)]
struct Standing {
    continuous: Vec<Continuous>,
    triggered: Vec<Triggered>,
}

impl Lowerer<'_> {
    /// Each effect is an ability of its own, so that it does not matter where the lines break.
    pub(super) fn statics(&mut self, sentences: &[Phrase]) -> Lowered<Vec<Ability>> {
        let mut runs: Vec<(Works, Phrase, Vec<Effect>)> = Vec::new();
        let scope = Scope { duration: Some(Duration::Forever), ..Scope::default() };
        for sentence in sentences {
            let mut steps =
                runs.pop_if(|(works, ..)| *works == Works::Normally).map(|(.., steps)| steps).unwrap_or_default();
            let before = steps.len();
            let goes_on =
                matches!(steps.last(), Some(Effect::Delayed { .. })) && sentence.has(cardc_grammar::Rule::swu_if_done);
            let (mood, scope) = if goes_on { (Mood::Effect, &Scope::default()) } else { (Mood::Static, &scope) };
            self.in_mood(mood, |this| this.sentence(*sentence, scope, &mut steps))?;
            let own = self.state.works.take().map(|works| (works, *sentence, steps.split_off(before.min(steps.len()))));
            runs.push((Works::Normally, *sentence, steps));
            runs.extend(own);
        }
        let mut abilities = Vec::new();
        for (works, sentence, steps) in runs {
            let mut standing = Standing::default();
            standing.add(Effect::sequence(steps), &[], sentence)?;
            let constants = standing.continuous.into_iter().map(|continuous| AbilityKind::Static(vec![continuous]));
            let kinds = constants.chain(standing.triggered.into_iter().map(AbilityKind::Triggered));
            abilities.extend(kinds.map(|kind| Ability { works, kind }));
        }
        abilities.dedup_by(|next, before| merge_constants(before, next));
        Ok(abilities)
    }
}

impl Standing {
    fn add(&mut self, effect: Effect, conditions: &[Condition], sentence: Phrase) -> Lowered<()> {
        let with = |own: Option<Condition>| Condition::and(conditions.iter().cloned().chain(own));
        match effect {
            Effect::Sequence(steps) => steps.into_iter().try_for_each(|step| self.add(step, conditions, sentence))?,
            Effect::If { condition, then, otherwise } => {
                self.add(*then, &[conditions, std::slice::from_ref(&condition)].concat(), sentence)?;
                if let Some(otherwise) = otherwise {
                    self.add(*otherwise, &[conditions, &[condition.negated()]].concat(), sentence)?;
                }
            }
            Effect::Lasting { continuous, duration: Duration::Forever } => {
                self.continuous
                    .push(Continuous { condition: with(continuous.condition), modifier: continuous.modifier });
            }
            Effect::Delayed { trigger, expires: Duration::Forever, .. } => {
                self.triggered.push(Triggered { condition: with(trigger.condition.clone()), ..*trigger });
            }
            _ => return Err(no_timing(sentence)),
        }
        Ok(())
    }
}

pub(super) fn no_timing(phrase: Phrase) -> Refusal {
    Refusal::mistake("no-timing", phrase.range(), "this does not say when it happens")
        .help("begin it with \"When Played:\", \"Action:\" or another trigger")
}
