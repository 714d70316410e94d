//! Whether an effect can prevent, reroll or disrupt what is under way.

use cardc_interp::{Context, Evaluate, OpId, Scope, each_action};
use cardc_ir::swtcg::{Action, Deed, Dice, Response, Rule, Selector};

use super::Topics;
use super::{Act, Board};
use crate::Purpose;
use crate::state::{Bar, Instance, Intent, Occasion, Stage};

impl<'a> Board<'a> {
    /// The pending damage that a prevention with these words can lessen. Each ability answers an instance once, and a
    /// trigger on an instance answers only that one.
    pub fn preventable(&self, to: &Selector, from: Option<&Selector>, context: Context) -> Vec<&'a Instance> {
        let scope = context.scope;
        let open = self.table.blast.iter().flat_map(|blast| &blast.open);
        let triggering = open.map(|instance| instance.stamp).find(|stamp| *stamp == scope.marks.event);
        let is_open = |instance: &&Instance| {
            triggering.is_none_or(|stamp| stamp == instance.stamp)
                && self.test(to, instance.target, context)
                && self.is_source(from, instance.blow.source, context)
                && !self.notes.uses.contains(&(scope.key, Occasion::Stamp(instance.stamp)))
                && self.may_prevent(instance, scope)
        };
        self.table.pending().filter(is_open).collect()
    }

    pub fn may_prevent(&self, instance: &Instance, scope: &Scope) -> bool {
        let keyword = scope.keyword.map(|keyword| &*self.library.code[keyword].name);
        let is_barred = instance.bar.as_ref().is_some_and(|bar| match bar {
            Bar::All => true,
            Bar::Keyword(barred) => keyword == Some(barred),
        });
        let is_own = self.table.current(instance.target).filter(|_| scope.this == instance.target);
        let prevents_anyway = is_own.is_some_and(|unit| {
            self.any_rule(
                Topics::PREVENT_ANYWAY,
                |it| matches!(it.rule, Rule::PreventAnyway { units } if it.picks(units, unit)),
            )
        });
        if prevents_anyway {
            // A ban on one keyword still holds, since it does not make the damage unpreventable.
            let act = Act::Prevent(instance, keyword);
            let is_banned = self.any_rule(Topics::FORBID | Topics::ON_PREVENT, |it| match it.rule {
                Rule::Forbid(deed @ Deed::Prevent { keyword: Some(_), .. }) => it.covers(deed, act),
                _ => false,
            });
            return !is_banned && (!is_barred || matches!(instance.bar, Some(Bar::All)));
        }
        !is_barred && !self.forbids(Act::Prevent(instance, keyword))
    }

    /// The card or ability whose rule prevents all of the damage.
    pub fn stopper(&self, instance: &Instance) -> Option<&'a Scope> {
        let mut stoppers = self.rulings(Topics::PREVENT_DAMAGE, |ruling| {
            let Rule::PreventDamage(pattern) = ruling.rule else { return None };
            let applies = ruling.board.is_damage(pattern, instance, ruling.scope.context());
            (applies && ruling.board.may_prevent(instance, ruling.scope)).then_some(ruling.scope)
        });
        stoppers.next()
    }

    pub(super) fn can_harm(&self, attacker: crate::CardId, defender: crate::CardId) -> bool {
        let blow = crate::state::Blow { source: Some(self.object(attacker)), is_attack: true, effect_of: None };
        self.stopper(&Instance::new(0, blow, self.object(defender), 1)).is_none()
    }

    pub fn may_reroll(&self, dice: &Dice, context: Context) -> bool {
        self.table.roll.as_ref().is_some_and(|roll| {
            let fight = self.fight().filter(|_| roll.purpose == Purpose::Attack);
            !roll.dice.is_empty() && self.is_dice(dice, fight, context)
        })
    }

    pub fn may_disrupt(&self, responses: &[Response], context: Context) -> bool {
        let Some(play) = self.table.answerable().filter(|play| play.stage == Stage::Open) else { return false };
        let is_unit = self.face(self.table.card_of(play.object)).is_unit();
        let answers = |response: &Response| {
            let (selector, is_such) = match (response, &play.intent) {
                (Response::Card(it), intent) => {
                    (it, matches!(intent, Intent::Card { .. }) || matches!(intent, Intent::Entry { .. }) && !is_unit)
                }
                (Response::Ability(it), intent) => (it, matches!(intent, Intent::Ability { .. })),
                (Response::Disrupt, _) => {
                    return self
                        .table
                        .plays
                        .iter()
                        .any(|earlier| earlier.stamp < play.stamp && earlier.stage != Stage::Paying);
                }
                (Response::Attack(it), intent) => (it, matches!(intent, Intent::Attack { .. })),
                (Response::Deployment(it), intent) => (it, matches!(intent, Intent::Entry { .. }) && is_unit),
            };
            is_such && self.test(selector, play.object, context)
        };
        let is_attack = matches!(play.intent, Intent::Attack { .. });
        responses.iter().any(answers)
            && !self.forbids(if is_attack { Act::DisruptAttack(play.object) } else { Act::Disrupt(play.object) })
    }

    /// The stamp of an instance of damage that the effect can answer. One that prevents nothing answers any. Its
    /// `cost` may choose what it protects.
    pub fn damage_to_answer(&self, cost: Option<OpId>, effect: OpId, scope: &Scope) -> Option<u32> {
        if !self.library.code.any_action(effect, |action| matches!(action, Action::Prevent { .. })) {
            let mut stamps = self.table.pending().map(|instance| instance.stamp);
            return stamps.find(|stamp| !self.notes.uses.contains(&(scope.key, Occasion::Stamp(*stamp))));
        }
        let mut found = None;
        each_action(self, cost.into_iter().chain([effect]), scope, |action, context| {
            if let (Action::Prevent { to, from, .. }, None) = (action, found) {
                found = self.preventable(to, from.as_ref(), context).first().map(|instance| instance.stamp);
            }
        });
        found
    }

    /// An effect that rerolls nothing answers any roll.
    pub fn answers_roll(&self, effect: OpId, scope: &Scope) -> bool {
        self.answers(effect, scope, |action, context| match action {
            Action::Reroll { dice, .. } => Some(self.may_reroll(dice, context)),
            _ => None,
        })
    }

    /// An effect that disrupts nothing answers any play.
    pub fn answers_play(&self, effect: OpId, scope: &Scope) -> bool {
        self.answers(effect, scope, |action, context| match action {
            Action::Disrupt(responses) => Some(self.may_disrupt(responses, context)),
            _ => None,
        })
    }

    fn answers(&self, effect: OpId, scope: &Scope, test: impl Fn(&Action, Context) -> Option<bool>) -> bool {
        let mut verdict = None;
        each_action(self, [effect], scope, |action, context| verdict = verdict.max(test(action, context)));
        verdict.unwrap_or(true)
    }

    /// Whether the first thing that the effect does, payments aside, passes the test.
    pub fn begins_with(&self, effect: OpId, scope: &Scope, test: impl Fn(&Action) -> bool) -> bool {
        let mut first = None;
        if self.library.code.any_action(effect, &test) {
            each_action(self, [effect], scope, |action, _| {
                if first.is_none() && !matches!(action, Action::Pay { .. }) {
                    first = Some(test(action));
                }
            });
        }
        first == Some(true)
    }
}
