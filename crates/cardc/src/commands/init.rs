use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cardc_core::{GameKind, InputError, Starter};
use clap::Args;
use serde_json::json;

use super::{Outcome, Verdict};
use crate::options::{Format, plain_formats};
use crate::terminal::Terminal;
use crate::{files, options};

/// Start a set: a cardc.toml, some cards, a scenario and two decks
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Init {
    /// Where to put the files; it is made if need be [default: the current folder]
    folder: Option<PathBuf>,
    /// The game that the set is for
    #[arg(long, value_parser = options::games(), ignore_case = true, default_value = "swtcg")]
    game: GameKind,
    /// The set's code [default: made from the folder's name]
    #[arg(long, value_name = "CODE")]
    set: Option<String>,
    /// How to print the result
    #[arg(long, ignore_case = true, value_parser = plain_formats(), default_value = "human")]
    format: Format,
}

const EXAMPLES: &str = "\
Examples:
  cardc init
  cardc init tales-of-the-rim --set RIM
  cardc init outer-docks --game swu";

impl Init {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let folder = self.folder.unwrap_or_default();
        let code = self.set.unwrap_or_else(|| Starter::code_for(&title(&folder)));
        let starter = Starter::new(self.game, &code)?;
        let paths: Vec<PathBuf> =
            starter.files.iter().map(|(path, _)| folder.join(path).components().collect()).collect();
        paths.iter().try_for_each(|path| check_free(path))?;
        for (done, (path, (_, text))) in paths.iter().zip(&starter.files).enumerate() {
            if let Err(error) = create(path, text) {
                // Half a project would stand in the way of a second try.
                paths[..done].iter().for_each(|made| drop(fs::remove_file(made)));
                return Err(files::failed(files::name(path), &error));
            }
        }
        let names: Vec<_> = paths.iter().map(|path| files::name(path)).collect();
        if self.format == Format::Json {
            terminal.json(&json!({ "set": starter.set, "files": names }));
        } else {
            terminal.line(format!("Started the set {}:", starter.set));
            names.iter().for_each(|name| terminal.line(format!("  {name}")));
            next_steps(terminal, &folder, self.game);
        }
        Ok(Verdict::Fine)
    }
}

/// The folder's own name.
fn title(folder: &Path) -> String {
    let real = files::identity(&Path::new(".").join(folder));
    real.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A link that leads nowhere is in the way too.
fn check_free(path: &Path) -> Result<(), InputError> {
    if fs::symlink_metadata(path).is_ok() {
        let cause = "this file is there already, so nothing was written; name a new folder, as in `cardc init my-set`";
        return Err(InputError::new(files::name(path), cause));
    }
    match path.ancestors().skip(1).find(|above| fs::symlink_metadata(above).is_ok() && !above.is_dir()) {
        Some(file) => Err(InputError::new(files::name(file), "this is a file, where a folder is needed")),
        None => Ok(()),
    }
}

/// The file appears whole or not at all, and never in place of another.
fn create(path: &Path, text: &str) -> io::Result<()> {
    let folder = files::folder_of(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    draft.write_all(text.as_bytes())?;
    draft.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

fn next_steps(terminal: &mut Terminal, folder: &Path, game: GameKind) {
    terminal.line("");
    terminal.line("Next:");
    let name = files::name(folder);
    if !matches!(name.as_str(), "" | ".") {
        terminal.line(if name.contains(' ') { format!("  cd \"{name}\"") } else { format!("  cd {name}") });
    }
    terminal.line("  cardc check");
    terminal.line("  cardc test");
    terminal.line(format!("  cardc play --deck {}", Starter::decks(game).join(" --deck ")));
    terminal.line("  cardc sim");
}
