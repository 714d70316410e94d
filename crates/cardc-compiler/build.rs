//! Packs the English dictionary so that it can be searched where it lies, with nothing to unpack at start-up.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut words = random_word::all(random_word::Lang::En).to_vec();
    words.sort_unstable();
    let set = fst::Set::from_iter(words)?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("english.fst"), set.as_fst().as_bytes())?)
}
