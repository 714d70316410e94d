use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey};

lint! {
    /// No arrow stands between a cost and its effect.
    ///
    /// Write `Pay 1 Force -> Evade 2`. A colon, a dash or `>` alone is not an arrow.
    Error "missing-arrow"
}

const COSTS: [&str; 4] = [" Force", " build points", " build point", "[tap]"];

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let text = card.text.text();
    let fault = |error: &Diagnostic| {
        let line = card.line_at(card.range_of(error.span)?.start);
        let words = &text[line.clone()];
        if !(words.starts_with("Pay ") || words.starts_with("[tap]")) || words.contains("->") || words.contains('→') {
            return None;
        }
        COSTS.iter().find_map(|cost| {
            let end = line.start + words.find(cost)? + cost.len();
            let effect = text[end..line.end].trim_start_matches([' ', ':', '-', '–', '—', '>', '=']);
            let gap = end..line.end - effect.len();
            (effect.starts_with(char::is_uppercase) && survey.mends(card, gap.clone(), " -> ")).then(|| {
                let span = card.text.span_of(line.start..gap.end);
                let found = Diagnostic::error(NAME, span, "no arrow stands between this cost and its effect");
                let help = format!("write \"{} ->\"", &text[line.start..end]);
                Finding::instead_of(found.help(help).fix(card.text.span_of(gap), " -> "), [error])
            })
        })
    };
    card.diagnostics.iter().copied().filter(|known| known.is_error()).take(10).filter_map(fault).collect()
}
