//! JSON values that know where they stand in their file.

use std::fmt;

use cardc_source::{Excerpt, FileId, Span};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::spelling::is_heading;

/// One value. Its parts are parsed when they are asked for.
#[derive(Clone, Copy)]
pub(crate) struct Json<'t> {
    file: FileId,
    /// The whole text of the file, and the part of it that is this value.
    source: &'t str,
    raw: &'t str,
}

/// In the order of the file, with any repeated key.
pub(crate) struct Members<'t>(pub Vec<(String, Json<'t>)>);

/// Whether a text opens as an object or a list of objects does.
pub(crate) fn is_like_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | ']')))
}

impl<'t> Json<'t> {
    /// The error says where the text stops being JSON.
    pub fn parse(file: FileId, source: &'t str) -> Result<Self, String> {
        let raw: &RawValue = serde_json::from_str(source).map_err(|error| format!("this JSON is damaged: {error}"))?;
        Ok(Self { file, source, raw: raw.get() })
    }

    pub fn span(self) -> Span {
        let start = self.raw.as_ptr().addr() - self.source.as_ptr().addr();
        Span::new(self.file, start..start + self.raw.len())
    }

    pub fn is_null(self) -> bool {
        self.raw == "null"
    }

    pub fn members(self) -> Option<Members<'t>> {
        let Pairs(pairs) = serde_json::from_str(self.raw).ok()?;
        Some(Members(pairs.into_iter().map(|(key, value)| (key, self.part(value))).collect()))
    }

    pub fn items(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.raw).ok()?;
        Some(items.into_iter().map(|item| self.part(item)).collect())
    }

    /// A string with its escapes undone, or a number, `true` or `false` as it is written.
    pub fn text(self) -> Option<Excerpt> {
        let start = self.span().start;
        let Some(mut rest) = self.raw.strip_prefix('"').and_then(|it| it.strip_suffix('"')) else {
            let is_plain = !self.is_null() && !self.raw.starts_with(['[', '{']);
            return is_plain.then(|| Excerpt::new(self.file, start, self.raw));
        };
        let (mut text, end) = (Excerpt::new(self.file, start + 1, ""), start + self.raw.len() - 1);
        while let Some(backslash) = rest.find('\\') {
            text.push(&Excerpt::new(self.file, end - rest.len(), &rest[..backslash]));
            let escaped = &rest[backslash..];
            // Two escapes in a row can be the halves of one character.
            let unescaped = |length: usize| {
                Some((length, serde_json::from_str::<String>(&format!("\"{}\"", escaped.get(..length)?)).ok()?))
            };
            let (length, character) = [2, 6, 12].into_iter().find_map(unescaped).unwrap_or((6, "\u{fffd}".into()));
            let at = end - escaped.len();
            text.push(&Excerpt::standing_for(Span::new(self.file, at..at + length), character));
            rest = escaped.get(length..)?;
        }
        text.push(&Excerpt::new(self.file, end - rest.len(), rest));
        Some(text)
    }

    fn part(self, value: &'t RawValue) -> Self {
        Self { raw: value.get(), ..self }
    }
}

impl<'t> Members<'t> {
    /// A null counts as absent.
    pub fn get(&self, key: &str) -> Option<Json<'t>> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| *value).filter(|value| !value.is_null())
    }

    /// The same, where `deploy_box` or `DeployBox` will do for `deployBox`.
    pub fn get_in_any_spelling(&self, key: &str) -> Option<Json<'t>> {
        self.get(key).or_else(|| self.get(&self.0.iter().find(|(name, _)| is_heading(name, key))?.0))
    }
}

struct Pairs<'t>(Vec<(String, &'t RawValue)>);

impl<'t> Deserialize<'t> for Pairs<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'t> Visitor<'t> for Pairs<'t> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}
