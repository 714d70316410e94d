//! Any number of cards, made from a few thousand. Each has a name of its own and other numbers in its text, and some a
//! new subtype, so that the tables of names grow with the cards as they would in a real pool.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::Outcome;
use crate::measure::{self, cardc};

/// The columns of a LackeyCCG set file, up to the text.
const COLUMNS: usize = 14;

/// The lines of a LackeyCCG set file.
pub struct Models {
    header: String,
    rows: Vec<String>,
}

impl Models {
    pub fn read(sets: &[PathBuf], folder: &Path) -> Outcome<Self> {
        let file = folder.join("models.txt");
        measure::once(cardc(&["convert", "-o"]).arg(&file).args(sets))?;
        let text = fs::read_to_string(file)?;
        let mut rows = text.lines().map(|line| line.split('\t').take(COLUMNS).collect::<Vec<_>>().join("\t"));
        Ok(Self { header: rows.next().ok_or("the sets have no cards")?, rows: rows.collect() })
    }

    /// Writes so many cards, with a file for each set.
    pub fn write(&self, count: usize, set_size: usize, folder: &Path) -> Outcome<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for first in (0..count).step_by(set_size) {
            let set = format!("S{}X", first / set_size);
            let path = folder.join(format!("{set}_{count}_{set_size}.txt"));
            let mut file = BufWriter::new(File::create(&path)?);
            writeln!(file, "{}", self.header)?;
            for index in first..count.min(first + set_size) {
                writeln!(file, "{}", self.card(index, &set, index - first + 1)?)?;
            }
            file.flush()?;
            paths.push(path);
        }
        Ok(paths)
    }

    fn card(&self, index: usize, set: &str, number: usize) -> Outcome<String> {
        let (round, model) = (index / self.rows.len(), &self.rows[index % self.rows.len()]);
        let cells: Vec<&str> = model.split('\t').collect();
        let [name, old_set, _, side, kind, subtype, cost, speed, power, health, rarity, _, usage, text] = cells[..]
        else {
            return Err(format!("this row is short: {model}").into());
        };
        // The versions of a card in one set stay versions of one card.
        let title = name.split(" (").next().unwrap_or(name);
        let first_name = coined((round, old_set, title));
        let name = format!("{first_name} {name}");
        let text = with_other_numbers(&text.replace(title, &format!("{first_name} {title}")), index);
        let subtype = match subtype {
            known if known.is_empty() || !index.is_multiple_of(10) => known.to_owned(),
            known => format!("{known} {}", coined(index / 30)),
        };
        let image = format!("{set}{number:03}_{}", name.replace(['(', ')'], "").replace(' ', "_"));
        let number = number.to_string();
        Ok([&name, set, &image, side, kind, &subtype, cost, speed, power, health, rarity, &number, usage, &text]
            .join("\t"))
    }
}

/// A word such as "Bokitrun".
fn coined(seed: impl Hash) -> String {
    let mut bits = hash(seed);
    let mut pick = |letters: &str| {
        let letter = letters.as_bytes()[bits % letters.len()];
        bits /= letters.len();
        char::from(letter)
    };
    let (capitals, consonants, vowels) = ("BDFGHJKLMNPRSTVZ", "bdfgklmnprstvz", "aeiou");
    [capitals, vowels, consonants, vowels, consonants, consonants, vowels, consonants].map(&mut pick).iter().collect()
}

/// A 1 is kept, since the words after it are in the singular.
fn with_other_numbers(text: &str, seed: usize) -> String {
    let vary = |(place, word): (usize, &str)| match word.trim_start_matches(['+', '-']) {
        digit @ ("2" | "3" | "4" | "5" | "6") => word.replace(digit, &(2 + hash((seed, place)) % 5).to_string()),
        _ => word.to_owned(),
    };
    text.split(' ').enumerate().map(vary).collect::<Vec<_>>().join(" ")
}

fn hash(seed: impl Hash) -> usize {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    hasher.finish() as usize
}
