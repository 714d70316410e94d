//! The table of each deck's cards.

use maud::{Markup, html};

use super::charts::Scale;
use super::{colour, file_name};
use crate::sim::{AbilityKind, CardReport, CardShare, Report, Results};

pub(super) fn section(report: &Report) -> Markup {
    html! { section {
        h2 { "Cards" }
        p.quiet {
            "For each card: the share of games in which it was drawn, played or had an ability used, and under that its "
            "deck’s win rate in those games, with the 95% interval. The dashed line is the deck’s win rate in all games."
        }
        p { (Report::CORRELATION) }
        @for deck in 0..report.results.decks.len() {
            h3 { (report.results.decks[deck].seat_name()) " · " (file_name(&report.results.decks[deck].file)) }
            (table(&report.results, deck, report.results.decks[deck].cards_by_win_rate()))
        }
        @if let Some(swap) = &report.swap {
            h3 { "The new card, in the games with the swap" }
            (table(&swap.results, swap.deck, swap.new_card().into_iter().collect()))
        }
    } }
}

fn table(results: &Results, deck: usize, cards: Vec<&CardReport>) -> Markup {
    let overall = results.decks[deck].win_rate.map_or(0.0, |rate| rate.rate);
    let rates = cards.iter().filter_map(|card| card.played.win_rate);
    let (low, high) = rates.fold((overall, overall), |(low, high), rate| (low.min(rate.low), high.max(rate.high)));
    let scale = Scale::rates(low, high);
    html! { div.scroll { table.cards.(colour(results, deck)) {
        thead { tr {
            th { "Card" } th.number { "Drawn" } th.number { "Played" } th.number { "Used" }
            th.chart { "Win rate when played" (scale.axis()) }
        } }
        tbody { @for card in cards { tr {
            td {
                span.quiet { (card.copies) " × " } b { (card.name) }
                @for ability in &card.abilities {
                    div.small.ability {
                        (ability.english) " "
                        @if ability.kind != AbilityKind::Static {
                            span.tag { "used in " (Results::share(ability.used, results.games)) }
                        }
                    }
                }
            }
            (cell(card.drawn, results.games))
            (cell(card.played, results.games))
            @if card.can_be_used() { (cell(card.used, results.games)) } @else { td.number.quiet { "–" } }
            td.chart { @if let Some(rate) = card.played.win_rate {
                (scale.interval([rate.low, rate.rate, rate.high], overall, &rate.to_string()))
            } }
        } } }
    } } }
}

fn cell(share: CardShare, games: u64) -> Markup {
    html! { td.number title=(format!("{} games, of which {} were won", share.games, share.wins)) {
        (Results::share(share.games, games))
        @if let Some(rate) = share.win_rate { div.small { "won " (rate.rounded()) } }
    } }
}
