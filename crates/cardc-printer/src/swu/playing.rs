//! Playing a card, attacking and using an ability, as an effect orders them.

use cardc_ir::swu::{Attack, CardType, Choice, Play, Reference, Reusable, Selector, Trait};

use super::Printer;
use super::actions::resources;
use super::events::way;
use crate::step::{Form, Step};
use crate::words::spaced;

impl Printer<'_> {
    pub(super) fn play(&mut self, play: &Play) -> Step {
        let pending = self.names.pending.iter().find(|it| Selector::slot(it.slot) == play.cards).map(|it| it.choice);
        let among = if let Some(Choice::Objects { among, .. }) = pending { among.conjuncts() } else { &[] };
        let is_type = |card_type| Selector::Has(Trait::Type(card_type));
        let or_pilot = among
            .iter()
            .find(|test| matches!(test, Selector::Or(parts) if parts.contains(&is_type(CardType::Upgrade))));
        let is_plain = play.card_type.is_some_and(|it| among.contains(&is_type(it)));
        let implied: Vec<Selector> =
            play.using.iter().map(|name| Selector::Has(Trait::Keyword(name.clone()))).collect();
        let cards = match (or_pilot, pending, &play.cards) {
            // "An upgrade" is any card that can be played as one.
            (Some(or_pilot), Some(Choice::Objects { count, at_random, .. }), Selector::Is(Reference::Slot(slot)))
                if play.card_type == Some(CardType::Upgrade) =>
            {
                let tests =
                    among.iter().map(|test| if test == or_pilot { is_type(CardType::Upgrade) } else { test.clone() });
                let upgrades =
                    Choice::Objects { among: Selector::and(tests), count: count.clone(), at_random: *at_random };
                self.make_choice(*slot, |this, it| {
                    this.choice(&super::names::Pending { choice: &upgrades, ..it.clone() }, &implied)
                })
                .unwrap_or_default()
            }
            _ => self.objects_given(&play.cards, "played", &implied),
        };
        let free = if play.free { "for free" } else { "" };
        let onto = play.onto.as_ref().map(|unit| format!("on {}", self.any(unit))).unwrap_or_default();
        let mut words = spaced([
            "play",
            &cards,
            &way(play.card_type.filter(|_| !is_plain && or_pilot.is_none() && onto.is_empty()), play.using.as_ref()),
            &onto,
            free,
        ]);
        words.push_str(if play.ignore_penalty { ", ignoring its aspect penalty" } else { "" });
        let discount = play.discount.as_ref().map(|less| {
            let (number, tail) = self.per(less);
            let (number, less) = number.strip_prefix('-').map_or((&number[..], "less"), |number| (number, "more"));
            spaced(["costs", &resources(number), less, &self.tail(tail)])
        });
        let changes: Vec<String> =
            discount.into_iter().chain(play.enters_ready.then(|| "enters play ready".into())).collect();
        let step = Step::new(words, Form::Order);
        if changes.is_empty() {
            return step;
        }
        let card = if let Selector::Is(card) = &play.cards { self.reference(card) } else { "the played card".into() };
        step.and_say(format!("{card} {}", changes.join(" and ")))
    }

    pub(super) fn attack(&mut self, attack: &Attack) -> String {
        let target = attack.target.as_ref().map(|target| self.any(target)).unwrap_or_default();
        let ready = (!attack.even_if_exhausted).then(|| Selector::Has(Trait::Exhausted).negated());
        let implied: Vec<Selector> = ready.into_iter().chain([Selector::ControlledBy(self.actor.clone())]).collect();
        let words = spaced(["attack", &target, "with", &self.objects_given(&attack.attacker, "", &implied)]);
        words + if attack.even_if_exhausted { ", even if it's exhausted" } else { "" }
    }

    pub(super) fn use_abilities(&mut self, abilities: Reusable, of: &Selector, all: bool) -> String {
        let (verb, kind) = (if abilities == Reusable::Bounty { "collect" } else { "use" }, self.reusable(abilities));
        match of {
            Selector::Is(card) if all => {
                format!("{verb} all of {} {}", self.its(card), crate::words::plural(&kind))
            }
            _ => format!("{verb} a {kind} on {}", self.objects(of, "")),
        }
    }
}
