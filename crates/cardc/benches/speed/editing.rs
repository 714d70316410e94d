//! How long an editor waits for `cardc lsp`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::{Value, json};

use crate::editor_client::{Client, uri};
use crate::measure::cardc;
use crate::{Outcome, path, published_sets, show, show_at_most};

/// It goes in front of a card's text a key at a time, so most of the edits leave an error.
const TYPED: &str = "When this unit attakcs, draw a card. | ";
/// It goes in front of a card's name, which all other cards can see.
const TITLE: &str = "Grand ";

/// From sending an edit to having its diagnostics, in each file of the published sets while all are loaded.
pub fn edits(folder: &Path) -> Outcome {
    let sets = published_sets().map_or_else(|| example_as_lackey(folder), |sets| Ok(sets.into()))?;
    let mut command = cardc(&["lsp"]);
    command.args(&sets);
    let (mut client, mut files) = (Client::start(command), Vec::new());
    for set in &sets {
        files.extend(fs::read_dir(set)?.map(|entry| Ok(entry?.path().canonicalize()?)).collect::<Outcome<Vec<_>>>()?);
    }
    let (mut opening, mut completing, mut all, mut slowest) = (Vec::new(), Vec::new(), Vec::new(), 0.0_f64);
    for file in &files {
        let (uri, text) = (uri(file), String::from_utf8_lossy(&fs::read(file)?).into_owned());
        let mut rows = text.lines();
        let column =
            rows.next().and_then(|header| header.split('\t').position(|it| it == "Text")).ok_or("no header")?;
        let cells = rows.next().ok_or("no card")?.split('\t').take(column);
        let start: usize = cells.map(|cell| cell.encode_utf16().count() + 1).sum();
        opening.push(timed(|| client.open(&uri, &text)).0);
        let mut times = Vec::new();
        for (character, key) in (start..).zip(TYPED.chars()).chain((0..).zip(TITLE.chars())) {
            let at = json!({ "line": 1, "character": character });
            let (time, found) = timed(|| client.change(&uri, &json!({ "start": at, "end": at }), &key.to_string()));
            if key == '|' && !found.to_string().contains("attakcs") {
                return Err(format!("the diagnostics of {uri} do not show the edit").into());
            }
            times.push(time);
            let asked =
                json!({ "textDocument": { "uri": uri }, "position": { "line": 1, "character": character + 1 } });
            completing.push(timed(|| client.ask("textDocument/completion", asked)).0);
        }
        client.tell("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
        all.extend(&times);
        slowest = slowest.max(percentile(&mut times, 50));
    }
    show("files loaded", files.len() as f64, "");
    show("edits", all.len() as f64, "");
    show_at_most("edit to diagnostics, median", percentile(&mut all, 50), "ms", 50.0);
    show_at_most("the same in the slowest file", slowest, "ms", 50.0);
    show_at_most("edit to diagnostics, 95th percentile", percentile(&mut all, 95), "ms", 50.0);
    show("edit to diagnostics, longest", percentile(&mut all, 100), "ms");
    show("completion, median", percentile(&mut completing, 50), "ms");
    show("reading all files and checking one whole, median", percentile(&mut opening, 50), "ms");
    client.ask("shutdown", Value::Null);
    if client.exit() == Some(0) { Ok(()) } else { Err("the server has failed".into()) }
}

fn example_as_lackey(folder: &Path) -> Outcome<Vec<PathBuf>> {
    println!("  there is no ../shared/corpus, so the example set is edited");
    let mut convert = cardc(&["convert", "-o"]);
    crate::measure::once(convert.arg(folder.join("example.txt")).arg(path("cards/swtcg/example")))?;
    Ok(vec![folder.to_owned()])
}

/// In milliseconds.
fn timed(work: impl FnOnce() -> Value) -> (f64, Value) {
    let (start, result) = (Instant::now(), work());
    (start.elapsed().as_secs_f64() * 1e3, result)
}

fn percentile(times: &mut [f64], percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) * percent / 100]
}
