//! The layer of abilities: what each card is granted and loses, and what then works.

use std::sync::Arc;

use cardc_interp::{AbilityId, ChangeCode, Form, Held, Scope, expand_keywords};
use cardc_ir::swtcg::{Ability, AbilityKind, Alteration, Copied, Frame, Loss, Mode, Works};
use smallvec::SmallVec;

use super::{Applied, Fixed, Layers};
use crate::CardId;
use crate::board::derived::{Active, Derived, Holder, InForce, Line};
use crate::board::sheet::{Part, Sheet};
use crate::board::{Act, Label, Topics};
use crate::library::Layer;
use crate::state::{Facets, seat_of, side_of, signed};

/// What effects do to the abilities of cards, in the order of the cards. Each has the index of its effect.
#[derive(Default)]
struct Changes<'a> {
    grants: Vec<(CardId, usize, Held)>,
    losses: Vec<(CardId, usize, &'a Loss)>,
    fixed: Fixed<'a>,
}

impl<'a> Layers<'a> {
    /// All cards are read as they were before.
    pub(super) fn apply_abilities(&mut self, with_effects: bool) {
        let changes = if with_effects { self.find_changes() } else { Changes::default() };
        let changed = changes.grants.iter().map(|it| it.0).chain(changes.losses.iter().map(|it| it.0));
        changed.for_each(|id| _ = self.standing(id));
        let (board, mut grants, mut news) = (self.board(), &changes.grants[..], SmallVec::<[_; 32]>::new());
        for &id in &self.derived.listed {
            let granted;
            (granted, grants) = grants.split_at(grants.iter().take_while(|it| it.0 == id).count());
            let loses = changes.losses.iter().any(|it| it.0 == id);
            let is_changed = loses || !granted.is_empty();
            let serves = |sheet: &Sheet| {
                !loses
                    && Facets::PARAMETER.contains(sheet.reads)
                    && sheet.posture == board.posture(id)
                    && sheet.granted.iter().eq(granted.iter().map(|it| &it.2))
            };
            // The sheet that it got without effects stands, unless it has changed hands.
            if !is_changed
                && self.derived.cards[id.index()].sheet().is_some_and(|sheet| sheet.is_plain_for(board.side(id)))
            {
                continue;
            }
            let which = (is_changed || board.is_awake(id)).then_some(usize::from(is_changed));
            let is_due = |which: &usize| !self.derived.cards[id.index()].sheets[*which].as_deref().is_some_and(serves);
            news.push((id, which, which.filter(is_due).map(|_| Arc::new(self.make_sheet(id, granted, &changes)))));
        }
        for (id, which, sheet) in &mut news {
            let standing = &mut self.derived.cards[id.index()];
            standing.sheet = *which;
            if let (Some(which), Some(_)) = (which, &sheet) {
                standing.sheets[*which] = sheet.take();
            }
        }
        if with_effects
            && news.is_empty()
            && !self.derived.topics.contains(Topics::FORBID | Topics::ON_USE)
            && self.derived.banned.is_empty()
            && !self.layers.contains(Layer::COPIED_PILOTS)
        {
            return;
        }
        self.derived.banned.clear();
        self.find_working();
        if self.derived.topics.contains(Topics::FORBID | Topics::ON_USE) {
            self.derived.banned = self.find_banned();
            self.find_working();
            self.deep_reads = Facets::all();
        }
        self.copy_pilots();
    }

