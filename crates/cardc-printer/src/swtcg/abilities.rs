//! Whole abilities.

use cardc_ir::swtcg::{
    Ability, AbilityKind, Action, Amount, CardType, Change, Condition, Effect, Event, Fact, Frame, Limit, Mode, Period,
    Played, Selector, Trait, Triggered, Works, default_windows, natural_limit, natural_works,
};
use cardc_ir::{Comparison, walk};

use super::Printer;
use super::continuous::is_plain_keyword;
use super::time::limit;
use crate::step::{Form, Step, joined, sentences};
use crate::words::{capitalised, list, paragraph, sentence};

impl Printer<'_> {
    pub(super) fn ability(&mut self, ability: &Ability) -> String {
        let is_parameter = walk::any(ability, |amount: &Amount| *amount == Amount::Parameter);
        self.names.letters_used = self.names.letters_used.max(usize::from(is_parameter));
        let text = match &ability.kind {
            AbilityKind::Keyword(keyword) => {
                let keyword = self.keyword(keyword);
                self.where_clauses(keyword)
            }
            AbilityKind::Static(effects) => {
                paragraph(&effects.iter().map(|effect| self.always(effect)).collect::<Vec<_>>())
            }
            AbilityKind::Triggered(trigger) => self.triggered(trigger),
            AbilityKind::Played(played) => self.played(played),
            AbilityKind::Frame(Frame::Pilot { units, changes }) => self.pilot(units, changes),
            AbilityKind::Frame(Frame::Switch(branches)) => {
                let branch =
                    |changes: &Vec<Change>| if changes.is_empty() { "None".into() } else { self.gains(changes) };
                format!("Switch: {}", branches.iter().map(branch).collect::<Vec<_>>().join(" / "))
            }
        };
        let place = match ability.works {
            _ if ability.works == natural_works(&ability.kind, self.keywords) => return text,
            Works::InReserve => return format!("Reserves: {text}"),
            Works::Normally => "in an arena",
            Works::InPlay => "in play",
            Works::InStack => "in play or stacked under this unit",
            Works::InHand => "in your hand",
            Works::InDiscardPile => "in your discard pile",
            Works::Unbuilt => "partially built",
            Works::Everywhere => "in any zone",
        };
        let mut letters = text.chars();
        let is_keyword = matches!(ability.kind, AbilityKind::Keyword(_));
        let first = letters.next().map(|first| if is_keyword { first } else { first.to_ascii_lowercase() });
        format!("While this card is {place}, {}", first.into_iter().chain(letters).collect::<String>())
    }

    fn triggered(&mut self, trigger: &Triggered) -> String {
        let mut lead = format!("when {},", self.event(&trigger.event));
        let mut sentences = match &trigger.condition {
            Some(condition) => {
                lead = format!("{lead} if {},", self.condition(condition));
                self.body(&trigger.effect).sentences
            }
            None => sentences(&self.steps(&trigger.effect)),
        };
        if let Some(first) = sentences.first_mut() {
            *first = format!("{lead} {first}");
        }
        sentences.extend(trigger.once_per_turn.then(|| "use this ability only once per turn".into()));
        paragraph(&sentences)
    }

    pub(super) fn cost(&mut self, cost: &Effect) -> String {
        let outer = std::mem::replace(&mut self.optional, true);
        let has_options = cost.steps().iter().any(|step| matches!(step, Effect::OneOf { .. }));
        let mut steps = Vec::new();
        for run in cost.steps().chunk_by(|first, _| matches!(first, Effect::Choose { .. })) {
            match run {
                [Effect::Do(Action::Tap { cards })] if *cards == Selector::THIS => {
                    self.steps(&run[0]);
                    steps.push(Step::new("[tap]".into(), Form::Order));
                }
                [Effect::OneOf { options, .. }] => {
                    let options: Vec<String> =
                        options.iter().map(|option| sentences(&self.steps(option)).join(" and ")).collect();
                    steps.push(Step::new(options.join(" or "), Form::Order));
                }
                _ => steps.extend(self.steps(&Effect::sequence(run.to_vec()))),
            }
        }
        self.optional = outer;
        let joiner = if has_options { ", then " } else { ", " };
        joined(&steps, joiner).map_or_else(|| sentences(&steps).join(joiner), |step| step.sentences.concat())
    }

    fn played(&mut self, played: &Played) -> String {
        let heading = if played.timing.mode == Mode::Enhanced { "Enhanced: " } else { "" };
        let cost =
            played.cost.as_ref().map(|cost| format!("{} -> ", capitalised(&self.cost(cost)))).unwrap_or_default();
        let mut sentences = sentences(&self.steps(&played.effect));
        let restrictions = self.restrictions(played);
        let is_keyword = restrictions.is_empty() && matches!(played.effect, Effect::Keyword(_));
        sentences.extend(restrictions);
        format!("{heading}{cost}{}", if is_keyword { sentences.concat() } else { paragraph(&sentences) })
    }

    fn restrictions(&mut self, played: &Played) -> Vec<String> {
        let timing = &played.timing;
        let is_mission = timing.mode != Mode::Activated && self.face.is_some_and(|face| face.is(CardType::Mission));
        let mut only = Vec::new();
        // Nothing else would mark an ability with no cost as one that is played.
        let is_free = timing.mode == Mode::Activated && played.cost.is_none();
        if is_free || timing.windows != default_windows(played.cost.as_ref(), &played.effect, is_mission, self.keywords)
        {
            only.push(timing.windows.iter().map(|window| self.window(window)).collect::<Vec<_>>().join(" or "));
        }
        let usual = if timing.mode == Mode::Activated {
            natural_limit(&played.effect, &timing.windows, self.keywords)
        } else {
            Limit::Unlimited
        };
        let is_unlimited = timing.limit != usual && timing.limit == Limit::Unlimited;
        only.extend((timing.limit != usual && !is_unlimited).then(|| limit(timing.limit).to_owned()));
        match &played.only_if {
            Some(Condition::And(parts)) => only.extend(parts.iter().map(|part| self.restriction(part))),
            other => only.extend(other.iter().map(|part| self.restriction(part))),
        }
        let mut sentences: Vec<String> =
            (!only.is_empty()).then(|| format!("play only {}", only.join(" and only "))).into_iter().collect();
        sentences.extend(is_unlimited.then(|| "you may play this ability any number of times".into()));
        let this = if timing.mode == Mode::Activated { "this ability" } else { "this card" };
        sentences.extend((!timing.disruptable).then(|| format!("{this} can't be disrupted")));
        sentences
    }

    /// What follows "play only".
    fn restriction(&mut self, condition: &Condition) -> String {
        if let Condition::Not(inner) = condition
            && let Condition::Compare {
                left: Amount::Times(event),
                comparison: Comparison::AtLeast,
                right: Amount::Number(1),
            } = &**inner
            && let Event::Attacks { defender: None, .. } | Event::WouldAttack { .. } = **event
        {
            return format!("before {}", self.past_event(event));
        }
        match condition {
            Condition::Fact(Fact::During(Period::BeforeAttackDice)) => "before dice are rolled for this attack".into(),
            Condition::Fact(Fact::During(period @ (Period::BattlePhase | Period::BattleStep(_) | Period::Attack))) => {
                format!("during {}", self.period(period))
            }
            _ => format!("if {}", self.condition(condition)),
        }
    }

    fn pilot(&mut self, units: &Selector, changes: &[Change]) -> String {
        let mut vehicles = Vec::new();
        walk::each(units, |has: &Trait| {
            vehicles.extend(if let Trait::Subtype(subtype) = has { Some(subtype.clone()) } else { None })
        });
        let mut text = format!("[Pilot] {} Pilot. The {} gets:", list(&vehicles, "and"), list(&vehicles, "or"));
        for change in changes {
            let bullet = match change {
                Change::Grant(ability) if !is_plain_keyword(ability) => self.granted_ability(ability),
                other => self.gain(other),
            };
            text = format!("{text} * {}", sentence(&bullet));
        }
        text
    }
}
