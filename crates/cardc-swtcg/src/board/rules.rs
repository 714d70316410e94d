//! The effects that change the rules of play, and the acts that each one covers.

use cardc_interp::{Context, ContinuousId, Evaluate, KeywordId, ModifierCode, Object, Scope};
use cardc_ir::swtcg::{Arena, DamagePattern, Deed, Resource, Rule, Selector, Side};

use super::derived::InForce;
use super::{Board, Topics};
use crate::CardId;
use crate::state::{Instance, seat_of};

/// The glossary keeps units with this subtype from holding an arena.
pub(super) const SPIRIT: &str = "Spirit";

/// What a [`Deed`] is a pattern of.
#[derive(Clone, Copy)]
pub(crate) enum Act<'a> {
    Attack(Object, Object),
    Retreat(Object),
    Untap(Object),
    Play(Side, Object),
    Activate(Side, Object),
    Use(Side, Object, &'a str),
    Enter(Object, Arena),
    Board(Object, Object),
    Prevent(&'a Instance, Option<&'a str>),
    Disrupt(Object),
    Spend(Side, Resource),
    Gain(Side, Resource),
    DisruptAttack(Object),
    Redirect(Object),
    Using(&'a Act<'a>, &'a str),
    Tap(Side, Object),
    Look(Side, Object),
    Counters(Side, Object, &'a cardc_ir::swtcg::Counter, bool),
    Restack(Object),
    HoldArena(Object),
    LoseGame(Side),
}

/// A rule in force, and the board on which its words are read.
pub(crate) struct Ruling<'a> {
    pub board: Board<'a>,
    pub rule: &'a Rule,
    pub scope: &'a Scope,
    continuous: ContinuousId,
    /// The amount that a lasting effect has kept.
    kept: Option<i32>,
}

impl<'a> Ruling<'a> {
    pub fn modifier(&self) -> &'a ModifierCode<cardc_ir::swtcg::Swtcg> {
        &self.board.library.code[self.continuous].modifier
    }

    pub fn picks(&self, selector: &Selector, id: CardId) -> bool {
        self.board.picks(selector, id, self.scope.context())
    }

    pub fn covers(&self, deed: &Deed, act: Act) -> bool {
        self.board.is_deed(deed, act, self.scope.context())
    }

    /// The rule's amount, as it applies to that object.
    pub fn amount(&self, affected: Object) -> Option<i32> {
        let ModifierCode::Rule { amount, .. } = &self.board.library.code[self.continuous].modifier else {
            return None;
        };
        let context = self.scope.context().affecting(affected).testing(affected);
        self.kept.or_else(|| Some(self.board.amount(amount.as_ref()?, context)))
    }
}

impl<'a> Board<'a> {
    /// What `read` makes of each rule that has all these topics and whose condition holds, oldest first.
    #[inline]
    pub fn rulings<T>(self, topics: Topics, read: impl Fn(&Ruling<'a>) -> Option<T>) -> impl Iterator<Item = T> {
        let rules = if self.derived.topics.contains(topics) { &self.derived.rules[..] } else { &[] };
        rules.iter().filter(move |it| it.topic.contains(topics)).filter_map(move |in_force| {
            let ruling = self.ruling(in_force)?;
            let condition = &self.library.code[in_force.continuous].condition;
            read(&ruling).filter(|_| ruling.board.allows(condition, ruling.scope.context()))
        })
    }

    fn ruling(&self, in_force: &InForce) -> Option<Ruling<'a>> {
        let (continuous, (scope, lasting)) = (in_force.continuous, self.holding(in_force.holder));
        let ModifierCode::Rule { rule, .. } = &self.library.code[continuous].modifier else { return None };
        Some(Ruling { board: self.deeper()?, rule, scope, continuous, kept: lasting.and_then(|it| it.amount) })
    }

    #[inline]
    pub fn has_rule(&self, topics: Topics) -> bool {
        self.derived.topics.contains(topics)
    }

