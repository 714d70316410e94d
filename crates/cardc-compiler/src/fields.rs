//! The fields outside a card's text box, and what can be wrong with them.

use cardc_formats::CardRecord;
use cardc_source::{Diagnostic, Excerpt};

use crate::refusal::RefusalKind;
use crate::words::MAX_NUMBER;

pub(crate) type Fault = (RefusalKind, Box<Diagnostic>);

/// `others` ends the advice, with what else the field could hold.
pub(crate) fn whole_number(field: &Excerpt, what: &str, least: i32, others: &str) -> Result<i32, Fault> {
    let text = field.text();
    // Spreadsheets write 4 as 4.0.
    let whole =
        text.split_once(['.', ',']).filter(|(_, zeros)| ["0", "00"].contains(zeros)).map_or(text, |(whole, _)| whole);
    match whole.parse() {
        Ok(number) if (least..=MAX_NUMBER).contains(&number) => Ok(number),
        _ => {
            let error = Diagnostic::error("bad-number", field.span(), format!("\"{text}\" can't be a card's {what}"));
            Err(mistake(error.help(format!("write a whole number from {least} to {MAX_NUMBER}{others}"))))
        }
    }
}

pub(crate) fn required<'r>(record: &CardRecord, field: &'r Option<Excerpt>, what: &str) -> Result<&'r Excerpt, Fault> {
    field.as_ref().ok_or_else(|| {
        mistake(Diagnostic::error("missing-field", record.name.span(), format!("this card has no {what}")))
    })
}

pub(crate) fn unknown(field: &Excerpt, code: &'static str, what: &str, known: &str) -> Fault {
    let text = field.text();
    mistake(Diagnostic::error(code, field.span(), format!("\"{text}\" is not a {what}")).help(format!("write {known}")))
}

pub(crate) fn mistake(error: Diagnostic) -> Fault {
    (RefusalKind::Mistake, Box::new(error.label(RefusalKind::Mistake.name())))
}
