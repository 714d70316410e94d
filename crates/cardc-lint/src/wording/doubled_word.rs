use cardc_source::Diagnostic;

use crate::Finding;
use crate::code::lint;
use crate::row::Row;
use crate::words::Word;

lint! {
    /// A word stands twice in a row.
    ///
    /// As in "draw a a card". Names, which may repeat a word on purpose, are left alone.
    Warning "doubled-word", text: check
}

fn check(card: &Row) -> Vec<Finding> {
    let is_doubled = |[first, second]: &[&Word; 2]| {
        second.text.starts_with(char::is_lowercase)
            && first.text.eq_ignore_ascii_case(second.text)
            && !["that", "you", "it"].contains(&second.text)
    };
    let finding = |[first, second]: [&Word; 2]| {
        let span = card.text.span_of(first.range.start..second.range.end);
        let warning = Diagnostic::warning(NAME, span, format!("\"{}\" stands twice", second.text));
        let caused = card
            .unread()
            .into_iter()
            .filter(|(_, words)| (first.range.start..=second.range.end + 1).contains(&words.start));
        Finding::instead_of(warning.help("take one away").fix(span, first.text), caused.map(|(error, _)| error))
    };
    card.pairs().filter(is_doubled).take(20).map(finding).collect()
}
