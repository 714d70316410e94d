//! The abilities and continuous effects that are in force, kept from one change of the table to the next.

use std::sync::Arc;

use cardc_interp::{CardId, ContinuousId, Form, Scope};
use serde::{Deserialize, Serialize};

use super::Board;
use super::layers::{Altered, Mark};
use crate::library::{Layers, Sheet, Topics};
use crate::state::{Happenings, Table};
use crate::{Library, Position};

/// Effects that give and take one another's abilities are applied this many times at most.
const MOST_PASSES: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Derived {
    /// The cards that do not have just what they print.
    pub(super) sheets: Vec<Altered>,
    /// What `on_sheets` has been found to do.
    pub(super) marks: Vec<Mark>,
    pub(super) on_sheets: Vec<InForce>,
    pub(super) on_stats: Vec<InForce>,
    pub(super) rules: Vec<InForce>,
    pub layers: Layers,
    pub topics: Topics,
    /// The cards with triggered abilities, with what they hear of any card and of others.
    pub listeners: Vec<(CardId, Happenings, Happenings)>,
    /// What any of them, or a delayed effect, hears.
    pub hears: Happenings,
    /// The cards with action abilities.
    pub actors: Vec<CardId>,
    /// One of `on_sheets` depends on more than the layout.
    is_unsteady: bool,
    spare_marks: Vec<Mark>,
}

/// One continuous effect.
#[derive(Clone, Debug)]
pub(super) struct InForce {
    pub continuous: ContinuousId,
    pub scope: Scope,
    /// Its index among the table's lasting effects, if it is one.
    pub lasting: Option<usize>,
    pub layers: Layers,
    pub topic: Topics,
    /// It reaches no other card.
    pub only: Option<CardId>,
}

/// How much has changed since the effects were worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Staleness {
    #[default]
    Fresh,
    /// Such as damage, readiness, an attack, the history, or cards out of play whose abilities do not work there.
    Details,
    /// Which cards are in play, where and under whose control, or which effects are ongoing.
    Layout,
}

impl Derived {
    #[inline]
    pub fn altered(&self, id: CardId) -> Option<&Arc<Sheet>> {
        self.sheets.iter().find(|altered| altered.card == id).map(|altered| &altered.sheet)
    }

    /// Says whether other effects may be in force than before.
    pub fn refresh(&mut self, library: &Library, table: &Table, staleness: Staleness) -> bool {
        let is_changed = staleness == Staleness::Layout || self.is_unsteady && !self.is_settled(library, table);
        if is_changed {
            self.rebuild(library, table);
        }
        is_changed
    }

    /// Whether the unsteady effects still do what they did.
    fn is_settled(&mut self, library: &Library, table: &Table) -> bool {
        let mut marks = std::mem::take(&mut self.spare_marks);
        let board = Board::new(library, table, self);
        board.find_marks(&mut marks, |index| !index.is_steady);
        let kept = self.marks.iter().filter(|mark| !library.continuous[mark.continuous.index()].is_steady);
        let is_settled = kept.eq(&marks) && !board.has_varying_sheets();
        self.spare_marks = marks;
        is_settled
    }

    fn rebuild(&mut self, library: &Library, table: &Table) {
        let mut old = std::mem::take(&mut self.sheets);
        let mut marks = std::mem::take(&mut self.spare_marks);
        self.marks.clear();
        self.gather(library, table);
        for pass in 0..MOST_PASSES {
            let board = Board::new(library, table, self);
            board.find_marks(&mut marks, |_| true);
            if marks == self.marks && (pass > 0 || table.switched_off.is_empty() && !board.has_varying_sheets()) {
                break;
            }
            let sheets = board.alter_sheets(&marks, &old);
            old.append(&mut self.sheets);
            let sources: Vec<_> = self.on_sheets.iter().map(|it| (it.continuous, it.scope.key)).collect();
            self.sheets = sheets;
            std::mem::swap(&mut self.marks, &mut marks);
            self.gather(library, table);
            let is_same = self.on_sheets.iter().map(|it| (it.continuous, it.scope.key)).eq(sources);
            if is_same && !self.on_sheets.iter().any(|it| library.continuous[it.continuous.index()].reads_effects) {
                break;
            }
        }
        self.spare_marks = marks;
        self.is_unsteady = self.on_sheets.iter().any(|it| !library.continuous[it.continuous.index()].is_steady)
            || Board::new(library, table, self).has_varying_sheets();
    }

