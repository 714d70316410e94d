//! Events.

use cardc_ir::swtcg::{Cause, Dice, Event, Kind, Place, Player, Selector, Trait};

use cardc_ir::walk;

use super::Printer;
use super::actions::resource;
use crate::words::spaced;

pub(super) fn is_any_unit(selector: &Selector) -> bool {
    *selector == Selector::Has(Trait::Kind(Kind::Unit))
}

impl Printer<'_> {
    /// An event of this turn, of which nothing is remembered.
    pub(super) fn past_event(&mut self, event: &Event) -> String {
        let mark = self.names.mark();
        let words = self.event(event);
        self.names.back_to(mark);
        words
    }

    pub(super) fn event(&mut self, event: &Event) -> String {
        self.damage_is_pending = matches!(event, Event::WouldDamage { .. });
        match event {
            Event::Either(events) => self.either(events),
            Event::At(moment) => self.turning(moment),
            Event::BuildRoll | Event::Rolled(Dice::Build) => "the roll for build points is made".into(),
            Event::WouldAttack { unit } => format!("{} would attack", self.participant(unit, "triggering")),
            Event::Attacks { attacker, defender: Some(defender) } if is_any_unit(attacker) => {
                format!("{} is attacked", self.participant(defender, "attacked"))
            }
            Event::Attacks { attacker, defender } => {
                let attacker = self.participant(attacker, "triggering");
                spaced([
                    &attacker,
                    "attacks",
                    &defender.as_ref().map(|unit| self.participant(unit, "attacked")).unwrap_or_default(),
                ])
            }
            Event::AttackEnds { attacker: attacker @ Selector::Is(_) } => {
                format!("{}'s attack ends", self.any(attacker))
            }
            Event::AttackEnds { attacker } => format!("an attack by {} ends", self.participant(attacker, "triggering")),
            Event::Rolled(Dice::Attack { attacker, defender }) => {
                let by = match (is_any_unit(attacker), is_any_unit(defender) || matches!(attacker, Selector::Is(_))) {
                    (true, _) => String::new(),
                    (false, true) => format!("by {}", self.participant(attacker, "triggering")),
                    (false, false) => format!("by [{}]", self.participant(attacker, "triggering")),
                };
                spaced(["a player rolls dice in an attack", &by, &self.unless_any("on", defender)])
            }
            Event::Natural { attacker, defender, face, before_rerolls } => {
                let roll = format!("{} rolls a natural {face}", self.participant(attacker, "triggering"));
                spaced([
                    &roll,
                    &self.unless_any("against", defender),
                    if *before_rerolls { "before rerolls" } else { "" },
                ])
            }
            Event::HitsCounted { attacker } => format!("{} rolls its hits", self.participant(attacker, "triggering")),
            Event::WouldDamage { source, target } => {
                self.damage_event(source.as_ref(), target, ["would damage", "would be damaged"])
            }
            Event::Damages { source, target } => self.damage_event(source.as_ref(), target, ["damages", "is damaged"]),
            Event::WouldDiscard { card, from, cause: Some(cause) } => {
                let agent = self.agent(cause);
                spaced([
                    &agent,
                    "would cause",
                    &self.participant(card, "discarded"),
                    "to be discarded",
                    &self.source(from),
                ])
            }
            Event::WouldDiscard { card, from, cause: None } => {
                spaced([&self.participant(card, "discarded"), "would be discarded", &self.source(from)])
            }
            Event::Discarded { card, from: Place::Play, cause } if walk::any(card, |_: &Place| true) => {
                format!("{} from play", self.discard_event(card, cause.as_ref()))
            }
            Event::Discarded { card, from, cause } => {
                spaced([&self.discard_event(card, cause.as_ref()), &self.source(from)])
            }
            Event::Deploys { player, unit, to, using } => {
                let deploys = self.player_event(player, "deploy", unit, "deployed");
                let to = to.as_ref().map(|to| format!("to {}", self.place(to, None))).unwrap_or_default();
                spaced([&deploys, &to, &using.as_ref().map(|keyword| format!("using {keyword}")).unwrap_or_default()])
            }
            Event::Plays { player, card } => self.player_event(player, "play", card, "played"),
            Event::Activates { player, unit } => {
                self.player_event(player, "activate an ability of", unit, "triggering")
            }
            Event::Draws { player, card } => self.player_event(player, "draw", card, "drawn"),
            Event::Retreats { player, unit } => self.player_event(player, "retreat", unit, "retreated"),
            Event::Untaps { unit } => format!("{} untaps", self.participant(unit, "triggering")),
            Event::Attaches { player, equipment, unit } => {
                format!(
                    "{} to {}",
                    self.player_event(player, "attach", equipment, "moved"),
                    self.participant(unit, "triggering")
                )
            }
            Event::Reveals { player, card } => self.player_event(player, "reveal", card, "revealed"),
            Event::Prevents { player, target } => self.player_event(player, "prevent damage to", target, "triggering"),
            Event::Counters { player, counter, added, on } => {
                let (verb, link) = if *added { ("put", "on") } else { ("remove", "from") };
                let verb = format!("{verb} 1 or more {} {link}", super::amounts::counter(counter, true));
                self.player_event(player, &verb, on, "affected")
            }
            Event::Puts { player, unit, to } => {
                format!("{} into {}", self.player_event(player, "put", unit, "moved"), self.place(to, None))
            }
            Event::Arrives { player, unit, to } => {
                let verbs = if *player == Player::You {
                    "you deploy, move, or put".into()
                } else {
                    format!("{} deploys, moves, or puts", self.player(player))
                };
                format!("{verbs} {} into {}", self.participant(unit, "moved"), self.place(to, None))
            }
            Event::Looks { player, cards } => format!("{} {}", self.player_does(player, "look at"), self.any(cards)),
            Event::Disrupts { player } => self.player_does(player, "play a disrupt"),
            Event::Holds(condition) => self.condition(condition),
            Event::Gains { player, resource: gained } => {
                self.player_does(player, &format!("gain {}", resource(*gained, true)))
            }
        }
    }

    /// Events that differ only in a place are one, with a list of places.
    fn either(&mut self, events: &[Event]) -> String {
        if let Some(words) = self.deployed_or_put(events) {
            return words;
        }
        let placeless = |event: &Event| match event.clone() {
            Event::Discarded { card, from, cause } => (Event::Discarded { card, from: Place::Play, cause }, Some(from)),
            Event::WouldDiscard { card, from, cause } => {
                (Event::WouldDiscard { card, from: Place::Play, cause }, Some(from))
            }
            Event::Deploys { player, unit, to: to @ Some(_), using } => {
                (Event::Deploys { player, unit, to: None, using }, to)
            }
            other => (other, None),
        };
        let (kinds, places): (Vec<Event>, Vec<Option<Place>>) = events.iter().map(placeless).unzip();
        match kinds
            .first()
            .filter(|first| kinds.iter().all(|kind| kind == *first) && places.iter().all(Option::is_some))
        {
            Some(kind) => {
                let mut kind = kind.clone();
                let using = if let Event::Deploys { using, .. } = &mut kind { using.take() } else { None };
                let using = using.map(|keyword| format!(" using {keyword}")).unwrap_or_default();
                let event = self.event(&kind);
                let places: Vec<String> = places.iter().flatten().map(|place| self.place(place, None)).collect();
                format!(
                    "{event} {} {}{using}",
                    if matches!(kind, Event::Deploys { .. }) { "to" } else { "from" },
                    places.join(" or ")
                )
            }
            None => self
                .with_one_subject(events)
                .unwrap_or_else(|| events.iter().map(|event| self.event(event)).collect::<Vec<_>>().join(" or when ")),
        }
    }

    fn deployed_or_put(&mut self, events: &[Event]) -> Option<String> {
        let Some(Event::Puts { player, unit, .. }) = events.last() else { return None };
        let mut arenas = Vec::new();
        for pair in events.chunks(2) {
            let [deploys, puts @ Event::Puts { to, .. }] = pair else { return None };
            let (player, unit) = (player.clone(), unit.clone());
            let is_pair = *puts == Event::Puts { player: player.clone(), unit: unit.clone(), to: to.clone() }
                && *deploys == Event::Deploys { player, unit, to: Some(to.clone()), using: None };
            arenas.push(is_pair.then_some(to)?);
        }
        let verbs = if *player == Player::You {
            "you deploy or put".into()
        } else {
            format!("{} deploys or puts", self.player(player))
        };
        let unit = self.participant(unit, "moved");
        let arenas: Vec<String> = arenas.into_iter().map(|place| self.place(place, None)).collect();
        Some(format!("{verbs} {unit} into {}", arenas.join(" or ").replace("arena or the ", "or ")))
    }

    fn participant(&mut self, selector: &Selector, role: &'static str) -> String {
        let noun = self.any(selector);
        self.names.add_objects(selector, role, false);
        noun
    }

    fn unless_any(&mut self, preposition: &str, defender: &Selector) -> String {
        if is_any_unit(defender) {
            String::new()
        } else {
            format!("{preposition} {}", self.participant(defender, "attacked"))
        }
    }

    fn player_event(&mut self, player: &Player, verb: &str, object: &Selector, role: &'static str) -> String {
        format!("{} {}", self.player_does(player, verb), self.participant(object, role))
    }

    fn damage_event(&mut self, source: Option<&Selector>, target: &Selector, [active, passive]: [&str; 2]) -> String {
        match source {
            Some(source) => {
                format!("{} {active} {}", self.participant(source, "damaging"), self.participant(target, "damaged"))
            }
            None => format!("{} {passive}", self.participant(target, "damaged")),
        }
    }

    fn discard_event(&mut self, card: &Selector, cause: Option<&Cause>) -> String {
        match cause {
            Some(cause) => {
                format!("{} causes {} to be discarded", self.agent(cause), self.participant(card, "discarded"))
            }
            None => format!("{} is discarded", self.participant(card, "discarded")),
        }
    }

    fn agent(&mut self, cause: &Cause) -> String {
        match cause {
            Cause::Damage(source) => format!("damage from {}", self.participant(source, "damaging")),
            Cause::Card(source) => self.participant(source, "damaging"),
            Cause::Attack(source) => format!("an attack from {}", self.participant(source, "damaging")),
            Cause::EffectOf(player) => format!("one of {} effects", self.possessive(player)),
        }
    }

    /// Events that remember the same subject are said with that subject once.
    fn with_one_subject(&mut self, events: &[Event]) -> Option<String> {
        let mut first = None;
        walk::each(events.first()?, |selector: &Selector| {
            if let Selector::Remember { .. } = selector {
                first.get_or_insert(selector.clone());
            }
        });
        let (subject, mut trial, mark) = (self.any(&first?), self.clone(), self.names.mark());
        let mut verbs = Vec::new();
        for event in events {
            trial.names.back_to(mark);
            verbs.push(trial.event(event).strip_prefix(&subject)?.to_owned());
        }
        *self = trial;
        Some(subject + &verbs.join(" or"))
    }

    fn source(&mut self, from: &Place) -> String {
        if *from == Place::Play { String::new() } else { format!("from {}", self.place(from, None)) }
    }
}
