//! The examples in the grammar's doc comments and in `docs/language.md`, and that no rule lacks one.

use std::collections::BTreeSet;

use cardc_api::{Input, Project, Refusal, Severity};
use cardc_cards::EXAMPLE_SET;
use cardc_compiler::{english_of_card, rules_used};
use cardc_ir::swtcg::{CardType, Face};

use crate::examples::POOL;
use crate::fixture;

const MANUAL: &str = include_str!("../../../docs/language.md");

#[test]
fn each_example_in_the_grammar_compiles_and_uses_its_rule() {
    let documented: Vec<_> = rules().into_iter().flat_map(|rule| Some((rule.name, rule.example?))).collect();
    assert!(documented.len() >= 40);
    let project = compile(documented.iter().map(|(_, example)| typed(example)));
    let pool = fixture::pool(&project);
    let used = rules_used(&pool);
    let mut faults = complaints(&project);
    for (index, (rule, example)) in documented.iter().enumerate() {
        if pool.cards.iter().position(|card| card.name == name(index)).is_some_and(|card| !used[card].contains(*rule)) {
            faults.push(format!("{example}: the rule `{rule}` does not read it"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_rule_of_the_grammar_reads_an_example_card() {
    // These stand for what a card prints, in the definition of a keyword.
    let only_in_keywords = ["placeholder"];
    let used: BTreeSet<String> = rules_used(&POOL).into_iter().flatten().collect();
    let unused = rules().into_iter().filter(|rule| !rule.is_silent && !used.contains(rule.name));
    assert_eq!(unused.map(|rule| rule.name).collect::<Vec<_>>(), only_in_keywords);
}

#[test]
fn each_example_in_the_manual_compiles_and_reads_as_it_says() {
    let mut examples: Vec<(&str, &str, Option<&str>)> = Vec::new();
    for (card_type, line) in lines_of("card") {
        match line.strip_prefix("  = ") {
            Some(english) => examples.last_mut().unwrap().2 = Some(english),
            None => examples.push((if card_type.is_empty() { "Ground" } else { card_type }, line, None)),
        }
    }
    assert!(examples.len() >= 100);
    let project = compile(examples.iter().map(|&(card_type, text, _)| (card_type, text)));
    let pool = fixture::pool(&project);
    let mut faults = complaints(&project);
    for (index, (_, text, promised)) in examples.iter().enumerate() {
        let english = pool.cards.iter().find(|card| card.name == name(index)).map(|card| english_of_card(card, &pool));
        if let (Some(english), Some(promised)) = (english, promised) {
            faults.extend((english != [*promised]).then(|| format!("{text} is read as {english:?}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_file_in_the_manual_compiles() {
    let text: String = lines_of("cards").iter().map(|(_, line)| format!("{line}\n")).collect();
    let project = Project::compile(&[Input::new("manual.cards", text)], None).unwrap();
    assert_eq!(complaints(&project), [""; 0]);
    assert!(project.card_count() > 0);
}

#[test]
fn each_slip_in_the_manual_compiles_with_a_warning() {
    let slips = lines_of("slip");
    assert!(!slips.is_empty());
    let project = compile(slips.iter().map(|(_, text)| ("Ground", *text)));
    for (index, (_, text)) in slips.iter().enumerate() {
        let found = project.diagnostics().iter().filter(|found| found.card == Some(name(index)));
        assert_eq!(found.map(|found| found.severity).collect::<Vec<_>>(), [Severity::Warning], "{text}");
    }
}

#[test]
fn each_refusal_in_the_manual_is_of_the_kind_that_it_says() {
    let refusals = lines_of("refused");
    assert!(!refusals.is_empty());
    let project = compile(refusals.iter().map(|(_, text)| ("Ground", *text)));
    for (index, (kind, text)) in refusals.iter().enumerate() {
        let found = project.refused().iter().find(|card| card.name == name(index)).map(|card| match card.kind {
            Refusal::Mistake => "mistake",
            Refusal::Wording => "wording",
            Refusal::Rules => "rules",
        });
        assert_eq!(found, Some(*kind), "{text}");
    }
}

struct GrammarRule {
    name: &'static str,
    example: Option<&'static str>,
    is_silent: bool,
}

fn rules() -> Vec<GrammarRule> {
    let (mut rules, mut example) = (Vec::new(), None);
    for line in cardc_grammar::Language::Swtcg.sources().flat_map(str::lines) {
        if let Some(text) = line.strip_prefix("/// ") {
            assert!(example.replace(text).is_none(), "a rule has one example: {text}");
        } else if let Some((name, body)) = line.split_once("= ").filter(|_| line.starts_with(char::is_alphabetic)) {
            rules.push(GrammarRule { name: name.trim(), example: example.take(), is_silent: body.starts_with('_') });
        }
    }
    rules
}

/// The card type and the text of an example in the grammar. It is a Ground unit's unless it starts with a type.
fn typed(example: &str) -> (&str, &str) {
    let is_one = |word: &str| word == Face::SUBORDINATE || CardType::ALL.iter().any(|known| known.name() == word);
    let is_type = |prefix: &str| prefix.split(" - ").next().unwrap().split('/').all(is_one);
    example.split_once(": ").filter(|(prefix, _)| is_type(prefix)).unwrap_or(("Ground", example))
}

/// The lines of the manual's code blocks of one kind, each with the rest of its block's heading.
fn lines_of(kind: &str) -> Vec<(&'static str, &'static str)> {
    let mut lines = Vec::new();
    for block in MANUAL.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        let (found, detail) = heading.split_once(' ').unwrap_or((heading, ""));
        assert!(["card", "cards", "slip", "refused"].contains(&found), "no test reads a block headed {heading:?}");
        lines.extend(body.lines().filter(|_| found == kind).map(|line| (detail, line)));
    }
    lines
}

/// A card for each type and text, beside the example set, whose names and subtypes the texts may use.
fn compile<'a>(texts: impl Iterator<Item = (&'a str, &'a str)>) -> Project {
    let card = |(index, (card_type, text)): (usize, (&str, &str))| {
        let rest = match card_type {
            "Battle" | "Event" => "",
            "Mission" | "Mission - Trap" | "Mission - Campaign" | "Equipment" | "Resource" => "\n  cost: 1",
            "Location" => " - Ground\n  cost: 1",
            "Subordinate" => " - Ground\n  stats: 10/1/1",
            _ => "\n  cost: 1\n  stats: 10/1/1",
        };
        let lines: String = text.split(" | ").map(|ability| format!("  | {ability}\n")).collect();
        format!("card {}\n  side: Neutral\n  type: {card_type}{rest}\n{lines}", name(index))
    };
    let samples = Input::new("samples.cards", texts.enumerate().map(card).collect::<String>());
    let inputs: Vec<_> = EXAMPLE_SET.iter().map(|file| Input::new(file.name, file.text)).chain([samples]).collect();
    Project::compile(&inputs, None).unwrap()
}

fn name(index: usize) -> String {
    format!("Sample {index}")
}

fn complaints(project: &Project) -> Vec<String> {
    project.diagnostics().iter().map(|found| format!("{}: {}", found.place.excerpt.trim(), found.message)).collect()
}
