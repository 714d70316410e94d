//! Options that several commands take.

use std::path::PathBuf;

use cardc_api::{Deck, Edition, Input, InputError, PlayFormat, Project, Starter};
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

    /// Without decks, those that `init` has put in the project, or with neither a project nor paths, the example decks.
    pub fn deck_files(&self, decks: &[PathBuf]) -> Result<Vec<PathBuf>, InputError> {
        if !decks.is_empty() {
            return Ok(decks.to_vec());
        }
        let own = self.manifest()?.map(|manifest| Starter::DECKS.map(|deck| manifest.resolve(deck)));
        match own {
            Some(files) if files.iter().all(|file| file.is_file()) => Ok(files.into()),
            None if self.paths.is_empty() => Ok(Vec::new()),
            Some(_) | None => Err(InputError::new("--deck", "name a deck, as in --deck dark.txt")),
        }
    }

    pub fn compile_with_decks(
        &self,
        decks: &[PathBuf],
        format: Option<&PlayFormat>,
        terminal: &mut Terminal,
    ) -> Result<(Project, Vec<Deck>), InputError> {
        let lists = read_decks(&self.deck_files(decks)?)?;
        let project = self.compile(terminal)?;
        let decks = lists.iter().map(|list| project.deck(list, format)).collect::<Result<_, _>>()?;
        Ok((project, decks))
    }

    /// The arguments with which another call works on the same cards.
    pub fn arguments(&self) -> Vec<String> {
        let mut arguments: Vec<String> = self.paths.iter().map(|path| files::name(path)).collect();
        arguments.extend(self.config.iter().flat_map(|file| ["--config".to_owned(), files::name(file)]));
        arguments.extend(self.no_config.then(|| "--no-config".to_owned()));
        let rules = self.common.rules.and_then(|rules| rules.to_possible_value());
        arguments.extend(rules.iter().flat_map(|rules| ["--rules", rules.get_name()]).map(String::from));
        arguments
    }

    pub fn json(&self) -> bool {
        self.common.json()
    }
}

/// No files stand for the example decks.
pub fn read_decks(files: &[PathBuf]) -> Result<Vec<Input>, InputError> {
    if files.is_empty() { Ok(Input::example_decks()) } else { files.iter().map(|path| files::read(path)).collect() }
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
