//! Options that several commands take.

use std::path::PathBuf;

use cardc_core::{Edition, GameKind, Input, InputError, Project, Starter};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::files;
use crate::terminal::Terminal;
use crate::workspace::{Manifest, Workspace, expect_game};

/// The cards to work on.
#[derive(Args)]
pub struct Cards {
    /// Set files, .cards files, pools or folders, which form one pool [default: those of cardc.toml, or the example set]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub common: Common,
    /// The project's file [default: the nearest cardc.toml]
    #[arg(long, value_name = "FILE", display_order = 102)]
    config: Option<PathBuf>,
    /// Heed no cardc.toml
    #[arg(long, conflicts_with = "config", display_order = 103)]
    no_config: bool,
}

#[derive(Args)]
pub struct Common {
    /// The game of the example set or of --text; files tell their own [default: swtcg]
    #[arg(long, value_parser = games(), ignore_case = true, display_order = 99)]
    pub game: Option<GameKind>,
    /// The edition of the TCG's rules [default: current, or that of a pool]
    #[arg(long, value_parser = editions(), ignore_case = true, display_order = 100)]
    pub rules: Option<Edition>,
    /// How to print the result
    #[arg(long, value_parser = plain_formats(), ignore_case = true, default_value = "human", display_order = 101)]
    pub format: Format,
}

/// Only `check` takes all of these.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Concise,
    Json,
    Sarif,
    Github,
}

pub fn games() -> impl TypedValueParser<Value = GameKind> {
    PossibleValuesParser::new(GameKind::ALL.map(GameKind::name)).try_map(|name| GameKind::named(&name).ok_or("unknown"))
}

fn editions() -> impl TypedValueParser<Value = Edition> {
    let named =
        |name: String| Edition::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(&name)).ok_or("unknown");
    PossibleValuesParser::new(Edition::ALL.map(Edition::name)).try_map(named)
}

pub fn plain_formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(["human", "json"]).try_map(|name| Format::from_str(&name, true))
}

impl Cards {
    pub fn compile(&self, terminal: &mut Terminal) -> Result<Project, InputError> {
        self.open(terminal)?.compile()
    }

    /// Reads the files, and says so if there are none.
    pub fn open(&self, terminal: &mut Terminal) -> Result<Workspace, InputError> {
        let workspace = self.workspace()?;
        if workspace.is_example() {
            terminal.note("note: no path is given, so this is the example set");
        }
        Ok(workspace)
    }

    pub fn workspace(&self) -> Result<Workspace, InputError> {
        Workspace::open(&self.paths, self.manifest()?, self.common.game, self.common.rules)
    }

    pub fn manifest(&self) -> Result<Option<Manifest>, InputError> {
        match &self.config {
            Some(file) => Manifest::read(file.clone()).map(Some),
            None if self.no_config => Ok(None),
            None => Manifest::nearest(&self.paths),
        }
    }

    /// Without decks, those that `init` has put in the project, or with neither a project nor paths, the example decks.
    pub fn deck_files(&self, decks: &[PathBuf]) -> Result<Vec<PathBuf>, InputError> {
        if !decks.is_empty() {
            return Ok(decks.to_vec());
        }
        let of_project = |manifest: Manifest| {
            let decks = Starter::decks(manifest.config.game.unwrap_or_default());
            decks.into_iter().map(|deck| manifest.resolve(deck)).collect::<Vec<_>>()
        };
        match self.manifest()?.map(of_project) {
            Some(files) if files.iter().all(|file| file.is_file()) => Ok(files),
            None if self.paths.is_empty() => Ok(Vec::new()),
            Some(_) | None => Err(InputError::new("--deck", "name a deck, as in --deck dark.txt")),
        }
    }

    /// No files stand for the example decks.
    pub fn read_decks(&self, files: &[PathBuf]) -> Result<Vec<Input>, InputError> {
        if files.is_empty() {
            return Ok(Input::example_decks(self.common.game.unwrap_or_default()));
        }
        files.iter().map(|path| files::read(path)).collect()
    }

    /// The arguments with which another call works on the same cards.
    pub fn arguments(&self) -> Vec<String> {
        let mut arguments: Vec<String> = self.paths.iter().map(|path| files::name(path)).collect();
        arguments.extend(self.config.iter().flat_map(|file| ["--config".to_owned(), files::name(file)]));
        arguments.extend(self.no_config.then(|| "--no-config".to_owned()));
        arguments.extend(self.common.game.iter().flat_map(|game| ["--game", game.name()]).map(String::from));
        arguments.extend(self.common.rules.iter().flat_map(|rules| ["--rules", rules.name()]).map(String::from));
        arguments
    }

    pub fn json(&self) -> bool {
        self.common.json()
    }
}

impl Common {
    pub fn compile(&self, paths: &[PathBuf]) -> Result<Project, InputError> {
        let project = Project::compile(&files::gather(paths)?, self.rules)?;
        expect_game(project, self.game, "--game")
    }

    pub fn json(&self) -> bool {
        self.format == Format::Json
    }
}
