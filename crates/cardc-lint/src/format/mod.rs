//! The formatter of `.cards` files.
//!
//! It moves and respaces whole lines, and never rewords or refills card text. What it writes is read again, and is
//! given out only if it says the same as the file did.

mod encode;
mod layout;
mod line;
mod meaning;
mod outline;

use cardc_formats::read_set;
use cardc_source::{Diagnostic, FileId, Sources, Span};

/// A `.cards` file in the one layout, or the errors that keep it from being read whole.
///
/// `bytes` are those from which `file` was decoded. The result has their encoding and line ends.
pub fn format(sources: &Sources, file: FileId, bytes: &[u8]) -> Result<Vec<u8>, Vec<Diagnostic>> {
    let before = read_set(sources, file);
    let errors: Vec<_> = before.diagnostics.iter().filter(|found| found.is_error()).cloned().collect();
    if !errors.is_empty() {
        return Err(errors);
    }
    let lines = line::all(sources, file);
    let rows = layout::rows(outline::entries(&lines));
    let says_the_same = |written: &Vec<u8>| {
        let mut again = Sources::new();
        let file = again.add_bytes(sources.name(file), written);
        file.is_ok_and(|file| meaning::of(&read_set(&again, file)) == meaning::of(&before))
    };
    encode::encode(&rows, sources, file, bytes).filter(says_the_same).ok_or_else(|| {
        let message = "this file would be read differently once it was laid out";
        let help = "save it as UTF-8, and indent the lines of each block by two spaces";
        vec![Diagnostic::error("unformattable-file", Span::new(file, 0..0), message).help(help)]
    })
}
