//! A report as one HTML page, with no script and nothing to fetch. maud escapes all text that goes into it.

mod cards;
mod charts;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Difference, Lengths, Report, Results, SwapReport};
use charts::Scale;

const STYLE: &str = include_str!("style.css");
const MOST_COLUMNS: u32 = 20;

impl Report {
    /// `replay` is the command that plays one of the games, up to its seed.
    pub fn page(&self, replay: &str) -> String {
        let results = &self.results;
        let title = results.decks.iter().map(|deck| file_name(&deck.file)).collect::<Vec<_>>().join(" against ");
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    style { (PreEscaped(STYLE)) }
                }
                body { main {
                    header { p.kicker { "Playtest report" } h1 { (title) } p.quiet { (self.settings()) } }
                    @if let Some(swap) = &self.swap { (swap_section(swap, results)) }
                    (win_rates(results, self.swap.is_some()))
                    @if let Some(lengths) = &results.lengths { (lengths_section(lengths)) }
                    (doubts(self))
                    (cards::section(self))
                    (replays(results, replay, self.swap.is_some()))
                } }
            }
        };
        page.into_string() + "\n"
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The class that gives a deck its colour. A seat keeps its colour in whichever order the decks are given.
fn colour(results: &Results, deck: usize) -> &'static str {
    if results.decks.iter().all(|other| results.decks[deck].seat <= other.seat) { "first" } else { "second" }
}

fn win_rates(results: &Results, has_swap: bool) -> Markup {
    let rates = results.decks.iter().filter_map(|deck| deck.win_rate);
    let reach = rates.map(|rate| (0.5 - rate.low).max(rate.high - 0.5)).fold(0.0, f64::max);
    let scale = Scale::around_half(reach);
    html! { section {
        h2 { "Win rates" @if has_swap { " before the swap" } }
        p.verdict { (results.verdict()) }
        p.quiet {
            "The dot is the share of games won. The bar is its 95% interval: after very many games between these bots, the "
            "rate would most likely lie on it."
        }
        div.rows {
            @for (index, deck) in results.decks.iter().enumerate() {
                @if let Some(rate) = deck.win_rate {
                    div.(colour(results, index)) {
                        div.figure { (format!("{:.1}%", 100.0 * rate.rate)) }
                        div { b { (deck.seat_name()) } " · " (file_name(&deck.file)) }
                        div.small { (results.wins[index]) " won by the " (deck.bot) " bot" }
                        div.small { (format!("interval: {:.1} to {:.1}%", 100.0 * rate.low, 100.0 * rate.high)) }
                    }
                    div.(colour(results, index)) { (scale.interval([rate.low, rate.rate, rate.high], 0.5, &rate.to_string())) }
                }
            }
            div.gap {} (scale.axis())
        }
    } }
}

fn swap_section(swap: &SwapReport, before: &Results) -> Markup {
    let (change, deck) = (swap.change, &before.decks[swap.deck]);
    let scale = Scale::differences(change.low.abs().max(change.high.abs()));
    let rates = deck.win_rate.zip(swap.results.decks[swap.deck].win_rate);
    html! { section {
        h2 { (swap.old) " → " (swap.new) }
        p.verdict { (swap.verdict()) }
        div.rows {
            div.change {
                div.figure { (Difference::points(change.difference)) " points" }
                div { "to " b { (deck.seat_name()) } "’s win rate" }
                div.small { "95% interval: " (Difference::points(change.low)) " to " (Difference::points(change.high)) }
            }
            div.change {
                (scale.interval([change.low, change.difference, change.high], 0.0, &change.to_string()))
            }
            div.gap {} (scale.axis())
        }
        p { (swap.change_in_words(before)) }
        @if let Some((old, new)) = rates {
            p {
                (deck.seat_name()) " wins " (old) " with " (swap.old) ", and " (new) " with " (swap.new) ". Of the same "
                "seeds, it won " (swap.gained) " only with the new card, and " (swap.lost) " only with the old one."
            }
        }
    } }
}

fn lengths_section(lengths: &Lengths) -> Markup {
    html! { section {
        h2 { "Game lengths" }
        p.quiet { (lengths.in_words()) " The columns count the games that were won in each " (lengths.turn) "." }
        div.scroll { (charts::columns(&lengths.classes(MOST_COLUMNS), lengths.turn)) }
    } }
}

fn doubts(report: &Report) -> Markup {
    let (results, warnings, unused) = (&report.results, report.warnings(), report.unused_abilities());
    html! { section {
        h2 { "What weakens this result" }
        ul {
            @for warning in &warnings { li { (warning) } }
            li { "Bots play these games. A card that needs a plan may be stronger in human hands." }
        }
        h3 { "Abilities that were never used" }
        @if unused.is_empty() {
            p { "Each ability that is played or triggered was used in some game." }
        } @else {
            div.scroll { table.plain {
                thead { tr { th { "Deck" } th { "Card" } th { "Ability" } th { "Why" } } }
                tbody { @for ability in unused { tr {
                    td { (results.decks[ability.deck].seat_name()) }
                    td { b { (ability.card) } }
                    td { (ability.english) }
                    td.quiet { (ability.reason.english()) }
                } } }
            } }
        }
        @if let Some(note) = results.note_on_static_abilities() { p.quiet { (note) } }
        h3 { "Assumed rules" }
        @if report.assumptions.is_empty() { p { "No card of these decks rests on an assumed rule." } }
        @for it in &report.assumptions {
            p { b { (it.topic) ". " } (it.rule) " " span.quiet { "It bears on " (it.cards.join(", ")) "." } }
        }
    } }
}

fn replays(results: &Results, replay: &str, has_swap: bool) -> Markup {
    html! { section {
        h2 { "Replay a game" @if has_swap { " without the swap" } }
        pre { code { (replay) " SEED" } }
        table.plain.narrow {
            thead { tr { th { "To see" } th.number { "Game" } th.number { "Seed" } } }
            tbody { @for game in &results.notable_games {
                tr { td { (game.english) } td.number { (game.game) } td.number { code { (game.seed) } } }
            } }
        }
    } }
}
