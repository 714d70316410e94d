//! The layers of control, subtypes and stats.

use cardc_interp::{ChangeCode, Key};
use cardc_ir::swtcg::{Alteration, Edition, Feature, Stat};
use smallvec::SmallVec;

use super::{Applied, Fixed, Layers};
use crate::board::Label;
use crate::board::derived::{Active, Derived, Holder};
use crate::library::Layer;
use crate::state::Facets;

/// What each card beneath the top of a stack adds.
const STACK_BONUS: [(Stat, i32); 3] = [(Stat::Speed, 10), (Stat::Power, 1), (Stat::Health, 1)];

/// The changes of one effect, which are all worked out before any is made.
type Scratch<'a> = SmallVec<[Applied<'a>; 16]>;

impl<'a> Layers<'a> {
    pub(super) fn apply_types(&mut self) {
        let Derived { cards, listed, .. } = &mut *self.derived;
        listed.iter().for_each(|id| cards[id.index()].profile.reset_types(&self.table[*id]));
        for layer in [Layer::CONTROL, Layer::TYPES] {
            for index in 0..if self.layers.contains(layer) { self.derived.effects.len() } else { 0 } {
                let effect = self.derived.effects[index];
                let applied = self.applied(&effect, layer).into_iter();
                let applied: Vec<_> = applied.map(|applied| (self.words_of(&effect, &applied), applied)).collect();
                applied.into_iter().for_each(|(words, applied)| self.retype(&effect, &applied, words));
            }
        }
    }

    /// The words of the subtypes that the change gives or takes.
    fn words_of(&self, effect: &Active, applied: &Applied) -> Vec<String> {
        let words = |phrase: &str| phrase.split_whitespace().map(str::to_owned).collect();
        match applied.change {
            ChangeCode::Game { change: Alteration::Subtype(phrase) | Alteration::LoseSubtype(phrase), .. } => {
                words(phrase)
            }
            ChangeCode::Game { change: Alteration::ChosenSubtype(slot), .. } => {
                match Label::read(self.board().holding(effect.holder).0, *slot) {
                    Some((Label::Subtype, phrase)) => words(phrase),
                    _ => Vec::new(),
                }
            }
            ChangeCode::Game { change: Alteration::Copy { .. }, .. } => {
                let originals = self.originals(effect, applied).into_iter();
                originals.flat_map(|id| &self.board().face(id).subtypes).cloned().collect()
            }
            _ => Vec::new(),
        }
    }

    fn retype(&mut self, effect: &Active, applied: &Applied, words: Vec<String>) {
        let (card, ChangeCode::Game { change, .. }) = (applied.card, applied.change) else { return };
        let (board, object) = (self.board(), self.table.object(card));
        let controller = match change {
            Alteration::Control(player) if self.table.is_in_play(card) => {
                board.side_for(player, board.holding(effect.holder).0.context().affecting(object))
            }
            _ => None,
        };
        let profile = &mut self.standing(card).profile;
        match change {
            Alteration::Subtype(_) => {
                profile.lost_subtypes.retain(|lost| !words.contains(lost));
                profile.gained_subtypes.extend(words);
            }
            Alteration::LoseSubtype(_) => profile.lost_subtypes.extend(words),
            Alteration::ChosenSubtype(_) | Alteration::Copy { .. } => profile.gained_subtypes.extend(words),
            Alteration::UnitType(arena) if profile.gained_arenas.contains(arena) => {}
            Alteration::UnitType(arena) => profile.gained_arenas.push(*arena),
            Alteration::Control(_) => profile.controller = controller.unwrap_or(profile.controller),
            // These belong to other layers.
            Alteration::Add(..)
            | Alteration::Set(..)
            | Alteration::ChosenAbility(_)
            | Alteration::CannotGain(_)
            | Alteration::CannotLose(_) => {}
        }
    }

