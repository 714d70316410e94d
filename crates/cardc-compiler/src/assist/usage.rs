//! How a game's example cards spell and order their words. The grammar knows neither "gets" from "get", nor what is usual.

use std::sync::OnceLock;

use cardc_grammar::Language;
use rustc_hash::FxHashMap;

use crate::dialect::Dialect;

#[derive(Default)]
pub(super) struct Usage {
    /// How often each run of up to three words stands in a line, in lower case and with spaces between.
    runs: FxHashMap<String, u32>,
    /// The spellings that begin with each canonical word.
    spellings: FxHashMap<&'static str, Vec<String>>,
}

/// Stands before the first word of a line.
const START: &str = "|";

impl Usage {
    pub fn of<D: Dialect>() -> &'static Self {
        static SWTCG: OnceLock<Usage> = OnceLock::new();
        static SWU: OnceLock<Usage> = OnceLock::new();
        match D::words().language {
            Language::Swtcg => &SWTCG,
            Language::Swu => &SWU,
        }
        .get_or_init(Self::new::<D>)
    }

    fn new<D: Dialect>() -> Self {
        let mut usage = Self::default();
        let mut inner = FxHashMap::<&str, u32>::default();
        for line in D::examples().iter().flat_map(|file| file.rows()).filter_map(|row| row.strip_prefix("| ")) {
            let words = words(line);
            for run in (1..=3).flat_map(|length| words.windows(length)) {
                *usage.runs.entry(run.join(" ")).or_default() += 1;
            }
            let spelt: Vec<_> = pieces(line).collect();
            for pair in spelt.windows(2).filter(|pair| pair[0].ends_with(char::is_alphanumeric)) {
                *inner.entry(pair[1]).or_default() += 1;
            }
        }
        for word in usage.runs.keys().filter(|run| run.starts_with(char::is_alphabetic) && !run.contains(' ')) {
            let Some((canonical, _)) = D::words().canonical(word) else { continue };
            // Words such as "Force" and "HP" keep their capitals in mid-sentence.
            let forms = [word.clone(), cardc_printer::capitalised(word), word.to_uppercase()];
            let usual = forms.into_iter().rev().max_by_key(|form| inner.get(form.as_str()));
            usage.spellings.entry(canonical.split(' ').next().unwrap_or(canonical)).or_default().extend(usual);
        }
        usage
    }

    /// None for a word that no example has.
    pub fn spellings(&self, canonical: &str) -> &[String] {
        self.spellings.get(canonical).map_or(&[], Vec::as_slice)
    }

    /// How often the first word of `next` follows the last two of `before`, then the last one, and then any.
    pub fn counts(&self, before: &[String], next: &str) -> [u32; 3] {
        let next = pieces(next).next().unwrap_or_default().to_lowercase();
        [2, 1, 0].map(|length| {
            let lead = before[before.len().saturating_sub(length)..].iter();
            let run: String = lead.flat_map(|word| [word, " "]).chain([next.as_str()]).collect();
            self.runs.get(&run).copied().unwrap_or(0)
        })
    }
}

/// The words and marks of a line as they are counted, with all numbers alike.
pub(super) fn words(line: &str) -> Vec<String> {
    let plain = |piece: &str| if piece.parse::<u32>().is_ok() { "0".to_owned() } else { piece.to_lowercase() };
    [START].into_iter().chain(pieces(line)).map(plain).collect()
}

fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let is_mark = |c: char| ".,:;[]()\"+".contains(c);
    let parts = line.split_whitespace().flat_map(move |word| word.split_inclusive(is_mark));
    let halves = parts.flat_map(move |part| <[_; 2]>::from(part.split_at(part.trim_end_matches(is_mark).len())));
    halves.filter(|piece| !piece.is_empty())
}
