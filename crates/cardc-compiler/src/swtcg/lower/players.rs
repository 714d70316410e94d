//! Players.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Player, Reference, Selector, Side};

use super::mentions::Grip;
use super::references::{as_reference, is_reference, numbered};
use super::{Lowered, Lowerer, unbound};
use crate::parse::Phrase;

impl Lowerer<'_> {
    /// "Each player" and "a player" are both [`Player::Anyone`].
    pub(super) fn player(&mut self, phrase: Phrase) -> Lowered<Player> {
        let says = |word| phrase.says(word);
        if says("roll") {
            return phrase.refuse("this player can only begin a sentence");
        }
        let player = if says("you") {
            Player::You
        } else if says("opponent") {
            Player::Opponent
        } else if says("they") || says("that") {
            self.that_player(phrase)?
        } else if says("dark") || says("light") {
            Player::Seat(if says("dark") { Side::Dark } else { Side::Light })
        } else if says("triggering") {
            Player::Triggering
        } else if says("chosen") || says("bid") {
            match numbered(phrase, self.state.mentions.chosen_players.iter()) {
                Some(slot) => Player::Slot(*slot),
                None => return unbound(phrase, "no player has been chosen before this point"),
            }
        } else if says("controller") || says("owner") {
            let object = match phrase.children().find(is_reference) {
                Some(reference) => self.reference(reference)?,
                None => self.its(phrase)?,
            };
            if says("owner") { Player::OwnerOf(object) } else { Player::ControllerOf(object) }
        } else {
            Player::Anyone
        };
        Ok(self.noted(player))
    }

    pub(super) fn possessor(&mut self, phrase: Phrase) -> Lowered<Player> {
        let player = match phrase.child(Rule::player) {
            Some(player) => self.player(player)?,
            None if phrase.says("opponent") => Player::Opponent,
            None if phrase.says("your") => Player::You,
            None if phrase.says("owner") => Player::OwnerOf(self.its(phrase)?),
            None if phrase.says("their") && self.state.actor != Player::You => self.state.actor.clone(),
            None if phrase.says("their") || phrase.says("that") => self.that_player(phrase)?,
            None => Player::Anyone,
        };
        Ok(self.noted(player))
    }

    /// A player who must be one in particular.
    pub(super) fn one_player(&mut self, possessor: Phrase) -> Lowered<Player> {
        match self.possessor(possessor)? {
            Player::Anyone => possessor.refuse("say which player's"),
            player => Ok(player),
        }
    }

    fn noted(&mut self, player: Player) -> Player {
        if !matches!(player, Player::You | Player::Anyone) {
            self.state.mentions.players.push(player.clone());
        }
        player
    }

    fn that_player(&self, phrase: Phrase) -> Lowered<Player> {
        let players = &self.state.mentions.players;
        let unnamed = players.iter().rev().find(|player| matches!(player, Player::Slot(_) | Player::Triggering));
        match unnamed.or(players.last()) {
            Some(player) => Ok(player.clone()),
            None if self.state.mentions.objects.is_empty() => {
                unbound(phrase, "no player comes before this for it to refer to")
            }
            None => Ok(Player::ControllerOf(self.its(phrase)?)),
        }
    }

    /// Whose controller or owner "its" means. A card says "you" of its own.
    fn its(&self, phrase: Phrase) -> Lowered<Reference> {
        let mentions = &self.state.mentions;
        let other = mentions
            .latest(|m| !m.is_own_card() && m.grip == Grip::Firm && !m.plural && matches!(m.selector, Selector::Is(_)));
        match other.or_else(|| mentions.objects.last()).map(|mention| &mention.selector) {
            Some(selector) => as_reference(selector, phrase),
            None => unbound(phrase, "no card comes before this for it to refer to"),
        }
    }
}
