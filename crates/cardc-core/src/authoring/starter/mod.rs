//! The files with which a new set starts.

use crate::authoring::Compiling;
use crate::diagnostic::shortened;
use crate::games::with_game;
use crate::{Config, GameKind, InputError};

/// A new project: a `cardc.toml`, some cards, a scenario and two legal decks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Starter {
    /// The set's code, in capitals.
    pub set: String,
    /// Each file's path within the project, with `/` between folders, and its text.
    pub files: Vec<(&'static str, String)>,
}

const CONFIG: &str = include_str!("config.toml");
/// What stands for the set's code in those files.
const PLACEHOLDER: &str = "SET_CODE";
const LONGEST_CODE: usize = 8;

impl Starter {
    /// The paths of its decks.
    pub fn decks(game: GameKind) -> Vec<&'static str> {
        with_game!(game, G => G::STARTER)
            .iter()
            .map(|file| file.name)
            .filter(|path| path.starts_with("decks/"))
            .collect()
    }

    /// The set's code is up to eight letters and digits.
    pub fn new(game: GameKind, set: &str) -> Result<Self, InputError> {
        if !(1..=LONGEST_CODE).contains(&set.len()) || !set.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            let form = format!("write 1 to {LONGEST_CODE} letters from A to Z or digits, as in RIM");
            return Err(InputError::new("--set", format!("\"{}\" can't be a set's code; {form}", shortened(set, 40))));
        }
        let set = set.to_ascii_uppercase();
        let mut files = vec![(Config::FILE_NAME, CONFIG.replace("GAME", game.name()))];
        files.extend(
            with_game!(game, G => G::STARTER).iter().map(|file| (file.name, file.text.replace(PLACEHOLDER, &set))),
        );
        Ok(Self { files, set })
    }

    /// A code for a set of this title: a short word itself, the initials of several, or else `NEW`.
    pub fn code_for(title: &str) -> String {
        let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let code: String = match words[..] {
            [word] if word.len() <= 5 => word.to_owned(),
            [word] => word.chars().take(3).collect(),
            _ => words.iter().filter_map(|word| word.chars().next()).take(5).collect(),
        };
        if code.len() > 1 && code.is_ascii() { code.to_ascii_uppercase() } else { "NEW".to_owned() }
    }
}
