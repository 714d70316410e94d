//! One text box, through all the passes.

use cardc_ir::swtcg::Ability;

use crate::lower::{self, Context};
use crate::refusal::{Refusal, RefusalKind, Slip};
use crate::{lex, parse, phrasebook};

#[derive(Debug)]
pub(crate) struct TextBox {
    pub abilities: Vec<Ability>,
    pub slips: Vec<Slip>,
    pub reminders: Vec<String>,
}

/// The abilities of a text, or a refusal for each line that can't be read.
pub(crate) fn compile(text: &str, context: &Context) -> Result<TextBox, Vec<Refusal>> {
    read(text, context).map_err(|refusals| refusals.into_iter().map(|refusal| with_nearest(refusal, text)).collect())
}

fn read(text: &str, context: &Context) -> Result<TextBox, Vec<Refusal>> {
    let lexed = lex::lex(text, context.vocabulary, context.face).map_err(|refusal| vec![refusal])?;
    let (mut lines, mut refusals) = (Vec::new(), Vec::new());
    for tokens in lexed.lines {
        match parse::parse(tokens, text) {
            Ok(line) => lines.push(line),
            Err(refusal) => refusals.push(refusal),
        }
    }
    if !refusals.is_empty() {
        return Err(refusals);
    }
    let (abilities, slips) = lower::lower(&lines, context).map_err(|refusal| vec![refusal])?;
    Ok(TextBox { abilities, slips: [lexed.slips, slips].concat(), reminders: lexed.reminders })
}

fn with_nearest(refusal: Refusal, text: &str) -> Refusal {
    let nearest = (refusal.kind == RefusalKind::Wording).then(|| phrasebook::nearest(text, &refusal.range));
    let Some(nearest) = nearest.flatten() else { return refusal };
    let lead = refusal.help.as_ref().map(|help| format!("{help}; ")).unwrap_or_default();
    refusal.help(format!("{lead}the nearest wording that the language has is: {nearest}"))
}
