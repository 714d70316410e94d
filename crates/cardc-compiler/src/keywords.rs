//! `keyword` blocks to definitions.

use cardc_formats::KeywordRecord;
use cardc_ir::limits::Limits;
use cardc_ir::{Copies, Definition, Keyword, KeywordDefinition, Parameter, Played, walk};
use cardc_source::{Diagnostic, Excerpt};

use crate::compile::Warned;
use crate::dialect::{Context, Dialect, Subject};
use crate::refusal::Refusal;
use crate::text_box;
use crate::words::fold;

/// Compiles the blocks, and teaches the vocabulary their names. A definition may use those before or after it.
pub(crate) fn define<D: Dialect>(
    records: &[&KeywordRecord],
    vocabulary: &mut D,
    limits: &mut Limits<D::Game>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<KeywordDefinition<D::Game>> {
    let mut waiting = Vec::new();
    for record in records {
        match header(record, vocabulary) {
            Ok((name, parameter)) => {
                vocabulary.add_keyword(name, parameter);
                waiting.push((*record, name, parameter));
            }
            Err(error) => diagnostics.push(*error),
        }
    }
    let mut definitions: Vec<KeywordDefinition<D::Game>> = Vec::new();
    loop {
        let (before, mut errors) = (waiting.len(), Vec::new());
        waiting.retain(|(record, name, parameter)| {
            let bounded = |(definition, warnings)| match limits.add(&definition) {
                Ok(()) => Ok((definition, warnings)),
                Err(excess) => Err(vec![Refusal::excessive(&excess, record.text.text()).diagnostic(&record.text)]),
            };
            match definition(record, name, *parameter, vocabulary, &definitions).and_then(bounded) {
                Ok((definition, warnings)) => {
                    definitions.push(definition);
                    diagnostics.extend(warnings);
                    false
                }
                Err(found) => {
                    errors.extend(found);
                    true
                }
            }
        });
        if waiting.len() == before {
            diagnostics.extend(errors);
            definitions.sort_by(|a, b| a.name.cmp(&b.name));
            return definitions;
        }
    }
}

fn header<'r, D: Dialect>(record: &'r KeywordRecord, vocabulary: &D) -> Result<(&'r str, Parameter), Box<Diagnostic>> {
    let text = record.header.text();
    let form = |(parameter, before, after)| Some((text.strip_prefix(before)?.strip_suffix(after)?.trim(), parameter));
    let (name, parameter) = D::HEADINGS.iter().copied().find_map(form).unwrap_or((text, Parameter::None));
    let error = |code, message: String| Err(Box::new(Diagnostic::error(code, record.header.span(), message)));
    let key = fold(name);
    if !name.starts_with(char::is_uppercase) || !name.chars().all(|c| c.is_alphabetic() || c == ' ' || c == '-') {
        let forms: Vec<String> =
            D::HEADINGS.iter().rev().map(|(_, before, after)| format!("`{before}Name{after}`")).collect();
        return error("bad-keyword", format!("a keyword's heading is one of {}", forms.join(", ")));
    }
    if vocabulary.has_keyword(name) {
        return error("keyword-clash", format!("there is a keyword named {name} already"));
    }
    if D::words().has(&key) && !D::can_share_word(&key, parameter) {
        return error("keyword-clash", format!("\"{name}\" is a word of the language already"));
    }
    Ok((name, parameter))
}

fn definition<D: Dialect>(
    record: &KeywordRecord,
    name: &str,
    parameter: Parameter,
    vocabulary: &D,
    keywords: &[KeywordDefinition<D::Game>],
) -> Result<Warned<KeywordDefinition<D::Game>>, Vec<Diagnostic>> {
    let context = Context { vocabulary, keywords, face: None, subject: Subject::Keyword(parameter) };
    let compile = |text: &Excerpt| {
        text_box::compile(text.text(), &context)
            .map_err(|refusals| refusals.iter().map(|r| r.diagnostic(text)).collect::<Vec<_>>())
    };
    let error = |at: &Excerpt, message: &str| vec![Diagnostic::error("bad-keyword", at.span(), message)];
    let copies = match record.copies.as_ref().map(|field| (field, field.text().to_lowercase())) {
        None => Copies::Layered,
        Some((_, word)) if word == "layered" => Copies::Layered,
        Some((_, word)) if word == "cumulative" => Copies::Cumulative,
        Some((_, word)) if word == "isolated" => Copies::Isolated,
        Some((field, _)) => return Err(error(field, "copies are cumulative, layered or isolated")),
    };
    let text = compile(&record.text)?;
    let definition = match (D::as_action(&text.abilities), &record.cost) {
        _ if text.abilities.is_empty() => return Err(error(&record.header, "this keyword has no text")),
        (Some(played), None) => Definition::Action(played),
        (Some(played), Some(field)) => {
            let cost = D::as_action(&compile(field)?.abilities).ok_or_else(|| error(field, "this is not a cost"))?;
            Definition::Action(Played { cost: Some(cost.effect), ..played })
        }
        (None, Some(field)) => return Err(error(field, "only a keyword that stands after a cost has a `cost`")),
        (None, None) => Definition::Abilities(text.abilities),
    };
    if walk::any(&definition, |used: &Keyword<D::Game>| used.name == name) {
        return Err(error(&record.header, "this keyword is defined by itself"));
    }
    let warnings = text.slips.iter().map(|slip| slip.diagnostic(&record.text)).collect();
    Ok((
        KeywordDefinition { name: name.into(), parameter, copies, text: record.text.text().into(), definition },
        warnings,
    ))
}
