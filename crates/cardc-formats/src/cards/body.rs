//! The fields and abilities of a block.

use std::collections::BTreeSet;

use cardc_source::{Diagnostic, Excerpt};

use super::block::Block;
use crate::phrase::Phrase;
use crate::spelling::{nearest, quoted, squeezed};
use crate::{Game, column};

pub(super) struct Body {
    /// In the order of the file, each once, and none empty.
    pub fields: Vec<(&'static str, Excerpt)>,
    /// The values of the columns that the file declares, by their names in lower case.
    pub extras: Vec<(String, Excerpt)>,
    pub text: Excerpt,
    pub faults: Vec<Diagnostic>,
}

impl Body {
    pub fn read(block: &Block, known: &[&'static str], declared: &BTreeSet<String>) -> Self {
        let mut body =
            Self { fields: Vec::new(), extras: Vec::new(), text: block.title.slice(0..0), faults: Vec::new() };
        let mut lines = block.lines.iter().peekable();
        while let Some(line) = lines.next() {
            if line.depth <= block.depth {
                let message = format!("this line is not indented under {}", quoted(block.title.text()));
                let error = Diagnostic::error("missing-indentation", line.text.span(), message);
                body.faults.push(error.help("indent the lines of a block, and start a comment with //"));
            } else if let Some(mut ability) = ability_of(&line.text) {
                while let Some(next) = lines.next_if(|next| next.continues(line)) {
                    ability.join(" ", &next.text);
                }
                body.text.join(" | ", &ability);
            } else if let Some((name, value)) = extra_of(&line.text, known, declared) {
                if body.extras.iter().any(|(other, _)| *other == name) {
                    body.faults.push(given_twice(&name, &value));
                }
                body.extras.push((name, value));
            } else if let Err(fault) = body.add_field(&line.text, known) {
                body.faults.push(*fault);
            }
        }
        body
    }

    pub fn field(&self, name: &str) -> Option<&Excerpt> {
        self.fields.iter().find(|(field, _)| *field == name).map(|(_, value)| value)
    }

    pub fn sound(self) -> Result<Self, Vec<Diagnostic>> {
        if self.faults.is_empty() { Ok(self) } else { Err(self.faults) }
    }

    /// Sets a field that may come from a line of its own, or be a part of `type` or `stats`.
    pub fn set(&mut self, name: &'static str, value: Excerpt) {
        if self.field(name).is_some() && !value.is_empty() {
            self.faults.push(given_twice(name, &value));
        } else if !value.is_empty() {
            self.fields.push((name, value));
        }
    }

    fn add_field(&mut self, line: &Excerpt, known: &[&'static str]) -> Result<(), Box<Diagnostic>> {
        let Some((name, value)) = line.split_at_first(':').filter(|(name, _)| name.text().len() < 20) else {
            let error = Diagnostic::error("stray-line", line.span(), "this line is neither a field nor an ability");
            let help = "a field is \"name: value\"; an ability starts with \"|\", and goes on in lines indented deeper";
            return Err(error.help(help).into());
        };
        let key = squeezed(name.text());
        let field = known
            .iter()
            .find(|field| field.bytes().filter(|it| *it != b' ').eq(key.bytes()))
            .ok_or_else(|| unknown_field(&name, known))?;
        self.set(field, value);
        Ok(())
    }
}

fn given_twice(name: &str, value: &Excerpt) -> Diagnostic {
    Diagnostic::error("duplicate-field", value.span(), format!("\"{name}\" is given twice"))
}

/// A declared column and its value. Its heading is in quotes if it holds a colon, or is a field's name too.
fn extra_of(line: &Excerpt, known: &[&str], declared: &BTreeSet<String>) -> Option<(String, Excerpt)> {
    let (heading, value) = line.around(outside_quotes(line.text(), ':').next()?, 1);
    let name = match heading.unquoted() {
        Some(heading) => column::name(heading.text()),
        None if known.contains(&squeezed(heading.text()).as_str()) => return None,
        None => column::name(heading.text()),
    };
    (declared.contains(&name) && !(known.contains(&name.as_str()) && name != "stats")).then_some((name, value))
}

/// The offsets of a character where no double quote is open.
pub(super) fn outside_quotes(text: &str, wanted: char) -> impl Iterator<Item = usize> {
    let mut is_open = false;
    text.char_indices().filter_map(move |(offset, c)| {
        is_open ^= c == '"';
        (c == wanted && !is_open).then_some(offset)
    })
}

/// Text is a column of set files too, so `text:` does as `|` does.
pub(super) fn ability_of(line: &Excerpt) -> Option<Excerpt> {
    let is_opener =
        |opener: &&str| line.text().get(..opener.len()).is_some_and(|start| start.eq_ignore_ascii_case(opener));
    ["|", "text:"].into_iter().find(is_opener).map(|opener| line.around(0, opener.len()).1)
}

fn unknown_field(name: &Excerpt, known: &[&'static str]) -> Diagnostic {
    let message = format!("this block has no field {}", quoted(name.text()));
    let error = Diagnostic::error("unknown-field", name.span(), message);
    let is_of_swu =
        known == Game::Swtcg.card_fields() && Game::Swu.card_fields().contains(&squeezed(name.text()).as_str());
    match nearest(name.text(), known.iter().copied()) {
        _ if is_of_swu => error.help(format!("a file for {} starts with \"game: swu\"", Game::Swu.title())),
        Some(meant) => error.help(format!("did you mean \"{meant}\"?")).fix(name.span(), meant),
        None if known.is_empty() => error.help("it holds only abilities, each after a \"|\""),
        None => error.help(format!("an ability starts with \"|\", and the fields are {}", known.join(", "))),
    }
}
