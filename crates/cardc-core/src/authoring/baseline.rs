//! Faults that are known, so that only new ones show.

use std::collections::BTreeMap;

use cardc_source::Sources;
use serde::{Deserialize, Serialize};

use crate::diagnostic::shortened;
use crate::{Diagnostic, Input, InputError};

/// How often each fault is known to occur. It holds no line, column or message, so rows may move and messages change.
///
/// The caller names the file of each diagnostic, in a way that does not depend on where the command is run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline {
    counts: BTreeMap<Fault, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Fault {
    file: String,
    card: Option<String>,
    code: String,
    words: String,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    fault: Fault,
    count: usize,
}

const FORMAT: u64 = 1;

impl Baseline {
    pub fn read(input: &Input) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        struct Label {
            format: u64,
        }
        #[derive(Deserialize)]
        struct Written {
            faults: Vec<Entry>,
        }

        let mut sources = Sources::new();
        let file = input.decode(&mut sources)?;
        let damaged = |error: serde_json::Error| {
            input.error(format!("this is not a baseline, or it is damaged ({})", shortened(&error.to_string(), 200)))
        };
        match serde_json::from_str::<Label>(sources.text(file)).map_err(damaged)?.format {
            FORMAT => {}
            0 => return Err(input.error("this baseline is damaged: there is no format 0")),
            newer => {
                return Err(input.error(format!(
                    "this baseline has format {newer}, which is newer than this cardc reads ({FORMAT}); update cardc"
                )));
            }
        }
        let mut baseline = Self::default();
        for Entry { fault, count } in serde_json::from_str::<Written>(sources.text(file)).map_err(damaged)?.faults {
            baseline.count(fault, count);
        }
        Ok(baseline)
    }

    /// JSON with one fault on each line, sorted by file, card, code and words.
    pub fn to_json(&self) -> Result<String, serde_json::Error> {
        let line = |(fault, &count): (&Fault, &usize)| {
            serde_json::to_string(&Entry { fault: fault.clone(), count }).map(|entry| format!("\n    {entry}"))
        };
        let lines = self.counts.iter().map(line).collect::<Result<Vec<_>, _>>()?.join(",");
        Ok(format!("{{\n  \"format\": {FORMAT},\n  \"faults\": [{lines}\n  ]\n}}\n"))
    }

    pub fn add(&mut self, file: &str, diagnostic: &Diagnostic) {
        self.count(Fault::new(file, diagnostic), 1);
    }

    /// Whether the fault is known. If so, it is crossed off, so that one more of its kind counts as new.
    pub fn cross_off(&mut self, file: &str, diagnostic: &Diagnostic) -> bool {
        let fault = Fault::new(file, diagnostic);
        match self.counts.remove(&fault) {
            Some(count) => self.count(fault, count - 1),
            None => return false,
        }
        true
    }

    pub fn retain_files(&mut self, mut is_kept: impl FnMut(&str) -> bool) {
        self.counts.retain(|fault, _| is_kept(&fault.file));
    }

    pub fn fault_count(&self) -> usize {
        self.counts.values().fold(0, |sum, count| sum.saturating_add(*count))
    }

    fn count(&mut self, fault: Fault, more: usize) {
        if more > 0 {
            let count = self.counts.entry(fault).or_default();
            *count = count.saturating_add(more);
        }
    }
}

impl Fault {
    fn new(file: &str, diagnostic: &Diagnostic) -> Self {
        // Words that run over lines are cut at a place that depends on the line ends, so only their start is kept.
        let words = shortened(&diagnostic.place.words.split_whitespace().collect::<Vec<_>>().join(" "), 80);
        Self { file: file.to_owned(), card: diagnostic.card.clone(), code: diagnostic.code.to_owned(), words }
    }
}
