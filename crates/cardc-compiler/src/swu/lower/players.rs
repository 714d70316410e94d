//! Words for players.

use cardc_grammar::Rule;
use cardc_ir::swu::{Choice, Condition, Event, Kind, Pick, Player, Seat, Selector};

use super::predicates::Description;
use super::{Lowered, Lowerer, Mood, as_reference, kind, unbound};
use crate::parse::Phrase;

impl Lowerer<'_> {
    /// In an effect, "a player" and "an opponent" are chosen, and "each player" makes the clause repeat.
    pub(super) fn player(&mut self, phrase: Phrase) -> Lowered<Player> {
        let (chooses, is_opponent) = (self.state.mood == Mood::Effect, phrase.says("opponent"));
        let player = match (phrase.child(Rule::swu_owner), phrase.first_word()) {
            (Some(owner), _) => {
                let card = as_reference(&self.owner(owner)?, owner)?;
                if phrase.says("owner") { Player::OwnerOf(card) } else { Player::ControllerOf(card) }
            }
            (_, "you") => return Ok(Player::You),
            (_, "a" | "another") if chooses && (is_opponent || phrase.says("another")) => {
                Player::Slot(self.choose(Choice::Game(Pick::Opponent)))
            }
            (_, "a" | "any") if chooses && !is_opponent => Player::Slot(self.choose(Choice::Player)),
            (_, "each") if chooses && !is_opponent => {
                let slot = self.slot();
                Player::Slot(*self.state.each_player.get_or_insert(slot))
            }
            (_, "player") if chooses => return phrase.refuse("write \"each player\""),
            (_, "a" | "any" | "each" | "player") if !is_opponent => Player::Anyone,
            (_, "the") if phrase.says("attacking") => Player::Seat(Seat::Attacking),
            (_, "the") if phrase.says("defending") => Player::Seat(Seat::Defending),
            (_, "the") if phrase.says("same") => match self.latest(|mention| mention.head == "unit") {
                Some(unit) => Player::ControllerOf(as_reference(&unit.selector, phrase)?),
                None => return unbound(phrase, "no unit was chosen or named before this"),
            },
            (_, "the" | "that" | "they") => self.last_player(phrase)?,
            _ => Player::Opponent,
        };
        self.state.players.push(player.clone());
        Ok(player)
    }

    pub(super) fn possessor(&mut self, phrase: Phrase) -> Lowered<Player> {
        match phrase.child(Rule::swu_player) {
            Some(player) => self.player(player),
            None if phrase.says("your") => Ok(Player::You),
            None => self.last_player(phrase),
        }
    }

    fn last_player(&self, phrase: Phrase) -> Lowered<Player> {
        self.state.players.last().cloned().map_or_else(|| unbound(phrase, "no player was named before this"), Ok)
    }

    /// What "who controls ..." or "whose base ..." asks of the player.
    pub(super) fn who(&mut self, phrase: Phrase, player: &Player) -> Lowered<Condition> {
        let base = Selector::and([kind(Kind::Base), Selector::ControlledBy(player.clone())]);
        let first = phrase.nth(0)?;
        self.in_mood(Mood::Test, |this| match phrase.first_word() {
            "who" => this.player_state(first, player.clone()),
            "with" => {
                let mut description = Description::default();
                this.holding(first, &mut description)?;
                Ok(Condition::exists(Selector::and([base, description.plain(phrase)?])))
            }
            _ => {
                this.lately(phrase.need(Rule::swu_lately)?)?;
                let damages = Event::Damages { player: this.player(first)?, source: None, target: base, kind: None };
                Ok(Condition::at_least_one(cardc_ir::Amount::Times(Box::new(damages))))
            }
        })
    }
}
