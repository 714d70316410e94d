//! A card that is where its ability works, with an occasion for that ability.

use cardc_ir::swtcg::{Ability, AbilityKind, Action, CardType, Frame, Mode, Played, Trait, Window, Works};
use cardc_ir::walk;
use cardc_swtcg::{CardId, Position};

use super::{Errand, Opening, Stage, prop};
use crate::trial::SUBJECT;
use crate::trial::stage::{Conditions, Effects, Selectors, Stagehand};

impl Stage<'_> {
    pub fn ability_on_trial(&mut self) {
        let (card, tried) = (self.card, self.tried);
        let ability = &card.abilities[tried];
        if let AbilityKind::Played(played) = &ability.kind {
            let mode = played.timing.mode;
            (self.plan.is_played, self.plan.is_card) = (true, mode != Mode::Activated);
            self.plan.is_enhanced = mode == Mode::Enhanced;
        }
        let is_frame = matches!(ability.kind, AbilityKind::Frame(Frame::Pilot { .. }));
        if !is_frame && (card.face.is_unit() || !card.face.arenas.is_empty()) && self.open_arenas(SUBJECT).len() == 1 {
            self.arena_of(SUBJECT);
        }
        // An ability that keeps a card and one that speaks of that card show only together, in that order.
        let notes = |ability: &Ability| walk::any(ability, |action: &Action| matches!(action, Action::Note { .. }));
        let recalls = |ability: &Ability| walk::any(ability, |test: &Trait| matches!(test, Trait::NotedBy(_)));
        let others = || card.abilities.iter().filter(|other| *other != ability);
        others().filter(|other| recalls(ability) && notes(other)).for_each(|other| self.partner(other));
        self.ability(ability);
        others().filter(|other| notes(ability) && recalls(other)).for_each(|other| self.partner(other));
        // A card's other abilities may set this one up, or stand in its way until their wishes are met.
        for (_, other) in card.abilities.iter().enumerate().filter(|(index, _)| *index != tried) {
            let is_played_card = matches!(&other.kind, AbilityKind::Played(played) if played.timing.mode == Mode::Card);
            let is_played_too = is_played_card && !self.plan.is_card && self.attempt % 4 < 2;
            let is_trigger = |ability: &Ability| matches!(ability.kind, AbilityKind::Triggered(_));
            let springs_it = card.face.is_trap() && is_trigger(other) && !is_trigger(ability);
            if is_played_too || springs_it || self.sometimes(4) {
                self.within(|scope| scope.slots.clear(), |stage| stage.ability(other));
                self.plan.errands.extend(is_played_too.then_some(Errand::Play(SUBJECT)));
            }
        }
    }

    /// Another ability of the card on trial is to take effect too.
    fn partner(&mut self, ability: &Ability) {
        self.within(|scope| scope.slots.clear(), |stage| stage.ability(ability));
        self.plan.errands.extend(matches!(ability.kind, AbilityKind::Played(_)).then_some(Errand::Use(SUBJECT)));
    }

    pub fn place_for(&mut self, ability: &Ability) {
        let this = self.scope.this;
        match ability.works {
            Works::InReserve => self[this].wish_position(Position::BuildZone),
            Works::InHand => self[this].wish_position(Position::Hand),
            Works::InDiscardPile => self[this].wish_position(Position::Discard),
            Works::Normally | Works::InPlay | Works::InStack | Works::Unbuilt | Works::Everywhere => {}
        }
        match &ability.kind {
            AbilityKind::Keyword(keyword) => self.keyword(keyword),
            AbilityKind::Static(effects) => self.one_of(effects).into_iter().for_each(|it| self.continuous(it)),
            AbilityKind::Triggered(triggered) => self.triggered(triggered),
            AbilityKind::Played(played) => self.played(played),
            AbilityKind::Frame(Frame::Pilot { units, changes }) => {
                let unit = self.add();
                self.fit(unit, units, true);
                if changes.is_empty() || self.sometimes(4) {
                    self.board(this, unit)
                } else {
                    self.mount(this, unit)
                }
                self.changes(unit, changes);
            }
            AbilityKind::Frame(Frame::Switch(modes)) => {
                let arenas = self[this].types.iter().filter_map(|card_type| card_type.arena());
                let modes: Vec<_> = arenas.zip(modes).collect();
                if let Some(&(arena, changes)) = self.one_of(&modes) {
                    self.stand(this, arena);
                    self.changes(this, changes);
                }
            }
        }
        match ability.works {
            Works::Unbuilt => self.play(this),
            Works::InStack if self[this].position.is_none() && self.coin() => {
                let top = self.add();
                self.make_version(top, this);
                self[this].wish_position(Position::Beneath(top));
            }
            _ => {}
        }
    }

    /// The card is to have the keyword, and an occasion to use it.
    pub fn use_keyword(&mut self, card: CardId, name: &str) {
        let printed = self.card.abilities.iter().find(|ability| ability.keywords().any(|known| known == name));
        let made = prop::keyword(name, self.pool);
        let ability = printed.filter(|_| self[card].is_printed).cloned().or(made.clone().map(|(_, ability)| ability));
        self.give(card, made);
        if let Some(ability) = ability {
            self.exercise(card, &ability);
            self.plan.errands.extend(matches!(ability.kind, AbilityKind::Played(_)).then_some(Errand::Use(card)));
        }
    }

    pub fn offer(&mut self, played: &Played) {
        played.only_if.iter().for_each(|condition| self.make(condition, true));
        played.cost.iter().for_each(|cost| self.cost(cost));
        self.effect(&played.effect);
        let this = self.scope.this;
        if self[this].is(CardType::Mission) {
            self.reach(Opening::Build);
        }
        match self.one_of(&played.timing.windows) {
            Some(Window::Attack) => self.fight(None, None),
            Some(Window::WouldAttack) => _ = self[this].tapped.get_or_insert(false),
            Some(Window::Discard) if self.defender.is_none() => {
                let unit = self.fighter();
                self.doom(None, unit);
            }
            Some(Window::Build(_)) => self.reach(Opening::Build),
            Some(Window::At(moment)) => self.moment(moment),
            // The action that needs one of these windows has staged its occasion.
            Some(Window::General | Window::Reroll | Window::Prevention | Window::Disrupt | Window::Discard) | None => {}
            Some(Window::Arrival) => _ = self.arrival(),
        }
    }
}