    pub(super) fn apply_stats(&mut self) {
        let (fixed, mut scratch) = (self.find_fixed(), Scratch::new());
        let Derived { cards, listed, .. } = &mut *self.derived;
        for &id in &*listed {
            let profile = &mut cards[id.index()].profile;
            (profile.set, profile.added) = ([None; 3], [0; 3]);
            if profile.cards_beneath > 0 {
                let is_barred = |stat| fixed.bars(id, true, |it| *it == Feature::Stat(stat));
                profile.added =
                    STACK_BONUS.map(|(stat, each)| if is_barred(stat) { 0 } else { each * profile.cards_beneath });
            }
        }
        for index in 0..self.derived.effects.len() {
            let effect = self.derived.effects[index];
            if self.is_steady(&effect) {
                self.change_stats(&effect, &fixed, &mut scratch);
            }
        }
        let Derived { cards, listed, .. } = &mut *self.derived;
        listed.iter().for_each(|id| cards[id.index()].steady = cards[id.index()].profile.added);
        self.apply_shifting_stats(&fixed, &mut scratch);
    }

    /// Nothing has changed that more than stats depend on.
    pub(super) fn refresh_stats(&mut self) {
        let Derived { cards, listed, .. } = &mut *self.derived;
        for id in &*listed {
            let standing = &mut cards[id.index()];
            (standing.profile.set, standing.profile.added) = ([None; 3], standing.steady);
        }
        self.apply_shifting_stats(&Fixed::default(), &mut Scratch::new());
    }

    /// Whether it is a static effect that adds the same for as long as the cards and their abilities stay as they are.
    fn is_steady(&self, effect: &Active) -> bool {
        let index = &self.library.continuous[effect.continuous.index()];
        index.layers & Layer::STATS == Layer::ADDED_STATS
            && (Facets::LAYOUT | Facets::ABILITIES | Facets::PARAMETER).contains(index.reads)
            && matches!(effect, Active { holder: Holder::Card(_), copied_to: None, .. })
    }

    /// An effect that depends on a stat comes after those that do not, and sees only what came before it.
    fn apply_shifting_stats(&mut self, fixed: &Fixed, scratch: &mut Scratch<'a>) {
        let (library, table) = (self.library, self.table);
        let effects = std::mem::take(&mut self.derived.effects);
        let is_static = |it: &&Active| matches!(it, Active { holder: Holder::Card(_), copied_to: None, .. });
        let lasting = table.lasting.iter().map(|(stamp, lasting)| Active {
            continuous: lasting.continuous,
            holder: Holder::Lasting(*stamp),
            key: Key::default(),
            copied_to: None,
        });
        let copied = effects.iter().filter(|it| it.copied_to.is_some());
        let all = effects.iter().take_while(is_static).copied().chain(lasting).chain(copied.copied());
        // An attack can bring a power of its own.
        let (mut reads, mut late) = (Facets::FIGHT | Facets::LASTING_STATS, Vec::new());
        for effect in all {
            if self.reaches(&effect, Layer::STATS) && !self.is_steady(&effect) {
                reads |= self.reads_of(&effect);
                if library.continuous[effect.continuous.index()].names_stats {
                    late.push(effect);
                } else {
                    self.change_stats(&effect, fixed, scratch);
                }
            }
        }
        late.iter().for_each(|effect| self.change_stats(effect, fixed, scratch));
        (self.derived.effects, self.derived.reads) = (effects, reads);
        if let Some(attack) = &table.attack
            && let (Some(power), Some(attacker)) = (attack.power, table.current(attack.fight.attacker))
        {
            let profile = &mut self.standing(attacker).profile;
            let replaced = if library.edition() == Edition::Hoth { profile.cards_beneath } else { 0 };
            profile.set[Stat::Power as usize] = Some(power.saturating_sub(replaced));
        }
    }

    fn change_stats(&mut self, effect: &Active, fixed: &Fixed, scratch: &mut Scratch<'a>) {
        scratch.clear();
        self.each_applied(effect, Layer::STATS, |applied| scratch.push(applied));
        for &Applied { card, change, amount, .. } in scratch.iter() {
            let profile = &mut self.standing(card).profile;
            match change {
                ChangeCode::Game { change: Alteration::Add(stat, _), .. }
                    if !fixed.bars(card, amount > Some(0), |it| *it == Feature::Stat(*stat)) =>
                {
                    let added = &mut profile.added[*stat as usize];
                    *added = added.saturating_add(amount.unwrap_or(0));
                }
                ChangeCode::Game { change: Alteration::Set(stat, _), .. } => profile.set[*stat as usize] = amount,
                _ => {}
            }
        }
    }
}
