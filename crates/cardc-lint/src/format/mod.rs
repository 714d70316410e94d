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
use cardc_source::{Diagnostic, FileId, Sources};

/// Why a file is left as it is.
#[derive(Debug)]
pub enum Unformatted {
    /// These errors keep it from being read whole.
    Unreadable(Vec<Diagnostic>),
    /// It would be read differently once it was laid out.
    Misread,
}

/// A `.cards` file in the one layout.
///
/// `bytes` are those from which `file` was decoded. The result has their encoding and line ends.
pub fn format(sources: &Sources, file: FileId, bytes: &[u8]) -> Result<Vec<u8>, Unformatted> {
    let before = read_set(sources, file);
    let errors: Vec<_> = before.diagnostics.iter().filter(|found| found.is_error()).cloned().collect();
    if !errors.is_empty() {
        return Err(Unformatted::Unreadable(errors));
    }
    let lines = line::all(sources, file);
    let rows = layout::rows(before.known_game().unwrap_or_default(), outline::entries(&lines));
    let says_the_same = |written: &Vec<u8>| {
        let mut again = Sources::new();
        let file = again.add_bytes(sources.name(file), written);
        file.is_ok_and(|file| meaning::of(&read_set(&again, file)) == meaning::of(&before))
    };
    encode::encode(&rows, sources, file, bytes).filter(says_the_same).ok_or(Unformatted::Misread)
}
