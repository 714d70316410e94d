//! What the rules of play are now, with all effects that change them.

use cardc_interp::{Context, ContinuousId, Evaluate, KeywordId, ModifierCode, Object, OpId, Scope};
use cardc_ir::swtcg::{Arena, DamagePattern, Deed, Resource, Rule, Selector, Side, Stat};

use super::derived::InForce;
use super::{Board, Tariff, Topics, names_controller};
use crate::state::{Instance, seat_of, unsigned};
use crate::{CardId, Position};

/// The glossary keeps units with this subtype from holding an arena.
const SPIRIT: &str = "Spirit";
const USUAL_HIT: i32 = 4;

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

/// A cost that a rule adds, with the scope in which the payer reads it.
pub(crate) type Tax = (OpId, Scope);

/// What allows an attack.
#[derive(Clone, Copy, Default)]
pub(crate) struct Way {
    pub power: Option<i32>,
    pub using: Option<KeywordId>,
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

    /// How many damage counters the damage puts on its target.
    pub fn counters_for(self, instance: &Instance) -> u32 {
        let is_doubled = instance.blow.is_attack && self.any_rule(Topics::DOUBLE_COUNTERS, |it| {
matches!(it.rule, Rule::DoubleCounters { attackers } if it.board.is_source(Some(attackers), instance.blow.source, it.scope.context()))
});
        instance.amount.saturating_mul(1 + u32::from(is_doubled))
    }

    pub fn is_waived(self, acts: &[Act]) -> bool {
        self.any_rule(
            Topics::WAIVE,
            |it| matches!(it.rule, Rule::Waive(deed) if acts.iter().any(|act| it.covers(deed, *act))),
        )
    }

    /// The changes to one resource of what `card` costs.
    #[inline]
    pub fn tariff(&self, acts: &[Act], card: Object, wanted: Resource) -> Tariff {
        let may_change = acts.iter().any(|act| self.has_rule(Topics::COST | Topics::of_act(*act)));
        if may_change { self.changed_tariff(acts, card, wanted) } else { Tariff::default() }
    }

    fn changed_tariff(&self, acts: &[Act], card: Object, wanted: Resource) -> Tariff {
        let changes = self.rulings(Topics::COST, |ruling| match ruling.rule {
            Rule::Cost { deed, resource, floor, only_if_due, .. }
                if *resource == wanted && acts.iter().any(|act| ruling.covers(deed, *act)) =>
            {
                Some((ruling.amount(card)?, *floor, *only_if_due))
            }
            _ => None,
        });
        let mut tariff = Tariff::default();
        for (by, floor, only_if_due) in changes {
            if by >= 0 && only_if_due {
                tariff.increase_if_due = tariff.increase_if_due.saturating_add(unsigned(by));
            } else if by >= 0 {
                tariff.increase = tariff.increase.saturating_add(unsigned(by));
            } else {
                tariff.decreases.push((by.unsigned_abs(), unsigned(floor)));
            }
        }
        tariff.decreases.sort_by_key(|(_, floor)| std::cmp::Reverse(*floor));
        tariff
    }

    /// What stands in for a cost that the card prints.
    pub fn reduced(self, card: CardId, printed: u32) -> u32 {
        let object = self.object(card);
        let costs = self.rulings(Topics::COST_IS, |it| match it.rule {
            Rule::CostIs { cards, .. } if it.board.playing(object).test(cards, object, it.scope.context()) => {
                it.amount(object)
            }
            _ => None,
        });
        costs.map(unsigned).fold(printed, u32::min)
    }

    pub fn taxes(self, act: Act, payer: Side) -> Vec<Tax> {
        let taxes = self.rulings(Topics::TAX, |ruling| match ruling.modifier() {
            ModifierCode::Rule { rule: Rule::Tax { deed, .. }, cost, .. } if ruling.covers(deed, act) => {
                let mut scope = ruling.scope.clone();
                scope.you = seat_of(payer);
                Some(((*cost)?, scope))
            }
            _ => None,
        });
        taxes.collect()
    }

    /// How much of a resource the player can spend.
    pub fn spendable(self, side: Side, resource: Resource) -> u32 {
        if self.forbids(Act::Spend(side, resource)) { 0 } else { self.table.resource(side, resource) }
    }

    pub fn may_enter(self, id: CardId, arena: Arena) -> bool {
        !self.forbids(Act::Enter(self.object(id), arena))
    }

