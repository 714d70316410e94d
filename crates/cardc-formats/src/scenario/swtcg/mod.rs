//! The lines of the TCG's scenarios.
//!
//! ```text
//! given|expect step: STEP
//! given|expect PLAYER force|build points: N
//! given|expect PLAYER space|ground|character|build zone|hand|deck|discard: CARD, ...
//! given|expect CARD damage|build counters|KIND counters: N
//! given|expect CARD tapped: yes|no
//! given|expect CARD controller: PLAYER
//! given|expect CARD pilot|equipment|beneath|under: CARD, ...
//! expect PLAYER out of game: CARD, ...
//! expect CARD speed|power|health: N
//! expect CARD zone: ZONE
//! expect winner: PLAYER|none
//! expect stopped: CARD, ...
//! dice: FACE ...
//! until: attack ends|step ends|turn ends|next choice|STEP
//! PLAYER MOVE
//! PLAYER cannot MOVE
//! ```
//!
//! The moves and their forms are the table `FORMS` in `moves.rs`; [`Move`] says what each does.

mod facts;
mod moves;
mod names;
mod syntax;
mod terms;
#[cfg(test)]
mod tests;

use cardc_source::Excerpt;

use super::values::{Parsed, faces, unknown_opener};
use super::{CardName, Part, Syntax};
use crate::phrase::Phrase;
use crate::spelling::{plain, quoted};
pub use syntax::*;

const STEPS: &str = "setup, ready, Dark build, Light build, Dark retreat, Light retreat, battle, Space battle, \
    Ground battle or Character battle";

impl Syntax for Statement {
    const OPENERS: &'static [&'static str] = &["given", "expect", "dice", "until", "dark", "light"];
    const NEEDS_UNTIL: bool = true;

    fn readings(line: &Excerpt) -> Parsed<Vec<Self>> {
        if let Some((word, value)) = line.split_at_first(':') {
            match plain(word.text()).as_str() {
                "dice" => return Ok(vec![Self::Dice(faces(&value)?)]),
                "until" => return Ok(vec![Self::Until(until(&value)?)]),
                _ => {}
            }
        }
        let (word, rest) = line.first_word();
        match plain(word.text()).as_str() {
            "given" => Ok(facts::given(&rest)?.into_iter().map(Self::Given).collect()),
            "expect" => Ok(facts::expected(&rest)?.into_iter().map(Self::Expect).collect()),
            "dark" => moves::read(Player::Dark, &rest),
            "light" => moves::read(Player::Light, &rest),
            word => Err(unknown_opener(word, Self::OPENERS)),
        }
    }

    fn part(&self) -> Part {
        match self {
            Self::Given(_) => Part::Given,
            Self::Dice(_) => Part::Aside,
            Self::Move(..) => Part::Move,
            Self::Cannot(..) => Part::Cannot,
            Self::Until(_) => Part::Until,
            Self::Expect(_) => Part::Expect,
        }
    }

    fn card_names(&self) -> Vec<&CardName> {
        self.names()
    }
}

fn until(value: &Excerpt) -> Parsed<Until> {
    Until::from_name(value.text()).ok_or_else(|| {
        let stops = "attack ends, step ends, turn ends, next choice";
        format!("play cannot stop at {}; write {stops}, {STEPS}", quoted(value.text()))
    })
}
