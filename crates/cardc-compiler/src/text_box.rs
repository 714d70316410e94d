//! One text box, through all the passes.

use cardc_ir::{Ability, Game, KeywordDefinition};

use crate::dialect::{Context, Dialect, Subject};
use crate::parse::{self, Line, Parser};
use crate::refusal::{Refusal, RefusalKind, Slip};
use crate::words::Lexed;

#[derive(Debug)]
pub(crate) struct TextBox<G: Game> {
    pub abilities: Vec<Ability<G>>,
    pub slips: Vec<Slip>,
    pub reminders: Vec<String>,
}

struct Parsed {
    lines: Vec<Line>,
    slips: Vec<Slip>,
    reminders: Vec<String>,
}

/// The abilities of a text, or a refusal for each line that can't be read.
pub(crate) type Outcome<G> = Result<TextBox<G>, Vec<Refusal>>;

pub(crate) fn compile<D: Dialect>(text: &str, context: &Context<D>) -> Outcome<D::Game> {
    let lexed = context.vocabulary.lex(text, context.face);
    lowered(parsed(lexed, text, &mut Parser::new(D::words())), text, context)
}

/// The abilities of a card's text, with no time taken over why it is refused.
pub(crate) fn attempt<D: Dialect>(
    text: &str,
    vocabulary: &D,
    face: &<D::Game as Game>::Face,
    keywords: &[KeywordDefinition<D::Game>],
) -> Option<Vec<Ability<D::Game>>> {
    let lexed = vocabulary.lex(text, Some(face)).ok()?;
    let lines: Vec<_> = lexed.lines.into_iter().map(|line| parse::attempt(D::words(), line)).collect::<Option<_>>()?;
    let context = Context { vocabulary, keywords, face: Some(face), subject: Subject::Card };
    D::lower(&lines, &context).ok().map(|(abilities, _)| abilities)
}

/// Each pass goes over all the texts before the next begins, since the code of one fits a processor's cache and that of
/// all does not.
pub(crate) fn compile_all<D: Dialect>(texts: &[(&str, Context<D>)], parser: &mut Parser) -> Vec<Outcome<D::Game>> {
    let all: Vec<_> = texts.iter().map(|(text, context)| context.vocabulary.lex(text, context.face)).collect();
    let all: Vec<_> = all.into_iter().zip(texts).map(|(lexed, (text, _))| parsed(lexed, text, parser)).collect();
    all.into_iter().zip(texts).map(|(parsed, (text, context))| lowered(parsed, text, context)).collect()
}

fn parsed(lexed: Result<Lexed, Refusal>, text: &str, parser: &mut Parser) -> Result<Parsed, Vec<Refusal>> {
    let Lexed { lines: unparsed, slips, reminders } = lexed.map_err(|refusal| vec![refusal])?;
    let (mut lines, mut refusals) = (Vec::with_capacity(unparsed.len()), Vec::new());
    for tokens in unparsed {
        match parser.parse(tokens, text) {
            Ok(line) => lines.push(line),
            // It has taken long to find, and the further lines may be like it.
            Err(refusal) if refusal.code == "too-deep" => return Err(refusals.into_iter().chain([refusal]).collect()),
            Err(refusal) => refusals.push(refusal),
        }
    }
    if refusals.is_empty() { Ok(Parsed { lines, slips, reminders }) } else { Err(refusals) }
}

fn lowered<D: Dialect>(parsed: Result<Parsed, Vec<Refusal>>, text: &str, context: &Context<D>) -> Outcome<D::Game> {
    let read = parsed.and_then(|Parsed { lines, mut slips, reminders }| {
        let (abilities, more) = D::lower(&lines, context).map_err(|refusal| vec![refusal])?;
        slips.extend(more);
        Ok(TextBox { abilities, slips, reminders })
    });
    read.map_err(|refusals| refusals.into_iter().map(|refusal| with_nearest::<D>(refusal, text)).collect())
}

fn with_nearest<D: Dialect>(refusal: Refusal, text: &str) -> Refusal {
    let nearest = (refusal.kind == RefusalKind::Wording).then(|| D::phrasebook().nearest(text, &refusal.range));
    let Some(nearest) = nearest.flatten() else { return refusal };
    let lead = refusal.help.as_ref().map(|help| format!("{help}; ")).unwrap_or_default();
    refusal.help(format!("{lead}the nearest wording that the language has is: {nearest}"))
}
