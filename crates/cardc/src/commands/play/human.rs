//! The log of a game, and the questions to a person who plays in it.

use cardc_core::{CardExplanation, Game, InputError, Prompt, Seat};

use super::read_line;
use crate::render;
use crate::terminal::{BOLD, FAINT, PLAIN, Terminal, YELLOW};

const HELP: &str = "  3        takes option 3
  Enter    takes the option that is marked so
  t        shows the table. A unit's numbers are STATS
  c 3      shows the text of the cards of option 3
  c NAME   shows the text of a card that you can see; a part of its name will do
  s        passes, and skips this turn's other chances at which nothing is going on
  o        shows the options again
  q        leaves the game";

enum Answer {
    Option(usize),
    Skip,
    Leave,
}

/// Prints the log, and asks the human player at each decision.
pub(super) fn follow(terminal: &mut Terminal, game: &mut Game, human: Option<Seat>) -> Result<(), InputError> {
    if let Some(seat) = human {
        terminal.line(format!("You are {}. {}", seat.name, game.goal()));
    }
    let (mut shown, mut last) = (0, String::new());
    let (mut skipped_turn, mut table_shown_in) = (None, None);
    loop {
        for line in game.log(human, shown) {
            terminal.line(&line);
            (shown, last) = (shown + 1, line);
        }
        let Some(prompt) = game.prompt() else { break };
        let answer = if prompt.is_idle && skipped_turn == Some(prompt.turn) {
            Answer::Skip
        } else {
            let step = (prompt.turn, prompt.step.clone());
            if prompt.is_main && table_shown_in.replace(step.clone()) != Some(step) {
                terminal.line("");
                prompt.table.iter().for_each(|line| terminal.line(line));
            }
            ask(terminal, game, &prompt)?
        };
        match answer {
            Answer::Option(option) => game.choose(option)?,
            Answer::Skip => {
                skipped_turn = Some(prompt.turn);
                game.choose(prompt.default.unwrap_or(0))?;
            }
            Answer::Leave => break,
        }
    }
    let outcome = game.ending().map_or("You leave the game.".to_owned(), |ending| ending.outcome);
    // The log has a line of its own for a win.
    if !last.contains(outcome.trim_end_matches('.')) {
        terminal.styled(&[(BOLD, &outcome)]);
    }
    Ok(())
}

fn ask(terminal: &mut Terminal, game: &Game, prompt: &Prompt) -> Result<Answer, InputError> {
    show_options(terminal, prompt);
    let last = prompt.options.len();
    let index =
        |text: &str| text.trim_end_matches('.').parse().ok().filter(|it| (1..=last).contains(it)).map(|it| it - 1);
    loop {
        let skip = if prompt.is_idle { "s to skip such chances this turn, " } else { "" };
        let hint = format!("Type a number from 1 to {last}, {skip}t for the table, c NAME for a card, or h for help.");
        terminal.styled(&[(FAINT, &hint)]);
        let Some(line) = read_line(terminal)? else { return Ok(Answer::Leave) };
        let typed = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_lowercase();
        let mut object = |words: &str| terminal.styled(&[(YELLOW, words)]);
        match typed.split_once(' ').map_or((&*typed, ""), |(word, rest)| (word, rest.trim())) {
            ("q" | "quit" | "exit", "") => return Ok(Answer::Leave),
            ("s" | "skip", "") if prompt.is_idle => return Ok(Answer::Skip),
            ("s" | "skip", "") => object("This decision can't be skipped."),
            ("t" | "table", "") => prompt.table.iter().for_each(|line| terminal.line(line)),
            ("o" | "options", "") => show_options(terminal, prompt),
            ("h" | "help" | "?", "") => {
                HELP.replace("STATS", game.stats()).lines().for_each(|line| terminal.line(line))
            }
            ("c" | "card", "") => object("Say which card: type c and a part of its name, or an option's number."),
            ("c" | "card", which) => {
                let cards = index(which).map_or_else(|| game.cards_named(which), |option| game.cards_of_option(option));
                match (cards.is_empty(), index(which)) {
                    (true, Some(_)) => object("That option names no card that you can see."),
                    (true, None) => object(&format!("You see no card with \"{}\" in its name.", render::cut(which))),
                    (false, _) => cards.iter().for_each(|card| show_card(terminal, card)),
                }
            }
            ("", _) => match prompt.default {
                Some(option) => return Ok(Answer::Option(option)),
                None => object("No option is marked for Enter here, so pick one."),
            },
            _ => match index(&typed) {
                Some(option) => return Ok(Answer::Option(option)),
                None => object(&format!("There is no option \"{}\".", render::cut(&typed))),
            },
        }
    }
}

fn show_options(terminal: &mut Terminal, prompt: &Prompt) {
    terminal.line("");
    prompt.situation.iter().for_each(|line| terminal.line(line));
    terminal.styled(&[(BOLD, "Your decision: "), (BOLD, &prompt.question)]);
    for (index, option) in prompt.options.iter().enumerate() {
        let mark = if prompt.default == Some(index) { " (Enter)" } else { "" };
        terminal.line(format!("{:>4}. {option}{mark}", index + 1));
    }
}

fn show_card(terminal: &mut Terminal, card: &CardExplanation) {
    terminal.styled(&[(BOLD, &card.name), (PLAIN, ": "), (PLAIN, &render::face(&card.face))]);
    card.english.iter().for_each(|ability| terminal.line(format!("  {ability}")));
    for keyword in &card.keywords {
        terminal.styled(&[(FAINT, &format!("    {}: {}", keyword.keyword, keyword.definition))]);
    }
}
