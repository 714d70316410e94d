//! What objects get, lose or become.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{
    Ability, Alteration, Change, Copied, Feature, Loss, Measure, Reference, Role, Selector, Stat, Trait,
};

use super::keywords::keyword_name;
use super::places::arena_name;
use super::{Lowered, Lowerer, State, unbound};
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn changes(&mut self, verb: Phrase) -> Lowered<Vec<Change>> {
        if let Some(list) = verb.child(Rule::gain_list).or((verb.rule() == Rule::gain_list).then_some(verb)) {
            return self.gains(list);
        }
        if let Some(table) = verb.child(Rule::dice_table) {
            return self.gains(table);
        }
        let alteration = match verb.rule() {
            Rule::gets if verb.says("effect") => return Ok(vec![Change::Lose(Loss::AllBut(Vec::new()))]),
            Rule::gets if verb.has(Rule::whole_table) => {
                let count = usize::try_from(crate::english::number(verb.nth(0)?.nth(0)?)).ok();
                let table = self.state.table.clone().filter(|(changes, _)| Some(changes.len()) == count);
                return table.map_or_else(
                    || unbound(verb, "no list of so many effects comes before this"),
                    |(changes, _)| Ok(changes),
                );
            }
            Rule::loses => return self.losses(verb),
            Rule::keeps => {
                let stat = verb
                    .pick(&[("speed", Stat::Speed), ("power", Stat::Power), ("health", Stat::Health)])
                    .map(Feature::Stat);
                let keywords = verb.descendants(Rule::keyword_name).into_iter().map(keyword_name).map(Feature::Keyword);
                let both_ways = |feature: Feature| {
                    [
                        verb.says("gain").then(|| Alteration::CannotGain(feature.clone())),
                        verb.says("lose").then_some(Alteration::CannotLose(feature)),
                    ]
                };
                return Ok(stat.into_iter().chain(keywords).flat_map(both_ways).flatten().map(Change::Game).collect());
            }
            Rule::stat_is => {
                let values = verb.all(Rule::value).map(|value| self.value(value)).collect::<Lowered<Vec<_>>>()?;
                if values.len() > 1 && values.len() != verb.all(Rule::measure).count() {
                    return verb.refuse("give one number for each stat");
                }
                let set = |(measure, value): (Phrase, &cardc_ir::swtcg::Amount)| match self.measure(measure)? {
                    Measure::Stat(stat) | Measure::Printed(stat) => {
                        Ok(Change::Game(Alteration::Set(stat, value.clone())))
                    }
                    _ => measure.refuse("only speed, power and health can be set"),
                };
                return verb.all(Rule::measure).zip(values.iter().cycle()).map(set).collect();
            }
            Rule::take_control => Alteration::Control(self.state.actor.clone()),
            _ => {
                let kind = verb.child(Rule::new_kind).unwrap_or(verb);
                match (kind.child(Rule::subtype), kind.child(Rule::arena_name)) {
                    (Some(subtype), _) => Alteration::Subtype(subtype.value().into()),
                    (_, Some(arena)) => Alteration::UnitType(arena_name(arena)),
                    _ => match self.state.mentions.picked("subtype") {
                        Some(slot) => Alteration::ChosenSubtype(slot),
                        None => return unbound(kind, "no subtype has been chosen before this point"),
                    },
                }
            }
        };
        Ok(vec![Change::Game(alteration)])
    }

    pub(super) fn gains(&mut self, list: Phrase) -> Lowered<Vec<Change>> {
        let mut changes = Vec::with_capacity(list.children().count().div_ceil(2));
        for gained in list.children().filter(|child| ![Rule::list, Rule::number].contains(&child.rule())) {
            match gained.rule() {
                Rule::placeholder => {
                    self.stands_for(gained, "$ability")?;
                    changes.push(Change::Parameter);
                }
                Rule::chosen_ability => {
                    changes.push(Change::Game(Alteration::ChosenAbility(self.chosen_ability(gained)?)))
                }
                Rule::stat_change => changes.push(self.stat_change(gained, 1)?),
                Rule::added_kind => changes.push(Change::Game(match gained.child(Rule::subtype) {
                    Some(subtype) => Alteration::Subtype(subtype.value().into()),
                    None => Alteration::UnitType(arena_name(gained.nth(0)?)),
                })),
                Rule::copied => {
                    let from = match gained.child(Rule::owned) {
                        Some(owned) => self.owned(owned)?,
                        None => self.source(gained.nth(0)?)?,
                    };
                    let abilities =
                        gained.pick(&[("activated", Copied::ActivatedAbilities), ("pilot", Copied::PilotAbilities)]);
                    if gained.says("granted") {
                        return gained.refuse("a unit can copy a card's own abilities, but not those that it grants");
                    }
                    let parts = [
                        gained.says("subtype").then_some(Copied::Subtypes),
                        gained.says("ability").then_some(abilities.unwrap_or(Copied::Abilities)),
                    ];
                    changes.extend(
                        parts
                            .into_iter()
                            .flatten()
                            .map(|part| Change::Game(Alteration::Copy { from: from.clone(), part })),
                    );
                }
                Rule::keyword => changes.push(Change::Grant(self.keyword_ability(gained)?)),
                _ => changes.extend(self.granted_abilities(gained)?.into_iter().map(Change::Grant)),
            }
        }
        Ok(changes)
    }

    /// The abilities whose parts stand in the phrase, as another card has them.
    pub(super) fn granted_abilities(&mut self, phrase: Phrase) -> Lowered<Vec<Ability>> {
        self.as_granted(|this| this.abilities(&[phrase.all(Rule::part).collect()]))
    }

    /// Reads text that belongs to another card. It can still speak of what the granting effect has picked.
    pub(super) fn as_granted<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let mut inherited = State {
            variables: self.state.variables.clone(),
            mentions: self.state.mentions.clone(),
            ..State::default()
        };
        let subject =
            self.state.mentions.objects.last().map(|mention| mention.described.conjuncts()).unwrap_or_default();
        let is_bearer = subject.contains(&Selector::Is(Reference::Role(Role::Equipped)));
        let tests = subject
            .iter()
            .filter(|_| is_bearer)
            .flat_map(|test| if let Selector::Or(parts) = test { &parts[..] } else { std::slice::from_ref(test) });
        inherited.bearer_titles = tests
            .filter_map(|test| if let Selector::Has(Trait::Named(title)) = test { Some(title.clone()) } else { None })
            .collect();
        inherited.mentions.objects.retain(|mention| mention.role.is_some());
        inherited.mentions.objects.iter_mut().for_each(|mention| mention.salient = false);
        let outer = (
            std::mem::replace(&mut self.inherited, inherited.clone()),
            std::mem::replace(&mut self.state, inherited),
            std::mem::replace(&mut self.granted, true),
        );
        let lowered = lower(self);
        (self.inherited, self.state, self.granted) = outer;
        lowered
    }

    fn stat_change(&mut self, phrase: Phrase, sign: i32) -> Lowered<Change> {
        let stat = phrase.pick(&[("speed", Stat::Speed), ("power", Stat::Power)]).unwrap_or(Stat::Health);
        let signed = phrase.nth(0)?;
        let sign = if signed.says("-") { 1 } else { sign };
        Ok(Change::Game(Alteration::Add(stat, self.term(signed)?.times(sign))))
    }

    fn losses(&mut self, verb: Phrase) -> Lowered<Vec<Change>> {
        let names: Vec<String> = verb
            .child(Rule::keyword_names)
            .into_iter()
            .flat_map(|names| names.all(Rule::keyword_name))
            .map(keyword_name)
            .collect();
        if let Some(subtype) = verb.child(Rule::subtype) {
            return Ok(vec![Change::Game(Alteration::LoseSubtype(subtype.value().into()))]);
        }
        if verb.says("text") || verb.says("all") {
            return Ok(vec![Change::Lose(Loss::AllBut(names))]);
        }
        let mut changes: Vec<Change> = names.into_iter().map(|name| Change::Lose(Loss::Keyword(name))).collect();
        for stat in verb.all(Rule::stat_change) {
            changes.push(self.stat_change(stat, -1)?);
        }
        if let Some(quoted) = verb.child(Rule::quoted) {
            changes.extend(
                self.granted_abilities(quoted)?
                    .into_iter()
                    .map(|ability| Change::Lose(Loss::Ability(Box::new(ability)))),
            );
        }
        Ok(changes)
    }
}
