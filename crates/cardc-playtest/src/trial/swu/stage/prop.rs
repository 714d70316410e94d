//! The abilities that stand-ins have, as IR and in English.

use cardc_interp::CardId;
use cardc_ir::swu::{
    Ability, AbilityKind, Action, Alteration, Amount, Argument, Card, CardType, Change, Condition, Continuous,
    CostChange, Damage, Destination, Effect, Event, Extent, Face, Keyword, Kind, Modifier, Play, PlayPattern, Played,
    Player, Pool, Reference, Reusable, Rule, Selector, Share, Stat, Timing, Trait, Triggered, Which, Works,
};
use cardc_ir::{Parameter, walk};

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Trick {
    /// The text of an event, or else an action ability.
    Do(Feat),
    Keyword(String),
    Deploy,
    Guard,
    Strength,
    Discount(i32),
    /// Shows that a unit has become a leader unit.
    LeaderStrength,
    LastWords,
    Bounty,
    /// Grants it to that card.
    Lend(CardId, Box<Trick>),
}

/// What a stand-in does, and to which card.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Feat {
    Defeat(CardId),
    Damage(CardId, i32),
    Heal(CardId),
    Ready(CardId),
    Return(CardId),
    Capture(CardId),
    Discard(CardId),
    Play(CardId),
    Create(String),
    Indirect,
    Draw,
}

impl Trick {
    pub fn reusable(kind: Reusable) -> Self {
        match kind {
            Reusable::WhenDefeated => Self::LastWords,
            Reusable::Bounty => Self::Bounty,
        }
    }

    /// `titles` has that of each card on the stage.
    pub fn written(&self, card_type: CardType, titles: &[String], pool: &Pool) -> Option<(String, Ability)> {
        let played = |timing, action| {
            AbilityKind::Played(Played { cost: None, only_if: None, effect: Effect::Do(action), timing })
        };
        let constant = |condition, modifier| AbilityKind::Static(vec![Continuous { condition, modifier }]);
        let triggered =
            |event| AbilityKind::Triggered(Triggered { event, condition: None, effect: draw(), once_per_turn: false });
        let defeated = Event::Defeated { card: Selector::THIS, by: Player::Anyone };
        let stronger = Modifier::Objects {
            objects: Selector::THIS,
            changes: vec![Change::Game(Alteration::Add(Stat::Power, Amount::Number(1)))],
        };
        let (text, kind) = match self {
            Self::Do(feat) => match (feat.written(titles), card_type) {
                ((text, action), CardType::Event) => (text, played(Timing::Event, action)),
                ((text, action), _) => (
                    format!("Action: {text}"),
                    played(Timing::Action { once_each_round: false, any_player: false }, action),
                ),
            },
            Self::Keyword(name) => return keyword(name, pool),
            Self::Deploy => {
                ("Epic Action: Deploy this leader.".into(), played(Timing::EpicAction, Action::Deploy { onto: None }))
            }
            Self::Guard => {
                ("This unit guards its arena.".into(), constant(None, Modifier::Rule(Rule::Guard(Selector::THIS))))
            }
            Self::Strength => ("This unit gets +1/+0.".into(), constant(None, stronger)),
            Self::Discount(amount) => {
                let plays =
                    PlayPattern { player: Player::Anyone, cards: Selector::THIS, onto: None, which: Which::Each };
                let rule = Rule::Cost { plays, change: CostChange::Add(Amount::Number(-amount)) };
                let ability = Ability { works: Works::WhilePlayed, kind: constant(None, Modifier::Rule(rule)) };
                return Some((format!("This card costs {amount} less to play."), ability));
            }
            Self::LeaderStrength => {
                let is_leader = Condition::Is { subject: Reference::This, test: Selector::Has(Trait::Leader) };
                ("While this unit is a leader unit, it gets +1/+0.".into(), constant(Some(is_leader), stronger))
            }
            Self::LastWords => ("When Defeated: Draw a card.".into(), triggered(defeated)),
            Self::Bounty => {
                let is_bounty = |event: &Event| matches!(event, Event::ForOpponent(_));
                return keyword(&pool.keywords.iter().find(|it| walk::any(&it.definition, is_bounty))?.name, pool);
            }
            Self::Lend(card, trick) => {
                let (text, ability) = trick.written(CardType::Unit, titles, pool)?;
                let title = &titles[card.index()];
                let objects = Selector::or([Kind::InPlay, Kind::Resource].map(|kind| named(kind, title)));
                let modifier = Modifier::Objects { objects, changes: vec![Change::Grant(ability)] };
                (format!("{title} gains: {text}"), constant(None, modifier))
            }
        };
        Some((text, kind.into()))
    }
}