    fn find_changes(&self) -> Changes<'a> {
        let (code, mut changes) = (&self.library.code, Changes { fixed: self.find_fixed(), ..Changes::default() });
        let effects = self.derived.effects.iter().enumerate().filter(|(_, it)| self.reaches(it, Layer::ABILITIES));
        for (index, effect) in effects {
            let scope = self.board().holding(effect.holder).0;
            self.each_applied(effect, Layer::ABILITIES, |applied| {
                let mut grant = |ability, copy: Option<u32>| {
                    let mut held = self.grant(effect, scope, ability, &applied);
                    held.scope.key = copy.map_or(held.scope.key, |copy| held.scope.key.with(copy, 0));
                    if !changes.fixed.bars_ability(applied.card, true, &code[ability].source) {
                        let place = changes.grants.partition_point(|it| it.0 <= applied.card);
                        changes.grants.insert(place, (applied.card, index, held));
                    }
                };
                match applied.change {
                    ChangeCode::Grant(ability) => grant(*ability, None),
                    ChangeCode::Lose(loss) => changes.losses.push((applied.card, index, loss)),
                    ChangeCode::Game { change: Alteration::ChosenAbility(slot), .. } => {
                        self.chosen_ability(scope, *slot).into_iter().for_each(|ability| grant(ability, None));
                    }
                    ChangeCode::Game { change, .. } => {
                        let takes_all = matches!(change, Alteration::Copy { part: Copied::Abilities, .. });
                        for (copy, ability) in (0..).zip(self.copied_abilities(effect, &applied)) {
                            let is_taken = match &code[ability].form {
                                Form::Played(played) => played.timing.mode == Mode::Activated,
                                Form::Keyword(_) | Form::Static(_) | Form::Triggered(_) => takes_all,
                            };
                            if is_taken {
                                grant(ability, Some(copy));
                            }
                        }
                    }
                }
            });
        }
        changes
    }

    fn grant(&self, effect: &Active, scope: &Scope, ability: AbilityId, applied: &Applied) -> Held {
        let mut scope = scope.clone();
        (scope.grantor, scope.keyword) = (Some(scope.this), None);
        scope.this = self.table.object(applied.card);
        scope.you = seat_of(self.board().side(applied.card));
        scope.key = effect.key.with(scope.this.0, applied.place).with(signed(ability.index()).unsigned_abs(), 0);
        let stands_alone = matches!(self.library.code[ability].form, Form::Keyword(_));
        Held { ability, scope, number: applied.amount.filter(|_| stands_alone), within: None }
    }

    fn chosen_ability(&self, scope: &Scope, slot: cardc_ir::Slot) -> Option<AbilityId> {
        let (card, ability) = Label::read(scope, slot)?.1.split_once(' ')?;
        self.library.cards.get(card.parse::<usize>().ok()?)?.abilities.get(ability.parse::<usize>().ok()?).copied()
    }

    fn copied_abilities(&self, effect: &Active, applied: &Applied) -> Vec<AbilityId> {
        let originals = self.originals(effect, applied).into_iter();
        originals.flat_map(|id| &self.library.cards[self.table[id].card].abilities).copied().collect()
    }

    fn make_sheet(&self, id: CardId, granted: &[(CardId, usize, Held)], changes: &Changes) -> Sheet {
        let (board, library, code) = (self.board(), self.library, &self.library.code);
        let losses = || changes.losses.iter().filter(|loss| loss.0 == id);
        let is_kept = |held: &Held, granter: Option<usize>| {
            changes.fixed.bars_ability(id, false, &code[held.ability].source)
                || !losses().any(|(_, by, loss)| takes(loss, &code[held.ability].source, granter == Some(*by)))
        };
        let mut held = board.printed(id);
        held.retain(|held| is_kept(held, None));
        held.extend(granted.iter().filter(|(_, by, held)| is_kept(held, Some(*by))).map(|(_, _, held)| held.clone()));
        let mut reads: Facets = held.iter().map(|it| library.abilities[it.ability.index()].number_reads).collect();
        let lends = |card: CardId| library.cards[self.table[card].card].works.contains(&Works::InStack);
        if losses().next().is_some() || board.profile(id).cards_beneath > 0 && self.table.cargo(id).any(lends) {
            reads |= Facets::LAYOUT;
        }
        expand_keywords(&board, &mut held, |inner| {
            !losses().any(|(_, _, loss)| takes(loss, &code[inner.ability].source, true))
        });
        let granted = granted.iter().map(|(_, _, held)| held.clone()).collect();
        Sheet { parts: board.parts_of(id, &held), held, posture: board.posture(id), granted, reads }
    }

    pub(super) fn forget_working(&mut self) {
        let derived = &mut *self.derived;
        derived.effects.clear();
        derived.rules.clear();
        derived.triggers.clear();
        derived.activated.clear();
        (derived.topics, derived.hears, derived.openings) = Default::default();
        (self.layers, self.deep_reads, self.number_reads) = Default::default();
    }

    fn find_working(&mut self) {
        self.forget_working();
        let Derived { cards, listed, effects, rules, triggers, activated, banned, topics, hears, openings, .. } =
            &mut *self.derived;
        for &card in &*listed {
            let Some(sheet) = cards[card.index()].sheet() else { continue };
            self.number_reads |= sheet.reads;
            for &(index, part) in &sheet.parts {
                let (line, scope) = (Line { card, index }, &sheet.held[usize::from(index)].scope);
                match part {
                    _ if !banned.is_empty() && banned.contains(&line) => {}
                    Part::Effect(continuous) => {
                        effects.push(Active {
                            continuous,
                            holder: Holder::Card(line),
                            key: scope.key,
                            copied_to: None,
                        });
                    }
                    Part::Rule(topic, continuous) => {
                        *topics |= topic;
                        rules.push(InForce { topic, continuous, holder: Holder::Card(line) });
                    }
                    Part::Trigger(events, trigger) => {
                        *hears |= events;
                        triggers.push((events, trigger, line));
                    }
                    Part::Activated(when) => {
                        openings[side_of(scope.you)] |= when;
                        activated.push((when, line));
                    }
                }
            }
        }
        // Those that change only stats are read from the table, since they come and go without a new list.
        for (stamp, lasting) in &self.table.lasting {
            let (continuous, holder) = (lasting.continuous, Holder::Lasting(*stamp));
            let index = &self.library.continuous[continuous.index()];
            if !index.topic.is_empty() {
                *topics |= index.topic;
                rules.push(InForce { topic: index.topic, continuous, holder });
            } else if index.changes_more_than_stats() {
                effects.push(Active {
                    continuous,
                    holder,
                    key: lasting.scope.key.with(*stamp, u32::MAX),
                    copied_to: None,
                });
            }
        }
        self.sum_up_effects();
    }

    fn sum_up_effects(&mut self) {
        for effect in &self.derived.effects {
            let index = &self.library.continuous[effect.continuous.index()];
            self.layers |= index.layers;
            if index.changes_more_than_stats() {
                self.deep_reads |= self.reads_of(effect);
            }
        }
    }

    /// The abilities of keywords that can't be used.
    fn find_banned(&self) -> Vec<Line> {
        let (board, code) = (self.board(), &self.library.code);
        let is_banned = |line: &Line| {
            let held = board.line(*line);
            let within = held.scope.keyword.map(|keyword| &*code[keyword].name);
            let mut names = code[held.ability].source.keywords().chain(within);
            names.any(|name| board.forbids(Act::Use(side_of(held.scope.you), held.scope.this, name)))
        };
        let lines = |&card: &CardId| (0..=u16::MAX).take(board.held(card).len()).map(move |index| Line { card, index });
        self.derived.listed.iter().flat_map(lines).filter(is_banned).collect()
    }

    fn copy_pilots(&mut self) {
        if !self.layers.contains(Layer::COPIED_PILOTS) {
            return;
        }
        let (code, mut copied) = (&self.library.code, Vec::new());
        for effect in &self.derived.effects {
            for applied in self.applied(effect, Layer::COPIED_PILOTS) {
                for (index, ability) in (0..).zip(self.copied_abilities(effect, &applied)) {
                    if let (AbilityKind::Frame(Frame::Pilot { .. }), Form::Static(parts)) =
                        (&code[ability].source.kind, &code[ability].form)
                    {
                        let (key, copied_to) =
                            (effect.key.with(index, applied.place), Some(self.table.object(applied.card)));
                        copied.extend(parts.iter().map(|part| Active { continuous: *part, key, copied_to, ..*effect }));
                    }
                }
            }
        }
        self.derived.effects.extend(copied);
        self.sum_up_effects();
    }
}

/// `is_excepted`: the ability is one that a loss of all abilities leaves.
fn takes(loss: &Loss, ability: &Ability, is_excepted: bool) -> bool {
    match loss {
        Loss::Keyword(lost) => ability.keywords().any(|name| name == lost),
        Loss::Ability(lost) => **lost == *ability,
        Loss::AllBut(kept) => !is_excepted && !ability.keywords().any(|name| kept.iter().any(|kept| kept == name)),
    }
}