    #[inline]
    pub fn any_rule(&self, topics: Topics, test: impl Fn(&Ruling<'a>) -> bool) -> bool {
        self.has_rule(topics) && self.rulings(topics, |ruling| test(ruling).then_some(())).next().is_some()
    }

    #[inline]
    pub fn forbids(&self, act: Act) -> bool {
        self.any_rule(
            Topics::FORBID | Topics::of_act(act),
            |it| matches!(it.rule, Rule::Forbid(deed) if it.covers(deed, act)),
        )
    }

    pub fn forbids_using(self, act: Act, keyword: Option<KeywordId>) -> bool {
        keyword.is_some_and(|keyword| self.forbids(Act::Using(&act, &self.library.code[keyword].name)))
    }

    pub fn may_enter(self, id: CardId, arena: Arena) -> bool {
        !self.forbids(Act::Enter(self.object(id), arena))
    }

    pub fn is_damage(&self, pattern: &DamagePattern, instance: &Instance, context: Context) -> bool {
        (instance.blow.is_attack || !pattern.attack_only)
            && self.is_source(pattern.from.as_ref(), instance.blow.source, context)
            && pattern.to.as_ref().is_none_or(|to| self.test(to, instance.target, context))
    }

    /// Without a selector, any source passes, and so does none.
    pub(super) fn is_source(&self, selector: Option<&Selector>, source: Option<Object>, context: Context) -> bool {
        selector.is_none_or(|selector| source.is_some_and(|source| self.test(selector, source, context)))
    }

    fn is_deed(&self, deed: &Deed, act: Act, context: Context) -> bool {
        let is = |selector, object| self.test(selector, object, context);
        let is_by = |player, side| self.is_player(player, seat_of(side), context);
        match deed {
            Deed::Attack { attacker, defender } => {
                matches!(act, Act::Attack(by, on) if is(attacker, by) && is(defender, on))
            }
            Deed::Retreat { units } => matches!(act, Act::Retreat(unit) if is(units, unit)),
            Deed::Untap { units } => matches!(act, Act::Untap(unit) if is(units, unit)),
            Deed::Play { player, cards } => {
                matches!(act, Act::Play(side, card) if is_by(player, side) && self.playing(card).test(cards, card, context))
            }
            Deed::Activate { player, units } => {
                matches!(act, Act::Activate(side, unit) if is_by(player, side) && is(units, unit))
            }
            Deed::Use { player, cards, keyword } => {
                matches!(act, Act::Use(side, card, name) if name == keyword && is_by(player, side) && is(cards, card))
            }
            Deed::Enter { cards, from, arena } => matches!(act, Act::Enter(card, to)
                if arena.as_ref().is_none_or(|arena| self.arena(arena, context) == Some(to))
                    && from.as_ref().is_none_or(|place| self.is_in(card, place, context))
                    && self.playing(card).test(cards, card, context)),
            Deed::Board { cards, units } => matches!(act, Act::Board(card, unit) if is(cards, card) && is(units, unit)),
            Deed::Prevent { damage, keyword } => matches!(act, Act::Prevent(instance, using)
                if keyword.as_deref().is_none_or(|barred| using == Some(barred)) && self.is_damage(damage, instance, context)),
            Deed::Disrupt { cards } => matches!(act, Act::Disrupt(card) if is(cards, card)),
            Deed::Spend { player, resource } => {
                matches!(act, Act::Spend(side, it) if it == *resource && is_by(player, side))
            }
            Deed::Gain { player, resource } => {
                matches!(act, Act::Gain(side, it) if it == *resource && is_by(player, side))
            }
            Deed::DisruptAttack { attacker } => matches!(act, Act::DisruptAttack(unit) if is(attacker, unit)),
            Deed::Redirect { attacker } => matches!(act, Act::Redirect(unit) if is(attacker, unit)),
            Deed::Using { deed, keyword } => {
                matches!(act, Act::Using(act, name) if name == keyword && self.is_deed(deed, *act, context))
            }
            Deed::Tap { player, cards } => {
                matches!(act, Act::Tap(side, card) if is_by(player, side) && is(cards, card))
            }
            Deed::Look { player, cards } => {
                matches!(act, Act::Look(side, card) if is_by(player, side) && is(cards, card))
            }
            Deed::Counters { player, counter, added, on } => {
                let Act::Counters(side, card, kind, adds) = act else { return false };
                let is_kind = kind == counter || *counter == cardc_ir::swtcg::Counter::Any;
                adds == *added && is_kind && is_by(player, side) && is(on, card)
            }
            Deed::Restack { units } => matches!(act, Act::Restack(unit) if is(units, unit)),
            Deed::HoldArena { units } => matches!(act, Act::HoldArena(unit) if is(units, unit)),
            Deed::LoseGame { player } => matches!(act, Act::LoseGame(side) if is_by(player, side)),
        }
    }
}
