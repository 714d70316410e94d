//! Says how far a line could be read, and what could have stood there.

use std::sync::{Mutex, PoisonError};

use cardc_grammar::{Grammar, Rule};
use pest::Parser;

use crate::lex::Token;
use crate::refusal::Refusal;

/// pest's switch for detailed errors is process-wide, and slows every parse that starts while it is on.
static DETAIL: Mutex<()> = Mutex::new(());

const MOST_SUGGESTIONS: usize = 6;

pub(super) fn explain(words: &str, starts: &[usize], tokens: &[Token], text: &str) -> Refusal {
    let attempts = {
        let _only_user = DETAIL.lock().unwrap_or_else(PoisonError::into_inner);
        pest::set_error_detail(true);
        let error = Grammar::parse(Rule::swtcg_line, words).err();
        pest::set_error_detail(false);
        error.filter(|error| !error.variant.message().contains("limit")).and_then(|error| error.parse_attempts())
    };
    let Some(attempts) = attempts else { return too_deep(tokens) };
    let reached = starts.partition_point(|start| *start < attempts.max_position);
    let phrases: Vec<String> = attempts.expected_tokens().iter().map(ToString::to_string).collect();

    // A phrase of several words fails at its start, though its first words may have been there.
    let matched =
        |phrase: &str| phrase.split_whitespace().zip(&tokens[reached..]).take_while(|(a, b)| *a == b.word).count();
    let further = phrases.iter().map(|phrase| matched(phrase)).max().unwrap_or(0);
    let closest = phrases.iter().filter(|phrase| matched(phrase) == further);
    let mut expected: Vec<&str> = closest.filter_map(|phrase| phrase.split_whitespace().nth(further)).collect();
    expected.sort_unstable();
    expected.dedup();

    let Some(token) = tokens.get(reached + further) else {
        let range = tokens.last().map_or(0..0, |last| last.range.clone());
        return suggest(Refusal::mistake("cut-short", range, "the text stops in mid-sentence"), &expected);
    };
    let written = &text[token.range.clone()];
    let slip = expected.iter().find(|word| {
        let near = |spelling: &str| strsim::osa_distance(spelling, &written.to_lowercase()) == 1;
        written.len() > 3
            && !crate::vocabulary::GRAMMAR_WORDS.contains(token.word.as_str())
            && (near(word) || near(&format!("{word}s")))
    });
    if let Some(meant) = slip {
        let meant =
            if written.ends_with('s') && !meant.ends_with('s') { format!("{meant}s") } else { (*meant).to_owned() };
        let message = format!("\"{written}\" does not fit here");
        return Refusal::mistake("wrong-word", token.range.clone(), message).help(format!("did you mean \"{meant}\"?"));
    }
    let rest =
        tokens[reached + further..].iter().take(4).take_while(|token| ![".", ",", ">"].contains(&token.word.as_str()));
    let range = token.range.start..rest.last().unwrap_or(token).range.end;
    suggest(Refusal::wording(range.clone(), format!("the text can't be read from \"{}\" on", &text[range])), &expected)
}

pub(super) fn too_deep(tokens: &[Token]) -> Refusal {
    let range = tokens.first().map_or(0..0, |first| first.range.clone());
    Refusal::mistake("too-deep", range, "this line nests too many phrases in one another")
        .help("split it into sentences")
}

fn suggest(refusal: Refusal, expected: &[&str]) -> Refusal {
    let mut names: Vec<String> = expected.iter().filter_map(|word| describe(word)).collect();
    names.dedup();
    if names.is_empty() || names.len() > MOST_SUGGESTIONS {
        return refusal;
    }
    refusal.help(format!("it could go on with {}", names.join(" or ")))
}

fn describe(word: &str) -> Option<String> {
    let description = match word {
        "$sub" => "a subtype",
        "$name" | "$self" => "a card's name",
        "$kw" | "$kwn" | "$kwe" | "$kwc" | "$kwa" | "$kws" | "$kwi" => "a keyword",
        "$var" | "0..9" => "a number",
        "<" => "an ability in quotes",
        _ if word.starts_with(char::is_alphabetic) || word == "->" => return Some(format!("\"{word}\"")),
        _ => return None,
    };
    Some(description.into())
}
