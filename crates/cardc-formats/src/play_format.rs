//! LackeyCCG's `formats.txt`: the sets of each play format.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::spelling::squeezed;
use crate::xml::{self, CUT_SHORT, Read, is_named};

/// Some sets whose cards are played together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayFormat {
    pub label: String,
    pub sets: Vec<String>,
}

impl PlayFormat {
    /// Whether `name` is its label, or the code in front of the label's dash.
    pub fn is_named(&self, name: &str) -> bool {
        self.names().any(|own| squeezed(own) == squeezed(name))
    }

    pub fn has_set(&self, code: &str) -> bool {
        self.sets.iter().any(|set| set.eq_ignore_ascii_case(code))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [self.label.as_str()].into_iter().chain(self.label.split_once(" - ").map(|(code, _)| code))
    }
}

/// The formats in the order of the file, or why it can't be read.
pub fn read_play_formats(text: &str) -> Result<Vec<PlayFormat>, String> {
    let mut reader = xml::reader(text);
    match formats(&mut reader) {
        Ok(formats) if formats.is_empty() => {
            Err("this file lists no play format, as LackeyCCG's formats.txt does".into())
        }
        Ok(formats) => Ok(formats),
        Err(cause) => {
            let read = text.bytes().take(usize::try_from(reader.buffer_position()).unwrap_or(usize::MAX));
            let line = read.filter(|byte| *byte == b'\n').count() + 1;
            Err(format!("this list of play formats is damaged at line {line}: {cause}"))
        }
    }
}

fn formats(reader: &mut Reader<&[u8]>) -> Read<Vec<PlayFormat>> {
    let mut formats = Vec::new();
    loop {
        match reader.read_event()? {
            Event::Start(tag) if is_named(&tag, "format") => formats.push(format(reader)?),
            Event::Start(tag) if is_named(&tag, "set") => return Err("a set stands in no format".into()),
            Event::Eof => return Ok(formats),
            _ => {}
        }
    }
}

fn format(reader: &mut Reader<&[u8]>) -> Read<PlayFormat> {
    let (mut label, mut sets) = (None, Vec::new());
    loop {
        match reader.read_event()? {
            Event::Start(tag) if is_named(&tag, "label") && label.is_none() => label = Some(value(reader, &tag)?),
            Event::Start(tag) if is_named(&tag, "set") => sets.push(value(reader, &tag)?),
            Event::Start(_) => return Err("a format holds something other than one label and its sets".into()),
            Event::End(_) => return Ok(PlayFormat { label: label.ok_or("a format has no label")?, sets }),
            Event::Eof => return Err(CUT_SHORT.into()),
            _ => {}
        }
    }
}

fn value(reader: &mut Reader<&[u8]>, tag: &BytesStart) -> Read<String> {
    Ok(xml::text(&reader.read_text(tag.name())?).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_is_named_by_its_label_or_its_code() {
        let text = "<formatdefinitions>\n<format><label>RIM - Rim &amp; Core</label>\n<set> RIM </set><set>CORE</set>\
            </format>\n<Format><Label>Draft</Label></Format></formatdefinitions>";
        let formats = read_play_formats(text).unwrap();
        let rim = PlayFormat { label: "RIM - Rim & Core".into(), sets: vec!["RIM".into(), "CORE".into()] };
        assert_eq!(formats, [rim.clone(), PlayFormat { label: "Draft".into(), sets: Vec::new() }]);
        assert_eq!(["rim", "rim - rim & core", "Core"].map(|name| rim.is_named(name)), [true, true, false]);
        assert_eq!(["core", "OUT"].map(|set| rim.has_set(set)), [true, false]);
    }

    #[test]
    fn damage_is_told_with_its_line() {
        let cases = [
            ("4 Rim Picket", "this file lists no play format"),
            ("<format>\n<set>RIM</set></format>", "at line 2: a format has no label"),
            ("<format><label>A</label>\n\n<set>RIM</set>", "at line 3: it ends before its closing tags"),
            ("<format><label>A</label><sett>RIM</sett></format>", "at line 1: a format holds something other"),
            ("<format><label>A</label></format><set>RIM</set>", "at line 1: a set stands in no format"),
        ];
        for (text, message) in cases {
            let error = read_play_formats(text).unwrap_err();
            assert!(error.contains(message), "{error}");
        }
    }
}
