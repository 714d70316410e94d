//! Sets from one format into another.

use cardc_formats::swu::Shape;
use cardc_formats::{SetFile, write_sets};
use cardc_source::{FileId, Sources};
use serde::Serialize;

use crate::authoring::reading::{Content, Stems};
use crate::authoring::told::{Told, one_game};
use crate::games::with_cards;
use crate::input::has_extension;
use crate::{Diagnostic, Input, InputError};

/// A format that sets are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetFormat {
    /// LackeyCCG's tab-separated text: unquoted, with straight quotes and hyphens.
    Lackey,
    /// With commas. No cell is one that a spreadsheet takes for a formula.
    Csv,
    Cards,
    /// Cards of Unlimited, in the JSON of SWU Base.
    SwuBase,
    /// The same, in the JSON of swu-db.com.
    SwuDb,
}

/// Some files, written as one. Card text is not compiled, so a card that would be refused is converted as any other.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Conversion {
    /// The new file. There is none if a row or a block can't be read, since its card would be lost.
    #[serde(skip)]
    pub text: Option<String>,
    /// How many cards were read.
    pub cards: usize,
    /// How many rows or blocks of the type `Reminder` were read. They are converted too.
    pub reminders: usize,
    /// What the format can't hold, such as `the keyword "Salvage X"`.
    pub left_out: Vec<String>,
    /// Values that are spelt or read otherwise than before.
    pub notes: Vec<String>,
    /// Faults in the rows and blocks of the files.
    pub diagnostics: Vec<Diagnostic>,
}

impl SetFormat {
    /// The format that a file's extension stands for.
    pub fn of_file(name: &str) -> Option<Self> {
        let formats = [
            (Self::Lackey, &["txt", "tsv", "tab"][..]),
            (Self::Csv, &["csv"]),
            (Self::Cards, &["cards"]),
            (Self::SwuBase, &["json"]),
        ];
        formats.into_iter().find(|(_, extensions)| has_extension(name, extensions)).map(|(format, _)| format)
    }
}

impl Conversion {
    /// Converts set files of any format, and pools.
    pub fn new(inputs: &[Input], format: SetFormat) -> Result<Self, InputError> {
        let mut sources = Sources::new();
        let (mut sets, mut found) = (Vec::<(Option<FileId>, SetFile)>::new(), Vec::new());
        let mut stems = Stems::default();
        for input in inputs {
            let known = sources.files().count();
            match input.read(&mut sources, &mut stems)? {
                Content::Set(mut set) => {
                    found.append(&mut set.diagnostics);
                    sets.push((sources.files().nth(known), set));
                }
                Content::Pool(pool) => {
                    sets.push((
                        None,
                        with_cards!(&pool, cards => crate::authoring::unpack::to_set(&input.name, &cards.pool, &[], &mut sources)),
                    ));
                }
                Content::PassedOver(warning) => found.extend(warning),
            }
        }
        one_game(sets.iter().filter_map(|(_, set)| Told::by(set, &sources)))?;
        let mut conversion = Self {
            text: None,
            cards: sets.iter().map(|(_, set)| set.cards.len()).sum(),
            reminders: sets.iter().map(|(_, set)| set.reminders.len()).sum(),
            left_out: Vec::new(),
            notes: Vec::new(),
            diagnostics: found.iter().map(|fault| Diagnostic::new(fault, &sources)).collect(),
        };
        if !found.iter().any(cardc_source::Diagnostic::is_error) {
            let format = match format {
                SetFormat::Lackey => cardc_formats::SetFormat::Lackey,
                SetFormat::Csv => cardc_formats::SetFormat::Csv,
                SetFormat::Cards => cardc_formats::SetFormat::Cards,
                SetFormat::SwuBase => cardc_formats::SetFormat::Json(Shape::SwuBase),
                SetFormat::SwuDb => cardc_formats::SetFormat::Json(Shape::SwuDb),
            };
            let subject = if let [input] = inputs { &input.name } else { "convert" };
            let written = write_sets(&sources, &sets, format).map_err(|cause| InputError::new(subject, cause))?;
            (conversion.text, conversion.left_out, conversion.notes) =
                (Some(written.text), written.left_out, written.notes);
        }
        Ok(conversion)
    }
}
