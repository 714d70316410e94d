//! Diagnostics as a SARIF 2.1.0 log, which code-scanning services and editors read.

use std::collections::BTreeSet;
use std::path::Path;

use cardc_core::{Code, Diagnostic, Severity};
use serde_json::{Value, json};

use super::location::Location;
use crate::render;
use crate::workspace::Workspace;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub fn log(workspace: &Workspace, diagnostics: &[Diagnostic]) -> Value {
    let codes = Vec::from_iter(diagnostics.iter().map(|found| found.code).collect::<BTreeSet<_>>());
    let rules: Vec<_> = codes.iter().map(|code| rule(code)).collect();
    let result = |found: &Diagnostic| {
        json!({
            "ruleId": found.code,
            "ruleIndex": codes.partition_point(|code| *code < found.code),
            "level": level(found.severity),
            "message": { "text": literal(&render::in_one_sentence(found)) },
            "locations": [location(workspace, found)],
        })
    };
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "cardc", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": diagnostics.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn rule(name: &str) -> Value {
    let Some(code) = Code::find(name) else { return json!({ "id": name }) };
    let help = literal(&format!("{}\n\n{}", code.summary, code.explanation));
    json!({
        "id": name,
        "shortDescription": { "text": literal(code.summary) },
        "help": { "text": help, "markdown": help },
        "defaultConfiguration": { "level": level(code.default_level) },
    })
}

fn location(workspace: &Workspace, found: &Diagnostic) -> Value {
    let at = Location::of(workspace, &found.place);
    let mut region = json!({ "startLine": found.place.line, "startColumn": found.place.column });
    if let Some(end) = at.end_column {
        region["endColumn"] = json!(end);
    }
    let mut location =
        json!({ "physicalLocation": { "artifactLocation": { "uri": uri(&at.file) }, "region": region } });
    if let Some(card) = &found.card {
        location["logicalLocations"] = json!([{ "name": card, "kind": "card" }]);
    }
    location
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    }
}

/// A single brace would start a placeholder.
fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn uri(file: &str) -> String {
    let is_absolute = Path::new(file).is_absolute();
    let encode = |byte: u8| match byte {
        b'/' | b'-' | b'.' | b'_' | b'~' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() || is_absolute && byte == b':' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let path: String = file.bytes().map(encode).collect();
    if is_absolute { format!("file:///{}", path.trim_start_matches('/')) } else { path }
}
