//! Actions, as verb phrases.

use cardc_ir::swtcg::{
    Action, Amount, Counter, Damage, DeckPosition, Destination, Dice, Extent, Player, Resource, Response, Selector,
    Share, StackPosition,
};

use super::Printer;
use super::amounts::counter;
use super::events::is_any_unit;
use super::nouns::Determiner;
use crate::words::{list, spaced};

pub(super) fn resource(resource: Resource, is_plural: bool) -> &'static str {
    match resource {
        Resource::Force => "Force",
        Resource::BuildPoints if is_plural => "build points",
        Resource::BuildPoints => "build point",
    }
}

fn is_one(amount: &Amount) -> bool {
    *amount == Amount::Number(1)
}

fn takes_one(extent: &Extent) -> bool {
    matches!(extent, Extent::Exactly(amount) | Extent::UpTo(amount) | Extent::AllBut(amount) if is_one(amount))
}

/// The player who must be named as doing the action.
pub(super) fn doer(action: &Action) -> Option<&Player> {
    match action {
        Action::Pay { player, .. }
        | Action::Gain { player, .. }
        | Action::Lose { player, .. }
        | Action::Draw { player, .. }
        | Action::Move { player, .. }
        | Action::Search { player, .. }
        | Action::Look { player, .. }
        | Action::Reveal { player, .. }
        | Action::Retreat { player, .. }
        | Action::Roll { player, .. }
        | Action::Reroll { player, .. }
        | Action::Win { player } => Some(player),
        _ => None,
    }
}

/// The objects for which a choice can be worded in the action itself, as in "tap one of your units".
pub(super) fn main_object(action: &Action) -> Option<&Selector> {
    match action {
        Action::Move { to: Destination::Under(_) | Destination::Stack(..) | Destination::Onto(_), .. } => None,
        Action::Discard { cards }
        | Action::Move { cards, .. }
        | Action::Look { cards, .. }
        | Action::Reveal { cards, .. }
        | Action::Tap { cards }
        | Action::Untap { cards }
        | Action::Retreat { units: cards, .. }
        | Action::Prevent { to: cards, .. }
        | Action::PutCounters { on: cards, .. }
        | Action::RemoveCounters { from: cards, .. } => Some(cards),
        Action::Damage(damage) => Some(&damage.targets),
        _ => None,
    }
}

/// Whether the words for the action begin with a subject of their own.
pub(super) fn has_subject(action: &Action) -> bool {
    match action {
        Action::Damage(damage) => damage.source.is_some(),
        Action::Attack { optional, .. } => *optional,
        other => matches!(other, Action::AddDamage(_) | Action::Redirect { .. } | Action::EndAttack),
    }
}

