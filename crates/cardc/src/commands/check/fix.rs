//! `--fix` and `--diff`.

use std::collections::BTreeMap;

use cardc_core::{Diagnostic, FixedFile, Fixes, InputError};
use cardc_workspace::screen::Screen;
use serde_json::{Value, json};
use similar::TextDiff;

use crate::files::{self, Found};
use crate::render::{self, count};
use crate::terminal::{BOLD, FAINT, GREEN, PLAIN, RED, Terminal};
use crate::workspace::Workspace;

/// Works out the fixes, and says which files and faults they leave alone.
pub fn find(workspace: &Workspace, screen: &Screen, terminal: &mut Terminal) -> Result<Fixes, InputError> {
    let mut editable = BTreeMap::new();
    for file in &workspace.own {
        let name = files::name(&file.path);
        match file.obstacle() {
            Some(cause) => terminal.note(format!("note: {name} is left alone: {cause}")),
            None => editable.extend([(name, file.input.bytes().to_vec())]),
        }
    }
    let fixes = Fixes::find(&workspace.inputs(), editable, workspace.rules, |project| screen.apply(project).shown)?;
    for (found, reason) in &fixes.withheld {
        terminal.note(format!(
            "note: {}: the fix for {} is not made: {reason}",
            render::position(&found.place),
            found.code
        ));
    }
    Ok(fixes)
}

/// How many of the diagnostics have a safe fix in a file that can be written.
pub fn count_fixable(workspace: &Workspace, diagnostics: &[Diagnostic]) -> usize {
    let mut edits = BTreeMap::<&str, usize>::new();
    for edit in diagnostics.iter().filter_map(|found| found.fix.as_ref()).filter(|edit| edit.is_safe) {
        *edits.entry(&edit.file).or_default() += 1;
    }
    let in_file = |file: &Found| {
        let count = edits.get(files::name(&file.path).as_str()).copied().unwrap_or(0);
        if count > 0 && file.obstacle().is_none() { count } else { 0 }
    };
    workspace.own.iter().map(in_file).sum()
}

pub fn write(workspace: &Workspace, fixes: &Fixes, terminal: &mut Terminal) -> Result<(), InputError> {
    for file in &workspace.own {
        let name = files::name(&file.path);
        let Some(fixed) = fixes.files.iter().find(|fixed| fixed.name == name) else { continue };
        file.replace(&fixed.bytes)?;
        terminal.note(format!("Fixed {} in {name}.", count(fixed.count, "fault")));
    }
    Ok(())
}

pub fn show_diff(terminal: &mut Terminal, fixes: &Fixes) {
    for file in &fixes.files {
        for (index, line) in diff(file).split_terminator('\n').enumerate() {
            let style = match line.chars().next() {
                _ if index < 2 => BOLD,
                Some('-') => RED,
                Some('+') => GREEN,
                Some('@') => FAINT,
                Some(_) | None => PLAIN,
            };
            terminal.row(style, line);
        }
    }
    let faults = count(fixes.files.iter().map(|file| file.count).sum(), "fault");
    terminal.note(format!("--fix would mend {faults} in {}. Nothing is written.", count(fixes.files.len(), "file")));
}

pub fn json(fixes: &Fixes) -> Value {
    fixes.files.iter().map(|file| json!({ "file": file.name, "count": file.count, "diff": diff(file) })).collect()
}

/// A unified diff. A line that ends in CR alone is shown as ending in LF.
fn diff(file: &FixedFile) -> String {
    let lines = |text: &str| {
        let lone = |part: &str| part.replace('\r', "\n");
        text.split("\r\n").map(lone).collect::<Vec<_>>().join("\r\n")
    };
    let (old, new, name) = (lines(&file.old_text), lines(&file.new_text), files::with_slashes(&file.name));
    TextDiff::from_lines(&old, &new).unified_diff().context_radius(1).header(&name, &name).to_string()
}
