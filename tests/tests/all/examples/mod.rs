//! The example sets under `cards/`: each card's reading, its scenarios, and the decks.
//!
//! After a change of the IR or the printer, `INSTA_UPDATE=always cargo test -p cardc-tests examples` writes the
//! snapshots again. Read their diff before you commit it.

mod swtcg;
mod swu;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use cardc_cards::File;
use cardc_core::{GameKind, Input, Project};
use cardc_ir::{Card, Pool};

use crate::{fixture, outline::outline};

/// A game with an example set.
pub trait Example: cardc_ir::Game {
    const KIND: GameKind;
    const SET: &[File];
    const DECKS: &[File];
    const SNAPSHOTS: &str;

    /// It is compiled once.
    fn pool() -> &'static Pool<Self>;
    fn english(card: &Card<Self>, pool: &Pool<Self>) -> Vec<String>;

    fn compile() -> Pool<Self> {
        fixture::pool_of(&Project::example(Self::KIND, None).unwrap())
    }
}

/// Runs the functions below as tests of one game.
macro_rules! shared_tests {
    ($game:ty) => {
        shared_tests!($game:
            each_file_of_the_folder_is_embedded
            each_card_reads_as_its_snapshot
            each_card_has_a_snapshot_and_each_snapshot_a_card
            the_english_of_each_card_compiles_to_the_same_abilities
            each_scenario_passes
        );
    };
    ($game:ty: $($test:ident)*) => {
        $(#[test]
        fn $test() {
            super::$test::<$game>();
        })*
    };
}
use shared_tests;

fn each_file_of_the_folder_is_embedded<G: Example>() {
    let embedded = G::SET.iter().chain(G::DECKS).map(|file| file.name.rsplit('/').next().unwrap().to_owned());
    assert_eq!(embedded.collect::<BTreeSet<_>>(), files_in(&format!("../cards/{}/example", G::NAME)));
}

fn each_card_reads_as_its_snapshot<G: Example>() {
    insta::with_settings!({ snapshot_path => format!("../../../{}", G::SNAPSHOTS), prepend_module_to_snapshot => false, omit_expression => true }, {
        for card in &G::pool().cards {
            insta::assert_snapshot!(snapshot_name(&card.name), reading(card));
        }
    });
}

fn each_card_has_a_snapshot_and_each_snapshot_a_card<G: Example>() {
    let wanted: BTreeSet<_> = G::pool().cards.iter().map(|card| snapshot_name(&card.name) + ".snap").collect();
    assert_eq!(wanted.len(), G::pool().cards.len(), "two cards share a snapshot");
    let found: BTreeSet<_> = files_in(G::SNAPSHOTS).into_iter().filter(|name| !name.ends_with(".new")).collect();
    let strays: Vec<_> = wanted.symmetric_difference(&found).collect();
    assert!(strays.is_empty(), "missing, or without a card: {strays:?}");
}

fn the_english_of_each_card_compiles_to_the_same_abilities<G: Example>() {
    assert_english_compiles_back(G::SET.iter().map(|file| Input::new(file.name, file.text)).collect(), G::pool());
}

/// Compiles the `inputs` of a pool again, with each card's English as its errata.
pub fn assert_english_compiles_back<G: Example>(mut inputs: Vec<Input>, pool: &Pool<G>) {
    let erratum = |card: &Card<G>| {
        let lines: String = G::english(card, pool).iter().map(|line| format!("  | {line}\n")).collect();
        format!("errata {} {{{}}}\n{lines}", card.name, card.set)
    };
    let errata: String = pool.cards.iter().filter(|card| !card.abilities.is_empty()).map(erratum).collect();
    inputs.push(Input::new("english.cards", errata.as_str()));
    let project = Project::compile(&inputs, None).unwrap();
    let of_english = project.diagnostics().iter().filter(|found| found.place.file == "english.cards");
    let mut faults: Vec<_> = of_english
        .map(|found| format!("{}: {}", errata.lines().nth(found.place.line - 1).unwrap(), found.message))
        .collect();
    for again in fixture::pool_of::<G>(&project).cards {
        let card = pool.cards.iter().find(|card| (&card.name, &card.set) == (&again.name, &again.set)).unwrap();
        assert_eq!(again.errata.is_some(), !card.abilities.is_empty(), "{} was not compiled again", card.name);
        if again.abilities != card.abilities {
            faults.push(format!("{}: {:?} means something else", card.name, again.errata));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(project.card_count(), pool.cards.len());
}

fn each_scenario_passes<G: Example>() {
    let scenarios = Project::example(G::KIND, None).unwrap().test(None).unwrap().scenarios;
    let failed: Vec<_> =
        scenarios.iter().filter(|it| !it.passed).map(|it| format!("{}: {}", it.name, it.message)).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
    let written = G::SET.iter().flat_map(|file| file.rows()).filter(|row| row.starts_with("scenario "));
    assert_eq!(scenarios.len(), written.count());
}

/// The card's text, and then the English and the IR of each ability.
fn reading<G: Example>(card: &Card<G>) -> String {
    let mut lines = vec![format!("{} ({})", card.name, card.fields["type"])];
    lines.extend(card.text.split(" | ").filter(|line| !line.is_empty()).map(|line| format!("| {line}")));
    for (field, text) in ["epic", "back"].into_iter().filter_map(|field| Some((field, card.fields.get(field)?))) {
        lines.extend(text.split(" | ").map(|line| format!("{field} | {line}")));
    }
    for (index, (ability, english)) in card.abilities.iter().zip(G::english(card, G::pool())).enumerate() {
        lines.push(format!("\n{}. {english}\n{}", index + 1, outline(ability)));
    }
    lines.join("\n")
}

fn snapshot_name(name: &str) -> String {
    let name = name.to_lowercase().replace('\'', "");
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

fn files_in(folder: &str) -> BTreeSet<String> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}
