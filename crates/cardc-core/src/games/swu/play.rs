//! Playing Unlimited.

use std::sync::Arc;

use cardc_formats::{DeckList, Scenario, SetFile};
use cardc_ir::swu::{Pool, Swu};
use cardc_playtest::deck::swu::{self, Deck};
use cardc_playtest::{Seat, scenario, trial};
use cardc_source::{Diagnostic, FileId, Sources};
use cardc_swu::{CardId, Decision, Game, Library};

use super::{ids, menu, table};
use crate::deck::{Format, Identity};
use crate::games::{Item, Playable};
use crate::{Board, Prompt};

impl Playable for Swu {
    const GOAL: &str = "Deal your opponent's base as much damage as it has HP to win.";
    const STATS: &str = "power/HP";
    const FORMATS: &[&str] = &["Premier", "Sealed", "Draft"];

    fn run_scenario(library: &Arc<Library>, scenario: &Scenario, set: Option<&str>) -> scenario::Report {
        scenario::swu::run(library, scenario, set)
    }

    fn try_card(pool: &Pool, card: usize) -> Vec<trial::Trial> {
        trial::swu::try_card(pool, card)
    }

    fn read_list(sources: &Sources, file: FileId, pool: &Pool, sets: &[SetFile]) -> (DeckList, Vec<Diagnostic>) {
        let (mut list, mut diagnostics) = cardc_formats::swu::read_deck(sources, file);
        diagnostics.extend(ids::name_entries(&mut list, pool, sets));
        (list, diagnostics)
    }

    fn format(format: &Format) -> Option<swu::Format> {
        match format {
            Format::OfRules(name) => swu::Format::from_name(name),
            Format::OfSets(_) => None,
        }
    }

    fn identity(deck: &Deck, pool: &Pool) -> Identity {
        let first = |cards: &[usize]| cards.first().map(|card| pool.cards[*card].name.clone());
        Identity { leader: first(&deck.leaders), base: first(&deck.bases), ..Identity::default() }
    }

    fn menu(game: &Game, decision: &Decision) -> Vec<Item> {
        menu::items(game, &game.view(decision.player), decision)
    }

    fn prompt(game: &Game, decision: &Decision) -> Prompt {
        let (view, pool) = (game.view(decision.player), game.library().pool());
        Prompt {
            question: menu::question(game, &view, &decision.context),
            turn: view.round,
            step: view.step.to_string(),
            situation: table::situation(&view, pool),
            is_main: menu::is_main(&decision.context),
            ..Prompt::default()
        }
    }

    fn board(game: &Game, seat: Seat) -> Board {
        table::board(&game.view(seat), game.library().pool())
    }

    fn cards_of_option(decision: &Decision, option: usize) -> Vec<CardId> {
        menu::cards_of(&decision.options[option])
    }

    fn log_for(game: &Game, seat: Seat, skip: usize) -> Vec<String> {
        game.log().skip(skip).map(|entry| game.describe(entry, Some(seat))).collect()
    }
}
