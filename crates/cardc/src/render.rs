//! Diagnostics and counts for people to read.

use std::fmt::Display;

use anstyle::Style;
use ariadne::{Config, Label, Report, ReportKind, Source};
use cardc_core::{Diagnostic, Place, Project, RefusedCard, Scope};

use crate::terminal::{BOLD, FAINT, PLAIN, RED, Terminal, YELLOW, printable};
use crate::workspace::{Workspace, own_refused};

/// So many errors, and as many warnings, are drawn in their lines. Each further one takes a single line.
const DRAWN: usize = 100;

pub fn diagnostics<'d>(terminal: &mut Terminal, all: impl IntoIterator<Item = &'d Diagnostic>) {
    let (mut drawn, mut rest) = ([0, 0], Vec::new());
    for diagnostic in all {
        let drawn = &mut drawn[usize::from(diagnostic.is_error())];
        *drawn += 1;
        if *drawn <= DRAWN { in_full(terminal, diagnostic) } else { rest.push(diagnostic) }
    }
    if !rest.is_empty() {
        terminal.styled(&[(BOLD, &format!("{} more, in brief:", rest.len()))]);
        rest.into_iter().for_each(|diagnostic| in_brief(terminal, diagnostic));
        terminal.line("");
    }
}

fn in_full(terminal: &mut Terminal, diagnostic: &Diagnostic) {
    let (style, title) = title(diagnostic);
    terminal.styled(&[(style, &title), (BOLD, ": "), (BOLD, &diagnostic.message)]);
    let margin = place(terminal, &diagnostic.place, diagnostic.card.as_deref(), diagnostic.label.as_deref(), style);
    if let Some(help) = &diagnostic.help {
        terminal.styled(&[(FAINT, &margin), (BOLD, "Help: "), (PLAIN, help)]);
    }
    terminal.line("");
}

pub fn in_brief(terminal: &mut Terminal, diagnostic: &Diagnostic) {
    let (style, title) = title(diagnostic);
    let rest = format!(": {}", in_one_sentence(diagnostic));
    terminal.styled(&[(PLAIN, &position(&diagnostic.place)), (PLAIN, ": "), (style, &title), (PLAIN, &rest)]);
}

/// The card, the message and the help.
pub fn in_one_sentence(diagnostic: &Diagnostic) -> String {
    let card = diagnostic.card.as_ref().map(|card| format!("{}: ", cut(card))).unwrap_or_default();
    let help = diagnostic.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{card}{}{help}", diagnostic.message)
}

fn title(diagnostic: &Diagnostic) -> (Style, String) {
    (if diagnostic.is_error() { RED } else { YELLOW }, format!("{}[{}]", diagnostic.severity, diagnostic.code))
}

pub fn position(place: &Place) -> String {
    format!("{}:{}:{}", place.file, place.line, place.column)
}

/// Draws the line with its words underlined. Returns the margin, for further lines.
pub fn place(terminal: &mut Terminal, place: &Place, card: Option<&str>, label: Option<&str>, style: Style) -> String {
    let number = format!("{:>2}", place.line);
    let indent = " ".repeat(number.len());
    let card = card.map(|card| format!(" {}", cut(card))).unwrap_or_default();
    terminal.styled(&[(FAINT, &format!("{indent} ╭─[ ")), (PLAIN, &position(place)), (FAINT, " ]"), (PLAIN, &card)]);
    let margin = format!("{indent} │ ");
    if let Some((line, marks)) = drawing(place, label).split_first() {
        terminal.styled(&[(FAINT, &format!("{number} │ ")), (PLAIN, line)]);
        marks.iter().for_each(|mark| terminal.styled(&[(FAINT, &margin), (style, mark)]));
    }
    margin
}

