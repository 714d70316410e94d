//! Players that know no card by name.

mod steady;
mod worth;

use cardc_swtcg::{Decision, View};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

pub use steady::Steady;

/// A player. It sees only its own view, and any chance in its play comes from its own seeded generator.
pub trait Bot {
    /// An index into the decision's options.
    fn choose(&mut self, view: &View, decision: &Decision) -> usize;
}

/// Takes any option, each as likely as the next.
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// A number from 0 to `count - 1`, the same on any machine.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u32()) * count as u128) >> 32) as usize
    }
}

impl Bot for Random {
    fn choose(&mut self, _: &View, decision: &Decision) -> usize {
        self.below(decision.options.len())
    }
}
