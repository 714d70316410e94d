//! What a player or a unit is told to do.

use cardc_ir::Slot;
use cardc_ir::swu::{
    Action, Amount, Choice, Count, Damage, DeckPosition, Destination, Extent, Fate, Measure, Play, Player, Quantity,
    Reference, Selector, Share, Trait,
};

use super::Printer;
use super::amounts::{Tail, factors};
use super::names::Mention;
use crate::step::{Form, Step};
use crate::words::{spaced, third_person, with_article};

/// The player whom the action names as doing it.
pub(super) fn doer(action: &Action) -> Option<&Player> {
    match action {
        Action::Pay { player, .. }
        | Action::Draw { player, .. }
        | Action::Look { player, .. }
        | Action::Create { player, .. }
        | Action::TakeControl { player, .. }
        | Action::Play(Play { player, .. })
        | Action::Move { to: Destination::Resources(player), .. }
        | Action::LoseGame(player) => Some(player),
        _ => None,
    }
}

/// Whether the action reads as that of the player who picks its cards.
pub(super) fn is_done_by_chooser(action: &Action) -> bool {
    use Action::{Attach, Defeat, Discard, DrawCards, Exhaust, Move, Ready, Rescue, Reveal};
    matches!(
        action,
        Defeat(_)
            | Discard(_)
            | DrawCards(_)
            | Exhaust(_)
            | Ready(_)
            | Rescue(_)
            | Reveal(_)
            | Move { .. }
            | Attach { .. }
    )
}

