//! Plays the moves and the `until` lines, and passes or declines whatever they do not answer.

use cardc_formats::scenario::{self as written, Expect, Line, Player, Statement, Until};
use cardc_swtcg::{Checkpoint, Decision, Game, Move, Outcome};

use super::answer::{Mover, unanswered};
use super::cast::Cast;
use super::expect::Check;
use super::{Checked, Cue, Failure, terms};

/// Passing always brings the end of the turn nearer, so only an engine fault gets this far.
const MAX_STOPS: usize = 100_000;
const MAX_OPTIONS_SHOWN: usize = 30;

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

    pub fn run(mut self, cues: &[Cue<'a>]) -> Checked<()> {
        self.play(cues).map_err(|failure| if failure.log.is_empty() { failure.logged(&self.game) } else { failure })
    }

    fn play(&mut self, cues: &[Cue<'a>]) -> Checked<()> {
        let mut rest = cues;
        while let Some((&Cue { line, statement }, later)) = rest.split_first() {
            rest = later;
            match statement {
                Statement::Given(_) | Statement::Dice(_) => continue,
                Statement::Cannot(player, action) => {
                    self.check_cast(line, statement)?;
                    self.bans.push((line, *player, action));
                    continue;
                }
                Statement::Move(player, action) => {
                    self.check_cast(line, statement)?;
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

    /// A move with a card that is not in the game could never be offered, so a `cannot` would test nothing.
    fn check_cast(&self, line: &Line, statement: &Statement) -> Checked<()> {
        let mut given = statement.card_names().into_iter().filter(|name| !self.cast.is_subordinate(name));
        given.try_for_each(|name| self.cast.given(line, name).map(drop))
    }

    /// Returns how many of the following lines the move has made as well.
    fn make(&mut self, line: &Line, player: Player, action: &written::Move, next: Option<&Cue>) -> Checked<usize> {
        const EXPECTED: &str = "a decision at which this move is legal";
        let mover = Mover { cast: self.cast, player: terms::side(player) };
        let mut passed_up = Vec::new();
        loop {
            self.check_bans()?;
            if let Some(Statement::Move(other, second)) = next.map(|cue| cue.statement)
                && *other == player
                && let Some(game) = mover
                    .divide_hits(&self.game, action, second)
                    .or_else(|| mover.divide_hits(&self.game, second, action))
            {
                (self.game, self.is_resting) = (game, false);
                return Ok(1);
            }
            if let Some(answer) = mover.answer(&self.game, action) {
                if !answer.rivals.is_empty() {
                    let found = "it fits several; add the ability's keyword or number, or the place";
                    return Err(Failure::at(line, "one move that fits this line", found).offering(answer.rivals));
                }
                (self.game, self.is_resting) = (answer.game, false);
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
                self.note_options(decision, &mut passed_up);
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

    /// Goes to the next stop, by `option` or else as a player does who says nothing.
    fn go_on(&mut self, line: &Line, option: Option<usize>) -> Checked<()> {
        (self.is_resting, self.stops) = (false, self.stops + 1);
        if self.stops > MAX_STOPS {
            return Err(Failure::at(line, "a game that gets here", format!("it had not after {MAX_STOPS} decisions")));
        }
        let Some(decision) = self.game.decision() else {
            self.game.resume();
            return Ok(());
        };
        let Some(option) = option.or_else(|| unanswered(&self.game)) else {
            let (player, context) = (decision.player.name(), self.game.describe_context(&decision.context));
            let options = decision.options.iter().take(MAX_OPTIONS_SHOWN).map(|option| self.game.describe_move(option));
            let found = format!("{player} has a choice that no line answers: {context}");
            return Err(
                Failure::at(line, "a line before this one for each open choice", found).offering(options.collect())
            );
        };
        self.game.choose(option).map_err(|error| Failure::at(line, "a game that goes on", error.to_string()))
    }

    fn check_bans(&self) -> Checked<()> {
        let Some(decision) = self.game.decision() else { return Ok(()) };
        for &(line, player, action) in &self.bans {
            if (Mover { cast: self.cast, player: terms::side(player) }).answer(&self.game, action).is_some() {
                let found = format!("it is offered in {}", self.game.describe_context(&decision.context));
                return Err(Failure::at(line, "this move not to be offered", found).logged(&self.game));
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

    /// Adds what the player could do here, other than nothing.
    fn note_options(&self, decision: &Decision, noted: &mut Vec<String>) {
        for option in &decision.options {
            let is_nothing = matches!(option, Move::Pass | Move::Decline | Move::Done | Move::Tap(_) | Move::Draw);
            if is_nothing || noted.len() >= MAX_OPTIONS_SHOWN {
                continue;
            }
            let text =
                format!("{} (in {})", self.game.describe_move(option), self.game.describe_context(&decision.context));
            if !noted.contains(&text) {
                noted.push(text);
            }
        }
    }
}

/// Whether the scenario means the game to end before its `until` is reached.
fn is_foreseen(outcome: &Outcome, until: Until, later: &[Cue]) -> bool {
    let mut expects =
        later.iter().map_while(|cue| if let Statement::Expect(it) = cue.statement { Some(it) } else { None });
    match outcome {
        Outcome::Won(_) => until == Until::TurnEnds || expects.any(|expect| matches!(expect, Expect::Winner(_))),
        Outcome::EndlessLoop(_) => expects.any(|expect| matches!(expect, Expect::Stopped(_))),
        Outcome::OutOfDice { .. } => false,
    }
}
