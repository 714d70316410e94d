//! `--explain CODE`.

use cardc_core::{Code, InputError, Severity};

use crate::terminal::{BOLD, PLAIN, Terminal};

/// Without a name, lists all codes.
pub fn explain(terminal: &mut Terminal, name: Option<&str>, json: bool) -> Result<(), InputError> {
    let Some(name) = name else {
        list(terminal, json);
        return Ok(());
    };
    // It may be pasted as it is shown: warning[slip].
    let name = name.rsplit('[').next().unwrap_or(name).trim_matches([']', ':', ' ']).to_lowercase();
    let code = Code::named(&name).map_err(|cause| InputError::new("--explain", cause))?;
    if json {
        terminal.json(&code);
        return Ok(());
    }
    terminal.styled(&[(BOLD, code.name), (PLAIN, ": "), (PLAIN, code.summary)]);
    terminal.line("");
    if !code.explanation.trim().is_empty() {
        code.explanation.trim().lines().for_each(|line| terminal.line(line));
        terminal.line("");
    }
    terminal.line(match code.default_level {
        _ if code.is_refusal => "This is an error, and no level in cardc.toml can allow it.".to_owned(),
        Severity::Error => format!("This is an error, unless cardc.toml gives {name} another level under [lints]."),
        Severity::Warning => format!("This is a warning, unless cardc.toml gives {name} another level under [lints]."),
    });
    Ok(())
}

fn list(terminal: &mut Terminal, json: bool) {
    let codes = Code::all();
    if json {
        return terminal.json(&serde_json::json!({ "codes": codes }));
    }
    let width = codes.iter().map(|code| code.name.len()).max().unwrap_or_default();
    for code in codes {
        let rest = format!("  {:7}  {}", code.default_level.to_string(), code.summary);
        terminal.styled(&[(BOLD, &format!("{:width$}", code.name)), (PLAIN, &rest)]);
    }
}
