//! The examples in the grammar's doc comments and in each game's manual, and that no rule lacks one.

use std::collections::BTreeSet;

use cardc_compiler::{RefusalKind, Refused};
use cardc_grammar::Language;
use cardc_ir::swtcg::{self, Edition, Swtcg};
use cardc_ir::swu::{self, Swu};
use cardc_ir::{Card, Game, Pool};
use cardc_source::{Diagnostic, Sources};

/// Runs each test for each game.
macro_rules! for_each_game {
    ($($test:ident)*) => {
        mod of_swtcg { $(#[test] fn $test() { super::$test::<super::Swtcg>() })* }
        mod of_swu { $(#[test] fn $test() { super::$test::<super::Swu>() })* }
    };
}

for_each_game!(
    each_example_in_the_grammar_compiles_and_uses_its_rule
    each_rule_of_the_grammar_reads_an_example_card
    each_example_in_the_manual_compiles_and_reads_as_it_says
    the_file_in_the_manual_compiles
    each_slip_in_the_manual_compiles_with_a_warning
    each_refusal_in_the_manual_is_of_the_kind_that_it_says
);

/// A game's grammar, manual and example set.
pub trait Documented: Game {
    const LANGUAGE: Language;
    const MANUAL: &str;
    /// The manual has at least so many examples.
    const EXAMPLES: usize;
    const EXAMPLE_SET: &[cardc_cards::File];
    /// The type of a card for which an example names none.
    const USUAL_TYPE: &str;
    /// The rule for what a card prints, which stands only in the definition of a keyword.
    const PLACEHOLDER: &str;

    fn compile(sources: &mut Sources, files: &[cardc_formats::SetFile]) -> Outcome<Self>;
    fn rules_used(pool: &Pool<Self>) -> Vec<BTreeSet<String>>;
    fn english(card: &Card<Self>, pool: &Pool<Self>) -> Vec<String>;
    fn is_type(words: &str) -> bool;
    /// What follows `type:` in a card of that type, with the fields that it needs.
    fn fields(card_type: &str) -> String;
}

pub struct Outcome<G: Game> {
    pub pool: Pool<G>,
    refused: Vec<Refused>,
    diagnostics: Vec<Diagnostic>,
}

impl Documented for Swtcg {
    const LANGUAGE: Language = Language::Swtcg;
    const MANUAL: &str = include_str!("../../../docs/language.md");
    const EXAMPLES: usize = 100;
    const EXAMPLE_SET: &[cardc_cards::File] = cardc_cards::EXAMPLE_SET;
    const USUAL_TYPE: &str = "Ground";
    const PLACEHOLDER: &str = "placeholder";

    fn compile(sources: &mut Sources, files: &[cardc_formats::SetFile]) -> Outcome<Self> {
        let compiled = cardc_compiler::compile(sources, files, Edition::Current, &|_| true);
        Outcome { pool: compiled.pool, refused: compiled.refused, diagnostics: compiled.diagnostics }
    }

    fn rules_used(pool: &Pool<Self>) -> Vec<BTreeSet<String>> {
        cardc_compiler::rules_used(pool)
    }

    fn english(card: &Card<Self>, pool: &Pool<Self>) -> Vec<String> {
        cardc_printer::swtcg::english_of_card(card, pool)
    }

    fn is_type(words: &str) -> bool {
        let is_one = |word: &str| {
            word == swtcg::Face::SUBORDINATE || swtcg::CardType::ALL.iter().any(|known| known.name() == word)
        };
        words.split(" - ").next().unwrap().split('/').all(is_one)
    }

    fn fields(card_type: &str) -> String {
        let rest = match card_type {
            "Battle" | "Event" => "",
            "Mission" | "Mission - Trap" | "Mission - Campaign" | "Equipment" | "Resource" => "\n  cost: 1",
            "Location" => " - Ground\n  cost: 1",
            "Subordinate" => " - Ground\n  stats: 10/1/1",
            _ => "\n  cost: 1\n  stats: 10/1/1",
        };
        format!("{card_type}{rest}\n  side: Neutral")
    }
}

impl Documented for Swu {
    const LANGUAGE: Language = Language::Swu;
    const MANUAL: &str = include_str!("../../../docs/swu/language.md");
    const EXAMPLES: usize = 15;
    const EXAMPLE_SET: &[cardc_cards::File] = cardc_cards::SWU_EXAMPLE_SET;
    const USUAL_TYPE: &str = "Unit";
    const PLACEHOLDER: &str = "swu_placeholder";

    fn compile(sources: &mut Sources, files: &[cardc_formats::SetFile]) -> Outcome<Self> {
        let compiled = cardc_compiler::swu::compile(sources, files, &|_| true);
        Outcome { pool: compiled.pool, refused: compiled.refused, diagnostics: compiled.diagnostics }
    }

    fn rules_used(pool: &Pool<Self>) -> Vec<BTreeSet<String>> {
        cardc_compiler::swu::rules_used(pool)
    }

    fn english(card: &Card<Self>, pool: &Pool<Self>) -> Vec<String> {
        cardc_printer::swu::english_of_card(card, pool)
    }

    fn is_type(words: &str) -> bool {
        swu::CardType::ALL.iter().any(|known| known.name() == words)
    }

    fn fields(card_type: &str) -> String {
        let rest = match card_type {
            "Event" => "cost: 1",
            "Upgrade" => "cost: 1\n  upgrade: +1/+1",
            "Base" => "hp: 30",
            _ => "cost: 1\n  arena: Ground\n  stats: 1/1",
        };
        format!("{card_type}\n  {rest}")
    }
}

fn each_example_in_the_grammar_compiles_and_uses_its_rule<G: Documented>() {
    let documented: Vec<_> = rules::<G>().into_iter().flat_map(|rule| Some((rule.name, rule.example?))).collect();
    assert!(documented.len() >= 40);
    let project = compile::<G>(documented.iter().map(|(_, example)| typed::<G>(example)));
    let pool = &project.pool;
    let used = G::rules_used(pool);
    let mut faults = complaints(&project);
    for (index, (rule, example)) in documented.iter().enumerate() {
        if pool.cards.iter().position(|card| card.name == name(index)).is_some_and(|card| !used[card].contains(*rule)) {
            faults.push(format!("{example}: the rule `{rule}` does not read it"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn each_rule_of_the_grammar_reads_an_example_card<G: Documented>() {
    let used: BTreeSet<String> = G::rules_used(&example_set::<G>().pool).into_iter().flatten().collect();
    let unused = rules::<G>().into_iter().filter(|rule| !rule.is_silent && !used.contains(rule.name));
    assert_eq!(unused.map(|rule| rule.name).collect::<Vec<_>>(), [G::PLACEHOLDER]);
}

fn each_example_in_the_manual_compiles_and_reads_as_it_says<G: Documented>() {
    let mut examples: Vec<(&str, &str, Option<&str>)> = Vec::new();
    for (card_type, line) in lines_of::<G>("card") {
        match line.strip_prefix("  = ") {
            Some(english) => examples.last_mut().unwrap().2 = Some(english),
            None => examples.push((if card_type.is_empty() { G::USUAL_TYPE } else { card_type }, line, None)),
        }
    }
    assert!(examples.len() >= G::EXAMPLES);
    let project = compile::<G>(examples.iter().map(|&(card_type, text, _)| (card_type, text)));
    let pool = &project.pool;
    let mut faults = complaints(&project);
    for (index, (_, text, promised)) in examples.iter().enumerate() {
        let english = pool.cards.iter().find(|card| card.name == name(index)).map(|card| G::english(card, pool));
        if let (Some(english), Some(promised)) = (english, promised) {
            faults.extend((english != [*promised]).then(|| format!("{text} is read as {english:?}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn the_file_in_the_manual_compiles<G: Documented>() {
    let text: String = lines_of::<G>("cards").iter().map(|(_, line)| format!("{line}\n")).collect();
    let project = compile_files::<G>([("manual.cards", text.as_str())]);
    assert_eq!(complaints(&project), [""; 0]);
    assert!(!project.pool.cards.is_empty());
}

fn each_slip_in_the_manual_compiles_with_a_warning<G: Documented>() {
    let slips = lines_of::<G>("slip");
    assert!(!slips.is_empty());
    let project = compile::<G>(slips.iter().map(|(_, text)| (G::USUAL_TYPE, *text)));
    for (index, (_, text)) in slips.iter().enumerate() {
        let found = project.diagnostics.iter().filter(|found| found.card == Some(name(index)));
        assert_eq!(found.map(Diagnostic::is_error).collect::<Vec<_>>(), [false], "{text}");
    }
}

fn each_refusal_in_the_manual_is_of_the_kind_that_it_says<G: Documented>() {
    let refusals = lines_of::<G>("refused");
    assert!(!refusals.is_empty());
    let project = compile::<G>(refusals.iter().map(|(_, text)| (G::USUAL_TYPE, *text)));
    for (index, (kind, text)) in refusals.iter().enumerate() {
        let found = project.refused.iter().find(|card| card.name == name(index)).map(|card| match card.kind {
            RefusalKind::Mistake => "mistake",
            RefusalKind::Wording => "wording",
            RefusalKind::Rules => "rules",
        });
        assert_eq!(found, Some(*kind), "{text}");
    }
}

struct GrammarRule {
    name: &'static str,
    example: Option<&'static str>,
    is_silent: bool,
}

fn rules<G: Documented>() -> Vec<GrammarRule> {
    let (mut rules, mut example) = (Vec::new(), None);
    // The examples of the shared English, which comes first, are cards of the TCG.
    for line in G::LANGUAGE.sources().skip(usize::from(G::LANGUAGE != Language::Swtcg)).flat_map(str::lines) {
        if let Some(text) = line.strip_prefix("/// ") {
            assert!(example.replace(text).is_none(), "a rule has one example: {text}");
        } else if let Some((name, body)) = line.split_once("= ").filter(|_| line.starts_with(char::is_alphabetic)) {
            rules.push(GrammarRule { name: name.trim(), example: example.take(), is_silent: body.starts_with('_') });
        }
    }
    rules
}

/// The card type and the text of an example in the grammar, which may start with its type.
fn typed<G: Documented>(example: &str) -> (&str, &str) {
    example.split_once(": ").filter(|(prefix, _)| G::is_type(prefix)).unwrap_or((G::USUAL_TYPE, example))
}

/// The lines of the manual's code blocks of one kind, each with the rest of its block's heading.
fn lines_of<G: Documented>(kind: &str) -> Vec<(&'static str, &'static str)> {
    let mut lines = Vec::new();
    for block in G::MANUAL.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        let (found, detail) = heading.split_once(' ').unwrap_or((heading, ""));
        assert!(["card", "cards", "slip", "refused"].contains(&found), "no test reads a block headed {heading:?}");
        lines.extend(body.lines().filter(|_| found == kind).map(|line| (detail, line)));
    }
    lines
}

/// A card for each type and text, beside the example set, whose names and subtypes the texts may use.
fn compile<'a, G: Documented>(texts: impl Iterator<Item = (&'a str, &'a str)>) -> Outcome<G> {
    let card = |(index, (card_type, text)): (usize, (&str, &str))| {
        let lines: String = text.split(" | ").map(|ability| format!("  | {ability}\n")).collect();
        format!("card {}\n  type: {}\n{lines}", name(index), G::fields(card_type))
    };
    let samples = format!("game: {}\n{}", G::NAME, texts.enumerate().map(card).collect::<String>());
    compile_files(G::EXAMPLE_SET.iter().map(|file| (file.name, file.text)).chain([("samples.cards", samples.as_str())]))
}

pub fn example_set<G: Documented>() -> Outcome<G> {
    compile_files(G::EXAMPLE_SET.iter().map(|file| (file.name, file.text)))
}

fn compile_files<'a, G: Documented>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Outcome<G> {
    let mut sources = Sources::default();
    let read = |(name, text)| {
        let id = sources.add_text(name, text);
        cardc_formats::read_set(&sources, id)
    };
    let files: Vec<_> = files.into_iter().map(read).collect();
    G::compile(&mut sources, &files)
}

fn name(index: usize) -> String {
    format!("Sample {index}")
}

fn complaints<G: Game>(project: &Outcome<G>) -> Vec<String> {
    project.diagnostics.iter().map(|found| format!("{:?}: {}", found.card, found.message)).collect()
}
