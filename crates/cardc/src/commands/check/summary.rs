//! `--summary`.

use std::cmp::Reverse;

use cardc_core::{BlockingPhrase, Summary, Tally};

use crate::render;
use crate::terminal::{BOLD, Terminal};

/// How many phrases each ranking shows.
const RANKED: usize = 20;

pub fn show(terminal: &mut Terminal, mut summary: Summary) {
    let code = |set: &str| if set.is_empty() { "(unread)".to_owned() } else { render::cut(set) };
    let width = summary.sets.iter().map(|set| code(&set.set).chars().count()).fold(3, usize::max);
    let row = |name: &str, tally: Tally| {
        let Tally { cards, compiled, mistake, wording, rules, .. } = tally;
        // Rounded down, so that 100% means all.
        let share = (compiled * 100).checked_div(cards).unwrap_or(100);
        format!("{name:width$}  {cards:>5}  {compiled:>8} {share:>4}%  {mistake:>7}  {wording:>7}  {rules:>5}")
    };
    terminal.styled(&[(BOLD, &format!("{:width$}  Cards  Compiled        Mistake  Wording  Rules", "Set"))]);
    summary.sets.iter().for_each(|set| terminal.line(row(&code(&set.set), set.tally)));
    if summary.sets.len() > 1 {
        terminal.line(row("All", summary.total));
    }
    terminal.line("");
    if summary.total.refused > 0 {
        terminal.line("A card is refused for a mistake, for wording that the language does not have,");
        terminal.line("or for something that the rules do not allow.");
        terminal.line("");
    }
    ranking(terminal, "Phrases that block the most cards", &summary.phrases);
    summary.phrases.retain(|phrase| phrase.alone > 0);
    summary.phrases.sort_by_key(|phrase| Reverse(phrase.alone));
    ranking(terminal, "Phrases that alone block the most cards", &summary.phrases);
}

fn ranking(terminal: &mut Terminal, title: &str, phrases: &[BlockingPhrase]) {
    if phrases.is_empty() {
        return;
    }
    terminal.styled(&[(BOLD, title)]);
    terminal.line("Cards  Alone");
    for BlockingPhrase { cards, alone, phrase, example, .. } in phrases.iter().take(RANKED) {
        terminal.line(format!("{cards:>5}  {alone:>5}  \"{phrase}\", as in {}", render::cut(example)));
    }
    if phrases.len() > RANKED {
        terminal.line(format!("and {} more, which --format json lists", phrases.len() - RANKED));
    }
    terminal.line("");
}
