//! Plays the moves and the `until` lines, and passes or declines whatever they do not answer.

use cardc_formats::scenario::Line;
use cardc_formats::scenario::swu::{self as written, Player, Statement, Until};
use cardc_ir::swu::Swu;
use cardc_swu::{Context, Errand, Game, Move, Outcome, Question, Step};

use super::answer::Mover;
use super::{Cast, Checked, Cue, Failure, terms};
use crate::scenario::Scripted;
use crate::scenario::answer::{Answer, go_on, note_options, options};
use crate::scenario::check::Check;

#[derive(Clone)]
pub(super) struct Runner<'a> {
    game: Game,
    cast: &'a Cast<'a>,
    /// The round of the latest action, while the next action must be in the same phase.
    acting_in: Option<u32>,
    /// An `until` line has stopped here, and no move has been made since.
    is_resting: bool,
    stops: usize,
}

/// How the search for a move's decision ended.
enum Search {
    Found(Box<Answer<Swu>>),
    Illegal(Box<Failure>),
}

impl<'a> Runner<'a> {
    pub fn new(game: Game, cast: &'a Cast<'a>) -> Self {
        Self { game, cast, acting_in: None, is_resting: false, stops: 0 }
    }

    pub fn run(mut self, cues: &[Cue]) -> Checked<()> {
        cues.iter().try_for_each(|cue| self.follow(cue)).map_err(|failure| failure.logged::<Swu>(&self.game))
    }

    fn follow(&mut self, cue @ Cue { line, statement }: &Cue) -> Checked<()> {
        match statement {
            Statement::Given(_) => {}
            Statement::Move(player, action) => {
                self.cast.check_given(cue)?;
                self.make(line, *player, action)?;
            }
            Statement::Cannot(player, action) => {
                self.cast.check_given(cue)?;
                self.deny(line, *player, action)?;
            }
            Statement::Until(until) => {
                self.play_until(line, *until)?;
                self.is_resting = true;
                self.acting_in.take_if(|_| *until != Until::ActionEnds);
            }
            Statement::Expect(expect) => {
                if !self.is_resting {
                    self.play_until(line, Until::ActionEnds)?;
                }
                Check::<Swu> { game: &self.game, cast: self.cast, line }.expectation(expect)?;
            }
        }
        match self.game.outcome() {
            Some(outcome @ Outcome::EndlessLoop(_)) => {
                Err(Failure::at(line, "a game that goes on", self.game.describe_outcome(outcome)))
            }
            Some(Outcome::Won(_) | Outcome::Draw) | None => Ok(()),
        }
    }

    fn make(&mut self, line: &Line, player: Player, action: &written::Move) -> Checked<()> {
        let answer = match self.search(line, player, action, false)? {
            Search::Found(answer) => answer,
            Search::Illegal(failure) => return Err(failure),
        };
        self.acting_in = (self.game.step() == Step::Action).then(|| self.game.round());
        self.game = answer.settled(line, "the ability's number, or the unit that it goes on")?;
        self.is_resting = false;
        Ok(())
    }

    fn deny(&self, line: &Line, player: Player, action: &written::Move) -> Checked<()> {
        let mut ahead = self.clone();
        let failure = match ahead.search(line, player, action, true) {
            Ok(Search::Illegal(_)) => return Ok(()),
            Ok(Search::Found(_)) => {
                let context = ahead.game.decision().map(|decision| ahead.game.describe_context(&decision.context));
                Failure::at(
                    line,
                    "this move not to be offered",
                    format!("it is offered in {}", context.unwrap_or_default()),
                )
            }
            Err(failure) => failure,
        };
        Err(failure.logged::<Swu>(&ahead.game))
    }

    /// Plays on to the decision at which the move is legal, or to where it no longer can be.
    ///
    /// A move that `is_denied` is about the choice at hand if that is open, or is an ability's offer of such a move.
    fn search(&mut self, line: &Line, player: Player, action: &written::Move, is_denied: bool) -> Checked<Search> {
        let mover = Mover { cast: self.cast, player: terms::seat(player) };
        let (mut passed_up, mut round) = (Vec::new(), self.acting_in);
        let found = loop {
            let Some(decision) = self.game.decision() else {
                let ending = self.game.outcome().map(|outcome| self.game.describe_outcome(outcome));
                break format!("the game ended first: {}", ending.unwrap_or_default());
            };
            let is_turn = decision.context == Context::Action;
            let has_phase_ended =
                round.is_some_and(|round| self.game.step() != Step::Action || self.game.round() > round);
            if is_action(action) && has_phase_ended && is_main(&decision.context) {
                break "the action phase ended first, as both players passed; `until: next round` goes on".to_owned();
            }
            if let Some(answer) = mover.answer(&self.game, action) {
                return Ok(Search::Found(Box::new(answer)));
            }
            let is_open = || !is_action(action) && Swu::unanswered(&self.game).is_none();
            if is_denied && (is_open() || decision.player == mover.player && is_offered(&self.game, action)) {
                break "the choice at hand does not allow it".to_owned();
            }
            if is_turn && !is_action(action) {
                break "the action ended, and nothing in it asked for this".to_owned();
            }
            if is_turn && decision.player == mover.player {
                passed_up.extend(options::<Swu>(&self.game, decision));
                break format!("it is the turn of {}, and this is not among the options", player.name());
            }
            if decision.player == mover.player {
                let is_something = |&index: &usize| !matches!(decision.options[index], Move::Decline | Move::Done);
                let something = (0..decision.options.len()).filter(is_something);
                note_options::<Swu>(&self.game, decision, something, &mut passed_up);
            }
            if is_turn {
                round = Some(self.game.round());
            }
            go_on::<Swu>(&mut self.game, line, None, &mut self.stops)?;
        };
        Ok(Search::Illegal(Failure::at(line, "a decision at which this move is legal", found).offering(passed_up)))
    }

    fn play_until(&mut self, line: &Line, until: Until) -> Checked<()> {
        // In setup, the next round is the first. After an action, it is the one after that action's.
        let round = self.acting_in.unwrap_or(if self.game.step() == Step::Setup { 0 } else { self.game.round() });
        let mut must_move = self.is_resting;
        while let Some(decision) = self.game.decision() {
            let has_reached = match until {
                Until::ActionEnds => is_main(&decision.context),
                Until::RegroupPhase => !must_move && self.game.step() == Step::Regroup && is_main(&decision.context),
                Until::NextRound => decision.context == Context::Action && self.game.round() > round,
            };
            if has_reached {
                break;
            }
            must_move = false;
            go_on::<Swu>(&mut self.game, line, None, &mut self.stops)?;
        }
        Ok(())
    }
}

/// Whether a player's turn can be spent on it.
fn is_action(action: &written::Move) -> bool {
    use written::Move::{Attack, Deploy, Pass, Play, TakeInitiative, Use};
    matches!(action, Play(_) | Attack { .. } | Use { .. } | Deploy { .. } | TakeInitiative | Pass)
}

/// Whether an ability is letting a player make a move of that kind.
fn is_offered(game: &Game, action: &written::Move) -> bool {
    let question = game.decision().and_then(|decision| decision.context.question());
    match action {
        written::Move::Play(_) => question == Some(&Question::Play) || game.errand() == Some(Errand::Play),
        written::Move::Attack { .. } => question == Some(&Question::Attack) || game.errand() == Some(Errand::Attack),
        _ => false,
    }
}

/// Whether it is a turn, a mulligan or a choice of resources.
fn is_main(context: &Context) -> bool {
    context.is_main() || matches!(context.question(), Some(Question::Mulligan | Question::Resource { .. }))
}
