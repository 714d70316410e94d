//! What happens or has happened, and moments in a round.

use cardc_ir::swu::{
    CardType, DamageKind, Duration, Event, Kind, Moment, Period, Player, Reusable, Selector, Trait, Zone,
};

use super::nouns::Determiner;
use super::qualifiers::zone;
use super::{Mood, Printer};
use crate::words::ORDINALS;
use crate::words::{spaced, third_person};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tense {
    Present,
    Past { plural: bool, is_denied: bool },
}

impl Tense {
    pub const PAST: Self = Self::Past { plural: false, is_denied: false };

    /// For a subject in the third person.
    fn verb(self, plain: &str, past: &str) -> String {
        match self {
            Self::Present => third_person(plain),
            Self::Past { is_denied: true, .. } => format!("didn't {plain}"),
            Self::Past { .. } => past.into(),
        }
    }

    fn be(self, participle: &str) -> String {
        let be = match self {
            Self::Present => "is",
            Self::Past { plural, is_denied } => {
                [["was", "wasn't"], ["were", "weren't"]][usize::from(plural)][usize::from(is_denied)]
            }
        };
        format!("{be} {participle}")
    }
}

pub(super) fn damage(kind: Option<DamageKind>) -> &'static str {
    match kind {
        None => "damage",
        Some(DamageKind::Combat) => "combat damage",
        Some(DamageKind::NonCombat) => "non-combat damage",
        Some(DamageKind::Indirect) => "indirect damage",
    }
}

/// "As a unit using Smuggle".
pub(super) fn way(card_type: Option<CardType>, using: Option<&String>) -> String {
    let as_what =
        card_type.map_or("", |card_type| if card_type == CardType::Unit { "as a unit" } else { "as an upgrade" });
    spaced([as_what, &using.map(|keyword| format!("using {keyword}")).unwrap_or_default()])
}

fn period(period: Period) -> &'static str {
    match period {
        Period::Phase => "phase",
        Period::ActionPhase => "action phase",
        Period::FirstActionPhase => "first action phase",
        Period::RegroupPhase => "regroup phase",
        Period::Round => "round",
        Period::Attack => "attack",
    }
}

/// What follows "at" or "until".
pub(super) fn moment(moment: Moment) -> String {
    match moment {
        Moment::Start(when) => format!("the start of the {}", period(when)),
        Moment::End(when) => format!("the end of the {}", period(when)),
        Moment::Readying => "the time when you ready cards during the regroup phase".into(),
    }
}

pub(super) fn is_replaced(event: &Event) -> bool {
    matches!(event, Event::WouldBeDefeated(_) | Event::WouldBeCaptured(_) | Event::WouldDamage { .. })
}

pub(super) fn is_anything(target: &Selector) -> bool {
    Selector::and(target.conjuncts().iter().cloned())
        == Selector::or([Kind::Unit, Kind::Base].map(|it| Selector::Has(Trait::Kind(it))))
}

/// The object of which the event is told when no player is its subject, and the participle by which it is then known.
fn subject(event: &Event) -> Option<(&Selector, &'static str)> {
    let is_any_unit = |attacker: &Selector| *attacker == Selector::Has(Trait::Kind(Kind::Unit));
    Some(match event {
        Event::Either(events) => return subject(events.first()?),
        Event::Plays { card, .. } => (card, "played"),
        Event::Defeated { card, .. } => (card, "defeated"),
        Event::Discards { card, .. } => (card, "discarded"),
        Event::Attacks { attacker, target: Some(target) } if is_any_unit(attacker) => (target, ""),
        Event::Deploys { leader: object, .. }
        | Event::Creates { token: object, .. }
        | Event::EntersPlay(object)
        | Event::LeavesPlay(object)
        | Event::Attacks { attacker: object, .. }
        | Event::CompletesAttack(object)
        | Event::AttacksAndDefeats { attacker: object, .. }
        | Event::WouldBeDefeated(object)
        | Event::Captured(object)
        | Event::WouldBeCaptured(object)
        | Event::Damages { source: Some(object), .. }
        | Event::Damages { target: object, .. }
        | Event::WouldDamage { target: object, .. }
        | Event::Healed(object)
        | Event::Readies(object)
        | Event::Attaches { upgrade: object, .. }
        | Event::Detaches { upgrade: object, .. } => (object, ""),
        Event::At(_) | Event::ForOpponent(_) | Event::Nth(..) | Event::Draws { .. } | Event::Uses { .. } => {
            return None;
        }
    })
}

