//! The files that a call works on: its paths, or those of the nearest `cardc.toml`.

mod manifest;

pub use manifest::Manifest;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use cardc_core::{Diagnostic, Edition, GameKind, Input, InputError, Project, RefusedCard, Scope};

use crate::files::{self, Found};

#[derive(Clone)]
pub struct Workspace {
    pub manifest: Option<Manifest>,
    /// The files that are reported on. None stands for the example set.
    pub own: Vec<Found>,
    pub context: Vec<Found>,
    pub rules: Option<Edition>,
    /// The game that was asked for, and what asked for it.
    game: Option<(GameKind, String)>,
    own_names: BTreeSet<String>,
}

impl Workspace {
    pub fn open(
        paths: &[PathBuf],
        manifest: Option<Manifest>,
        game: Option<GameKind>,
        rules: Option<Edition>,
    ) -> Result<Self, InputError> {
        let own_paths = match &manifest {
            Some(manifest) if paths.is_empty() => manifest.paths()?,
            Some(_) | None => paths.to_vec(),
        };
        let mut own = files::find(&own_paths)?;
        let project = manifest.as_ref().filter(|manifest| paths.is_empty() || manifest.holds_any(&own));
        let context_paths = project.map(Manifest::context).transpose()?.unwrap_or_default();
        let configured = project.and_then(|manifest| Some((manifest.config.game?, files::name(&manifest.file))));
        let game = game.map(|game| (game, "--game".to_owned())).or(configured);
        // The project's edition holds for other files too, unless they are of a game that has none.
        let has_editions = |file: &Found| file.input.game().is_none_or(|game| game == GameKind::Swtcg);
        let edition = manifest.as_ref().and_then(|manifest| manifest.config.rules);
        let rules = rules.or(edition.filter(|_| project.is_some() || own.iter().all(has_editions)));
        let mut context = files::find(&context_paths)?;
        if !context_paths.is_empty() {
            // A file that both lists lead to belongs to the one that names it more closely.
            let (own_leads, context_leads) = (Leads::new(&own_paths), Leads::new(&context_paths));
            own.retain(|file| own_leads.closeness(file) >= context_leads.closeness(file));
            // A folder of older sets may also hold the sheet from which one of the project's files was saved.
            let own_files: BTreeSet<_> = own.iter().map(|file| files::identity(&file.path)).collect();
            let stems: BTreeSet<_> = own_files.iter().map(|file| file.with_extension("")).collect();
            context.retain(|file| {
                let real = files::identity(&file.path);
                !own_files.contains(&real)
                    && (!stems.contains(&real.with_extension("")) || context_paths.contains(&file.path))
            });
        }
        match own_paths.first() {
            Some(path) if own.is_empty() => {
                Err(InputError::new(files::name(path), "all sets here are context, so none is left to work on"))
            }
            Some(_) | None => {
                let own_names = own.iter().map(|file| files::name(&file.path)).collect();
                Ok(Self { manifest, own, context, rules, game, own_names })
            }
        }
    }

    pub fn is_example(&self) -> bool {
        self.own.is_empty()
    }

    /// The name of the project's own file in which a diagnostic's place lies.
    pub fn own_holder<'p>(&self, place: &'p str) -> Option<&'p str> {
        holders(place).find(|name| self.own_names.contains(*name))
    }

    /// The context comes first, so that a clash is laid at the door of the newer card.
    pub fn inputs(&self) -> Vec<Input> {
        self.context.iter().chain(&self.own).map(|file| file.input.clone()).collect()
    }

    pub fn compile(&self) -> Result<Project, InputError> {
        if self.is_example() {
            return Project::example(self.game().unwrap_or_default(), self.rules);
        }
        let asker = self.game.as_ref().map_or("", |(_, asker)| asker);
        expect_game(Project::compile(&self.inputs(), self.rules)?, self.game(), asker)
    }

    /// The game of `--game`, or else that of the project.
    pub fn game(&self) -> Option<GameKind> {
        self.game.as_ref().map(|(game, _)| *game)
    }

    /// The file that `cardc.toml` names as its baseline.
    pub fn baseline(&self) -> Option<PathBuf> {
        let manifest = self.manifest.as_ref()?;
        Some(manifest.resolve(manifest.config.baseline.as_ref()?))
    }

    /// What tells the project's own cards from the others, if there is a context.
    pub fn scope(&self) -> Result<Option<Scope>, InputError> {
        if self.context.is_empty() {
            return Ok(None);
        }
        Scope::of(&self.own.iter().map(|file| file.input.clone()).collect::<Vec<_>>(), self.rules).map(Some)
    }

    pub fn without_context(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let context: BTreeSet<_> = self.context.iter().map(|file| files::name(&file.path)).collect();
        diagnostics.retain(|found| !holders(&found.place.file).any(|name| context.contains(name)));
        diagnostics
    }

    /// The diagnostics that are reported on, at the levels that `cardc.toml` gives them.
    pub fn judge(&self, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let own = self.without_context(diagnostics);
        match &self.manifest {
            Some(manifest) => own.into_iter().filter_map(|found| manifest.config.judge(found)).collect(),
            None => own,
        }
    }
}

pub fn expect_game(project: Project, game: Option<GameKind>, asker: &str) -> Result<Project, InputError> {
    let Some(game) = game.filter(|game| *game != project.game()) else { return Ok(project) };
    let (wanted, found, name) = (game.title(), project.game().title(), game.name());
    let help = format!("a .cards file says that it is for {name} in a line \"game: {name}\"");
    Err(InputError::new(asker, format!("this asks for {wanted}, but the cards are of {found}; {help}")))
}

pub fn own_refused(project: &Project, scope: Option<&Scope>) -> Vec<RefusedCard> {
    let is_own = |card: &&RefusedCard| scope.is_none_or(|scope| scope.holds(&card.name, &card.set));
    project.refused().iter().filter(is_own).cloned().collect()
}

/// Whether the file that a diagnostic names is this file, one of its sheets, or a card that it keeps as a pool.
fn is_part_of(place: &str, file: &str) -> bool {
    let is_part =
        |rest: &str| rest.starts_with('[') && rest.ends_with(']') || rest.starts_with(" (") && rest.ends_with(')');
    place.strip_prefix(file).is_some_and(|rest| rest.is_empty() || is_part(rest))
}

/// Each name of a file that the place could be a part of, the longest first.
pub fn holders(place: &str) -> impl Iterator<Item = &str> {
    let ends = place.rmatch_indices(['[', ' ']).map(|(end, _)| end);
    [place.len()].into_iter().chain(ends).map(|end| &place[..end]).filter(|file| is_part_of(place, file))
}

/// Some paths, as they are written and as they really are, each with its real length.
pub(super) struct Leads(BTreeMap<PathBuf, usize>);

impl Leads {
    pub(super) fn new(paths: &[PathBuf]) -> Self {
        let both = |path: &PathBuf| {
            let real = files::identity(path);
            let length = real.components().count();
            [(path.clone(), length), (real, length)]
        };
        Self(paths.iter().flat_map(both).collect())
    }

    /// The length of the longest of the paths that the file lies under.
    pub(super) fn closeness(&self, file: &Found) -> Option<usize> {
        // A link in a folder may lead out of it.
        let real = files::identity(&file.path);
        file.path.ancestors().chain(real.ancestors()).filter_map(|folder| self.0.get(folder)).copied().max()
    }
}
