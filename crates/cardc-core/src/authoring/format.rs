//! The one layout of `.cards` files.

use cardc_formats::{FileKind, file_kind};
use cardc_lint::format::{Unformatted, format};
use cardc_source::Sources;

use crate::input::has_extension;
use crate::{Diagnostic, Input, InputError};

/// What laying out a `.cards` file comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The file has the layout already.
    Unchanged,
    /// The file's new content, in its encoding and with its line ends. It has the same comments and meaning.
    Changed(Vec<u8>),
    /// These errors keep the file from being read whole. Card text that does not compile is not among them.
    Unreadable(Vec<Diagnostic>),
}

impl Layout {
    /// Whether a file of this name is one to lay out, when it is only found in a folder or a project.
    pub fn applies_to(name: &str) -> bool {
        has_extension(name, &["cards"])
    }

    /// Lays out a `.cards` file. Any other kind of file is an error.
    pub fn of(name: &str, bytes: &[u8]) -> Result<Self, InputError> {
        if bytes.trim_ascii().is_empty() {
            return Ok(Self::Unchanged);
        }
        let mut sources = Sources::new();
        let file = Input::new(name, bytes).decode(&mut sources)?;
        if file_kind(&sources, file) != FileKind::Cards {
            return Err(InputError::new(name, "this is not in the form of a .cards file, and only those are laid out"));
        }
        Ok(match format(&sources, file, bytes) {
            Ok(written) if written == bytes => Self::Unchanged,
            Ok(written) => Self::Changed(written),
            Err(Unformatted::Misread) => {
                let cause = "this file is left as it is, since it would be read differently once it was laid out";
                return Err(InputError::new(name, format!("{cause}; save it as UTF-8, and indent each block evenly")));
            }
            Err(Unformatted::Unreadable(errors)) => {
                Self::Unreadable(errors.iter().map(|error| Diagnostic::new(error, &sources)).collect())
            }
        })
    }
}
