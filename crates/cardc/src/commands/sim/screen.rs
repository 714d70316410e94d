//! A simulation's report in the terminal.

use cardc_core::sim::{CardReport, CardShare, Lengths, Report, Results, SwapReport};

use crate::render::cut;
use crate::terminal::{BOLD, FAINT, PLAIN, Terminal, YELLOW};

const MOST_BARS: u32 = 16;
const BAR_WIDTH: u64 = 40;
const LINE_WIDTH: usize = 100;
/// A longer name pushes its own row to the right, and no other.
const NAME_WIDTH: usize = 36;

/// A terminal shows the end of its output, so the answer comes last.
pub(super) fn show(terminal: &mut Terminal, report: &Report, replay: &str) {
    let results = &report.results;
    for deck in &results.decks {
        terminal.styled(&[(BOLD, &format!("{}'s cards", deck.seat_name())), (PLAIN, ", from "), (PLAIN, &deck.file)]);
        cards(terminal, &deck.cards_by_win_rate(), results.games);
    }
    if let Some(swap) = &report.swap {
        terminal.styled(&[(BOLD, "The new card"), (PLAIN, ", in the games with the swap")]);
        cards(terminal, swap.new_card().as_slice(), swap.results.games);
    }
    wrapped(terminal, "Each column has a share of all games, and the deck's win rate in those, with its 95% interval.");
    wrapped(terminal, Report::CORRELATION);
    doubts(terminal, report);
    if let Some(lengths) = &results.lengths {
        heading(terminal, "Game lengths");
        histogram(terminal, lengths);
    }
    heading(terminal, if report.swap.is_some() { "To replay a game without the swap" } else { "To replay a game" });
    terminal.line(format!("  {replay} SEED"));
    let width = results.notable_games.iter().map(|game| game.seed.to_string().len()).max().unwrap_or(0);
    results.notable_games.iter().for_each(|game| terminal.line(format!("  {:>width$}  {}", game.seed, game.english)));

    heading(terminal, if report.swap.is_some() { "Win rates before the swap" } else { "Win rates" });
    terminal.line(format!("  {} In brackets: the 95% interval.", report.settings()));
    let width = results.decks.iter().map(|deck| deck.seat_name().len()).max().unwrap_or(0);
    for (deck, wins) in results.decks.iter().zip(&results.wins) {
        let (seat, rate) = (deck.seat_name(), deck.win_rate.map(|rate| rate.to_string()).unwrap_or_default());
        let rest = format!("  {wins} won with {}, played by {}", deck.file, deck.bot);
        terminal.styled(&[(PLAIN, &format!("  {seat:<width$} ")), (BOLD, &format!("{rate:>22}")), (PLAIN, &rest)]);
    }
    terminal.line(format!("  {}", results.verdict()));
    report.warnings().iter().for_each(|warning| terminal.styled(&[(PLAIN, "  "), (YELLOW, warning)]));
    if let Some(swap) = &report.swap {
        difference(terminal, swap, results);
    }
}

fn heading(terminal: &mut Terminal, title: &str) {
    terminal.line("");
    terminal.styled(&[(BOLD, title)]);
}

fn wrapped(terminal: &mut Terminal, text: &str) {
    let mut line = String::new();
    for word in text.split(' ') {
        if line.len() + word.len() >= LINE_WIDTH {
            terminal.styled(&[(FAINT, std::mem::take(&mut line).trim_end())]);
        }
        line.extend([word, " "]);
    }
    terminal.styled(&[(FAINT, line.trim_end())]);
}

fn cards(terminal: &mut Terminal, cards: &[&CardReport], games: u64) {
    let name = |card: &CardReport| format!("{:>2} {}", card.copies, cut(&card.name));
    let width = cards.iter().map(|card| name(card).chars().count()).max().unwrap_or(0).min(NAME_WIDTH);
    let row = |name: &str, cells: [(String, String); 3]| {
        let cells = cells.map(|(share, won)| format!(" {share:>6} {won:>13}"));
        format!(" {name:<width$}{}", cells.concat()).trim_end().to_owned()
    };
    let cell = |share: CardShare| {
        (Results::share(share.games, games), share.win_rate.map(|rate| rate.rounded()).unwrap_or_default())
    };
    terminal.styled(&[(FAINT, &row("", ["drawn", "played", "used"].map(|title| (title.into(), "then won".into()))))]);
    for card in cards {
        let used = if card.can_be_used() { cell(card.used) } else { ("-".into(), String::new()) };
        terminal.line(row(&name(card), [cell(card.drawn), cell(card.played), used]));
    }
    terminal.line("");
}

fn doubts(terminal: &mut Terminal, report: &Report) {
    heading(terminal, "Abilities that were never used");
    let unused = report.unused_abilities();
    for it in &unused {
        let seat = report.results.decks[it.deck].seat_name();
        terminal.line(format!("  {seat}'s {}: {}", cut(&it.card), it.english));
        terminal.styled(&[(FAINT, "      "), (FAINT, it.reason.english())]);
    }
    if unused.is_empty() {
        terminal.line("  None.");
    }
    if let Some(note) = report.results.note_on_static_abilities() {
        terminal.styled(&[(FAINT, "  "), (FAINT, &note)]);
    }
    heading(terminal, "Assumed rules");
    for it in &report.assumptions {
        terminal.line(format!("  {}, for {}", it.topic, it.cards.join(", ")));
        terminal.styled(&[(FAINT, "      "), (FAINT, &it.rule)]);
    }
    if report.assumptions.is_empty() {
        terminal.line("  None bears on these decks.");
    }
}

fn histogram(terminal: &mut Terminal, lengths: &Lengths) {
    let classes = lengths.classes(MOST_BARS);
    let highest = classes.iter().map(|(_, games)| *games).max().unwrap_or(0).max(1);
    terminal.line(format!("  {}", lengths.in_words()));
    terminal.styled(&[(FAINT, &format!("  {:>6}s   games", lengths.turn))]);
    for (turns, games) in classes {
        let bar = "█".repeat((games * BAR_WIDTH).div_ceil(highest) as usize);
        terminal.line(format!("  {turns:>7} {games:>7}  {bar}").trim_end());
    }
}

fn difference(terminal: &mut Terminal, swap: &SwapReport, before: &Results) {
    heading(terminal, "The swap");
    let deck = &swap.results.decks[swap.deck];
    let hint = if swap.other_deck_keeps_it { " --swap-in picks the deck." } else { "" };
    terminal.line(format!("  {}{hint}", swap.change_in_words(before)));
    if let Some(rate) = deck.win_rate {
        let (seat, gained, lost) = (deck.seat_name(), swap.gained, swap.lost);
        terminal
            .line(format!("  {seat} then wins {rate}: {gained} of the games turn into wins, and {lost} are given up."));
    }
    terminal.styled(&[(PLAIN, "  Difference: "), (BOLD, &swap.change.to_string())]);
    terminal.styled(&[(PLAIN, "  "), (BOLD, &swap.verdict())]);
}
