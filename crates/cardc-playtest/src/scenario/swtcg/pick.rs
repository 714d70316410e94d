//! Which options of one decision a written move stands for.

use cardc_formats::scenario::CardName;
use cardc_formats::scenario::swtcg::{self as written, Choice, Destination, Placement};
use cardc_ir::swtcg::{CardType, Counter, Pick, Pool};
use cardc_ir::walk;
use cardc_swtcg::{CardId, Context, Decision, Game, Move, Question, Spot};

use super::{Cast, terms};
use crate::names::fold;
use crate::scenario::answer::is_ability;

/// A decision, read with a scenario's names.
pub(super) struct Offer<'a> {
    pub game: &'a Game,
    pub decision: &'a Decision,
    pub cast: &'a Cast<'a>,
}

impl Offer<'_> {
    /// The options that fit a move of one step, or the first step of a longer one.
    pub fn fitting(&self, action: &written::Move) -> Vec<usize> {
        self.options(|option| self.fits(action, option))
    }

    /// The options that fit one entry of a `chooses` line.
    pub fn choosing(&self, choice: &Choice) -> Vec<usize> {
        let is_for_another_verb = matches!(
            self.decision.context.question(),
            None | Some(Question::Bid { .. } | Question::SecretBid | Question::Mulligan { .. })
        );
        if is_for_another_verb { Vec::new() } else { self.options(|option| self.is_chosen(choice, option)) }
    }

    pub fn naming(&self, name: &CardName) -> Vec<usize> {
        self.options(|option| self.is_card(name, option))
    }

    pub fn options(&self, test: impl Fn(&Move) -> bool) -> Vec<usize> {
        (0..self.decision.options.len()).filter(|&index| test(&self.decision.options[index])).collect()
    }

    fn fits(&self, action: &written::Move, option: &Move) -> bool {
        use written::Move as Line;
        let is = |name, id: &CardId| self.cast.fits(self.game, name, *id);
        let is_setup = self.decision.context == Context::Setup;
        if let Line::Play { other_cost: true, .. }
        | Line::Deploy { other_cost: true, .. }
        | Line::Complete { other_cost: true, .. } = action
            && !is_other_way(option)
        {
            return false;
        }
        match (action, option) {
            (Line::Attack { defender, attacker }, Move::Attack { attacker: by, defender: on }) => {
                is(attacker, by) && is(defender, on)
            }
            (Line::Play { card, enhanced, .. }, Move::Play { card: id, enhanced: mode, .. }) => {
                is(card, id) && enhanced == mode
            }
            (Line::Use { card, ability }, Move::Use(usable)) => {
                is(card, &usable.card)
                    && is_ability(ability.as_ref(), usable.card, usable.source, usable.keyword.as_deref())
            }
            (Line::Resolve { card, ability }, Move::Resolve { card: id, source, keyword }) => {
                is(card, id) && is_ability(ability.as_ref(), *id, *source, keyword.as_deref())
            }
            (Line::Deploy { card, host: Some(host), .. }, _) => matches!(
                option,
                Move::Deploy { card: id, to: Spot::Beneath(top), .. }
                | Move::Complete { card: id, to: Some(Spot::Beneath(top)), .. } if is(card, id) && is(host, top)
            ),
            (Line::Deploy { card, place, .. }, Move::Deploy { card: id, to, .. }) => {
                is(card, id) && is_place(*place, Some(*to))
            }
            (Line::Deploy { card, place, .. }, Move::Complete { card: id, to, enhanced, .. }) => {
                is(card, id) && !enhanced && is_place(*place, *to)
            }
            (Line::Put { card, place }, Move::Deploy { card: id, to, .. }) => {
                is_setup && is(card, id) && is_place(*place, Some(*to))
            }
            (Line::Put { card, place: Some(Placement::FaceDown) }, Move::Build(id)) => is_setup && is(card, id),
            (Line::Complete { card, enhanced, arena, .. }, Move::Complete { card: id, to, enhanced: mode, .. }) => {
                is(card, id) && enhanced == mode && is_place(arena.map(Placement::Arena), *to)
            }
            (Line::Complete { card, enhanced: false, arena, .. }, Move::Deploy { card: id, to, .. }) => {
                is(card, id) && is_place(arena.map(Placement::Arena), Some(*to))
            }
            (Line::Move { card, to: Destination::Arena(arena) }, Move::Relocate { card: id, to }) => {
                is(card, id) && *to == Spot::Arena(terms::arena(*arena))
            }
            (Line::Move { card, to: Destination::Unit(unit) }, Move::Pilot { pilot: id, unit: onto }) => {
                is(card, id) && is(unit, onto)
            }
            (
                Line::Move { card, to: Destination::Unit(unit) } | Line::Equip { card, unit },
                Move::Equip { ability, unit: onto },
            ) => is(card, &ability.card) && is(unit, onto),
            (
                Line::Move { card, to: Destination::BuildZone },
                Move::Relocate { card: id, to: Spot::BuildZone } | Move::Detach(id),
            )
            | (Line::Build { card, .. }, Move::Build(id))
            | (Line::Retreat(card), Move::Retreat(id))
            | (Line::Detach(card), Move::Detach(id))
            | (Line::Rearrange(card), Move::Rearrange { card: id, .. }) => is(card, id),
            (Line::Assign { amount, card }, Move::Assign { to, amount: share }) => is(card, to) && amount == share,
            (Line::Bid(bid), Move::Number(number)) => {
                bid == number
                    && matches!(self.decision.context.question(), Some(Question::Bid { .. } | Question::SecretBid))
            }
            (Line::Decline, Move::Decline | Move::Pass | Move::Done) => self.decision.options.len() > 1,
            (Line::Accept, Move::Accept) | (Line::ResolveDraw, Move::Draw) => true,
            _ => false,
        }
    }

    fn is_chosen(&self, choice: &Choice, option: &Move) -> bool {
        match (choice, option) {
            (Choice::Option(number) | Choice::Number(number), Move::Option(index)) => *number as usize == index + 1,
            (Choice::Number(number), Move::Number(offered)) => number == offered,
            (Choice::Ability(number, card), Move::Name(offered)) => {
                let bearer = card.as_ref().and_then(|name| self.cast.card(name));
                let bearer = bearer.map(|card| &self.game.library().pool().cards[card].name);
                let owner = offered.strip_prefix(&format!("ability {number} of "));
                owner.is_some_and(|owner| bearer.is_none_or(|name| name == owner))
            }
            (Choice::Named(name), Move::Card(_) | Move::Hidden(_)) => self.is_card(name, option),
            // Where there is only one instance of damage, the line is for a choice that the prevention leads to.
            (Choice::Named(name), Move::Damage(pending)) => {
                self.decision.options.len() > 1
                    && pending.source.is_some_and(|source| self.cast.fits(self.game, name, source))
            }
            (Choice::Named(name), Move::Arena(arena)) => {
                written::Arena::from_name(&name.name).map(terms::arena) == Some(*arena)
            }
            (Choice::Named(name), Move::Player(side)) => {
                written::Player::from_name(&name.name).map(terms::side) == Some(*side)
            }
            (Choice::Named(name), Move::Type(card_type)) => fold(&name.name) == fold(card_type.name()),
            (Choice::Named(name), Move::Name(offered)) => {
                let title = self.cast.card(name).map(|card| &self.game.library().pool().cards[card].face.title);
                fold(&name.name) == fold(offered) || title == Some(offered)
            }
            _ => false,
        }
    }

    fn is_card(&self, name: &CardName, option: &Move) -> bool {
        self.game.card_behind(option).is_some_and(|id| self.cast.fits(self.game, name, id))
    }
}