impl Printer<'_> {
    /// What stands before the colon of a triggered ability.
    pub(super) fn trigger(&mut self, event: &Event) -> String {
        let own = |object: &Selector| *object == Selector::THIS;
        match event {
            Event::Either(events) => events.iter().map(|event| self.trigger(event)).collect::<Vec<_>>().join("/"),
            Event::ForOpponent(event) => format!("{}, for an opponent", self.trigger(event)),
            Event::Plays { player: Player::Anyone, card, card_type, using, from: None, onto: None } if own(card) => {
                spaced(["When Played", &way(*card_type, using.as_ref())])
            }
            Event::Deploys { player: Player::Anyone, leader, card_type } if own(leader) => {
                spaced(["When Deployed", &way(*card_type, None)])
            }
            Event::Creates { player: Player::Anyone, token } if own(token) => "When Created".into(),
            Event::Defeated { card, by: Player::Anyone } if own(card) => "When Defeated".into(),
            Event::Captured(card) if own(card) => "When Captured".into(),
            Event::Attacks { attacker, target: None } if own(attacker) => "On Attack".into(),
            _ => format!("When {}", self.event(event)),
        }
    }

    /// What follows "when", or the "if" of a replacement effect.
    pub(super) fn event(&mut self, event: &Event) -> String {
        self.in_mood(Mood::Test, |this| match event {
            Event::At(Moment::Start(when)) => format!("the {} starts", period(*when)),
            Event::At(Moment::End(when)) => format!("the {} ends", period(*when)),
            Event::At(Moment::Readying) => "you ready cards during the regroup phase".into(),
            Event::ForOpponent(event) => format!("{}, for an opponent", this.event(event)),
            _ => this.deed(event, Tense::Present, "").unwrap_or_else(|| {
                let subject = subject(event).map(|(subject, role)| this.participant(subject, role)).unwrap_or_default();
                spaced([&subject, &this.happening(event, Tense::Present)])
            }),
        })
    }

    /// That so many such events have happened.
    pub(super) fn happened(&mut self, event: &Event, how_many: &Determiner) -> String {
        let deed = if *how_many == Determiner::A { self.deed(event, Tense::PAST, "") } else { None };
        deed.unwrap_or_else(|| {
            let tense = Tense::Past { plural: matches!(how_many, Determiner::Words(_, true)), is_denied: false };
            let subject = subject(event).map(|(subject, _)| self.noun(subject, how_many)).unwrap_or_default();
            spaced([&subject, &self.happening(event, tense)])
        })
    }

    /// The objects that took part in such events.
    pub(super) fn those_that(&mut self, event: &Event, determiner: &Determiner) -> String {
        let objects = subject(event).map_or(Selector::Has(Trait::Kind(Kind::Card)), |(objects, _)| objects.clone());
        self.noun(&Selector::and([objects, Selector::Past(Box::new(event.clone()))]), determiner)
    }

    /// The event as something that a player does, unless it is better told of an object. `bound` is its amount.
    pub(super) fn deed(&mut self, event: &Event, tense: Tense, bound: &str) -> Option<String> {
        let (nth, event) = if let Event::Nth(place, event) = event { (Some(*place), &**event) } else { (None, event) };
        let (player, plain, past) = match event {
            Event::Plays { player, .. } => (player, "play", "played"),
            Event::Draws { player } => (player, "draw", "drew"),
            Event::Uses { player, ability: Reusable::Bounty } => (player, "collect", "collected"),
            Event::Uses { player, .. } => (player, "use", "used"),
            Event::Discards { player, card, .. }
                if (tense == Tense::Present || *player != Player::Anyone) && *card != Selector::THIS =>
            {
                (player, "discard", "discarded")
            }
            Event::Deploys { player, .. } if *player != Player::Anyone => (player, "deploy", "deployed"),
            Event::Creates { player, .. } if *player != Player::Anyone => (player, "create", "created"),
            Event::Defeated { by, .. } if *by != Player::Anyone => (by, "defeat", "defeated"),
            Event::Damages { player, source: None, .. } if *player != Player::Anyone || !bound.is_empty() => {
                (player, "deal", "dealt")
            }
            _ => return None,
        };
        let does = if tense == Tense::Present {
            self.player_does(player, plain)
        } else {
            format!("{} {past}", self.player(player))
        };
        let their = if *player == Player::You { "your" } else { "their" };
        let from =
            |place: &Option<Zone>| place.map(|place| format!("from {their} {}", zone(place))).unwrap_or_default();
        let rest = match event {
            Event::Plays { card, card_type, using, from: place, onto, .. } => {
                let card = match nth.and_then(|nth| ORDINALS.get(usize::try_from(nth).ok()?.checked_sub(1)?)) {
                    Some(ordinal) => format!(
                        "{} each phase",
                        self.noun(card, &Determiner::Words(format!("{their} {ordinal}"), false))
                    ),
                    None => self.participant(card, "played"),
                };
                let onto = onto.as_ref().map(|unit| format!("on {}", self.any(unit))).unwrap_or_default();
                spaced([&card, &from(place), &onto, &way(*card_type, using.as_ref())])
            }
            Event::Discards { card, from: place, .. } => spaced([&self.participant(card, "discarded"), &from(place)]),
            Event::Damages { target, kind, .. } => spaced([bound, damage(*kind), &self.to(target)]),
            Event::Draws { .. } => format!("{} cards", if bound.is_empty() { "1 or more" } else { bound }),
            Event::Uses { ability, .. } => format!("a {}", self.reusable(*ability)),
            _ => subject(event).map(|(object, role)| self.participant(object, role)).unwrap_or_default(),
        };
        Some(format!("{does} {rest}"))
    }

    fn to(&mut self, target: &Selector) -> String {
        let is_named = matches!(target, Selector::Remember { .. }) || !is_anything(target);
        if is_named { format!("to {}", self.any(target)) } else { String::new() }
    }

    pub(super) fn reusable(&self, ability: Reusable) -> String {
        let is_collected = |keyword: &&cardc_ir::swu::KeywordDefinition| {
            cardc_ir::walk::any(&keyword.definition, |event: &Event| matches!(event, Event::ForOpponent(_)))
        };
        match ability {
            Reusable::WhenDefeated => "\"When Defeated\" ability".into(),
            Reusable::Bounty => {
                self.pool.keywords.iter().find(is_collected).map_or("bounty".into(), |it| it.name.clone())
            }
        }
    }

    /// The event as what its [`subject`] does or undergoes.
    pub(super) fn happening(&mut self, event: &Event, tense: Tense) -> String {
        match event {
            Event::Either(events) => {
                let place =
                    |event: &Event| if let Event::Discards { from, .. } = event { from.map(zone) } else { None };
                let mut words = events.iter().take(1).map(|first| self.happening(first, tense)).collect::<Vec<_>>();
                words.extend(
                    events.iter().skip(1).map(|it| place(it).map_or_else(|| self.happening(it, tense), Into::into)),
                );
                words.join(" or ")
            }
            Event::Plays { .. } => tense.be("played"),
            Event::Deploys { .. } => tense.be("deployed"),
            Event::Creates { .. } => tense.be("created"),
            Event::Defeated { .. } => tense.be("defeated"),
            Event::Captured(_) => tense.be("captured"),
            Event::Healed(_) => tense.be("healed"),
            Event::EntersPlay(_) => tense.verb("enter play", "entered play"),
            Event::LeavesPlay(_) => tense.verb("leave play", "left play"),
            Event::Readies(_) => tense.verb("ready", "readied"),
            Event::CompletesAttack(_) => tense.verb("complete an attack", "completed an attack"),
            Event::Attacks { attacker, .. } if subject(event).is_some_and(|(it, _)| !std::ptr::eq(it, attacker)) => {
                tense.be("attacked")
            }
            Event::Attacks { target, .. } => {
                spaced([&tense.verb("attack", "attacked"), &target.as_ref().map(|it| self.any(it)).unwrap_or_default()])
            }
            Event::AttacksAndDefeats { defender, .. } => {
                format!(
                    "{} and {} {}",
                    tense.verb("attack", "attacked"),
                    tense.verb("defeat", "defeated"),
                    self.participant(defender, "defeated")
                )
            }
            Event::Damages { source: Some(_), target, kind, .. } => {
                spaced([&tense.verb("deal", "dealt"), damage(*kind), &self.to(target)])
            }
            Event::Damages { kind, .. } => format!("{} {}", tense.be("dealt"), damage(*kind)),
            Event::Discards { player, from, .. } => {
                let whose = if *player == Player::Anyone { "a".into() } else { self.possessive(player) };
                spaced([
                    &tense.be("discarded"),
                    &from.map(|from| format!("from {whose} {}", zone(from))).unwrap_or_default(),
                ])
            }
            Event::Attaches { unit, .. } => format!("{} to {}", tense.verb("attach", "attached"), self.any(unit)),
            Event::Detaches { unit, .. } => format!("{} from {}", tense.verb("detach", "detached"), self.any(unit)),
            Event::WouldBeDefeated(_) => "would be defeated".into(),
            Event::WouldBeCaptured(_) => "would be captured".into(),
            Event::WouldDamage { kind, .. } => format!("would be dealt {}", damage(*kind)),
            Event::At(_) | Event::ForOpponent(_) => self.event(event),
            Event::Nth(..) | Event::Draws { .. } | Event::Uses { .. } => {
                self.deed(event, tense, "").unwrap_or_default()
            }
        }
    }

    /// The words for how long, of which a constant ability needs none.
    pub(super) fn duration(&mut self, duration: &Duration) -> String {
        match duration {
            Duration::Until(Moment::End(when @ (Period::Phase | Period::Round | Period::Attack))) => {
                format!("for this {}", period(*when))
            }
            Duration::Until(when) => format!("until {}", moment(*when)),
            Duration::While(condition) => format!("while {}", self.condition(condition)),
            Duration::Forever => String::new(),
        }
    }
}
