//! Effects that are in force, and what they change in objects.

use cardc_ir::swtcg::{
    Ability, AbilityKind, Alteration, Argument, Change, Condition, Continuous, Copied, Duration, Loss, Modifier,
    Player, Reference, Selector, Works,
};
use cardc_ir::walk;

use super::Printer;
use super::amounts::stat;
use super::nouns::Determiner;
use crate::step::{Form, Step};
use crate::words::{list, spaced, with_article};

pub(super) fn takes_control(continuous: &Continuous) -> bool {
    matches!(&continuous.modifier, Modifier::Objects { changes, .. } if matches!(changes.first(), Some(Change::Game(Alteration::Control(_)))))
}

/// Whether the ability is only a keyword, with a number or nothing after it.
pub(super) fn is_plain_keyword(ability: &Ability) -> bool {
    ability.works == Works::Normally
        && matches!(&ability.kind, AbilityKind::Keyword(keyword) if matches!(keyword.argument, Argument::None | Argument::Number(_)))
}

fn is_about_affected(condition: &Condition) -> bool {
    walk::any(condition, |reference: &Reference| *reference == Reference::Affected)
}

impl Printer<'_> {
    pub(super) fn lasting(&mut self, continuous: &Continuous, duration: &Duration) -> Step {
        let (clause, form) = self.modifier(&continuous.modifier, self.optional);
        let condition = continuous
            .condition
            .as_ref()
            .map(|condition| format!("as long as {}", self.condition(condition)))
            .unwrap_or_default();
        let text = spaced([&clause, &self.duration(duration), &condition]);
        let text = self.where_clauses(text);
        if let Modifier::Objects { objects, .. } = &continuous.modifier {
            self.names.add_objects(objects, "affected", true);
        }
        Step::new(text, form)
    }

    /// One sentence of a static ability.
    pub(super) fn always(&mut self, continuous: &Continuous) -> String {
        let (leading, trailing): (Vec<_>, Vec<_>) =
            continuous.condition.iter().partition(|condition| !is_about_affected(condition));
        let lead =
            leading.first().map(|condition| format!("as long as {},", self.condition(condition))).unwrap_or_default();
        let (clause, _) = self.modifier(&continuous.modifier, false);
        let tail =
            trailing.first().map(|condition| format!("as long as {}", self.condition(condition))).unwrap_or_default();
        self.where_clauses(spaced([&lead, &clause, &tail]))
    }

    /// `as_order` asks for "give" in place of "gets".
    fn modifier(&mut self, modifier: &Modifier, as_order: bool) -> (String, Form) {
        let (objects, changes) = match modifier {
            Modifier::Rule(rule) => return self.rule(rule),
            Modifier::Objects { objects, changes } => (objects, changes),
        };
        let text = match changes.as_slice() {
            [Change::Game(Alteration::Control(player)), ..] => {
                let verb = format!("gain control of {}", self.each(objects));
                let is_order = *player == Player::You && self.actor == Player::You;
                return if is_order { (verb, Form::Order) } else { (self.player_does(player, &verb), Form::Clause) };
            }
            [Change::Game(Alteration::Set(..)), ..] => {
                let (mut stats, mut values) = (Vec::new(), Vec::new());
                for change in changes {
                    if let Change::Game(Alteration::Set(which, value)) = change {
                        stats.push(stat(*which).to_owned());
                        values.push(value);
                    }
                }
                if values.windows(2).all(|pair| pair[0] == pair[1]) {
                    values.truncate(1);
                }
                let (owner, verb) =
                    (self.owner(objects, &Determiner::Each), if stats.len() == 1 { "is" } else { "are" });
                let values: Vec<String> = values.into_iter().map(|value| self.value(value)).collect();
                format!("{owner} {} {verb} equal to {}", list(&stats, "and"), values.join("/"))
            }
            [
                Change::Game(kind @ (Alteration::Subtype(_) | Alteration::ChosenSubtype(_) | Alteration::UnitType(_))),
            ] => {
                return (format!("treat {} as {}", self.each(objects), self.new_kind(kind)), Form::Order);
            }
            [Change::Game(Alteration::LoseSubtype(subtype))] => {
                self.objects_do(objects, |_| format!("lose the {subtype} subtype"))
            }
            [Change::Game(Alteration::CannotGain(_) | Alteration::CannotLose(_)), ..] => {
                self.objects_do(objects, |_| fixed(changes))
            }
            [Change::Lose(_), ..] => self.objects_do(objects, |this| format!("lose {}", this.losses(changes))),
            _ if as_order && matches!(objects, Selector::Is(_)) && self.names.folded.is_none() => {
                return (format!("give {} {}", self.each(objects), self.gains(changes)), Form::Order);
            }
            _ => self.objects_do(objects, |this| format!("get {}", this.gains(changes))),
        };
        (text, Form::Clause)
    }

    fn new_kind(&self, kind: &Alteration) -> String {
        match kind {
            Alteration::Subtype(subtype) => with_article(subtype),
            Alteration::UnitType(arena) => format!("a {} unit", arena.name()),
            _ => "the chosen subtype".into(),
        }
    }

    pub(super) fn gains(&mut self, changes: &[Change]) -> String {
        list(&changes.iter().map(|change| self.gain(change)).collect::<Vec<_>>(), "and")
    }

    pub(super) fn gain(&mut self, change: &Change) -> String {
        match change {
            Change::Game(Alteration::Add(which, amount)) => format!("{} {}", self.signed(amount), stat(*which)),
            Change::Grant(ability @ Ability { kind: AbilityKind::Keyword(keyword), .. })
                if is_plain_keyword(ability) =>
            {
                self.keyword(keyword)
            }
            Change::Grant(ability) => format!("\"{}\"", self.granted_ability(ability)),
            Change::Parameter => "[ability]".into(),
            Change::Game(Alteration::ChosenAbility(_)) => "the chosen ability".into(),
            Change::Game(Alteration::Subtype(subtype)) => format!("the {subtype} subtype"),
            Change::Game(Alteration::UnitType(arena)) => format!("the {} type", arena.name()),
            Change::Game(Alteration::Copy { from, part }) => {
                let part = match part {
                    Copied::Abilities => "abilities",
                    Copied::ActivatedAbilities => "activated abilities",
                    Copied::PilotAbilities => "Pilot abilities",
                    Copied::Subtypes => "subtypes",
                };
                format!("the {part} of {}", self.closed(from, &Determiner::Each))
            }
            // Card text gives these a sentence of their own, so only a pool that was made in another way lists one.
            Change::Game(_) | Change::Lose(_) => {
                let own = Continuous {
                    condition: None,
                    modifier: Modifier::Objects { objects: Selector::THIS, changes: vec![change.clone()] },
                };
                format!("\"{}\"", self.granted_ability(&AbilityKind::Static(vec![own]).into()))
            }
        }
    }

    pub(super) fn granted_ability(&mut self, ability: &Ability) -> String {
        let mark = self.names.mark();
        let (granted, optional) = (std::mem::replace(&mut self.granted, true), std::mem::take(&mut self.optional));
        let (actor, undefined) =
            (std::mem::replace(&mut self.actor, Player::You), std::mem::take(&mut self.names.undefined));
        let text = self.ability(ability);
        (self.granted, self.optional, self.actor, self.names.undefined) = (granted, optional, actor, undefined);
        self.names.back_to(mark);
        text
    }

    fn losses(&mut self, changes: &[Change]) -> String {
        let lost = changes.iter().map(|change| match change {
            Change::Lose(Loss::Keyword(name)) => name.clone(),
            Change::Lose(Loss::Ability(ability)) => format!("\"{}\"", self.granted_ability(ability)),
            Change::Lose(Loss::AllBut(kept)) if kept.is_empty() => "all abilities".into(),
            Change::Lose(Loss::AllBut(kept)) => format!("all abilities except {}", list(kept, "and")),
            other => self.gain(other),
        });
        list(&lost.collect::<Vec<_>>(), "and")
    }
}

/// "Can't gain or lose speed".
fn fixed(changes: &[Change]) -> String {
    let (mut verbs, mut features) = (Vec::new(), Vec::new());
    for change in changes {
        let (verb, feature) = match change {
            Change::Game(Alteration::CannotGain(feature)) => ("gain", feature),
            Change::Game(Alteration::CannotLose(feature)) => ("lose", feature),
            _ => continue,
        };
        verbs.extend((!verbs.contains(&verb)).then_some(verb));
        features.push(match feature {
            cardc_ir::swtcg::Feature::Stat(which) => stat(*which).into(),
            cardc_ir::swtcg::Feature::Keyword(name) => name.clone(),
        });
    }
    features.dedup();
    format!("can't {} {}", verbs.join(" or "), list(&features, "or"))
}
