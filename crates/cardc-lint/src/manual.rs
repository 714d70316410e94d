//! The page `docs/lints.md`.

use crate::code::{LINTS, OTHERS};
use crate::codes;

const INTRODUCTION: &str = "\
# Lints and diagnostics

<!-- Generated from crates/cardc-lint. To write it again: CARDC_BLESS=1 cargo test -p cardc --test cli lints -->

Each message of `cardc check` has a code, and `cardc check --explain CODE` prints its entry from this page.
[Checking a set](checking.md) covers levels, exemptions, baselines and `--fix`.

- An **error** keeps a card, a file or a deck from being used. No level silences it.
- A **warning** keeps no card out of the pool. Where a lint finds the very cause of an error, its message stands in place
  of the compiler's, and is an error.
- A fix is **safe** if it renames no card and changes no IR. A fix in a text box is safe only if the card compiles to the
  same IR with it. Any other fix is a suggestion, which `--fix` leaves alone.

Lints that compare cards see only the files of the call, so check a new set together with the released ones.
";

/// The manual of all codes, in Markdown.
pub fn manual() -> String {
    let mut page = INTRODUCTION.to_owned();
    let codes_of = |group| codes().iter().filter(move |code| code.group == group);
    for (group, _) in LINTS {
        page += &format!("\n## {group}\n");
        for code in codes_of(group) {
            page += &format!("\n### `{}` ({})\n\n{}\n\n{}\n", code.name, code.severity, code.summary, code.explanation);
        }
    }
    for (group, _) in OTHERS {
        page += &format!("\n## {group}\n\n| Code | Level | Fault | What to do |\n|---|---|---|---|\n");
        for code in codes_of(group) {
            let [summary, advice] =
                [&code.summary, &code.explanation].map(|text| text.replace('\n', " ").replace('|', "\\|"));
            page += &format!("| `{}` | {} | {summary} | {advice} |\n", code.name, code.severity);
        }
    }
    page
}
