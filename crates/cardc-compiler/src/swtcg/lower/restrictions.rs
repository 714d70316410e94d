//! The sentences that say when and how often something may be played.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{
    Amount, CardType, Condition, Effect, Event, Fact, Limit, Moment, Period, Player, Reference, Role, Selector, Trait,
    Window,
};

use super::mentions::Mention;
use super::noun::Range;
use super::{Lowered, Lowerer};
use crate::parse::Phrase;
use crate::refusal::Refusal;

/// What the restrictions of an ability say.
#[derive(Default)]
pub(super) struct Restrictions {
    /// In place of the usual windows.
    pub windows: Vec<Window>,
    /// Beside the usual windows.
    pub extra_windows: Vec<Window>,
    pub conditions: Vec<Condition>,
    pub limit: Option<Limit>,
    pub undisruptable: bool,
}

impl Lowerer<'_> {
    pub(super) fn restriction(&mut self, phrase: Phrase, steps: &mut [Effect], said: &mut Restrictions) -> Lowered<()> {
        self.state.actor = Player::You;
        // A restriction is tested before the effect, so it speaks of what was chosen and not of what was then found.
        let found = |mention: &Mention| mention.role.is_some_and(|role| role != "chosen");
        if self.state.event.is_none() {
            let later: Vec<_> = steps
                .iter()
                .filter(|step| !matches!(step, Effect::Choose { .. }))
                .flat_map(super::slots::bound)
                .collect();
            self.state.mentions.objects.retain(|mention| {
                !found(mention) && !super::slots::read(&mention.selector).iter().any(|slot| later.contains(slot))
            });
        }
        self.state.subject = None;
        if let Some(objects) = phrase.child(Rule::objects) {
            let players = match self.player(phrase.need(Rule::player)?)? {
                Player::Anyone => vec![Player::You, Player::Opponent],
                player => vec![player],
            };
            for player in players {
                self.state.mentions.players.push(player.clone());
                self.state.actor = player.clone();
                said.conditions.push(self.there_are(objects, Some(Selector::ControlledBy(player)))?);
            }
        }
        said.undisruptable |= phrase.says("disrupted");
        let has_frequency = phrase.has(Rule::frequency);
        for part in phrase.children() {
            match part.rule() {
                Rule::only => self.only(part, steps, said)?,
                Rule::frequency => said.limit = Some(frequency(part)),
                Rule::turning => said.extra_windows.push(Window::At(self.moment(part)?)),
                Rule::anytime => said.extra_windows.extend([
                    Window::General,
                    Window::Build(Player::You),
                    Window::Build(Player::Opponent),
                ]),
                Rule::as_long_as => said.conditions.push(self.condition(part.nth(0)?)?),
                Rule::during if has_frequency => self.during(part, said)?,
                Rule::during => {
                    let mut extra = Restrictions::default();
                    self.during(part, &mut extra)?;
                    if extra.windows.is_empty() {
                        return part.refuse("this is no further time at which to play");
                    }
                    said.extra_windows.extend(extra.windows);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn only(&mut self, only: Phrase, steps: &mut [Effect], said: &mut Restrictions) -> Lowered<()> {
        let mut occasions = Restrictions::default();
        for part in only.children() {
            match part.rule() {
                Rule::frequency => said.limit = Some(frequency(part)),
                Rule::before => self.before(part, said)?,
                Rule::condition => {
                    said.conditions.push(self.condition(part)?);
                    said.conditions
                        .extend(only.says("before").then_some(Condition::Fact(Fact::During(Period::BeforeAttackDice))));
                }
                Rule::during => self.during(part, &mut occasions)?,
                Rule::moment | Rule::turning => {
                    let mut moment = self.moment(part)?;
                    // An arena that the effect has yet to choose is a limit on that choice.
                    let (Moment::Start(period) | Moment::End(period)) = &mut moment;
                    if matches!(period, Period::BattleStep(_)) && !super::slots::read(period).is_empty() {
                        said.conditions
                            .push(Condition::Fact(Fact::During(std::mem::replace(period, Period::BattleStep(None)))));
                    }
                    occasions.windows.push(Window::At(moment));
                }
                // The first chance after that roll.
                Rule::build_roll => occasions
                    .windows
                    .push(Window::At(Moment::Start(Period::BuildStep(Player::Seat(cardc_ir::swtcg::Side::Dark))))),
                Rule::own_turn => self.own_turn(part, &mut occasions)?,
                _ => {
                    let test = self.test(part, Range::Test)?;
                    let Some(slot) = steps
                        .iter()
                        .find_map(|step| if let Effect::Choose { slot, .. } = step { Some(*slot) } else { None })
                    else {
                        return only.refuse("this effect chooses no unit to be played on");
                    };
                    said.conditions.push(Condition::Is { subject: Reference::Slot(slot), test });
                }
            }
        }
        if !occasions.windows.is_empty() && occasions.conditions == [Condition::Fact(Fact::During(Period::BattlePhase))]
        {
            occasions.conditions.clear();
            occasions.windows.push(Window::General);
        }
        if only.says("or") && !occasions.conditions.is_empty() {
            if !occasions.windows.is_empty() {
                return only.refuse("these times can't be offered side by side");
            }
            occasions.conditions = vec![Condition::Or(occasions.conditions)];
        }
        said.windows.extend(occasions.windows);
        said.conditions.extend(occasions.conditions);
        Ok(())
    }

    fn during(&mut self, during: Phrase, said: &mut Restrictions) -> Lowered<()> {
        let inner = during.nth(0)?;
        if inner.rule() == Rule::chance {
            let chances = [
                ("attack", Window::Attack),
                ("reroll", Window::Reroll),
                ("prevention", Window::Prevention),
                ("prevent", Window::Prevention),
                ("disrupt", Window::Disrupt),
                ("discard", Window::Discard),
                ("arrival", Window::Arrival),
            ];
            said.windows.push(
                chances.into_iter().find(|(word, _)| inner.says(word)).map_or(Window::General, |(_, window)| window),
            );
            return Ok(());
        }
        match self.period(inner)? {
            Period::BuildStep(Player::Anyone) if inner.says("the") => said.windows.push(Window::Build(Player::You)),
            Period::BuildStep(Player::Anyone) => {
                said.windows.extend([Player::You, Player::Opponent].map(Window::Build))
            }
            Period::BuildStep(player) => said.windows.push(Window::Build(player)),
            period @ (Period::BattlePhase | Period::BattleStep(_) | Period::Attack) => {
                said.conditions.push(Condition::Fact(Fact::During(period)))
            }
            period @ Period::RetreatStep(_) => said.windows.push(Window::At(Moment::Start(period))),
            _ => return Err(Refusal::against_rules("no-window", inner.range(), "nothing can be played at this time")),
        }
        Ok(())
    }

    fn own_turn(&mut self, phrase: Phrase, said: &mut Restrictions) -> Lowered<()> {
        let unit = self.test(phrase.nth(0)?, Range::Play)?;
        if phrase.says("discarded") {
            let doomed = Selector::Has(Trait::Doomed);
            said.windows.push(Window::Discard);
            said.conditions.push(match unit {
                Selector::Is(subject) => Condition::Is { subject, test: doomed },
                units => Condition::exists(Selector::and([units, doomed])),
            });
        } else if unit == Selector::THIS
            || unit == Selector::Is(Reference::Grantor) && self.context.face.is_some_and(|face| face.is_unit())
            || self.is_on(CardType::Equipment) && matches!(unit, Selector::Is(Reference::Role(_)))
        {
            said.windows.push(Window::WouldAttack);
        } else {
            return phrase.refuse("only a unit's own ability can be played when it would attack");
        }
        Ok(())
    }

    fn before(&mut self, phrase: Phrase, said: &mut Restrictions) -> Lowered<()> {
        let Some(units) = phrase.child(Rule::noun_phrase) else {
            let who = phrase
                .child(Rule::player)
                .map(|who| self.player(who))
                .transpose()?
                .and_then(super::nouns::controlled_by);
            said.conditions.push(Condition::Fact(Fact::During(Period::BeforeAttackDice)));
            said.conditions.extend(who.map(|test| Condition::Is { subject: Reference::Role(Role::Attacker), test }));
            return Ok(());
        };
        let unit = self.test(units, Range::Play)?;
        let event = if phrase.says("would") {
            Event::WouldAttack { unit }
        } else {
            Event::Attacks { attacker: unit, defender: None }
        };
        said.conditions.push(Condition::at_least_one(Amount::Times(Box::new(event))).negated());
        Ok(())
    }
}

fn frequency(phrase: Phrase) -> Limit {
    match phrase.first_word() {
        "any" => Limit::Unlimited,
        _ => phrase
            .pick(&[("turn", Limit::OncePerTurn), ("game", Limit::OncePerGame), ("attack", Limit::OncePerAttack)])
            .unwrap_or(Limit::OncePerOccasion),
    }
}