/// Whether the card is played in a way that only an ability allows.
pub(super) fn is_other_way(option: &Move) -> bool {
    match option {
        Move::Play { way, .. } => way.is_some(),
        Move::Deploy { price, .. } | Move::Complete { price, .. } => price.way.is_some(),
        _ => false,
    }
}

/// Whether a `chooses` line can mean something other than a card by that word.
pub(super) fn is_term(pool: &Pool, word: &str) -> bool {
    let folded = fold(word);
    let is = |known: &str| fold(known) == folded;
    let is_offered =
        |pick: &Pick| matches!(pick, Pick::Subtype(subtypes) if subtypes.iter().any(|subtype| is(subtype)));
    let is_counter = |counter: &Counter| matches!(counter, Counter::Named(kind) if is(kind));
    written::Arena::from_name(word).is_some()
        || written::Player::from_name(word).is_some()
        || is("damage")
        || is("build")
        || CardType::ALL.iter().any(|card_type| is(card_type.name()))
        || pool.cards.iter().any(|card| {
            is(&card.face.title)
                || card.face.subtypes.iter().any(|subtype| is(subtype))
                || card.abilities.iter().any(|ability| walk::any(ability, is_offered) || walk::any(ability, is_counter))
        })
}

fn is_place(place: Option<Placement>, spot: Option<Spot>) -> bool {
    match place {
        None => true,
        Some(Placement::OnTop) => matches!(spot, Some(Spot::OnTop(_))),
        Some(Placement::Beneath) => matches!(spot, Some(Spot::Beneath(_))),
        Some(Placement::Arena(arena)) => spot == Some(Spot::Arena(terms::arena(arena))),
        Some(Placement::BuildZone) => spot == Some(Spot::BuildZone),
        Some(Placement::FaceDown) => false,
    }
}
