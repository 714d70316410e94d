//! `keyword` blocks to definitions.

use cardc_formats::KeywordRecord;
use cardc_ir::swtcg::{AbilityKind, Definition, Frame, Keyword, KeywordDefinition, Mode, Played, Works};
use cardc_ir::{Copies, Parameter, walk};
use cardc_source::{Diagnostic, Excerpt};

use crate::lower::{Context, Subject};
use crate::text_box;
use crate::vocabulary::{GRAMMAR_WORDS, Vocabulary, fold};

/// Compiles the blocks, and teaches the vocabulary their names. A definition may use those before or after it.
pub(crate) fn define(
    records: &[&KeywordRecord],
    vocabulary: &mut Vocabulary,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<KeywordDefinition> {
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
    let mut definitions: Vec<KeywordDefinition> = Vec::new();
    loop {
        let (before, mut errors) = (waiting.len(), Vec::new());
        waiting.retain(|(record, name, parameter)| {
            match definition(record, name, *parameter, vocabulary, &definitions) {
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

fn header<'r>(record: &'r KeywordRecord, vocabulary: &Vocabulary) -> Result<(&'r str, Parameter), Box<Diagnostic>> {
    let text = record.header.text();
    let form = |(parameter, before, after)| Some((text.strip_prefix(before)?.strip_suffix(after)?.trim(), parameter));
    let (name, parameter) = Parameter::HEADINGS.into_iter().find_map(form).unwrap_or((text, Parameter::None));
    let error = |code, message: String| Err(Box::new(Diagnostic::error(code, record.header.span(), message)));
    let key = fold(name);
    if !name.starts_with(char::is_uppercase) || !name.chars().all(|c| c.is_alphabetic() || c == ' ' || c == '-') {
        let forms: Vec<String> =
            Parameter::HEADINGS.iter().rev().map(|(form, ..)| format!("`{}`", form.heading("Name"))).collect();
        return error("bad-keyword", format!("a keyword's heading is one of {}", forms.join(", ")));
    }
    if vocabulary.keywords.contains_key(&key) || [Frame::PILOT, Frame::SWITCH, Works::RESERVES].contains(&name) {
        return error("keyword-clash", format!("there is a keyword named {name} already"));
    }
    // The standard Equip is also a verb; a capital tells them apart, but not at the start of a sentence.
    if GRAMMAR_WORDS.contains(key.as_str()) && key != "equip" && !parameter.heading("").contains(':') {
        return error("keyword-clash", format!("\"{name}\" is a word of the language already"));
    }
    Ok((name, parameter))
}

fn definition(
    record: &KeywordRecord,
    name: &str,
    parameter: Parameter,
    vocabulary: &Vocabulary,
    keywords: &[KeywordDefinition],
) -> Result<(KeywordDefinition, Vec<Diagnostic>), Vec<Diagnostic>> {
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
    let definition = match (as_action(&text.abilities), &record.cost) {
        _ if text.abilities.is_empty() => return Err(error(&record.header, "this keyword has no text")),
        (Some(played), None) => Definition::Action(played),
        (Some(played), Some(field)) => {
            let cost = as_action(&compile(field)?.abilities).ok_or_else(|| error(field, "this is not a cost"))?;
            Definition::Action(Played { cost: Some(cost.effect), ..played })
        }
        (None, Some(field)) => return Err(error(field, "only a keyword that stands after a cost has a `cost`")),
        (None, None) => Definition::Abilities(text.abilities),
    };
    if walk::any(&definition, |used: &Keyword| used.name == name) {
        return Err(error(&record.header, "this keyword is defined by itself"));
    }
    let warnings = text.slips.iter().map(|slip| slip.diagnostic(&record.text)).collect();
    Ok((
        KeywordDefinition { name: name.into(), parameter, copies, text: record.text.text().into(), definition },
        warnings,
    ))
}

/// A definition that is only an effect is that of a keyword which stands after a cost.
fn as_action(abilities: &[cardc_ir::swtcg::Ability]) -> Option<Played> {
    let [only] = abilities else { return None };
    let AbilityKind::Played(played) = &only.kind else { return None };
    (played.cost.is_none() && played.timing.mode == Mode::Activated).then(|| played.clone())
}