impl Printer<'_> {
    /// `tally` is the slot for how much it does.
    pub(super) fn action(&mut self, action: &Action, tally: Option<Slot>) -> Step {
        let step = self.order(action);
        self.names.last_tally = tally;
        if let Some((slot, participle)) = tally.zip(participle(action)) {
            let noun = match participle {
                "paid" => "resource",
                "dealt" | "healed" | "prevented" => "damage",
                _ => "card",
            };
            self.names.tallies.push((slot, noun, participle));
        }
        step
    }

    fn order(&mut self, action: &Action) -> Step {
        let order = match action {
            Action::Damage(damage @ Damage { source: Some(source), .. }) => {
                let source = self.one(source);
                return Step::new(format!("{source} {}", third_person(&self.damage(damage))), Form::Clause);
            }
            Action::Capture { captor, units } => {
                let captor = self.one(captor);
                return Step::new(format!("{captor} captures {}", self.objects(units, "")), Form::Clause);
            }
            Action::Play(play) => return self.play(play),
            Action::Damage(damage) => self.damage(damage),
            Action::IndirectDamage { amount, player } => {
                let (number, tail) = self.around(amount, "much");
                spaced(["deal", &number, "indirect damage to", &self.player(player), &self.tail(tail)])
            }
            Action::Heal { amount, targets, share } => {
                let ((number, tail), total) =
                    (self.extent(amount), if *share == Share::Divided { "total" } else { "" });
                spaced(["heal", &number, total, "damage from", &self.sharing(targets, *share), &self.tail(tail)])
            }
            Action::Prevent(Extent::All) => "prevent that damage".into(),
            Action::Prevent(amount) => {
                let (number, tail) = self.extent(amount);
                spaced(["prevent", &number, "of that damage", &self.tail(tail)])
            }
            Action::Redirect(to) => format!("deal that damage to {} instead", self.reference(to)),
            Action::Defeat(cards) => self.handle("defeat", cards, "defeated"),
            Action::Exhaust(cards) => self.handle("exhaust", cards, "exhausted"),
            Action::Ready(cards) => self.handle("ready", cards, ""),
            Action::DrawCards(cards) => self.handle("draw", cards, "drawn"),
            Action::Discard(cards) => self.handle("discard", cards, "discarded"),
            Action::Reveal(cards) => self.handle("reveal", cards, "revealed"),
            Action::Look { cards, .. } => self.handle("look at", cards, ""),
            Action::Rescue(cards) => self.handle("rescue", cards, ""),
            Action::Pay { amount, .. } => self.pay(amount),
            Action::Draw { count, .. } => {
                let (cards, tail) = self.so_many(count, "card", "");
                spaced(["draw", &cards, &self.tail(tail)])
            }
            Action::Move { cards, to } => self.movement(cards, to),
            Action::Search(cards) => format!("search {} for each card", self.searched(cards)),
            Action::Create { token, count, .. } => self.tokens(token, count, None),
            Action::Give { token, count, to } => self.tokens(token, count, Some(to)),
            Action::TakeControl { objects, .. } => format!("take control of {}", self.objects(objects, "")),
            Action::Attach { card, to } => format!("attach {} to {}", self.objects(card, ""), self.one(to)),
            Action::Deploy { onto: None } => "deploy this leader".into(),
            Action::Deploy { onto: Some(unit) } => format!("deploy this leader as an upgrade on {}", self.one(unit)),
            Action::Attack(attack) => self.attack(attack),
            Action::Use { abilities, of, all } => self.use_abilities(*abilities, of, *all),
            Action::UseAgain => "use that ability again".into(),
            Action::ExtraAction => "take an extra action after this one".into(),
            Action::LoseGame(_) => "lose the game".into(),
        };
        Step::new(order, Form::Order)
    }

    fn one(&mut self, object: &Reference) -> String {
        self.objects(&Selector::Is(object.clone()), "")
    }

    fn damage(&mut self, damage: &Damage) -> String {
        let to = if damage.share == Share::Divided { "divided as you choose among" } else { "to" };
        if damage.amount == Extent::Exactly(Amount::Quantity(Quantity::ExcessDamage)) {
            return format!(
                "deal the excess damage from this attack {to} {}",
                self.sharing(&damage.targets, damage.share)
            );
        }
        let ((number, tail), kind) =
            (self.extent(&damage.amount), if damage.unpreventable { "unpreventable" } else { "" });
        // After the target, "that unit" would mean the target.
        let is_early = |tail: &mut Tail| matches!(tail, Tail::EqualTo(Amount::Measure { of, .. }) if self.names.mention(of).is_some());
        let mut tail = tail;
        let early = tail.take_if(is_early);
        let early = self.tail(early);
        let targets = self.sharing(&damage.targets, damage.share);
        let each = if damage.share == Share::Each
            && matches!(damage.targets, Selector::Is(_))
            && self.is_several(&damage.targets)
        {
            "each of"
        } else {
            ""
        };
        spaced(["deal", &number, kind, "damage", &early, to, each, &targets, &self.tail(tail)])
    }

    /// The number of cards that are picked or taken from a deck may be a count of something else.
    fn handle(&mut self, verb: &str, cards: &Selector, role: &'static str) -> String {
        let pending = self.names.pending.iter().find(|it| Selector::slot(it.slot) == *cards).map(|it| it.choice);
        if let (
            Some(Choice::Objects { among, count: Count::Exactly(count), at_random }),
            Selector::Is(Reference::Slot(slot)),
        ) = (pending, cards)
            && let (None, (each, Some(times))) = (self.short(count, ""), factors(count))
        {
            let one_lot = Choice::Objects {
                among: among.clone(),
                count: Count::Exactly(Amount::Number(each)),
                at_random: *at_random,
            };
            let words = self.make_choice(*slot, |this, it| {
                this.choice(&super::names::Pending { choice: &one_lot, ..it.clone() }, &[])
            });
            return spaced([verb, &words.unwrap_or_default(), &self.tail(Some(Tail::ForEach(times)))]);
        }
        if let [Selector::Has(Trait::Top { player, count })] = cards.conjuncts()
            && self.short(count, "").is_none()
        {
            let words =
                format!("{verb} cards from the top of {} deck equal to {}", self.possessive(player), self.value(count));
            if let Selector::Remember { selector, slot } = cards {
                self.note(Selector::slot(*slot), selector, true, role);
            }
            return words;
        }
        format!("{verb} {}", self.objects(cards, role))
    }

    fn so_many<'m>(&mut self, count: &'m Amount, noun: &str, number_of: &str) -> (String, Option<Tail<'m>>) {
        let (number, tail) = self.around(count, "many");
        let words = match number.as_str() {
            "1" => with_article(noun),
            "" => spaced([number_of, &format!("{noun}s")]),
            _ => format!("{number} {noun}s"),
        };
        (words, tail)
    }

    fn tokens(&mut self, title: &str, count: &Amount, to: Option<&Selector>) -> String {
        let (tokens, tail) = self.so_many(count, &format!("{title} token"), "a number of");
        let words = match to {
            Some(units) => spaced(["give", &tokens, "to", &self.objects(units, ""), &self.tail(tail)]),
            None => spaced(["create", &tokens, &self.tail(tail)]),
        };
        let (selector, head) =
            (Selector::Has(Trait::ThisWay(Fate::Created)), if to.is_some() { "upgrade" } else { "unit" });
        self.names.mentions.push(Mention {
            selector,
            head,
            plural: *count != Amount::Number(1),
            role: "created",
            side: "",
        });
        words
    }

    fn pay(&mut self, amount: &Amount) -> String {
        let named = if let Amount::Slot(slot) = amount {
            self.make_choice(*slot, |this, it| match it.choice {
                Choice::Number { up_to: Some(Amount::Count(_)) | None } => "any number of resources".into(),
                Choice::Number { up_to: Some(most) } => format!("up to {} resources", this.count(most)),
                _ => this.choice(it, &[]),
            })
        } else {
            None
        };
        match (named, amount) {
            (Some(words), _) => format!("pay {words}"),
            (None, Amount::Measure { measure: Measure::Cost, of }) => {
                format!("pay the cost of {}", self.objects(of, ""))
            }
            (None, _) => {
                let (number, tail) = self.per(amount);
                spaced(["pay", &resources(&number), &self.tail(tail)])
            }
        }
    }

    fn movement(&mut self, cards: &Selector, to: &Destination) -> String {
        let words = self.objects(cards, "");
        let home = if self.is_several(cards) { "their owners'" } else { "its owner's" };
        let s = if self.is_several(cards) { "s" } else { "" };
        match to {
            Destination::Hand => format!("return {words} to {home} hand{s}"),
            Destination::Deck { position, random_order } => {
                let end = if *position == DeckPosition::Top { "top" } else { "the bottom" };
                spaced([
                    &format!("put {words} on {end} of {home} deck{s}"),
                    if *random_order { "in a random order" } else { "" },
                ])
            }
            Destination::Resources(_) => format!("put {words} into play as a resource"),
            Destination::Arena(arena) => {
                self.names
                    .mentions
                    .iter_mut()
                    .filter(|it| it.selector == *cards)
                    .for_each(|it| it.head = if it.head == "unit" { "unit" } else { "card" });
                format!("move {words} to the {} arena", arena.name().to_lowercase())
            }
        }
    }

    /// What follows "search".
    pub(super) fn searched(&mut self, cards: &Selector) -> String {
        self.zones(&mut cards.conjuncts().iter().collect()).unwrap_or_else(|| self.objects(cards, ""))
    }
}

pub(super) fn resources(number: &str) -> String {
    format!("{number} resource{}", if number == "1" { "" } else { "s" })
}

/// The word by which "this way" asks for the tally of the action.
pub fn participle(action: &Action) -> Option<&'static str> {
    let words = [
        (matches!(action, Action::Pay { .. }), "paid"),
        (matches!(action, Action::Damage(_) | Action::IndirectDamage { .. }), "dealt"),
        (matches!(action, Action::Heal { .. }), "healed"),
        (matches!(action, Action::Prevent(_)), "prevented"),
        (matches!(action, Action::Move { to: Destination::Hand, .. }), "returned"),
        (matches!(action, Action::Ready(_)), "readied"),
        (matches!(action, Action::Capture { .. }), "captured"),
        (matches!(action, Action::Rescue(_)), "rescued"),
    ];
    words.into_iter().find_map(|(fits, word)| fits.then_some(word))
}
