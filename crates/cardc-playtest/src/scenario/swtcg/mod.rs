//! The TCG's scenarios.

mod answer;
mod expect;
mod given;
mod pick;
mod runner;
mod terms;

use std::collections::BTreeSet;
use std::sync::Arc;

use cardc_formats::Scenario;
use cardc_formats::scenario::swtcg::{self as written, Choice, Fact, Given, Statement};
use cardc_ir::swtcg::{Face, Swtcg};
use cardc_swtcg::{CardId, ChoiceError, Context, Decision, Game, Library, Move, Position, Question};

use super::{Checked, Failure, Posed, Reply, Report, Scripted};
use runner::Runner;

type Cast<'p> = super::cast::Cast<'p, Swtcg>;
type Cue<'s> = super::Cue<'s, Swtcg>;

/// Plays a scenario. Where several sets have a card of one name, that of `preferred_set` is meant.
pub fn run(library: &Arc<Library>, scenario: &Scenario, preferred_set: Option<&str>) -> Report {
    Report::of(scenario, play(library, scenario, preferred_set))
}

fn play(library: &Arc<Library>, scenario: &Scenario, preferred_set: Option<&str>) -> Checked<()> {
    let mut cast = Cast::new(library.pool(), preferred_set);
    let mut counters = BTreeSet::new();
    let cues = cast.read(scenario, |cast, Cue { line, statement }| {
        if let Statement::Given(Given::Fact(Fact::Counters(_, kind, _))) = statement {
            counters.insert(kind.clone());
        }
        if let Statement::Move(_, action) | Statement::Cannot(_, action) = statement
            && let written::Move::Choose(choices) = action
        {
            for choice in choices {
                let Choice::Named(name) = choice else { continue };
                if let Err(error) = cast.learn(name)
                    && !counters.contains(&name.name.to_lowercase())
                    && !pick::is_term(library.pool(), &name.name)
                {
                    return Err(Failure::at(line, "a card, arena, type, subtype or player", error.to_string()));
                }
            }
        }
        Ok(())
    })?;
    let game = given::start(library, &cues, &mut cast)?;
    Runner::new(game, &cast).run(&cues)
}

impl Scripted for Swtcg {
    type Statement = Statement;

    const BARE_NAME_IS_FIRST: bool = true;

    fn is_made(face: &Face) -> bool {
        face.is_subordinate()
    }

    fn by_place(_: &Game, _: &str) -> Option<CardId> {
        None
    }

    fn question(decision: &Decision) -> Option<Posed> {
        use Question::{Cards, Mulligan, Order, Reroll};
        let Context::Question { source, question, .. } = &decision.context else { return None };
        let continues = matches!(
            question,
            Cards { picked: 1.., .. } | Mulligan { picked: 1.. } | Order { picked: 1.. } | Reroll { picked: 1.., .. }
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
        let likeness = |option: &Move| {
            let card = game.card_behind(option)?;
            let position = game.position(card);
            matches!(position, Position::Hand | Position::Deck | Position::Discard)
                .then(|| (game.card_index(card), game.owner(card), position))
        };
        // Copies of one card that lie together out of play are one option.
        let first = likeness(decision.options.first()?);
        let is_only =
            decision.options.len() == 1 || first.is_some() && decision.options.iter().all(|it| likeness(it) == first);
        decision.default.or(is_only.then_some(0))
    }

    fn take(game: &mut Game, option: usize) -> Result<(), ChoiceError> {
        game.choose(option)
    }

    fn describe_context(game: &Game, decision: &Decision) -> String {
        game.describe_context(&decision.context)
    }

    fn describe_option(game: &Game, decision: &Decision, option: usize) -> String {
        game.describe_move(&decision.options[option])
    }
}
