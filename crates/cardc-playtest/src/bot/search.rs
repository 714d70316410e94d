//! The bot that looks ahead.

use cardc_interp::Seat;

use super::{Bot, Greedy, Random, Tactics};
use crate::engine::Ending;

/// The options that are tried at one decision.
const MOST_OPTIONS: usize = 4;
/// Samples are played in rounds of so many, after each of which the options that are clearly behind are dropped.
const ROUND: usize = 8;
/// A sampled game is played to the end of this turn and of so many more.
const TURNS_AHEAD: u32 = 1;
const MOST_DECISIONS_PER_SAMPLE: u32 = 600;

/// The decisions that may be made in sampled games, for one real decision and for one real turn.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub per_decision: u32,
    pub per_turn: u32,
}

/// Tries the options that [`Greedy`] likes best in sampled games, each played on by greedy bots, and leaves
/// greedy's choice only for one that does clearly better. Its budget is a count of decisions, so a seed fixes its play.
#[derive(Clone, Debug)]
pub struct Search<G: Tactics> {
    greedy: Greedy<G>,
    random: Random,
    turn: u32,
    spent: u32,
}

/// How an option has done against greedy's choice in the same samples.
struct Trial {
    option: usize,
    sum: f32,
    squares: f32,
}

impl<G: Tactics> Search<G> {
    pub fn new(library: &G::Library, seed: u64) -> Self {
        Self { greedy: Greedy::new(library), random: Random::new(seed), turn: 0, spent: 0 }
    }

    /// The best few options besides greedy's choice, of which no two do the same.
    fn rivals(&self, sight: &G::Sight<'_>, decision: &G::Decision, choice: usize) -> Vec<Trial> {
        let worths = &self.greedy.worths;
        let mut options: Vec<usize> =
            (0..worths.len()).filter(|it| G::is_plausible(decision, *it, worths[*it])).collect();
        options.sort_by(|a, b| worths[*b].total_cmp(&worths[*a]));
        let mut kept = vec![choice];
        for option in options {
            let is_twin = |other: &usize| {
                let same_card = G::card_taken(sight, decision, option) == G::card_taken(sight, decision, *other);
                *other == option || worths[option] == worths[*other] && same_card
            };
            if kept.len() < MOST_OPTIONS && !kept.iter().any(is_twin) {
                kept.push(option);
            }
        }
        kept[1..].iter().map(|option| Trial { option: *option, sum: 0.0, squares: 0.0 }).collect()
    }

    fn search(&mut self, sight: &G::Sight<'_>, seat: Seat, choice: usize, mut trials: Vec<Trial>) -> usize {
        let (limit, mut samples) = (self.spent + G::BUDGET.per_decision, 0.0);
        while !trials.is_empty() && self.spent < limit {
            for _ in 0..ROUND {
                let sample = G::sample(sight, self.random.seed());
                let base = self.play_on(sample.clone(), choice, seat);
                for trial in &mut trials {
                    let gain = self.play_on(sample.clone(), trial.option, seat) - base;
                    trial.sum += gain;
                    trial.squares += gain * gain;
                }
            }
            samples += ROUND as f32;
            trials.retain(|trial| trial.squares > 0.0 && !trial.is_clear(-1.0, samples));
        }
        let better = trials.iter().filter(|trial| trial.is_clear(1.0, samples));
        better.max_by(|a, b| a.sum.total_cmp(&b.sum)).map_or(choice, |trial| trial.option)
    }

    /// The chance that the player wins after taking that option.
    fn play_on(&mut self, mut game: G::Game, option: usize, seat: Seat) -> f32 {
        let last_turn = G::turn(&game) + TURNS_AHEAD;
        let mut bots = vec![self.greedy.clone(); G::SEATS.len()];
        G::choose(&mut game, option).ok();
        for _ in 0..MOST_DECISIONS_PER_SAMPLE {
            self.spent += 1;
            match G::decision(&game).map(|decision| usize::from(G::asked(decision).player.0)) {
                Some(player) if G::turn(&game) <= last_turn => crate::play::decide(&mut game, &mut bots[player]),
                _ => break,
            }
        }
        match G::ending(&game) {
            Some(Ending::Won(winner)) => f32::from(winner == seat),
            Some(Ending::Draw) => 1.0 / G::SEATS.len() as f32,
            Some(Ending::EndlessLoop(_) | Ending::Unfinished) | None => G::outlook(&self.greedy.book, &game, seat),
        }
    }
}

impl Trial {
    /// Whether its mean gain is at least a standard error from 0, in the direction of `sign`.
    fn is_clear(&self, sign: f32, samples: f32) -> bool {
        let variance_of_sum = self.squares - self.sum * self.sum / samples;
        sign * self.sum > 0.0 && self.sum * self.sum > variance_of_sum
    }
}

impl<G: Tactics> Bot<G> for Search<G> {
    fn choose(&mut self, sight: &G::Sight<'_>, decision: &G::Decision) -> usize {
        let (turn, _) = G::time(sight);
        if self.turn != turn {
            (self.turn, self.spent) = (turn, 0);
        }
        let mut choice = self.greedy.judge(sight, decision);
        if self.spent < G::BUDGET.per_turn && G::matters(decision) {
            choice = self.search(sight, G::asked(decision).player, choice, self.rivals(sight, decision, choice));
        }
        self.greedy.note(decision, choice);
        choice
    }
}
