//! What the text calls objects and players that are known. This follows how the lowering counts its mentions.

use cardc_ir::Slot;
use cardc_ir::swu::{ArenaRef, Choice, Condition, Player, Reference, Role, Seat, Selector};

use super::{Mood, Printer};
use crate::words::ORDINALS;
use crate::words::{spaced, third_person};

#[derive(Clone, Default)]
pub(super) struct Names<'a> {
    pub mentions: Vec<Mention>,
    /// Choices that are to be worded where their slots are first used, as in "exhaust an enemy unit".
    pub pending: Vec<Pending<'a>>,
    /// One of those came up where the words can't make it, or out of its turn.
    pub is_spoiled: bool,
    /// The numbers that players have named. Any other number in a slot is a tally.
    pub numbers: Vec<Slot>,
    /// The tallies that "this way" can ask for, each with its noun and its participle.
    pub tallies: Vec<(Slot, &'static str, &'static str)>,
    /// The tally of the latest action, which "that much" means.
    pub last_tally: Option<Slot>,
    /// The slot of the innermost "for each player".
    pub each_player: Option<Slot>,
}

#[derive(Clone)]
pub(super) struct Pending<'a> {
    pub player: &'a Player,
    pub choice: &'a Choice,
    pub slot: Slot,
    pub such_that: Option<&'a Condition>,
}

#[derive(Clone)]
pub(super) struct Mention {
    pub selector: Selector,
    /// The noun, or nothing if it could be one of several.
    pub head: &'static str,
    pub plural: bool,
    /// "Chosen", another participle, or nothing.
    pub role: &'static str,
    /// "Friendly", "enemy" or nothing.
    pub side: &'static str,
}

impl Mention {
    pub fn is_choice(&self) -> bool {
        self.role == "chosen"
    }

    fn noun(&self) -> String {
        format!("{}{}", if self.head.is_empty() { "card" } else { self.head }, if self.plural { "s" } else { "" })
    }
}

impl Names<'_> {
    pub fn mention(&self, selector: &Selector) -> Option<&Mention> {
        self.mentions.iter().find(|mention| mention.selector == *selector)
    }

    pub fn tally(&self, slot: Slot) -> Option<(&'static str, &'static str)> {
        self.tallies.iter().find(|(own, ..)| *own == slot).map(|(_, noun, participle)| (*noun, *participle))
    }

    fn of(&self, slot: Slot) -> String {
        let Some(mention) = self.mention(&Selector::slot(slot)) else { return "that card".into() };
        let is_rival = |other: &&Mention| {
            other.selector != mention.selector
                && (other.head == mention.head || other.head.is_empty() || matches!(mention.head, "" | "card"))
        };
        let mut rivals = self.mentions.iter().filter(is_rival);
        let noun = mention.noun();
        if mention.is_choice() {
            let place = self.mentions.iter().filter(|it| it.is_choice()).position(|it| it.selector == mention.selector);
            let ordinal = place.and_then(|place| ORDINALS.get(place)).filter(|_| rivals.any(Mention::is_choice));
            spaced(["the", ordinal.copied().unwrap_or_default(), "chosen", &noun])
        } else if !mention.role.is_empty() {
            spaced(["the", mention.role, &noun])
        } else {
            let side = if rivals.next().is_some() { mention.side } else { "" };
            spaced([if mention.plural { "those" } else { "that" }, side, &noun])
        }
    }
}

impl<'a> Printer<'a> {
    /// Words the choice of this slot, if it is still to be made.
    pub(super) fn make_choice(
        &mut self,
        slot: Slot,
        word: impl FnOnce(&mut Self, &Pending<'a>) -> String,
    ) -> Option<String> {
        let choice = self.names.pending.iter().find(|choice| choice.slot == slot)?.clone();
        let words = word(self, &choice);
        let is_next = self.names.pending.first().is_some_and(|first| first.slot == slot);
        self.names.is_spoiled |= !is_next || self.mood != Mood::Effect || *choice.player != self.actor;
        self.names.pending.retain(|choice| choice.slot != slot);
        Some(words)
    }

    pub(super) fn reference(&mut self, reference: &Reference) -> String {
        let role = match reference {
            Reference::This => return format!("this {}", self.this),
            Reference::Grantor => return "the granting card".into(),
            Reference::Slot(slot) => return self.names.of(*slot),
            Reference::Candidate | Reference::Affected => return "it".into(),
            Reference::Role(Role::Attacker) => "the attacker",
            Reference::Role(Role::Defender) => "the defender",
            Reference::Role(Role::Attached) => "attached unit",
        };
        let selector = Selector::Is(reference.clone());
        self.names.mentions.push(Mention { selector, head: "unit", plural: false, role: "", side: "" });
        role.into()
    }

    pub(super) fn player(&mut self, player: &Player) -> String {
        match player {
            Player::You => "you".into(),
            Player::Opponent if self.mood == Mood::Test => "an opponent".into(),
            Player::Opponent => "each opponent".into(),
            Player::Anyone => "a player".into(),
            Player::Triggering => "that player".into(),
            Player::Slot(slot) if self.names.each_player == Some(*slot) => "that player".into(),
            Player::Slot(slot) => {
                self.make_choice(*slot, |this, it| this.choice(it, &[])).unwrap_or_else(|| "the chosen player".into())
            }
            Player::Seat(Seat::Attacking) => "the attacking player".into(),
            Player::Seat(Seat::Defending) => "the defending player".into(),
            Player::ControllerOf(object) => format!("{} controller", self.its(object)),
            Player::OwnerOf(object) => format!("{} owner", self.its(object)),
        }
    }

    pub(super) fn its(&mut self, object: &Reference) -> String {
        match self.reference(object) {
            words if words == "it" => "its".into(),
            words => format!("{words}'s"),
        }
    }

    pub(super) fn possessive(&mut self, player: &Player) -> String {
        match player {
            Player::You => "your".into(),
            _ if *player == self.actor => "their".into(),
            _ => format!("{}'s", self.player(player)),
        }
    }

    /// The player as the subject of `verb`, which is given in its plain form.
    pub(super) fn player_does(&mut self, player: &Player, verb: &str) -> String {
        match player {
            Player::You => format!("you {verb}"),
            _ if *player == self.actor => format!("they {verb}"),
            _ => format!("{} {}", self.player(player), third_person(verb)),
        }
    }

    pub(super) fn arena(&mut self, arena: &ArenaRef) -> String {
        match arena {
            ArenaRef::Named(arena) => format!("the {} arena", arena.name().to_lowercase()),
            ArenaRef::Slot(_) => "the chosen arena".into(),
            ArenaRef::Of(Reference::This) => "this arena".into(),
            ArenaRef::Of(object) => format!("the same arena as {}", self.reference(object)),
        }
    }
}