/// The excerpt, and the rows below it. ariadne sees only the excerpt, so its margin, which would give a wrong line and
/// column, is cut off.
fn drawing(place: &Place, label: Option<&str>) -> Vec<String> {
    if place.excerpt.trim().is_empty() {
        return Vec::new();
    }
    // ariadne draws nothing under white space at the end of a line, nor under an empty span.
    let excerpt = printable(&place.excerpt);
    let last = excerpt.trim_end().chars().count();
    let start = place.marked.start.min(last.saturating_sub(1));
    let marked = start..place.marked.end.min(last).max(start + 1);
    let report = Report::build(ReportKind::Error, marked.clone())
        .with_config(Config::new().with_color(false))
        .with_label(Label::new(marked).with_message(printable(label.unwrap_or_default())))
        .finish();
    let mut drawn = Vec::new();
    if report.write(Source::from(excerpt.as_str()), &mut drawn).is_err() {
        return vec![excerpt];
    }
    let drawn = String::from_utf8_lossy(&drawn);
    let rows = drawn.lines().filter_map(|row| Some(row.split_once("│ ")?.1.trim_end())).filter(|row| !row.is_empty());
    match label {
        Some(_) => rows.map(str::to_owned).collect(),
        None => rows
            .take(2)
            .enumerate()
            .map(|(index, row)| if index == 0 { row.into() } else { row.replace('┬', "─") })
            .collect(),
    }
}

/// Why some cards that were asked for by name are missing from a result.
pub fn refused(terminal: &mut Terminal, cards: &[RefusedCard]) {
    diagnostics(terminal, errors_of(cards));
    cards.iter().for_each(|card| terminal.line(format!("{} does not compile.", full_name(&card.name, &card.set))));
}

/// Says why, if one of the names stands only for cards that did not compile.
pub fn refuses_any<'n>(
    terminal: &mut Terminal,
    project: &Project,
    names: impl IntoIterator<Item = &'n str>,
    json: bool,
) -> bool {
    let named = names.into_iter().filter_map(|name| project.explain(&[name]).ok());
    let cards: Vec<_> = named.filter(|found| found.cards.is_empty()).flat_map(|found| found.refused).collect();
    match (cards.is_empty(), json) {
        (true, _) => {}
        (false, true) => terminal.json(&serde_json::json!({ "refused": cards, "diagnostics": errors_of(&cards) })),
        (false, false) => refused(terminal, &cards),
    }
    !cards.is_empty()
}

pub fn errors_of(cards: &[RefusedCard]) -> Vec<&Diagnostic> {
    cards.iter().flat_map(|card| &card.errors).collect()
}

/// Indented lines under a title, or nothing if there are none.
pub fn section(terminal: &mut Terminal, title: &str, lines: impl IntoIterator<Item = impl Display>) {
    for (index, line) in lines.into_iter().enumerate() {
        if index == 0 {
            terminal.styled(&[(FAINT, "  "), (FAINT, title)]);
        }
        terminal.line(format!("    {line}"));
    }
}

/// A name can be of any length.
pub fn cut(name: &str) -> String {
    cardc_core::shortened(name, 80)
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Such as "2 errors, 1 warning".
pub fn tally(diagnostics: &[Diagnostic]) -> String {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    format!("{}, {}", count(errors, "error"), count(diagnostics.len() - errors, "warning"))
}

/// For a command that goes on in spite of errors. It is silent about the context.
pub fn note_own_errors(terminal: &mut Terminal, workspace: &Workspace, project: &Project, scope: Option<&Scope>) {
    let (diagnostics, refused) =
        (workspace.without_context(project.diagnostics().to_vec()), own_refused(project, scope));
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    if errors > 0 {
        let (errors, refused) = (count(errors, "error"), count(refused.len(), "card"));
        terminal.note(format!("note: {errors} in the files, and {refused} left out; `cardc check` shows why"));
    }
}

/// The fields outside a card's text boxes, in one line.
pub fn face(fields: &[(&str, String)]) -> String {
    let field = |(name, value): &(&str, String)| match *name {
        "side" | "type" | "arena" | "aspects" => value.clone(),
        "unique" => (*name).to_owned(),
        _ => format!("{name} {value}"),
    };
    fields.iter().map(field).collect::<Vec<_>>().join(", ")
}

/// Such as "Kessa Vane (A) {RIM}", which any command takes as a card's name.
pub fn full_name(name: &str, set: &str) -> String {
    if set.is_empty() { cut(name) } else { format!("{} {{{}}}", cut(name), cut(set)) }
}
