//! Options that several commands take.

use std::path::PathBuf;

use cardc_api::{Deck, Edition, Input, InputError, PlayFormat, Project};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::files;
use crate::terminal::Terminal;
use crate::workspace::{Manifest, Workspace};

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
    /// The edition of the rules [default: current, or that of a pool]
    #[arg(long, value_enum, ignore_case = true, display_order = 100)]
    rules: Option<Rules>,
    /// How to print the result
    #[arg(long, value_parser = plain_formats(), ignore_case = true, default_value = "human", display_order = 101)]
    pub format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rules {
    Hoth,
    Current,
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

fn plain_formats() -> impl TypedValueParser<Value = Format> {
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
        Workspace::open(&self.paths, self.manifest()?, self.common.edition())
    }

    pub fn manifest(&self) -> Result<Option<Manifest>, InputError> {
        match &self.config {
            Some(file) => Manifest::read(file.clone()).map(Some),
            None if self.no_config => Ok(None),
            None => Manifest::nearest(&self.paths),
        }
    }

    /// With neither paths nor decks, the example set and its decks.
    pub fn compile_with_decks(
        &self,
        decks: &[PathBuf],
        format: Option<&PlayFormat>,
        terminal: &mut Terminal,
    ) -> Result<(Project, Vec<Deck>), InputError> {
        let lists = match (decks, &self.paths[..]) {
            ([], []) if self.manifest()?.is_none() => Input::example_decks(),
            ([], _) => return Err(InputError::new("--deck", "name a deck, as in --deck dark.txt")),
            _ => decks.iter().map(|path| files::read(path)).collect::<Result<_, _>>()?,
        };
        let project = self.compile(terminal)?;
        let decks = lists.iter().map(|list| project.deck(list, format)).collect::<Result<_, _>>()?;
        Ok((project, decks))
    }

    pub fn json(&self) -> bool {
        self.common.json()
    }
}

impl Common {
    pub fn compile(&self, paths: &[PathBuf]) -> Result<Project, InputError> {
        Project::compile(&files::gather(paths)?, self.edition())
    }

    pub fn edition(&self) -> Option<Edition> {
        self.rules.map(|rules| match rules {
            Rules::Hoth => Edition::Hoth,
            Rules::Current => Edition::Current,
        })
    }

    pub fn json(&self) -> bool {
        self.format == Format::Json
    }
}
