//! The bot that looks ahead.

use cardc_ir::swtcg::{Counter, Side};
use cardc_swtcg::{Chance, Context, Decision, Game, Library, Move, Position, Question, Sight};

use super::field::Field;
use super::greedy::NEVER;
use super::{Bot, Greedy, Random};

/// The options that are tried at one decision.
const MOST_OPTIONS: usize = 4;
/// Samples are played in rounds of so many, after each of which the options that are clearly behind are dropped.
const ROUND: usize = 8;
/// The decisions that may be made in sampled games, for one real decision and for one real turn.
const BUDGET: u32 = 10_000;
const BUDGET_PER_TURN: u32 = 100_000;
/// A sampled game is played to the end of this turn and of so many more.
const TURNS_AHEAD: u32 = 1;
const MOST_DECISIONS_PER_SAMPLE: u32 = 600;

/// Tries the options that [`Greedy`] likes best in sampled games, each played on by two greedy bots, and leaves
/// greedy's choice only for one that does clearly better. Its budget is a count of decisions, so a seed fixes its play.
#[derive(Clone, Debug)]
pub struct Search {
    greedy: Greedy,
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

impl Search {
    pub fn new(library: &Library, seed: u64) -> Self {
        Self { greedy: Greedy::new(library), random: Random::new(seed), turn: 0, spent: 0 }
    }

    /// The best few options besides greedy's choice, of which no two do the same.
    fn rivals(&self, sight: &Sight, decision: &Decision, choice: usize) -> Vec<Trial> {
        let worths = &self.greedy.worths;
        let least = if matches!(decision.context, Context::Setup | Context::Build) { -0.5 } else { -1.0 };
        let mut options: Vec<usize> =
            (0..worths.len()).filter(|it| worths[*it] > NEVER && worths[*it] > least).collect();
        options.sort_by(|a, b| worths[*b].total_cmp(&worths[*a]));
        let mut kept = vec![choice];
        for option in options {
            let is_twin = |other: &usize| {
                let same_card = card_of(&decision.options[option], sight) == card_of(&decision.options[*other], sight);
                *other == option || worths[option] == worths[*other] && same_card
            };
            // Giving up an attack, or the rest of the build points, is never better.
            let is_idle = matches!(decision.options[option], Move::Tap(_))
                || decision.options[option] == Move::Pass
                    && matches!(decision.context, Context::Setup | Context::Build);
            if kept.len() < MOST_OPTIONS && !is_idle && !kept.iter().any(is_twin) {
                kept.push(option);
            }
        }
        kept[1..].iter().map(|option| Trial { option: *option, sum: 0.0, squares: 0.0 }).collect()
    }

    fn search(&mut self, sight: &Sight, choice: usize, mut trials: Vec<Trial>) -> usize {
        let (limit, mut samples) = (self.spent + BUDGET, 0.0);
        while !trials.is_empty() && self.spent < limit {
            for _ in 0..ROUND {
                let sample = sight.sample(self.random.seed());
                let base = self.play_on(sample.clone(), choice, sight.side());
                for trial in &mut trials {
                    let gain = self.play_on(sample.clone(), trial.option, sight.side()) - base;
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

    /// The chance that `side` wins after taking that option.
    fn play_on(&mut self, mut game: Game, option: usize, side: Side) -> f32 {
        let last_turn = game.turn() + TURNS_AHEAD;
        let mut bots = [self.greedy.clone(), self.greedy.clone()];
        game.set_pausing(false);
        game.choose(option).ok();
        for _ in 0..MOST_DECISIONS_PER_SAMPLE {
            self.spent += 1;
            match game.decision().map(|decision| decision.player) {
                Some(player) if game.turn() <= last_turn => crate::play::decide(&mut game, &mut bots[player as usize]),
                _ => break,
            }
        }
        match game.winner() {
            Some(winner) => f32::from(winner == side),
            None => self.outlook(&game, side),
        }
    }

    /// The game is a sample, so reading both sides of it tells nothing of the real one.
    fn outlook(&self, game: &Game, side: Side) -> f32 {
        let (book, library) = (&self.greedy.book, game.library());
        let in_store = |id| match (game.position(id), book.card(library, game.card_index(id))) {
            (Position::Hand, _) => 0.5,
            (Position::PartiallyBuilt, _) => 0.5 + game.counters(id, &Counter::Build) as f32,
            (Position::Arena(_) | Position::BuildZone | Position::Attached(_), entry) if !entry.is_unit => {
                0.5 * entry.worth.min(4.0)
            }
            _ => 0.0,
        };
        let cards: f32 = game.ids().map(|id| if game.owner(id) == side { in_store(id) } else { -in_store(id) }).sum();
        let means = |side| 0.1 * game.force(side).min(12) as f32 + game.build_points(side) as f32;
        Field::of(&game.sight(side), book).outlook(cards + means(side) - means(side.opponent()))
    }
}

impl Trial {
    /// Whether its mean gain is at least a standard error from 0, in the direction of `sign`.
    fn is_clear(&self, sign: f32, samples: f32) -> bool {
        let variance_of_sum = self.squares - self.sum * self.sum / samples;
        sign * self.sum > 0.0 && self.sum * self.sum > variance_of_sum
    }
}

impl Bot for Search {
    fn choose(&mut self, sight: &Sight, decision: &Decision) -> usize {
        if self.turn != sight.turn() {
            (self.turn, self.spent) = (sight.turn(), 0);
        }
        let mut choice = self.greedy.judge(sight, decision);
        if self.spent < BUDGET_PER_TURN && matters(&decision.context) {
            choice = self.search(sight, choice, self.rivals(sight, decision, choice));
        }
        self.greedy.note(decision, choice);
        choice
    }
}

fn matters(context: &Context) -> bool {
    match context {
        Context::Setup | Context::Build | Context::Retreat | Context::WouldAttack => true,
        Context::Chance(chance) => *chance != Chance::Reroll,
        Context::Triggers => false,
        Context::Question { question, .. } => {
            matches!(question, Question::May | Question::Cards { .. } | Question::OneOf | Question::Arena)
        }
    }
}

/// The index in the pool of the card that a move takes from the hand.
fn card_of(option: &Move, sight: &Sight) -> Option<usize> {
    match option {
        Move::Build(card) | Move::Deploy { card, .. } | Move::Complete { card, .. } | Move::Play { card, .. } => {
            sight.card(*card).map(|card| card.index())
        }
        _ => None,
    }
}
