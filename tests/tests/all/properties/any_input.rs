//! The fuzz targets, on seeded inputs and on all that the fuzzer has found.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use cardc_cards::{EXAMPLE_DECKS, EXAMPLE_SET, SWU_EXAMPLE_SET};

use super::{Dice, cases};

// As a dependency, the package would be found by `cargo install --git`, which then has two to choose from.
#[path = "../../../../.fuzz/src/lib.rs"]
mod targets;

const ODD: [&str; 12] = ["\"", "“", "(", "[", "]", "|", "->", "é", "🎲", "99999", "X", "\t"];

/// The pieces of one text, with a few dropped, repeated, or replaced by those of another.
fn spliced(dice: &mut Dice, texts: &[&str], separator: char) -> Vec<u8> {
    let [mut pieces, others] = [(); 2].map(|()| Vec::from_iter(dice.pick(texts).split_inclusive(separator).take(60)));
    for _ in 0..1 + dice.below(2) {
        let (at, from) = (dice.below(pieces.len()), dice.below(others.len()));
        match dice.below(6) {
            0 => pieces.insert(at, dice.pick(&ODD)),
            1 => pieces.insert(at, pieces[at]),
            2 => pieces[at] = "",
            3 => pieces[at] = others[from],
            4 => pieces.extend([" "].iter().chain(&others)),
            _ => _ = pieces.splice(at.., others[from..].iter().copied()),
        }
    }
    pieces.concat().into_bytes()
}

/// How many of the inputs came through all of the target.
fn played(target: fn(&[u8]) -> bool, inputs: impl Iterator<Item = Vec<u8>>) -> usize {
    let outcomes: Vec<_> =
        inputs.map(|input| catch_unwind(|| target(&input)).map_err(|_| input.escape_ascii().to_string())).collect();
    assert_eq!(Vec::from_iter(outcomes.iter().filter_map(|it| it.as_ref().err())), [""; 0]);
    outcomes.iter().filter(|outcome| **outcome == Ok(true)).count()
}

#[test]
fn any_text_compiles_or_is_refused_with_spans_inside_it() {
    for (files, first_type) in [(EXAMPLE_SET, 0), (SWU_EXAMPLE_SET, 5)] {
        let lines: Vec<_> =
            files.iter().flat_map(|file| file.rows()).filter_map(|row| row.strip_prefix("| ")).collect();
        let mut dice = Dice::new();
        let text = |_| [vec![first_type + dice.pick(&[0, 0, 0, 1, 2, 3, 4])], spliced(&mut dice, &lines, ' ')].concat();
        assert!(played(targets::compiler, (0..cases(60)).map(text)) > 0);
    }
}

#[test]
fn a_reworded_text_that_compiles_is_printed_to_the_same_meaning() {
    let reworded = |seed: usize| {
        let once = |text: Vec<u8>, round| targets::reworded(&text, (seed * 3 + round) as u32).unwrap();
        (0..2).fold(vec![[0, 5][seed % 2]], once)
    };
    assert!(played(targets::texts, (0..300).map(reworded)) > 0);
}

#[test]
fn any_file_is_read_or_refused() {
    let (texts, mut dice) = (
        Vec::from_iter([EXAMPLE_SET, SWU_EXAMPLE_SET, EXAMPLE_DECKS].concat().iter().map(|file| file.text)),
        Dice::new(),
    );
    for _ in 0..cases(100) {
        let separator = dice.pick(&['\n', ':']);
        targets::readers(&[vec![dice.below(25) as u8], spliced(&mut dice, &texts, separator)].concat());
    }
}

#[test]
fn a_damaged_pool_is_refused_or_plays() {
    let (mut dice, count) = (Dice::new(), cases(60));
    let damage = |_| Vec::from_iter((0..16).map(|_| dice.below(256) as u8));
    assert!(played(targets::pool, (0..count).map(damage)) > count / 4);
}

#[test]
fn no_finding_of_the_fuzzer_comes_back() {
    let findings = |target: &str| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("findings").join(target);
        fs::read_dir(folder).into_iter().flatten().map(|entry| fs::read(entry.unwrap().path()).unwrap())
    };
    played(targets::compiler, findings("compiler"));
    played(targets::texts, findings("texts"));
    played(targets::pool, findings("pool"));
    findings("readers").for_each(|input| targets::readers(&input));
}