impl Printer<'_> {
    pub(super) fn action(&mut self, action: &Action) -> String {
        let mut sum =
            |verb, amount: &Amount, of| format!("{verb} {} {}", self.amount(amount), resource(of, !is_one(amount)));
        match action {
            Action::Pay { resource, amount, .. } => sum("pay", amount, *resource),
            Action::Gain { resource, amount, .. } => sum("gain", amount, *resource),
            Action::Lose { resource, amount, .. } => sum("lose", amount, *resource),
            Action::Draw { count, .. } if is_one(count) => "draw a card".into(),
            Action::Draw { count, .. } => format!("draw {} cards", self.amount(count)),
            Action::Discard { cards } => format!("discard {}", self.target(cards, "discarded")),
            Action::Move { cards, to, tapped, .. } => spaced([
                &self.movement(cards, to),
                tapped.map_or("", |tapped| if tapped { "tapped" } else { "untapped" }),
            ]),
            Action::Shuffle { player } => format!("shuffle {} deck", self.possessive(player)),
            Action::Search { owner, places, .. } => {
                format!(
                    "search {}",
                    list(&places.iter().map(|place| self.place(place, Some(owner))).collect::<Vec<_>>(), "and")
                )
            }
            Action::Look { cards, .. } => format!("look at {}", self.target(cards, "revealed")),
            Action::Reveal { cards, .. } => format!("reveal {}", self.target(cards, "revealed")),
            Action::Tap { cards } => format!("tap {}", self.target(cards, "tapped")),
            Action::Untap { cards } => format!("untap {}", self.target(cards, "untapped")),
            Action::Retreat { units, .. } => format!("retreat {}", self.target(units, "retreated")),
            Action::Damage(damage) => match &damage.source {
                Some(source) => self.objects_do(source, |this| this.damage(damage)),
                None => self.damage(damage),
            },
            Action::Prevent { extent, to, from } => {
                let extent = self.extent(extent);
                let from_whom = from.as_ref().map(|from| format!("from {}", self.each(from))).unwrap_or_default();
                let to = if from.is_some() && is_any_unit(to) {
                    String::new()
                } else {
                    format!("to {}", self.target(to, "affected"))
                };
                spaced(["prevent", &extent, "damage", &from_whom, &to])
            }
            Action::PutCounters { counter: kind, amount, on } => {
                format!(
                    "put {} {} on {}",
                    self.amount(amount),
                    counter(kind, !is_one(amount)),
                    self.target(on, "affected")
                )
            }
            Action::RemoveCounters { counter: kind, extent, from, share } => {
                let divided = if *share == Share::Divided { ", divided as you choose" } else { "" };
                format!(
                    "remove {} {} from {}{divided}",
                    self.extent(extent),
                    counter(kind, !takes_one(extent)),
                    self.target(from, "affected")
                )
            }
            Action::MoveCounters { counter: kind, extent, from, to } => {
                let moved = format!("{} {}", self.extent(extent), counter(kind, !takes_one(extent)));
                format!("move {moved} from {} to {}", self.target(from, "affected"), self.target(to, "affected"))
            }
            Action::Disrupt(responses) => {
                format!(
                    "disrupt {}",
                    responses.iter().map(|response| self.response(response)).collect::<Vec<_>>().join(" or ")
                )
            }
            Action::Roll { dice, .. } if is_one(dice) => "roll a die".into(),
            Action::Roll { dice, .. } => format!("roll {} dice", self.amount(dice)),
            Action::Reroll { dice, extent, .. } => self.reroll(dice, extent),
            Action::AddDice(dice) => {
                format!("roll {} more attack {}", self.amount(dice), if is_one(dice) { "die" } else { "dice" })
            }
            Action::AddDamage(amount) if self.damage_is_pending => {
                format!("increase that damage by {}", self.value(amount))
            }
            Action::AddDamage(amount) => {
                format!("the attacking unit does {} more damage for this attack", self.amount(amount))
            }
            Action::Redirect { to } => {
                format!("the attacking unit now attacks {} instead", self.target(to, "affected"))
            }
            Action::Note { objects } => format!("note {}", self.target(objects, "affected")),
            Action::EndAttack => "the attack ends".into(),
            Action::RepeatBattle(arena) => format!("begin another battle step in {}", self.arena(arena)),
            Action::SkipBattle(arena) => {
                format!("skip {}", self.period(&cardc_ir::swtcg::Period::BattleStep(Some(arena.clone()))))
            }
            Action::Attack { attacker, defenders, optional } => {
                let have = if *optional { "you may have" } else { "have" };
                format!("{have} {} attack {} in another attack", self.target(attacker, "affected"), self.any(defenders))
            }
            Action::Win { .. } => "win the game".into(),
        }
    }

    /// The objects of an action, which later words can call by `role`.
    pub(super) fn target(&mut self, selector: &Selector, role: &'static str) -> String {
        let noun = self.each(selector);
        let is_single =
            selector.conjuncts().iter().any(|test| matches!(test, Selector::Is(_)) && !self.names.is_plural(test))
                || noun.starts_with("the top card ")
                || noun.starts_with("the bottom card ");
        self.names.add_objects(selector, role, !is_single);
        noun
    }

    /// In its plain form, without its source.
    pub(super) fn damage(&mut self, damage: &Damage) -> String {
        let dice = [["", ""], ["dice of", "die of"]][usize::from(damage.dice)][usize::from(is_one(&damage.amount))];
        let amount = self.amount(&damage.amount);
        let to = if damage.share == Share::Divided { "divided as you choose among" } else { "to" };
        let mut words = spaced(["do", &amount, dice, "damage", to, &self.target(&damage.targets, "damaged")]);
        if let Some(bar) = &damage.bar {
            let with = bar.keyword.as_ref().map(|keyword| format!("with {keyword}")).unwrap_or_default();
            let except =
                bar.except.as_ref().map(|except| format!("except by {}", self.any(except))).unwrap_or_default();
            words += &spaced([", which can't be prevented", &with, &except]);
        }
        words
    }

    fn movement(&mut self, cards: &Selector, to: &Destination) -> String {
        let is_known = matches!(cards, Selector::Is(_));
        let moved = self.target(cards, "moved");
        let closed = if is_known { moved.clone() } else { format!("[{moved}]") };
        let is_single =
            cards.conjuncts().iter().any(|test| matches!(test, Selector::Is(_)) && !self.names.is_plural(test))
                || moved.starts_with("the top card ")
                || moved.starts_with("the bottom card ");
        let owner = if is_single { "its owner's" } else { "their owner's" };
        match to {
            Destination::Hand => format!("put {moved} into {owner} hand"),
            Destination::Deck(DeckPosition::Top) => format!("put {moved} on top of {owner} deck"),
            Destination::Deck(DeckPosition::Bottom) => format!("put {moved} on the bottom of {owner} deck"),
            Destination::Arena(arena) => format!("move {moved} to {}", self.arena(arena)),
            Destination::OwnArena => format!("move {moved} to an arena"),
            Destination::BuildZone => format!("move {moved} to the build zone face up"),
            Destination::PartiallyBuilt(Amount::Number(0)) => format!("put {moved} into the build zone face down"),
            Destination::PartiallyBuilt(counters) => {
                let noun = counter(&Counter::Build, !is_one(counters));
                format!("put {moved} into the build zone face down with {} {noun} on it", self.amount(counters))
            }
            Destination::OutOfGame => format!("remove {moved} from the game"),
            Destination::SetAside => format!("set aside {moved}"),
            Destination::Under(unit) => format!("put {closed} face down under {}", self.reference(unit)),
            Destination::Stack(unit, StackPosition::Top) => format!("stack {closed} onto {}", self.reference(unit)),
            Destination::Stack(unit, StackPosition::Bottom) => format!("stack {closed} under {}", self.reference(unit)),
            Destination::Onto(units) => format!("put {moved} onto {}", self.each(units)),
        }
    }

    fn response(&mut self, response: &Response) -> String {
        let (what, preposition, units) = match response {
            Response::Disrupt => return "a disrupt".into(),
            Response::Card(cards) => return self.any(cards),
            Response::Ability(units) => ("an activated ability", "of", units),
            Response::Attack(units) => ("an attack", "by", units),
            Response::Deployment(units) => ("a deployment", "of", units),
        };
        if is_any_unit(units) { what.into() } else { format!("{what} {preposition} {}", self.any(units)) }
    }

    fn reroll(&mut self, dice: &Dice, extent: &Extent) -> String {
        let Dice::Attack { attacker, defender } = dice else { return "reroll the roll for build points".into() };
        let extent = match extent {
            Extent::All => String::new(),
            Extent::Any => "any number of".into(),
            extent => format!("{} of", self.extent(extent)),
        };
        let (of, on) = match (is_any_unit(attacker), is_any_unit(defender)) {
            (true, true) => (String::new(), String::new()),
            (false, true) => (format!("of {}", self.any(attacker)), String::new()),
            (_, false) => {
                (format!("of {}", self.closed(attacker, &Determiner::A)), format!("on {}", self.any(defender)))
            }
        };
        spaced(["reroll", &extent, "the attack dice", &of, &on])
    }
}

/// The participle by which later words ask how much an action did.
pub fn tally_verb(action: &Action) -> Option<&'static str> {
    Some(match action {
        Action::Pay { .. } => "paid",
        Action::Gain { .. } => "gained",
        Action::Lose { .. } => "lost",
        Action::Draw { .. } => "drawn",
        Action::Discard { .. } => "discarded",
        Action::Move { .. } | Action::MoveCounters { .. } => "moved",
        Action::Tap { .. } => "tapped",
        Action::Damage(_) => "done",
        Action::Prevent { .. } => "prevented",
        Action::PutCounters { .. } => "put",
        Action::RemoveCounters { .. } => "removed",
        Action::Roll { .. } => "rolled",
        Action::Retreat { .. } => "retreated",
        Action::Untap { .. } => "untapped",
        _ => return None,
    })
}