impl Feat {
    fn written(&self, titles: &[String]) -> (String, Action) {
        let title = |card: &CardId| &titles[card.index()];
        let in_play = |card| named(Kind::InPlay, title(card));
        let exactly = |amount| Extent::Exactly(Amount::Number(amount));
        match self {
            Self::Defeat(card) => (format!("Defeat {}.", title(card)), Action::Defeat(in_play(card))),
            Self::Damage(card, amount) => {
                let (targets, share) = (in_play(card), Share::Each);
                let damage = Damage { amount: exactly(*amount), targets, share, source: None, unpreventable: false };
                (format!("Deal {amount} damage to {}.", title(card)), Action::Damage(damage))
            }
            Self::Heal(card) => {
                let heal = Action::Heal { amount: exactly(2), targets: in_play(card), share: Share::Each };
                (format!("Heal 2 damage from {}.", title(card)), heal)
            }
            Self::Ready(card) => (format!("Ready {}.", title(card)), Action::Ready(in_play(card))),
            Self::Return(card) => {
                let action = Action::Move { cards: in_play(card), to: Destination::Hand };
                (format!("Return {} to its owner's hand.", title(card)), action)
            }
            Self::Capture(card) => {
                let action = Action::Capture { captor: Reference::This, units: in_play(card) };
                (format!("This unit captures {}.", title(card)), action)
            }
            Self::Discard(card) => {
                (format!("Discard {}.", title(card)), Action::Discard(named(Kind::Card, title(card))))
            }
            Self::Play(card) => {
                let play = Play {
                    player: Player::You,
                    cards: named(Kind::Card, title(card)),
                    card_type: None,
                    using: None,
                    discount: None,
                    free: false,
                    ignore_penalty: false,
                    onto: None,
                    enters_ready: false,
                };
                (format!("Play {}.", title(card)), Action::Play(play))
            }
            Self::Create(token) => {
                let action = Action::Create { player: Player::You, token: token.clone(), count: Amount::Number(1) };
                (format!("Create 1 {token} token."), action)
            }
            Self::Indirect => {
                let action = Action::IndirectDamage { amount: Amount::Number(2), player: Player::Opponent };
                ("Deal 2 indirect damage to each opponent.".into(), action)
            }
            Self::Draw => ("Draw a card.".into(), Action::Draw { player: Player::You, count: Amount::Number(1) }),
        }
    }
}

fn named(kind: Kind, title: &str) -> Selector {
    Selector::and([Trait::Kind(kind), Trait::Named(title.to_owned())].map(Selector::Has))
}

fn draw() -> Effect {
    Effect::Do(Feat::Draw.written(&[]).1)
}

/// The keyword with the simplest argument that it takes. `None` for one that needs cards or a condition.
pub(super) fn keyword(name: &str, pool: &Pool) -> Option<(String, Ability)> {
    let (text, argument) = match pool.keyword(name)?.parameter {
        Parameter::None => (name.to_owned(), Argument::None),
        Parameter::Number => (format!("{name} 1"), Argument::Number(Amount::Number(1))),
        Parameter::Effect => (format!("{name} — Draw a card."), Argument::Effect(Box::new(draw()))),
        Parameter::Cost => {
            let pay = Action::Pay { player: Player::You, amount: Amount::Number(1), aspects: Vec::new() };
            (format!("{name} [1 resource]"), Argument::Effect(Box::new(Effect::Do(pay))))
        }
        Parameter::Ability => {
            let (text, ability) = Trick::Strength.written(CardType::Unit, &[], pool)?;
            (format!("{name} — {text}"), Argument::Grants(vec![vec![Change::Grant(ability)]]))
        }
        Parameter::Activation | Parameter::Cards | Parameter::Condition | Parameter::NumberAndCondition => return None,
    };
    Some((text, AbilityKind::Keyword(Keyword { name: name.to_owned(), argument }).into()))
}

/// A keyword by which a unit is played as an upgrade, and the units that it can be played on.
pub(super) fn piloting(pool: &Pool) -> Option<(String, Selector)> {
    pool.keywords.iter().find_map(|known| {
        let mut found = None;
        walk::each(&known.definition, |rule: &Rule| {
            if let Rule::MayPlay { onto: Some(units), .. } = rule {
                found = Some((known.name.clone(), units.clone()));
            }
        });
        found
    })
}

/// The token with that title: the pool's own, or else the standard one.
pub(super) fn token(title: &str, pool: &Pool) -> Option<Card> {
    let own = pool.cards.iter().find(|card| card.face.token && card.face.title == title).cloned();
    own.or_else(|| {
        let token = pool.setting.tokens.iter().find(|token| token.face.title == title)?;
        Some(Card { face: token.face.clone(), abilities: token.abilities.clone(), ..plain_card(title, CardType::Unit) })
    })
}

/// A card that prints nothing but its title and type.
pub(in crate::trial::swu) fn plain_card(title: &str, card_type: CardType) -> Card {
    Card::bare(title, Face::plain(title, card_type))
}
