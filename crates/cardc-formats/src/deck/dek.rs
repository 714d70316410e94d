use cardc_source::{Diagnostic, FileId, Sources, Span};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::list::unknown_section;
use super::{DeckEntry, MAX_COPIES, Section};
use crate::Game;
use crate::xml::{self, CUT_SHORT, Read, is_named};

pub(crate) fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<deck")
}

pub(super) fn read(sources: &Sources, file: FileId, diagnostics: &mut Vec<Diagnostic>) -> Vec<DeckEntry> {
    let text = sources.text(file);
    let mut dek = Dek { reader: xml::reader(text), file, text, entries: Vec::new(), diagnostics };
    if let Err(cause) = dek.read_sections() {
        let at = dek.offset();
        let message = format!("this .dek file is damaged: {cause}");
        dek.diagnostics.push(Diagnostic::error("damaged-dek", Span::new(file, at..at), message));
    }
    dek.entries
}

struct Dek<'a> {
    reader: Reader<&'a [u8]>,
    file: FileId,
    text: &'a str,
    entries: Vec<DeckEntry>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Dek<'_> {
    fn read_sections(&mut self) -> Read<()> {
        let mut depth = 0_usize;
        loop {
            let start = self.offset();
            match self.reader.read_event()? {
                Event::Start(tag) if is_named(&tag, "superzone") => self.read_section(&tag, start)?,
                Event::Start(tag) if is_named(&tag, "card") => return Err("a card stands in no superzone".into()),
                Event::Start(_) => depth += 1,
                Event::End(_) => depth = depth.saturating_sub(1),
                Event::Eof if depth > 0 => return Err(CUT_SHORT.into()),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn read_section(&mut self, tag: &BytesStart, start: usize) -> Read<()> {
        let name = tag.try_get_attribute("name")?.map(|name| String::from_utf8_lossy(&name.value).into_owned());
        let name = name.unwrap_or_default();
        let Some(section) = Section::from_name(&name, Game::Swtcg) else {
            self.diagnostics.push(unknown_section(&name, Span::new(self.file, start..self.offset()), Game::Swtcg));
            self.reader.read_to_end(tag.name())?;
            return Ok(());
        };
        loop {
            let start = self.offset();
            match self.reader.read_event()? {
                Event::Start(tag) if is_named(&tag, "card") => self.read_card(section, start)?,
                Event::Start(_) => return Err("a superzone holds something that is not a card".into()),
                Event::End(_) => return Ok(()),
                Event::Eof => return Err(CUT_SHORT.into()),
                _ => {}
            }
        }
    }

    fn read_card(&mut self, section: Section, start: usize) -> Read<()> {
        let (mut name, mut set) = (None, None);
        loop {
            match self.reader.read_event()? {
                Event::Start(tag) => {
                    let value = self.read_value(&tag)?;
                    if is_named(&tag, "name") && name.is_some() {
                        return Err("a card has two names".into());
                    } else if is_named(&tag, "name") {
                        name = value;
                    } else if is_named(&tag, "set") {
                        set = value.map(|(set, _)| set);
                    }
                }
                Event::End(_) => break,
                Event::Eof => return Err(CUT_SHORT.into()),
                _ => {}
            }
        }
        let Some((name, span)) = name else {
            let span = Span::new(self.file, start..self.offset());
            self.diagnostics.push(Diagnostic::error("missing-name", span, "this card has no name"));
            return Ok(());
        };
        match self.entries.last_mut() {
            Some(last)
                if (last.section, &last.name, &last.set) == (section, &name, &set) && last.count < MAX_COPIES =>
            {
                last.count += 1;
            }
            Some(_) | None => self.entries.push(DeckEntry { section, count: 1, name, set, span }),
        }
        Ok(())
    }

    fn read_value(&mut self, tag: &BytesStart) -> Read<Option<(String, Span)>> {
        let start = self.offset();
        let raw = self.reader.read_text(tag.name())?;
        let span = Span::new(self.file, start..start + raw.len());
        let value = xml::text(&raw);
        Ok((!value.is_empty()).then(|| (value.into_owned(), span)))
    }

    fn offset(&self) -> usize {
        let offset = usize::try_from(self.reader.buffer_position()).unwrap_or(usize::MAX).min(self.text.len());
        (0..=offset).rfind(|offset| self.text.is_char_boundary(*offset)).unwrap_or(0)
    }
}
