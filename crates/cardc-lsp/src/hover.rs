//! A keyword's definition and a card's meaning, in Markdown.

use cardc_core::editor::Hover;
use cardc_core::{CardExplanation, KeywordExplanation};

pub fn markdown(Hover { keyword, card, .. }: &Hover) -> String {
    let parts = keyword.iter().map(definition).chain(card.iter().map(|card| meaning(card, keyword.is_none())));
    parts.collect::<Vec<_>>().join("\n\n---\n\n")
}

fn definition(keyword: &KeywordExplanation) -> String {
    format!("**{}**: {} (copies: {})", escaped(&keyword.keyword), escaped(&keyword.definition), keyword.copies)
}

fn meaning(card: &CardExplanation, with_keywords: bool) -> String {
    let mut text = format!(
        "**{}** {}\n",
        escaped(&card.name),
        if card.english.is_empty() { "has no abilities." } else { "is understood as:" }
    );
    for (number, (english, ability)) in (1..).zip(card.english.iter().zip(&card.abilities)) {
        text += &format!("\n{number}. {}", escaped(english));
        text.extend(ability.details().map(|(name, value)| format!("\n    - {name}: {}", escaped(value))));
    }
    text.extend(card.keywords.iter().filter(|_| with_keywords).map(|keyword| format!("\n\n{}", definition(keyword))));
    text
}

/// Card text is never markup.
fn escaped(text: &str) -> String {
    text.chars().flat_map(|c| "\\`*_[]<>#|&~!$".contains(c).then_some('\\').into_iter().chain([c])).collect()
}
