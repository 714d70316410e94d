//! Plays the moves and the `until` lines, and passes or declines whatever they do not answer.

use cardc_formats::scenario::Line;
use cardc_formats::scenario::swtcg::{self as written, Expect, Player, Statement, Until};
use cardc_ir::swtcg::Swtcg;
use cardc_swtcg::{Checkpoint, Game, Move, Outcome};

use super::answer::Mover;
use super::{Cast, Checked, Cue, Failure, terms};
use crate::scenario::answer::{go_on, note_options};
use crate::scenario::check::Check;

#[derive(Clone)]
pub(super) struct Runner<'a> {
    game: Game,
    cast: &'a Cast<'a>,
    /// The `cannot` lines that are in force.
    bans: Vec<(&'a Line, Player, &'a written::Move)>,
    /// An `until` line has stopped here, so the next one must go further.
    is_resting: bool,
    stops: usize,
}

impl<'a> Runner<'a> {
    pub fn new(game: Game, cast: &'a Cast<'a>) -> Self {
        Self { game, cast, bans: Vec::new(), is_resting: false, stops: 0 }
    }

    pub fn run(mut self, cues: &'a [Cue<'a>]) -> Checked<()> {
        self.play(cues).map_err(|failure| failure.logged::<Swtcg>(&self.game))
    }

    fn play(&mut self, cues: &'a [Cue<'a>]) -> Checked<()> {
        let mut rest = cues;
        while let Some((cue @ Cue { line, statement }, later)) = rest.split_first() {
            rest = later;
            match statement {
                Statement::Given(_) | Statement::Dice(_) => continue,
                Statement::Cannot(player, action) => {
                    self.cast.check_given(cue)?;
                    self.bans.push((line, *player, action));
                    continue;
                }
                Statement::Move(player, action) => {
                    self.cast.check_given(cue)?;
                    rest = &later[self.make(line, *player, action, later.first())?..];
                }
                Statement::Until(until) => self.play_until(line, *until, later)?,
                Statement::Expect(expect) => {
                    self.check_last_bans()?;
                    Check { game: &self.game, cast: self.cast, line }.expectation(expect)?;
                }
            }
            self.bans.clear();
        }
        self.check_last_bans()?;
        self.check_dice(cues)
    }

    /// Returns how many of the following lines the move has made as well.
    fn make(&mut self, line: &Line, player: Player, action: &written::Move, next: Option<&Cue>) -> Checked<usize> {
        const EXPECTED: &str = "a decision at which this move is legal";
        let mover = Mover { cast: self.cast, player: terms::side(player) };
        let mut passed_up = Vec::new();
        loop {
            self.check_bans()?;
            if let Some(Statement::Move(other, second)) = next.map(|cue| &cue.statement)
                && *other == player
                && let Some(game) = mover
                    .divide_hits(&self.game, action, second)
                    .or_else(|| mover.divide_hits(&self.game, second, action))
            {
                (self.game, self.is_resting) = (game, false);
                return Ok(1);
            }
            if let Some(answer) = mover.answer(&self.game, action) {
                self.game = answer.settled(line, "the ability's keyword or number, or the place")?;
                self.is_resting = false;
                return Ok(0);
            }
            if let Some(outcome) = self.game.outcome() {
                return Err(Failure::at(line, EXPECTED, self.ending(outcome)).offering(passed_up));
            }
            if self.has_reached(Until::TurnEnds) {
                let found = format!("the turn ended, and {} was never offered it", mover.player.name());
                return Err(Failure::at(line, EXPECTED, found).offering(passed_up));
            }
            if let Some(decision) = self.game.decision().filter(|decision| decision.player == mover.player) {
                let something = (0..decision.options.len()).filter(|&index| !is_nothing(&decision.options[index]));
                note_options::<Swtcg>(&self.game, decision, something, &mut passed_up);
            }
            self.go_on(line, mover.turn_taker(&self.game, action))?;
        }
    }

    fn play_until(&mut self, line: &Line, until: Until, later: &[Cue]) -> Checked<()> {
        let expected = match until {
            Until::AttackEnds => "the end of an attack".to_owned(),
            Until::StepEnds => "the end of the step".to_owned(),
            Until::TurnEnds => "the end of the turn".to_owned(),
            Until::NextChoice => "a main decision".to_owned(),
            Until::Step(step) => format!("the start of the {}", terms::step(step)),
        };
        loop {
            self.check_bans()?;
            if self.has_reached(until) {
                break;
            }
            match self.game.outcome() {
                Some(outcome) if is_foreseen(outcome, until, later) => break,
                Some(outcome) => return Err(Failure::at(line, expected, self.ending(outcome))),
                None if until == Until::AttackEnds && self.has_reached(Until::TurnEnds) => {
                    return Err(Failure::at(
                        line,
                        expected,
                        "the turn ended without one; a unit attacks only if a line says so",
                    ));
                }
                None => self.go_on(line, None)?,
            }
        }
        self.is_resting = true;
        Ok(())
    }

    fn has_reached(&self, until: Until) -> bool {
        let checkpoint = self.game.checkpoint();
        !self.is_resting
            && match until {
                Until::AttackEnds => checkpoint == Some(Checkpoint::AttackEnded),
                Until::StepEnds => matches!(checkpoint, Some(Checkpoint::StepEnded(_))),
                Until::TurnEnds => checkpoint == Some(Checkpoint::TurnEnded),
                Until::Step(step) => checkpoint == Some(Checkpoint::StepStarted(terms::step(step))),
                Until::NextChoice => self.game.decision().is_some_and(|decision| decision.context.is_main()),
            }
    }

    fn go_on(&mut self, line: &Line, option: Option<usize>) -> Checked<()> {
        self.is_resting = false;
        go_on::<Swtcg>(&mut self.game, line, option, &mut self.stops)
    }

    fn check_bans(&self) -> Checked<()> {
        let Some(decision) = self.game.decision() else { return Ok(()) };
        for &(line, player, action) in &self.bans {
            if (Mover { cast: self.cast, player: terms::side(player) }).answer(&self.game, action).is_some() {
                let found = format!("it is offered in {}", self.game.describe_context(&decision.context));
                return Err(Failure::at(line, "this move not to be offered", found).logged::<Swtcg>(&self.game));
            }
        }
        Ok(())
    }

    /// A `cannot` that no move or `until` follows holds for the rest of the step, which is played on a copy.
    fn check_last_bans(&self) -> Checked<()> {
        let Some(&(line, ..)) = self.bans.last() else { return Ok(()) };
        let mut ahead = self.clone();
        loop {
            ahead.check_bans()?;
            if ahead.game.outcome().is_some() || ahead.has_reached(Until::StepEnds) || ahead.go_on(line, None).is_err()
            {
                return Ok(());
            }
        }
    }

    fn check_dice(&self, cues: &[Cue]) -> Checked<()> {
        let dice_line = cues.iter().rfind(|cue| matches!(cue.statement, Statement::Dice(_))).or(cues.last());
        let Some(Cue { line, .. }) = dice_line else { return Ok(()) };
        if let Some(outcome @ Outcome::OutOfDice { .. }) = self.game.outcome() {
            return Err(Failure::at(line, "a die for each roll", self.ending(outcome)));
        }
        let left: Vec<String> = self.game.dice_left().iter().map(u8::to_string).collect();
        if left.is_empty() {
            return Ok(());
        }
        Err(Failure::at(line, "all these dice to be rolled", format!("left over: {}", left.join(" "))))
    }

    fn ending(&self, outcome: &Outcome) -> String {
        match outcome {
            Outcome::OutOfDice { needed, left } => {
                let dice = if *needed == 1 { "die" } else { "dice" };
                format!("a roll of {needed} {dice} came first, and `dice:` had {left} left")
            }
            Outcome::Won(_) | Outcome::EndlessLoop(_) => {
                format!("the game ended first: {}", self.game.describe_outcome(outcome))
            }
        }
    }
}

fn is_nothing(option: &Move) -> bool {
    matches!(option, Move::Pass | Move::Decline | Move::Done | Move::Tap(_) | Move::Draw)
}

/// Whether the scenario means the game to end before its `until` is reached.
fn is_foreseen(outcome: &Outcome, until: Until, later: &[Cue]) -> bool {
    let mut expects =
        later.iter().map_while(|cue| if let Statement::Expect(it) = &cue.statement { Some(it) } else { None });
    match outcome {
        Outcome::Won(_) => until == Until::TurnEnds || expects.any(|expect| matches!(expect, Expect::Winner(_))),
        Outcome::EndlessLoop(_) => expects.any(|expect| matches!(expect, Expect::Stopped(_))),
        Outcome::OutOfDice { .. } => false,
    }
}
