//! Unlimited's scenarios.

mod answer;
mod expect;
mod given;
mod pick;
mod runner;
mod terms;

use std::sync::Arc;

use cardc_formats::Scenario;
use cardc_formats::scenario::swu::{self as written, Choice, Fixture, Statement};
use cardc_interp::{CardId, ChoiceError};
use cardc_ir::swu::{Face, Swu};
use cardc_swu::{Context, Decision, Game, Library, Move, Position, Question};

use super::{Checked, Failure, Posed, Reply, Report, Scripted};
use runner::Runner;

type Cast<'p> = super::cast::Cast<'p, Swu>;
type Cue<'s> = super::Cue<'s, Swu>;

/// Plays a scenario. Where several sets have a card of one name, that of `preferred_set` is meant.
pub fn run(library: &Arc<Library>, scenario: &Scenario, preferred_set: Option<&str>) -> Report {
    Report::of(scenario, play(library, scenario, preferred_set))
}

fn play(library: &Arc<Library>, scenario: &Scenario, preferred_set: Option<&str>) -> Checked<()> {
    let mut cast = Cast::new(library.pool(), preferred_set);
    let cues = cast.read(scenario, learn_choices)?;
    let mut game = given::start(library, &cues, &mut cast)?;
    pass_checkpoints(&mut game);
    Runner::new(game, &cast).run(&cues)
}

fn learn_choices(cast: &mut Cast, Cue { line, statement }: &Cue) -> Checked<()> {
    let (Statement::Move(_, action) | Statement::Cannot(_, action)) = statement else { return Ok(()) };
    let written::Move::Choose(choices) = action else { return Ok(()) };
    for choice in choices {
        if let Choice::Named(name) = choice
            && let Err(error) = cast.learn(name)
            && !pick::is_term(&name.name)
        {
            return Err(Failure::at(line, "a card, player, arena or aspect", error.to_string()));
        }
    }
    Ok(())
}

/// Each stop of a scenario is at a decision. One comes within a few checkpoints, since each phase has some.
fn pass_checkpoints(game: &mut Game) {
    while game.checkpoint().is_some() && game.outcome().is_none() {
        game.resume();
    }
}

impl Scripted for Swu {
    type Statement = Statement;

    const BARE_NAME_IS_FIRST: bool = false;

    fn is_made(face: &Face) -> bool {
        face.token
    }

    fn by_place(game: &Game, words: &str) -> Option<CardId> {
        match Fixture::from_name(words)? {
            Fixture::Base(player) => Some(game.base(terms::seat(player))),
            Fixture::Leader(player) => game.leader(terms::seat(player)),
        }
    }

    fn question(decision: &Decision) -> Option<Posed> {
        use Question::{Cards, Divide, Exploit, Order, Resource};
        let Context::Question { source, question, .. } = &decision.context else { return None };
        let continues = matches!(
            question,
            Cards { picked: 1.., .. }
                | Resource { picked: 1.., .. }
                | Order { picked: 1.. }
                | Divide { picked: 1.., .. }
                | Exploit { picked: 1.., .. }
        );
        Some(Posed { asker: *source, is_may: *question == Question::May, continues })
    }

    fn option_for(decision: &Decision, reply: Reply) -> Option<usize> {
        let wanted = match reply {
            Reply::Accept => Move::Accept,
            Reply::Decline => Move::Decline,
            Reply::Done => Move::Done,
        };
        decision.options.iter().position(|option| *option == wanted)
    }

    fn unanswered(game: &Game) -> Option<usize> {
        let decision = game.decision()?;
        // Copies of a token or of a hidden or discarded card that lie together are one option.
        let likeness = |option: &Move| {
            let card = game.card_behind(option).filter(|_| matches!(option, Move::Card(_) | Move::Hidden(_)))?;
            let position = game.position(card);
            let state = (position != Position::Resource).then(|| (game.damage(card), game.is_exhausted(card)));
            (game.card(card).face.token && game.upgrades(card).is_empty() || !position.is_face_up())
                .then(|| (game.card_index(card), game.controller(card), position, state))
        };
        let first = likeness(decision.options.first()?);
        let are_alike = first.is_some() && decision.options.iter().all(|option| likeness(option) == first);
        let needed = match decision.context.question() {
            Some(Question::Cards { picked, min, .. } | Question::Resource { picked, min, .. }) => {
                min.saturating_sub(*picked).max(1)
            }
            _ => 1,
        };
        let takes_all = decision.options.len() <= needed as usize;
        decision.default.or((takes_all || are_alike).then_some(0))
    }

    fn take(game: &mut Game, option: usize) -> Result<(), ChoiceError> {
        game.choose(option)?;
        pass_checkpoints(game);
        Ok(())
    }

    fn describe_context(game: &Game, decision: &Decision) -> String {
        game.describe_context(&decision.context)
    }

    fn describe_option(game: &Game, decision: &Decision, option: usize) -> String {
        game.describe_move(&decision.options[option])
    }
}
