//! The decks that a playtest or a game is played with.

use cardc_core::{Bot, Deck, Diagnostic, GameOptions, Input};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::desk::Desk;
use crate::refusal::Refusal;

#[derive(Deserialize)]
pub struct Matchup {
    players: Vec<Player>,
    seed: u32,
}

#[derive(Deserialize)]
struct Player {
    deck: Choice,
    bot: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Choice {
    /// One of [`Desk::decks`].
    Named(String),
    /// A list that has been typed into the page.
    Typed(String),
}

impl Desk {
    /// As they were when the studio last read them.
    pub fn decks(&self) -> Vec<Input> {
        let built_in = if self.workspace.is_example() { Input::example_decks(self.project.game()) } else { Vec::new() };
        self.deck_files().map(|file| file.input.clone()).chain(built_in).collect()
    }

    pub fn describe_decks(&self) -> Vec<Value> {
        let described = |input: &Input| {
            let deck = self.project.deck(input, None).ok();
            let known_by = deck.and_then(|deck| deck.identity.side.map(str::to_owned).or(deck.identity.leader));
            json!({ "name": input.name(), "known_by": known_by })
        };
        self.decks().iter().map(described).collect()
    }

    fn deck(&self, choice: &Choice, number: usize) -> Result<Deck, Refusal> {
        let input = match choice {
            Choice::Typed(list) => Input::new(format!("list-{number}.txt"), list.as_str()),
            Choice::Named(name) => match self.deck_files().find(|file| file.input.name() == name) {
                Some(file) => file.read_again()?.input,
                None => {
                    let found = self.decks().into_iter().find(|deck| deck.name() == name);
                    found.ok_or_else(|| Refusal::new(format!("{name} is not one of the studio's decks")))?
                }
            },
        };
        let deck = self.project.deck(&input, None)?;
        let told = |fault: &Diagnostic| {
            let help = fault.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
            format!("\nLine {}: {}{help}", fault.place.line, fault.message)
        };
        let errors: String = deck.diagnostics.iter().filter(|fault| fault.is_error()).map(told).collect();
        if errors.is_empty() { Ok(deck) } else { Err(Refusal::new(format!("{} can't be played.{errors}", deck.file))) }
    }
}

impl Matchup {
    pub fn decks(&self, desk: &Desk) -> Result<Vec<Deck>, Refusal> {
        if self.players.len() != desk.project.all_seats().len() {
            return Err(Refusal::new("a game needs two decks"));
        }
        (1..).zip(&self.players).map(|(number, player)| desk.deck(&player.deck, number)).collect()
    }

    pub fn options(&self) -> Result<GameOptions, Refusal> {
        let bot = |player: &Player| {
            let found = Bot::ALL.into_iter().find(|bot| bot.name() == player.bot);
            found.ok_or_else(|| Refusal::new(format!("there is no bot named {}", player.bot)))
        };
        let mut options = GameOptions::default();
        (options.seed, options.bots) = (self.seed.into(), self.players.iter().map(bot).collect::<Result<_, _>>()?);
        Ok(options)
    }
}

/// A designer tries cards in small or lopsided decks, so the deck rules do not stop a game.
pub fn notes(decks: &[Deck]) -> Vec<String> {
    let note = |deck: &Deck| Some(format!("{} is not a legal deck: {}", deck.file, deck.faults.first()?.message));
    decks.iter().filter_map(note).collect()
}
