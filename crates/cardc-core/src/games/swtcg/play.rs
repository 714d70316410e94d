//! Playing the TCG.

use std::sync::Arc;

use cardc_formats::{DeckList, PlayFormat, Scenario, SetFile};
use cardc_ir::swtcg::{Pool, Side, Swtcg};
use cardc_playtest::deck::swtcg::{Deck, side_name};
use cardc_playtest::engine::swtcg::side_of;
use cardc_playtest::{Seat, scenario, trial};
use cardc_source::{Diagnostic, FileId, Sources};
use cardc_swtcg::{AttackView, CardId, Decision, Game, Library, Logged, Purpose};

use super::{menu, table};
use crate::deck::{Format, Identity};
use crate::games::{Item, Playable};
use crate::{Board, Prompt, Roll};

impl Playable for Swtcg {
    const GOAL: &str = "Control two of the three arenas at the end of a turn to win.";
    const STATS: &str = "speed/power/health";
    const FORMATS: &[&str] = &[];

    fn run_scenario(library: &Arc<Library>, scenario: &Scenario, set: Option<&str>) -> scenario::Report {
        scenario::swtcg::run(library, scenario, set)
    }

    fn try_card(pool: &Pool, card: usize) -> Vec<trial::Trial> {
        trial::swtcg::try_card(pool, card)
    }

    fn read_list(sources: &Sources, file: FileId, _: &Pool, _: &[SetFile]) -> (DeckList, Vec<Diagnostic>) {
        cardc_formats::read_deck(sources, file)
    }

    fn format(format: &Format) -> Option<PlayFormat> {
        match format {
            Format::OfSets(format) => Some(format.clone()),
            Format::OfRules(_) => None,
        }
    }

    fn identity(deck: &Deck, _: &Pool) -> Identity {
        Identity { side: Some(side_name(deck.side)), ..Identity::default() }
    }

    fn menu(game: &Game, decision: &Decision) -> Vec<Item> {
        menu::items(game, &game.view(decision.player), decision)
    }

    fn prompt(game: &Game, decision: &Decision) -> Prompt {
        let (view, pool) = (game.view(decision.player), game.library().pool());
        Prompt {
            question: menu::question(game, &view, &decision.context),
            turn: view.turn,
            step: view.step.to_string(),
            situation: table::situation(&view, pool),
            is_main: menu::is_main(&decision.context),
            is_idle: menu::is_idle(&decision.context),
            ..Prompt::default()
        }
    }

    fn board(game: &Game, seat: Seat) -> Board {
        let board = table::board(&game.view(side_of(seat)), game.library().pool());
        Board { roll: board.roll.or_else(|| last_roll(game, side_of(seat))), ..board }
    }

    fn cards_of_option(decision: &Decision, option: usize) -> Vec<CardId> {
        menu::cards_of(&decision.options[option])
    }

    fn log_for(game: &Game, seat: Seat, skip: usize) -> Vec<String> {
        let side = side_of(seat);
        game.log().take(known_entries(game, side)).skip(skip).map(|entry| game.describe(entry, Some(side))).collect()
    }
}

/// While an attack's dice are secret from a player, the log stops for them before that roll.
fn known_entries(game: &Game, side: Side) -> usize {
    let dice = |attack: Option<AttackView>| attack.map(|attack| attack.dice);
    if dice(game.view(side).attack).is_none_or(|seen| Some(seen) == dice(game.attack())) || game.outcome().is_some() {
        return usize::MAX;
    }
    let entries: Vec<_> = game.log().collect();
    let attack = entries.iter().rposition(|entry| matches!(entry.event, Logged::Attacks { .. })).unwrap_or(0);
    let is_roll = |at: &usize| matches!(entries[*at].event, Logged::Rolled { purpose: Purpose::Attack, .. });
    (attack..entries.len()).find(is_roll).unwrap_or(entries.len())
}

/// The dice of the last roll that the player knows of, as its rerolls have left them.
fn last_roll(game: &Game, side: Side) -> Option<Roll> {
    game.log().take(known_entries(game, side)).fold(None, |last: Option<Roll>, entry| match &entry.event {
        Logged::Rolled { player, dice, .. } => {
            Some(Roll { player: player.name(), dice: dice.clone(), hits_on: None, is_open: false })
        }
        Logged::Rerolled { from, to, .. } => last.map(|mut roll| {
            for face in from {
                roll.dice.iter().position(|die| die == face).map(|die| roll.dice.remove(die));
            }
            roll.dice.extend(to);
            roll
        }),
        _ => last,
    })
}
