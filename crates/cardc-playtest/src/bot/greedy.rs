use std::sync::Arc;

use cardc_swtcg::{Decision, Library, Sight, Step};

use super::worth::Judge;
use super::{Bot, Random};

/// After this many things done of its own accord in one step, the bot passes: a free action can be repeated for ever.
const MAX_ACTIONS_PER_STEP: u32 = 60;

/// The default bot. It builds where it is weakest, attacks what it can best destroy, and uses abilities as they come.
/// It does not look ahead.
#[derive(Clone, Debug)]
pub struct Greedy {
    library: Arc<Library>,
    random: Random,
    step: (u32, Step),
    actions: u32,
}

impl Greedy {
    pub fn new(library: Arc<Library>, seed: u64) -> Self {
        Self { library, random: Random::new(seed), step: (0, Step::Setup), actions: 0 }
    }
}

impl Bot for Greedy {
    fn choose(&mut self, sight: &Sight, decision: &Decision) -> usize {
        let view = &sight.view();
        if self.step != (view.turn, view.step) {
            (self.step, self.actions) = ((view.turn, view.step), 0);
        }
        let judge = Judge { pool: self.library.pool(), view, decision };
        // A little noise breaks ties, and makes a move whose worth is near 0 a matter of chance.
        let mut worth = |index: usize| judge.worth(&decision.options[index]) + self.random.below(10) as i64;
        let best = (0..decision.options.len()).map(|index| (worth(index), index)).max().map_or(0, |(_, index)| index);
        match decision.default {
            Some(default) if best != default && decision.context.question().is_none() => {
                self.actions += 1;
                if self.actions > MAX_ACTIONS_PER_STEP { default } else { best }
            }
            _ => best,
        }
    }
}