    /// `None` if the attack is not allowed. `on_own_side`: an effect has turned the attacker on its own side.
    pub fn way_to_attack(self, attacker: CardId, defender: CardId, on_own_side: bool) -> Option<Way> {
        let is_able = self.is_unit(attacker) && self.is_unit(defender) && attacker != defender;
        let is_enemy = on_own_side || self.side(attacker) != self.side(defender);
        let (from, object) = (self.position(attacker), self.object(attacker));
        if !is_able || self.forbids_attack(attacker, defender) {
            return None;
        }
        if is_enemy && matches!(from, Position::Arena(_)) && from == self.position(defender) {
            return Some(Way::default());
        }
        let ways = self.rulings(Topics::MAY_ATTACK, |ruling| match ruling.rule {
            Rule::MayAttack { attacker: by, defender: on, .. }
                if ruling.picks(by, attacker)
                    && ruling.picks(on, defender)
                    && (is_enemy || names_controller(on))
                    && !only_lifts_a_ban(on) =>
            {
                Some(Way { power: ruling.amount(object), using: ruling.scope.keyword })
            }
            _ => None,
        });
        let act = Act::Attack(object, self.object(defender));
        ways.filter(|way| !self.forbids_using(act, way.using)).max_by_key(|way| way.power.unwrap_or(i32::MAX))
    }

    /// Leave to attack units with a keyword, by name, lifts the ban that the keyword makes.
    fn forbids_attack(self, attacker: CardId, defender: CardId) -> bool {
        let act = Act::Attack(self.object(attacker), self.object(defender));
        let is_lifted = |keyword: KeywordId| {
            let named = Selector::Has(cardc_ir::swtcg::Trait::Keyword(self.library.code[keyword].name.to_string()));
            self.any_rule(Topics::MAY_ATTACK, |it| matches!(it.rule, Rule::MayAttack { attacker: by, defender: on, .. } if on.conjuncts().contains(&named) && it.picks(by, attacker) && it.picks(on, defender)))
        };
        self.any_rule(Topics::FORBID | Topics::ON_ATTACK, |it| {
            matches!(it.rule, Rule::Forbid(deed) if it.covers(deed, act)) && !it.scope.keyword.is_some_and(is_lifted)
        })
    }

    /// The lowest total of a die that hits the unit.
    pub fn hit_on(self, target: Object) -> i32 {
        let faces = self.rulings(Topics::HIT_ONLY_ON, |ruling| match ruling.rule {
            Rule::HitOnlyOn { units, face } if ruling.board.test(units, target, ruling.scope.context()) => {
                Some(i32::from(*face))
            }
            _ => None,
        });
        faces.max().unwrap_or(USUAL_HIT)
    }

    pub fn attack_dice(self, attacker: CardId) -> u32 {
        let fixed = self.rulings(Topics::ATTACK_DICE, |ruling| match ruling.rule {
            Rule::AttackDice { units, .. } if ruling.picks(units, attacker) => ruling.amount(self.object(attacker)),
            _ => None,
        });
        unsigned(fixed.last().or(self.now(attacker).stat(Stat::Power)).unwrap_or(0))
    }

    pub fn die_bonus(self, attacker: CardId) -> i32 {
        let bonuses = self.rulings(Topics::ADD_TO_DICE, |ruling| match ruling.rule {
            Rule::AddToDice { units, .. } if ruling.picks(units, attacker) => ruling.amount(self.object(attacker)),
            _ => None,
        });
        bonuses.fold(0, i32::saturating_add)
    }

    /// Who controls the arena.
    pub fn holder(self, arena: Arena) -> Option<Side> {
        let decreed = self.rulings(Topics::CONTROL, |ruling| match ruling.rule {
            Rule::Control { player, arena: named } if self.arena(named, ruling.scope.context()) == Some(arena) => {
                ruling.board.side_for(player, ruling.scope.context())
            }
            _ => None,
        });
        let counts =
            |id: &CardId| !self.now(*id).has_subtype(SPIRIT) && !self.forbids(Act::HoldArena(self.object(*id)));
        decreed.min().or_else(|| {
            let mut sides = self.units_in(arena).filter(counts).map(|id| self.side(id));
            sides.next().filter(|first| sides.all(|side| side == *first))
        })
    }

    /// The arena whose battle step comes next.
    pub fn next_battle(self) -> Option<Arena> {
        let first = self
            .rulings(Topics::BATTLE_ORDER, |it| if let Rule::BattleOrder(first) = it.rule { Some(first) } else { None })
            .last();
        first.into_iter().flatten().copied().chain(Arena::ALL).find(|arena| !self.table.fought.contains(arena))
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
            Deed::Counters { player, counter, added, on } => matches!(act, Act::Counters(side, card, kind, adds)
if adds == *added && (kind == counter || *counter == cardc_ir::swtcg::Counter::Any) && is_by(player, side) && is(on, card)),
            Deed::Restack { units } => matches!(act, Act::Restack(unit) if is(units, unit)),
            Deed::HoldArena { units } => matches!(act, Act::HoldArena(unit) if is(units, unit)),
            Deed::LoseGame { player } => matches!(act, Act::LoseGame(side) if is_by(player, side)),
        }
    }
}

/// Leave to attack "units with Stealth" names no place, and so reaches no further than the attacker could anyway.
fn only_lifts_a_ban(defenders: &Selector) -> bool {
    use cardc_ir::swtcg::{Place, Trait};
    defenders.conjuncts().iter().any(|test| matches!(test, Selector::Has(Trait::Keyword(_))))
        && !cardc_ir::walk::any(defenders, |_: &Place| true)
}
