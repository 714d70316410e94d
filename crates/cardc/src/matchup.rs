//! The options that `play` and `sim` share: two decks, and who plays them.

use std::path::PathBuf;

use cardc_core::{Bot, Deck, Diagnostic, GameOptions, InputError, Project, Seat};
use clap::Args;
use serde_json::json;

use crate::options::Cards;
use crate::terminal::Terminal;
use crate::{files, render};

#[derive(Args)]
pub struct Matchup {
    #[command(flatten)]
    pub cards: Cards,
    /// A deck, as a text list, a .dek file or JSON; give two [default: the project's, or the example decks]
    #[arg(long, value_name = "FILE")]
    deck: Vec<PathBuf>,
    /// The same seed gives the same play
    #[arg(long, value_name = "N", default_value_t = GameOptions::default().seed)]
    seed: u64,
    /// random, greedy or search: one for both decks, two in the order of the decks, or as in dark=search or p2=search [default: greedy]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = bot)]
    bot: Vec<(Option<String>, Bot)>,
    /// Leave a game unfinished after so many turns, or in Unlimited rounds
    #[arg(long, value_name = "N", default_value_t = GameOptions::default().max_turns)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000))]
    max_turns: u32,
}

/// The compiled cards and the decks, which may not be playable.
pub struct Table {
    pub project: Project,
    pub decks: Vec<Deck>,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
}

impl Matchup {
    pub fn open(&self, terminal: &mut Terminal) -> Result<Table, InputError> {
        let two_decks = || InputError::new("--deck", "a game needs two decks, as in --deck dark.txt --deck light.txt");
        let manifest = self.cards.manifest()?;
        let mut inputs = self.cards.deck_files(&self.deck).map_err(|_| two_decks())?;
        let lists = self.cards.read_decks(&inputs)?;
        let workspace = self.cards.open(terminal)?;
        let project = workspace.compile()?;
        if lists.len() != project.all_seats().len() {
            return Err(two_decks());
        }
        let decks = lists.iter().map(|list| project.deck(list, None)).collect::<Result<_, _>>()?;
        inputs.extend(workspace.own.iter().chain(&workspace.context).map(|file| file.path.clone()));
        inputs.extend(manifest.map(|manifest| manifest.file));
        Ok(Table { project, decks, inputs })
    }

    /// For decks that can be played.
    pub fn options(&self, table: &Table) -> Result<GameOptions, InputError> {
        let error = |cause: &str| Err(InputError::new("--bot", cause));
        let mut options = GameOptions::default();
        (options.seed, options.max_turns) = (self.seed, self.max_turns);
        let (seats, given) = (table.seats()?, self.bot_seats(table)?);
        let named = |seat| given.iter().zip(&self.bot).filter(move |(own, _)| **own == seat).map(|(_, (_, bot))| *bot);
        options.bots = match Vec::from_iter(named(None))[..] {
            [] => vec![Bot::default(); seats.len()],
            [all] => vec![all; seats.len()],
            ref each if each.len() == seats.len() => each.to_vec(),
            _ => return error("name one bot for both decks, or one for each"),
        };
        for (bot, seat) in options.bots.iter_mut().zip(seats) {
            match Vec::from_iter(named(Some(seat)))[..] {
                [] => {}
                [own] => *bot = own,
                _ => return error(&format!("{} has been given more than one bot", seat.name)),
            }
        }
        Ok(options)
    }

    /// The seat of each `--bot`, if it names one.
    pub fn bot_seats(&self, table: &Table) -> Result<Vec<Option<Seat>>, InputError> {
        self.bot.iter().map(|(seat, _)| table.seat("--bot", seat.as_deref())).collect()
    }

    /// The call that plays one game with these options, up to its seed.
    pub fn replay(&self, options: &GameOptions) -> String {
        cardc_workspace::replay(self.cards.arguments(), self.deck.iter().map(|deck| files::name(deck)), options)
    }
}

impl Table {
    pub fn seats(&self) -> Result<Vec<Seat>, InputError> {
        self.project.seats(&self.decks)
    }

    /// The seat that an option names, if it is given.
    pub fn seat(&self, option: &str, typed: Option<&str>) -> Result<Option<Seat>, InputError> {
        let (Some(typed), all) = (typed, self.project.all_seats()) else { return Ok(None) };
        all.iter().copied().find(|seat| seat.key.eq_ignore_ascii_case(typed.trim())).map(Some).ok_or_else(|| {
            let (keys, game) =
                (Vec::from_iter(all.iter().map(|seat| seat.key)).join(" and "), self.project.game().title());
            InputError::new(option, format!("\"{}\" is no seat of {game}; the seats are {keys}", render::cut(typed)))
        })
    }

    pub fn diagnostics(&self) -> Vec<&Diagnostic> {
        self.decks.iter().flat_map(|deck| &deck.diagnostics).collect()
    }

    pub fn is_playable(&self) -> bool {
        self.decks.iter().all(Deck::is_playable)
    }

    /// Says why the decks can't be played.
    pub fn refuse(&self, terminal: &mut Terminal, json: bool) {
        if json {
            return terminal.json(&json!({ "diagnostics": self.diagnostics() }));
        }
        render::diagnostics(terminal, self.diagnostics());
        for deck in self.decks.iter().filter(|deck| !deck.is_playable()) {
            terminal.line(format!("{} can't be played: {}.", deck.file, render::tally(&deck.diagnostics)));
        }
    }

    /// A designer tries cards in small or lopsided decks, so the deck rules do not stop a game.
    pub fn note_faults(&self, terminal: &mut Terminal) {
        for deck in &self.decks {
            for warning in &deck.diagnostics {
                terminal.note(format!("note: {}: {}", render::position(&warning.place), warning.message));
            }
            if !deck.is_legal() {
                terminal.note(format!("note: {} is not a legal deck; `cardc deck` shows why", deck.file));
            }
        }
    }
}

/// `NAME` or `SEAT=NAME`.
fn bot(text: &str) -> Result<(Option<String>, Bot), String> {
    let (seat, name) = text.split_once('=').map_or((None, text), |(seat, name)| (Some(seat), name));
    let bot = Bot::ALL.into_iter().find(|bot| bot.name().eq_ignore_ascii_case(name.trim()));
    Ok((seat.map(str::to_owned), bot.ok_or_else(|| format!("the bots are {}", Bot::ALL.map(Bot::name).join(", ")))?))
}
