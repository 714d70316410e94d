//! A table in an editor.

use cardc_source::{FileId, Sources};

use super::header::Header;
use super::{is_header_row, value};
use crate::cells::{self, Form, Row};
use crate::edit::{Edits, Item, ItemKind, Revision, Spot, appended, group, keys_of};
use crate::swu::{self, Boxes};
use crate::write::cards::in_quotes;
use crate::write::table::{for_lackey, usual};
use crate::{CardRecord, Game, column};

pub(crate) struct Table<'s> {
    text: &'s str,
    form: Form,
    rows: Vec<Row>,
    /// The indices of the header rows.
    headers: Vec<usize>,
}

impl<'s> Table<'s> {
    pub fn read(sources: &'s Sources, file: FileId, form: Form) -> Self {
        let (text, rows) = (sources.text(file), cells::split(file, sources.text(file), form));
        let headers = (0..rows.len()).filter(|index| is_header_row(&rows[*index])).collect();
        Self { text, form, rows, headers }
    }

    pub fn outline(&self) -> Vec<Item> {
        let ends = self.headers.iter().skip(1).copied().chain([self.rows.len()]);
        let items = |(&start, end): (&usize, usize)| {
            let header = Header::new(&self.rows[start]);
            let item = move |row| {
                Some(Item { kind: ItemKind::Card, title: header.cell(row, "name")?.clone(), span: row.span })
            };
            self.rows[start + 1..end].iter().filter_map(item)
        };
        self.headers.iter().zip(ends).flat_map(items).collect()
    }

    pub fn columns(&self) -> Vec<(String, String)> {
        let Some(header) = self.header(usize::MAX) else { return Vec::new() };
        let headed = |(index, key): (usize, &String)| Some((key.clone(), header.heading(index)?.to_owned()));
        header.columns.iter().enumerate().filter_map(headed).collect()
    }

    pub fn spot(&self, offset: usize) -> Spot {
        let found = self.row_at(offset).filter(|index| !self.headers.contains(index)).and_then(|index| {
            let bounds = cells::bounds(self.text, &self.rows[index], self.form);
            let cell = bounds.iter().position(|cell| (cell.start..=cell.end).contains(&offset))?;
            let (typed, is_quoted) = (
                &self.text[bounds[cell].start..offset],
                self.rows[index].cells[cell].span().start > bounds[cell].start,
            );
            let typed = match typed.trim_start().strip_prefix('"').filter(|_| is_quoted) {
                Some(inner) => inner.replace("\"\"", "\""),
                None => typed.trim_start().to_owned(),
            };
            Some((typed, self.header(index)?.column(cell).into_owned()))
        });
        match found {
            Some((typed, key)) if group(&key) == "text" => Spot::Text(typed),
            Some((typed, key)) => Spot::Value(typed, key),
            None => Spot::Elsewhere,
        }
    }

    pub fn edits(&self, revision: Revision) -> Result<Edits, String> {
        let index = revision.old.and_then(|old| self.row_at(old.name.span().start));
        let header = self.header(index.unwrap_or(usize::MAX)).ok_or("this file has no header row")?;
        let row = index.map(|index| &self.rows[index]);
        let mut cells = vec![None; header.columns.len().max(row.map_or(0, |row| row.cells.len()))];
        for (key, value) in values(&header, row, revision).into_iter().filter(|(key, _)| revision.touches(key)) {
            let present = row.and_then(|row| header.cell(row, &key)).map(|cell| value::read(&key, cell).to_string());
            match header.index(&key) {
                _ if present.unwrap_or_default() == value => {}
                Some(cell) => cells[cell] = Some(self.spelt(&value)),
                None if key == "set" => {}
                None => return Err(format!("this file has no column for the {key}; add one to its header")),
            }
        }
        let separator = self.form.separator().to_string();
        let joined = |cells: &[Option<String>]| {
            Vec::from_iter(cells.iter().map(|cell| cell.as_deref().unwrap_or(""))).join(&separator)
        };
        let Some(row) = row else { return Ok(appended(self.text, &[joined(&cells)])) };
        let bounds = cells::bounds(self.text, row, self.form);
        // A row may stop short of its last, empty cells.
        let further =
            &cells[bounds.len()..cells.iter().rposition(Option::is_some).map_or(0, |last| last + 1).max(bounds.len())];
        let added = (!further.is_empty()).then(|| (row.span.end..row.span.end, separator.clone() + &joined(further)));
        Ok(bounds
            .into_iter()
            .zip(&cells)
            .filter_map(|(range, cell)| Some((range, cell.clone()?)))
            .chain(added)
            .collect())
    }

    fn row_at(&self, offset: usize) -> Option<usize> {
        self.rows.iter().position(|row| (row.span.start..=row.span.end).contains(&offset))
    }

    /// The one that the row with this index is read by.
    fn header(&self, row: usize) -> Option<Header<'_>> {
        let index = self.headers.iter().rfind(|header| **header <= row).or(self.headers.first())?;
        Some(Header::new(&self.rows[*index]))
    }

    fn spelt(&self, value: &str) -> String {
        if self.form == Form::Tabs {
            // Without quotes of its own, a cell that is all one quotation would be taken for a quoted one.
            let plain = for_lackey(value);
            let is_quotation =
                plain.len() > 1 && plain.starts_with('"') && plain.ends_with('"') && plain.matches('"').count() == 2;
            return if is_quotation { in_quotes(&plain) } else { plain };
        }
        let guarded = if column::is_like_formula(value) { format!("'{value}") } else { value.to_owned() };
        if guarded.contains([self.form.separator(), '"']) { in_quotes(&guarded) } else { guarded }
    }
}

/// What each column should hold.
fn values(header: &Header, row: Option<&Row>, Revision { game, old, new, .. }: Revision) -> Vec<(String, String)> {
    let keys = old.into_iter().flat_map(keys_of).chain(keys_of(new)).chain(row.is_none().then_some("set"));
    let mut values: Vec<_> = keys.map(|key| (key.to_owned(), usual(key, new.value(key)))).collect();
    if game == Game::Swu {
        let placed = swu_values(header, row, new);
        values.retain(|(key, _)| placed.iter().all(|(own, _)| own != key));
        values.extend(placed.map(|(key, value)| (key.to_owned(), value)));
    }
    values
}

/// A subtitle and the further text boxes have columns of their own, or else share those of the name and the text.
fn swu_values(header: &Header, row: Option<&Row>, card: &CardRecord) -> [(&'static str, String); 5] {
    let [name, subtitle, text, epic, back] = ["name", "subtitle", "text", "epic", "back"].map(|key| card.value(key));
    let is_apart = row.map_or(header.index("subtitle").is_some(), |row| header.cell(row, "subtitle").is_some());
    let title = name.strip_suffix(subtitle).and_then(|rest| rest.strip_suffix(", ")).filter(|_| is_apart);
    let (name, subtitle) = title.map_or((name, swu::stated_subtitle(card)), |title| (title, subtitle));
    let has_room =
        [("epic", epic), ("back", back)].iter().all(|(key, it)| it.is_empty() || header.index(key).is_some());
    let (text, epic, back) = match has_room {
        true => (text.to_owned(), epic, back),
        false => (Boxes::join(text, epic, back, swu::is_leader(card)), "", ""),
    };
    [("name", name.into()), ("subtitle", subtitle.into()), ("text", text), ("epic", epic.into()), ("back", back.into())]
}
