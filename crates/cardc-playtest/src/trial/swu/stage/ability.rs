//! A card that is where its ability works, with an occasion for that ability.

use cardc_interp::{CardId, Source};
use cardc_ir::swu::{
    Ability, AbilityKind, Action, Alteration, CardType, Change, Frame, Loss, Played, Stat, Timing, Works,
};
use cardc_ir::walk;
use cardc_swu::opponent;

use super::actor::Place;
use super::prop::Trick;
use super::{HOME, Stage, Task};
use crate::trial::SUBJECT;
use crate::trial::stage::{Conditions, Effects, Selectors, Stagehand};

impl Stage<'_> {
    pub fn ability_on_trial(&mut self, tried: usize) {
        self.own_ability(tried);
        // A card's other abilities may set this one up, or stand in its way until their wishes are met.
        for other in (0..self.card.abilities.len()).filter(|other| *other != tried) {
            if self.sometimes(5) {
                self.fight = None;
                self.is_past = self.coin();
                self.own_ability(other);
            }
        }
        self.is_past = false;
    }

    fn own_ability(&mut self, index: usize) {
        let (ability, outer) =
            (&self.card.abilities[index], self.origin.replace(Source { card: SUBJECT, ability: index }));
        let enter = |scope: &mut super::Scope| {
            (scope.this, scope.you) = (SUBJECT, HOME);
            scope.slots.clear();
        };
        self.within(enter, |stage| stage.ability(ability));
        self.origin = outer;
    }

    pub fn place_for(&mut self, ability: &Ability) {
        let this = self.scope.this;
        match ability.works {
            Works::Normally => {}
            Works::Deployed => self[this].wish_place(Place::Arena),
            Works::AsUpgrade => self[this].wish_place(Place::Attached),
            Works::WhilePlayed => _ = self[this].start.get_or_insert(Place::Hand),
            Works::InDiscardPile => self[this].wish_place(Place::Discard),
            Works::InResources => _ = self[this].start.get_or_insert(Place::Resource),
        }
        match &ability.kind {
            AbilityKind::Keyword(keyword) => self.keyword(keyword),
            AbilityKind::Static(effects) => self.one_of(effects).into_iter().for_each(|it| self.continuous(it)),
            AbilityKind::Triggered(triggered) => self.triggered(triggered),
            AbilityKind::Played(played) => self.played(played),
            AbilityKind::Frame(Frame::AttachTo(units)) => {
                self.host_of(this);
                let misfit = self.add_unit();
                self.fit(misfit, units, false);
                self.play(this);
            }
            AbilityKind::Frame(Frame::OpeningHand(_) | Frame::NoMulligan) => self.is_from_setup = true,
            // These are tried in the deck check.
            AbilityKind::Frame(Frame::DeckSize(_) | Frame::Copies(_)) => {}
        }
        if ability.works == Works::WhilePlayed {
            self.play(this);
        }
    }

    pub fn offer(&mut self, played: &Played) {
        let this = self.scope.this;
        let is_open_to_all = matches!(played.timing, Timing::Action { any_player: true, .. });
        if is_open_to_all && self.coin() {
            self.scope.you = self.enemy();
        }
        played.only_if.iter().for_each(|condition| self.make(condition, true));
        match played.timing {
            Timing::Event => self.play(this),
            Timing::Action { .. } | Timing::EpicAction => {
                self.schedule(Task::Use { card: this, source: self.origin, by: Some(self.scope.you) });
            }
        }
        played.cost.iter().for_each(|cost| self.cost(cost));
        self.effect(&played.effect);
    }

    /// The card is to be played as an action, or deployed if it is a leader.
    pub fn play(&mut self, card: CardId) {
        if self[card].is(CardType::Leader) {
            return self.deploy(card);
        }
        self.make_playable(card);
        self.schedule(Task::Play(card));
    }

    pub fn make_playable(&mut self, card: CardId) {
        let actor = &mut self[card];
        let is_elsewhere =
            matches!(actor.place, Some(Place::Deck | Place::Discard | Place::Resource | Place::Captured));
        if !is_elsewhere && !actor.is(CardType::Base) {
            actor.start.get_or_insert(Place::Hand);
        }
        actor.is_played = true;
    }

    pub fn deploy(&mut self, leader: CardId) {
        if !self[leader].is(CardType::Leader) || self[leader].start.replace(Place::BaseZone).is_some() {
            return;
        }
        if leader != SUBJECT {
            self[leader].tricks.push(Trick::Deploy);
            return self.schedule(Task::Use { card: leader, source: None, by: None });
        }
        let deploys = |ability: &Ability| walk::any(ability, |action: &Action| matches!(action, Action::Deploy { .. }));
        if let Some(index) = self.card.abilities.iter().position(deploys) {
            self.own_ability(index);
        }
    }

    /// The card is to have the keyword, and an occasion to use it.
    pub fn use_keyword(&mut self, card: CardId, name: &str) {
        let is_it = |ability: &Ability| matches!(&ability.kind, AbilityKind::Keyword(keyword) if keyword.name == name);
        if let Some(index) = self.card.abilities.iter().position(is_it).filter(|_| card == SUBJECT) {
            return self.own_ability(index);
        }
        self.teach(card, Trick::Keyword(name.to_owned()));
        if let Some((_, ability)) = super::prop::keyword(name, self.pool) {
            let origin = self.origin.take();
            self.exercise(card, &ability);
            self.origin = origin;
        }
    }

    /// A stand-in prints the ability. A real card is lent it.
    pub fn teach(&mut self, card: CardId, trick: Trick) {
        if self[card].is_printed {
            self.lend(card, trick);
        } else if !self[card].tricks.contains(&trick) {
            self[card].tricks.push(trick);
        }
    }

    /// A base grants it, since that changes nothing that an ability could count.
    fn lend(&mut self, card: CardId, trick: Trick) {
        self.teach(self.bases[opponent(HOME)], Trick::Lend(card, Box::new(trick)));
    }

    pub fn show_changes(&mut self, card: CardId, changes: &[Change]) {
        let is_harm = |change: &Change| match change {
            Change::Game(Alteration::Add(_, amount)) => walk::any(amount, |number: &i32| *number < 0),
            Change::Lose(_) => true,
            Change::Grant(_) | Change::Game(_) | Change::Parameter => false,
        };
        let side = if changes.iter().any(is_harm) { self.enemy() } else { self.scope.you };
        self[card].lean.get_or_insert(side);
        for change in changes {
            match change {
                Change::Grant(ability) => self.exercise(card, ability),
                Change::Lose(Loss::Keyword(name)) => self.use_keyword(card, name),
                Change::Lose(Loss::Ability(_) | Loss::AllBut(_)) => self.teach(card, Trick::Strength),
                Change::Game(Alteration::Add(stat, amount)) => {
                    // Damage that is less is plainer to see than damage that is missing.
                    if let (Stat::Power, Some(less @ ..0)) = (stat, self.number(amount)) {
                        self[card].power.get_or_insert(1i32.saturating_sub(less));
                    }
                    self.within(|scope| scope.affected = card, |stage| stage.raise(amount));
                }
                Change::Game(Alteration::CannotGainAbilities) => self.lend(card, Trick::Strength),
                Change::Game(Alteration::Leader) => self.teach(card, Trick::LeaderStrength),
                // A keyword's definition is filled in before it is staged.
                Change::Game(Alteration::Subtype(_)) | Change::Parameter => {}
            }
        }
    }
}
