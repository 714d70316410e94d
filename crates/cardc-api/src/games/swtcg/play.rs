//! Playing the TCG.

use std::sync::Arc;

use cardc_formats::{DeckList, PlayFormat, Scenario, SetFile};
use cardc_ir::swtcg::{Pool, Swtcg};
use cardc_playtest::deck::swtcg::{Deck, side_name};
use cardc_playtest::engine::swtcg::side_of;
use cardc_playtest::{Seat, scenario, trial};
use cardc_source::{Diagnostic, FileId, Sources};
use cardc_swtcg::{AttackView, CardId, Decision, Game, Library, Logged, Purpose};

use super::{menu, table};
use crate::Prompt;
use crate::deck::{Format, Identity};
use crate::games::{Item, Playable};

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
            table: table::lines(&view, pool),
            ..Prompt::default()
        }
    }

    fn cards_of_option(decision: &Decision, option: usize) -> Vec<CardId> {
        menu::cards_of(&decision.options[option])
    }

    /// While an attack's dice are secret from the player, the log stops before their roll.
    fn log_for(game: &Game, seat: Seat, skip: usize) -> Vec<String> {
        let (side, dice) = (side_of(seat), |attack: Option<AttackView>| attack.map(|attack| attack.dice));
        let is_secret = dice(game.view(side).attack).is_some_and(|seen| Some(seen) != dice(game.attack()));
        let mut entries: Vec<_> = game.log().skip(skip).collect();
        if is_secret && game.outcome().is_none() {
            let attack = entries.iter().rposition(|entry| matches!(entry.event, Logged::Attacks { .. })).unwrap_or(0);
            let is_roll = |at: &usize| matches!(entries[*at].event, Logged::Rolled { purpose: Purpose::Attack, .. });
            entries.truncate((attack..entries.len()).find(is_roll).unwrap_or(entries.len()));
        }
        entries.into_iter().map(|entry| game.describe(entry, Some(side))).collect()
    }
}
