//! The default bot.

use std::sync::Arc;

use super::{Bot, NEVER, Tactics};

/// After this many cards, abilities and free moves in one step, the bot passes: a free action can be repeated for ever.
const MOST_ACTIONS_PER_STEP: u32 = 40;

/// Takes the option that is worth most at once, by the IR of the cards. It does not look ahead, and has no chance in
/// its play.
#[derive(Debug)]
pub struct Greedy<G: Tactics> {
    pub(super) book: Arc<G::Book>,
    time: Option<(u32, G::Step)>,
    actions: u32,
    /// Of each option of the latest decision.
    pub(super) worths: Vec<f32>,
}

impl<G: Tactics> Greedy<G> {
    pub fn new(library: &G::Library) -> Self {
        Self { book: G::book(library), time: None, actions: 0, worths: Vec::new() }
    }

    /// Counts an option that is taken toward the limit of its step.
    pub(super) fn note(&mut self, decision: &G::Decision, option: usize) {
        self.actions += u32::from(G::is_action(decision, option));
    }

    /// The option that is worth most. Of equal ones that is the default, or else the first.
    pub(super) fn judge(&mut self, sight: &G::Sight<'_>, decision: &G::Decision) -> usize {
        let time = Some(G::time(sight));
        if self.time != time {
            (self.time, self.actions) = (time, 0);
        }
        let worths = &mut self.worths;
        worths.clear();
        G::judge(&self.book, sight, decision, worths);
        if self.actions >= MOST_ACTIONS_PER_STEP {
            (0..worths.len())
                .filter(|option| G::is_action(decision, *option))
                .for_each(|option| worths[option] = NEVER);
        }
        let better = |best: usize, next: usize| if worths[next] > worths[best] { next } else { best };
        (0..worths.len()).fold(G::asked(decision).default.filter(|it| *it < worths.len()).unwrap_or(0), better)
    }
}

impl<G: Tactics> Clone for Greedy<G> {
    fn clone(&self) -> Self {
        Self { book: Arc::clone(&self.book), worths: self.worths.clone(), ..*self }
    }
}

impl<G: Tactics> Bot<G> for Greedy<G> {
    fn choose(&mut self, sight: &G::Sight<'_>, decision: &G::Decision) -> usize {
        let option = self.judge(sight, decision);
        self.note(decision, option);
        option
    }
}
