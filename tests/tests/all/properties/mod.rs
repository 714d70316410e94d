//! Properties of inputs that are made at random, from a fixed seed. `CARDC_CASES=100` makes a hundred times as many.

mod any_input;
mod generated_ir;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

struct Dice(Pcg32);

fn cases(usual: usize) -> usize {
    usual * std::env::var("CARDC_CASES").map_or(1, |times| times.parse().unwrap())
}

impl Dice {
    fn new() -> Self {
        Self(Pcg32::seed_from_u64(1))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}
