use cardc_compiler::{fold, is_english};
use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::words::Word;
use crate::{Finding, Survey, finding};

lint! {
    /// A word is misspelt.
    ///
    /// A word that is neither English nor known to the pool, and is one letter from just one word that is, compiles as that
    /// word, and the fix is safe. Any other is an error. Reminder text and the text of refused cards are checked too.
    Warning "misspelling"
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let mut faults = super::slip::of_refused(card, survey, NAME);
    let text = card.text.text();
    let in_reminder =
        |word: &&Word| text[..word.range.start].rfind(['(', ')']).is_some_and(|at| text[at..].starts_with('('));
    let is_strange = |word: &&Word| {
        word.text.len() >= 5
            && word.text.chars().all(char::is_lowercase)
            && !survey.lexicon.has_word(word.text)
            && survey.titles_with(&fold(word.text)) == 0
    };
    let words = if text.contains('(') && card.abilities.is_some() { &card.words[..] } else { &[] };
    for word in words.iter().filter(is_strange).filter(in_reminder).filter(|word| !is_english(word.text)) {
        if let [meant] = &survey.lexicon.neighbours(word.text)[..] {
            let span = card.text.span_of(word.range.clone());
            let warning = Diagnostic::warning(NAME, span, format!("\"{}\" is not a word", word.text));
            faults.push(warning.help(format!("write \"{meant}\"")).fix(span, meant));
        }
    }
    finding::all(faults)
}
