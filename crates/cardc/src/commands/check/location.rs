//! A place as other programs want it.

use std::path::Path;

use cardc_core::Place;

use crate::files;
use crate::workspace::Workspace;

pub struct Location {
    /// A real file, even for a sheet or a pool's card, with `/` between folders. It starts from the current folder if
    /// it lies in there.
    pub file: String,
    /// The column after the words, if they are known to end on their line.
    pub end_column: Option<usize>,
}

impl Location {
    pub fn of(workspace: &Workspace, place: &Place) -> Self {
        let name = workspace.own_holder(&place.file).unwrap_or(&place.file);
        let is_plain = !place.words.is_empty() && !place.words.contains(['\r', '\n', '…']) && name == place.file;
        // In a sheet, a column counts cells.
        let is_sheet = cardc_core::Input::is_named_as_spreadsheet(name);
        let end_column = (is_plain && !is_sheet).then(|| place.column + place.words.chars().count());
        let here = std::env::current_dir().unwrap_or_default();
        let path = Path::new(name);
        let path = path.strip_prefix(&here).or_else(|_| path.strip_prefix(".")).unwrap_or(path);
        Self { file: files::with_slashes(&files::name(path)), end_column }
    }
}