    /// Lists what the cards' sheets and the ongoing effects put in force.
    fn gather(&mut self, library: &Library, table: &Table) {
        let sheets = Self { sheets: std::mem::take(&mut self.sheets), ..Self::default() };
        let board = Board::new(library, table, &sheets);
        (self.layers, self.topics, self.hears) = Default::default();
        self.on_sheets.clear();
        self.on_stats.clear();
        self.rules.clear();
        self.listeners.clear();
        self.actors.clear();
        let is_unlisted = |id: &CardId| !table[*id].position.is_face_up() && !table.lurking.contains(id);
        let others = sheets.sheets.iter().map(|altered| altered.card).filter(is_unlisted);
        for id in table.in_play.iter().chain(&table.lurking).copied().chain(others) {
            self.gather_card(board, id);
        }
        for (index, ongoing) in table.lasting.iter().enumerate() {
            let lasting = &ongoing.effect;
            let only = if let [(object, _)] = lasting.targets[..] { Some(table.card_of(object)) } else { None };
            self.add(library, lasting.continuous, lasting.scope.clone(), Some(index), only);
        }
        for ongoing in &table.delayed {
            self.hears |= Happenings::matching(&library.code[ongoing.effect.trigger].event);
        }
        self.sheets = sheets.sheets;
    }

    fn gather_card(&mut self, board: Board, id: CardId) {
        let (library, sheet, position) = (board.library, board.sheet(id), board.table[id].position);
        if !sheet.hears.is_empty() {
            self.listeners.push((id, sheet.hears, sheet.hears_of_others));
            self.hears |= sheet.hears;
        }
        if sheet.has_actions {
            self.actors.push(id);
        }
        if !sheet.has_statics {
            return;
        }
        for line in sheet.lines.iter().filter(|line| line.place.includes(position)) {
            let Form::Static(parts) = &library.code[line.held.ability].form else { continue };
            for part in parts {
                let index = &library.continuous[part.index()];
                let only = match position {
                    _ if index.is_own => Some(id),
                    Position::Attached(host) if index.is_for_host => Some(host),
                    _ => None,
                };
                self.add(library, *part, board.scope(id, line), None, only);
            }
        }
    }

    fn add(&mut self, library: &Library, id: ContinuousId, scope: Scope, lasting: Option<usize>, only: Option<CardId>) {
        let index = &library.continuous[id.index()];
        let effect = InForce { continuous: id, scope, lasting, layers: index.layers, topic: index.topic, only };
        (self.layers, self.topics) = (self.layers | index.layers, self.topics | index.topic);
        if !index.topic.is_empty() {
            self.rules.push(effect);
        } else if index.layers == Layers::SHEET {
            self.on_sheets.push(effect);
        } else {
            self.on_sheets.extend(index.layers.contains(Layers::SHEET).then(|| effect.clone()));
            self.on_stats.push(effect);
        }
    }

    /// Panics unless what was kept is what a fresh start gives.
    #[cfg(debug_assertions)]
    pub fn assert_fresh(&self, library: &Library, table: &Table) {
        let mut fresh = Self::default();
        fresh.rebuild(library, table);
        let sources = |it: &Self| -> Vec<_> {
            it.on_stats
                .iter()
                .chain(&it.rules)
                .map(|it| (it.continuous, it.scope.this, it.scope.you, it.lasting))
                .collect()
        };
        assert_eq!(self.marks, fresh.marks, "the kept changes of abilities are stale");
        assert_eq!(sources(self), sources(&fresh), "the kept continuous effects are stale");
        assert_eq!((&self.listeners, &self.actors), (&fresh.listeners, &fresh.actors), "the kept abilities are stale");
    }
}
