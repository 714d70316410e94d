//! Whole abilities, with their headings, costs and keywords.

use cardc_ir::Parameter;
use cardc_ir::swu::{
    Ability, AbilityKind, Action, Argument, Change, Condition, Effect, Fact, Frame, Keyword, Played, Selector, Timing,
    Triggered, Works,
};

use super::actions::resources;
use super::effects::ending;
use super::events::is_replaced;
use super::names::Names;
use super::{Mood, Printer};
use crate::step::sentences;
use crate::words::{paragraph, spaced};

const ONCE: &str = "use this ability only once each round";

impl<'a> Printer<'a> {
    pub(super) fn line(&mut self, ability: &'a Ability) -> String {
        let heading = match ability.works {
            Works::Deployed => "Deployed:",
            Works::AsUpgrade => "As an upgrade:",
            // The ability's own words say where it works.
            Works::Normally | Works::WhilePlayed | Works::InDiscardPile | Works::InResources => "",
        };
        spaced([heading, &self.ability(ability)])
    }

    pub(super) fn ability(&mut self, ability: &'a Ability) -> String {
        match &ability.kind {
            AbilityKind::Keyword(keyword) => self.keyword(keyword),
            AbilityKind::Static(all) => paragraph(&self.constant(all)),
            AbilityKind::Triggered(trigger) if is_replaced(&trigger.event) => {
                paragraph(&self.replacement(trigger).sentences)
            }
            AbilityKind::Triggered(trigger) => self.triggered(trigger),
            AbilityKind::Played(played) => self.played(played),
            AbilityKind::Frame(Frame::AttachTo(unit)) => format!("Attach to {}.", self.any(unit)),
            AbilityKind::Frame(Frame::DeckSize(change)) => {
                let how = if *change < 0 { "decreased" } else { "increased" };
                format!("Your minimum deck size is {how} by {} cards.", change.unsigned_abs())
            }
            AbilityKind::Frame(Frame::Copies(most)) => format!("A deck can have up to {most} copies of this card."),
            AbilityKind::Frame(Frame::OpeningHand(change)) => {
                let (size, how) = (change.unsigned_abs(), if *change < 0 { "less" } else { "more" });
                format!("Draw {size} {how} card{} in your starting hand.", if size == 1 { "" } else { "s" })
            }
            AbilityKind::Frame(Frame::NoMulligan) => "You can't take a mulligan.".into(),
        }
    }

    /// An ability in quotes or after a keyword, whose words can't point at anything outside it.
    pub(super) fn granted(&mut self, ability: &'a Ability) -> String {
        let this = if self.this == "leader" { "leader" } else { "unit" };
        self.apart(this, ability.works, |printer| printer.ability(ability))
    }

    fn apart(
        &mut self,
        this: &'static str,
        works: cardc_ir::swu::Works,
        print: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let mut inner = Self {
            this,
            works,
            mood: Mood::Effect,
            names: Names::default(),
            actor: cardc_ir::Player::You,
            ..self.clone()
        };
        let words = print(&mut inner);
        self.targets = inner.targets;
        words
    }

    pub(super) fn keyword(&mut self, keyword: &'a Keyword) -> String {
        let name = &keyword.name;
        let is_cost = self.pool.keyword(name).is_some_and(|known| known.parameter == Parameter::Cost);
        match &keyword.argument {
            Argument::None => name.clone(),
            Argument::Number(number) => format!("{name} {}", self.count(number)),
            Argument::Effect(cost) if is_cost => {
                format!("{name} [{}]", self.apart(self.this, self.works, |this| this.cost(cost)))
            }
            Argument::Effect(effect) => {
                format!("{name} — {}", self.apart(self.this, self.works, |this| paragraph(&this.text(effect))))
            }
            Argument::Grants(lists) => {
                let abilities = lists
                    .iter()
                    .flatten()
                    .filter_map(|it| if let Change::Grant(ability) = it { Some(ability) } else { None });
                let separator = |words: &String| if words.ends_with(['.', '"']) { " " } else { ", " };
                let all = abilities.fold(String::new(), |words, ability| {
                    let before = if words.is_empty() { "" } else { separator(&words) };
                    format!("{words}{before}{}", self.apart(self.this, ability.works, |this| this.ability(ability)))
                });
                format!("{name} — {all}")
            }
            Argument::Cards(cards) => format!("{name} — {}", self.any(cards)),
            Argument::Condition { condition, .. } => format!("{name} — If {}.", self.condition(condition)),
        }
    }

    fn text(&mut self, effect: &'a Effect) -> Vec<String> {
        self.ending = Some(ending(effect));
        sentences(&self.steps(effect.steps()))
    }

    fn triggered(&mut self, trigger: &'a Triggered) -> String {
        let event = self.trigger(&trigger.event);
        let when = match &trigger.condition {
            None => String::new(),
            Some(Condition::Fact(Fact::DuringActionPhase)) => "during the action phase".into(),
            Some(condition) => format!("while {}", self.condition(condition)),
        };
        let mut sentences = self.text(&trigger.effect);
        sentences.extend(trigger.once_per_turn.then(|| ONCE.into()));
        format!("{}: {}", spaced([&event, &when]), paragraph(&sentences))
    }

    fn played(&mut self, played: &'a Played) -> String {
        let cost = played.cost.as_ref().map(|cost| format!(" [{}]", self.cost(cost))).unwrap_or_default();
        let mut sentences = match &played.only_if {
            Some(condition) => {
                let lead = format!("if {},", self.condition(condition));
                self.ending = Some(ending(&played.effect));
                self.body(&played.effect).led_by(&lead).sentences
            }
            None => self.text(&played.effect),
        };
        let heading = match played.timing {
            Timing::Event => return paragraph(&sentences),
            Timing::EpicAction => "Epic Action",
            Timing::Action { once_each_round, any_player } => {
                sentences.extend(once_each_round.then(|| ONCE.into()));
                sentences.extend(any_player.then(|| "any player may use this ability".into()));
                "Action"
            }
        };
        format!("{heading}{cost}: {}", paragraph(&sentences))
    }

    /// What stands in brackets.
    pub(super) fn cost(&mut self, cost: &'a Effect) -> String {
        let items = cost.steps().chunk_by(|first, _| matches!(first, Effect::Choose { .. })).map(|item| match item {
            [Effect::Parameter] => "[cost]".into(),
            [Effect::Do(Action::Exhaust(Selector::Is(cardc_ir::Reference::This)))] => "Exhaust".into(),
            [Effect::Do(Action::Pay { amount, aspects, .. })] => {
                let price = resources(&self.count(amount));
                aspects.iter().fold(price, |price, aspect| format!("{price} {}", aspect.name()))
            }
            _ => sentences(&self.steps(item)).join(", "),
        });
        items.collect::<Vec<String>>().join(", ")
    }
}
