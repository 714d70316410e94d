//! Any bytes are read or refused by each reader, and every span lies in the text.

use cardc_core::{Baseline, Config, Conversion, Input, Layout, PlayFormat, SetFormat};
use cardc_formats::edit::{self, Revision};
use cardc_formats::{add_workbook, is_workbook, read_deck, read_set, swu};
use cardc_source::{FileId, Sources, Span};

const NAMES: [&str; 5] = ["a.cards", "a.txt", "a.csv", "a.json", "a.dek"];
const FORMATS: [SetFormat; 5] =
    [SetFormat::Cards, SetFormat::Lackey, SetFormat::Csv, SetFormat::SwuBase, SetFormat::SwuDb];

/// The first byte picks the file's name and the format to convert to.
pub fn readers(data: &[u8]) {
    let Some((&pick, bytes)) = data.split_first() else { return };
    let (name, mut sources) = (NAMES[usize::from(pick) % NAMES.len()], Sources::new());
    let files = match is_workbook(bytes) {
        true => add_workbook(&mut sources, name, bytes).unwrap_or_default(),
        false => Vec::from_iter(sources.add_bytes(name, bytes).ok()),
    };
    files.into_iter().for_each(|file| read(&mut sources, file, bytes));
    let input = Input::new(name, bytes);
    _ = (Config::read(&input), Baseline::read(&input), PlayFormat::find(&input, "a"));
    _ = Conversion::new(&[input], FORMATS[usize::from(pick) / NAMES.len() % FORMATS.len()]);
    if let Ok(Layout::Changed(tidy)) = Layout::of(name, bytes) {
        assert_eq!(Layout::of(name, &tidy), Ok(Layout::Unchanged), "a second layout changes the file again");
    }
}

fn read(sources: &mut Sources, file: FileId, bytes: &[u8]) {
    let (set, text) = (read_set(sources, file), sources.text(file));
    let faults = [set.diagnostics.clone(), read_deck(sources, file).1, swu::read_deck(sources, file).1].concat();
    let of_faults =
        faults.iter().flat_map(|fault| [Some(fault.span), fault.fix.as_ref().map(|fix| fix.span)]).flatten();
    let of_cards =
        set.cards.iter().flat_map(|card| edit::keys_of(card).filter_map(|key| Some(card.field(key)?.span())));
    let of_items = edit::outline(sources, file).into_iter().map(|item| item.span).chain(edit::labels(sources, file));
    for span in of_faults.chain(of_cards).chain(of_items) {
        assert!(text.get(span.range()).is_some(), "{span:?} does not lie in the text");
    }
    let game = set.known_game().unwrap_or_default();
    for cursor in [text.len() / 2, text.len()] {
        edit::spot(sources, game, Span::new(file, cursor..cursor));
    }
    let (old, changes) =
        (set.cards.first(), [("text".into(), "Armor\nWin, \"now\".".into()), ("cost".into(), "7".into())].into());
    if let Ok(new) = edit::drafted(sources, file, game, (old, "A"), &changes) {
        _ = edit::revise(sources, file, bytes, Revision { game, set: &set, old, new: &new });
    }
}
