//! What the tests of each game's lines share.

use cardc_source::Sources;

use super::Syntax;
use crate::read_set;

const POOL: [&str; 11] = [
    "Tug",
    "Ox",
    "Dark Ox",
    "Run with Ox",
    "Road to Space",
    "Order: Halt",
    "Raw Power",
    "Come out on Top",
    "Ready, Aim",
    "\"Lefty\" Oss",
    "Oru Tal (A)",
];

/// What the last of some lines settles to, with each card as `<name>` or `<name #copy>`.
pub(super) fn settled<S: Syntax + std::fmt::Debug>(game: &str, lines: &str) -> String {
    let mut sources = Sources::new();
    let file = sources.add_text("a.cards", format!("game: {game}\nscenario One\n  {}", lines.replace('\n', "\n  ")));
    let set = read_set(&sources, file);
    let readings = set.scenarios[0].readings::<S>().pop().unwrap();
    let line = readings.line;
    assert_eq!(line.text, sources.text(file)[line.span.range()]);
    assert_eq!(set.diagnostics.len(), usize::from(readings.all.is_err()));
    let mut shown = match readings.settle(|name| POOL.contains(&name)) {
        Ok(statement) => format!("{statement:?}"),
        Err(fault) => return fault.to_string(),
    };
    while let Some((before, rest)) = shown.split_once("CardName { name: \"") {
        let (name, rest) = rest.split_once("\", copy: ").unwrap();
        let copy = rest.strip_prefix("Some(").map(|copy| format!(" #{}", &copy[..1])).unwrap_or_default();
        shown = format!("{before}<{}{copy}>{}", name.replace('\\', ""), rest.split_once("} }").unwrap().1);
    }
    shown
}
