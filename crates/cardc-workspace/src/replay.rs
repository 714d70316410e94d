//! The call that plays a game again.

use cardc_core::{Bot, GameOptions};

/// Up to its seed. `words` are the arguments that name the cards.
pub fn replay(mut words: Vec<String>, decks: impl Iterator<Item = String>, options: &GameOptions) -> String {
    words.extend(decks.flat_map(|deck| ["--deck".to_owned(), deck]));
    let bots = match &options.bots[..] {
        all if all.iter().all(|bot| *bot == Bot::default()) => &[],
        all @ [first, ..] if all.iter().all(|bot| bot == first) => &all[..1],
        each => each,
    };
    words.extend(bots.iter().flat_map(|bot| ["--bot", bot.name()]).map(String::from));
    if options.max_turns != GameOptions::default().max_turns {
        words.extend(["--max-turns".to_owned(), options.max_turns.to_string()]);
    }
    let is_plain = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "-_./:\\".contains(c));
    let quoted = |word: String| if is_plain(&word) { word + " " } else { format!("\"{word}\" ") };
    format!("cardc play {}--seed", words.into_iter().map(quoted).collect::<String>())
}
