//! Things that happen, as triggers and the turn's history hear of them.

use std::sync::Arc;

use cardc_interp::{KeywordId, Object};
use cardc_ir::swtcg::{Arena, Counter, Resource, Side};
use serde::{Deserialize, Serialize};

use super::{Blow, Fight, Portrait};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Occurrence {
    pub stamp: u32,
    pub what: Happened,
    pub actor: Option<Side>,
    /// For a discard by an effect, the card whose effect it is.
    pub agent: Option<Object>,
    pub amount: Option<u32>,
    /// In the history, the objects that took part as they were.
    pub portraits: Vec<(Object, Arc<Portrait>)>,
}

/// What an [`Event`](cardc_ir::swtcg::Event) is a pattern of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Happened {
    At(When),
    BuildRoll,
    WouldAttack(Object),
    Attacks {
        fight: Fight,
        redirected: bool,
    },
    AttackEnds(Object),
    /// Attack dice or, without a fight, the roll for build points.
    Rolled(Option<Fight>),
    Natural {
        fight: Fight,
        dice: Vec<u8>,
        before_rerolls: bool,
    },
    HitsCounted(Object),
    WouldDamage {
        source: Option<Object>,
        target: Object,
    },
    Damages {
        source: Option<Object>,
        target: Object,
    },
    WouldDiscard {
        card: Object,
        blows: Vec<Blow>,
    },
    Discarded {
        card: Object,
        blows: Vec<Blow>,
    },
    Deploys {
        unit: Object,
        using: Option<KeywordId>,
    },
    Plays(Object),
    Activates(Object),
    Draws(Object),
    Retreats(Object),
    Untaps(Object),
    Attaches {
        equipment: Object,
        unit: Object,
    },
    Reveals(Object),
    Prevents(Object),
    Gains(Resource),
    Counters {
        on: Object,
        counter: Counter,
        added: bool,
    },
    Puts(Object),
    Arrives(Object),
    Looks(Vec<Object>),
    Disrupts,
    Holds,
}

/// What a [`Moment`](cardc_ir::swtcg::Moment) is a pattern of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum When {
    Start(Span),
    End(Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Span {
    Turn,
    Untap(Side),
    Build(Side),
    Retreat(Side),
    BattlePhase,
    Battle(Arena),
    Attack,
    BeforeAttackDice,
}

impl When {
    /// The player whose step it is.
    pub fn player(self) -> Option<Side> {
        let (Self::Start(span) | Self::End(span)) = self;
        match span {
            Span::Untap(side) | Span::Build(side) | Span::Retreat(side) => Some(side),
            Span::Turn | Span::BattlePhase | Span::Battle(_) | Span::Attack | Span::BeforeAttackDice => None,
        }
    }
}

impl Occurrence {
    pub fn by(self, actor: Side) -> Self {
        Self { actor: Some(actor), ..self }
    }

    pub fn of(self, amount: u32) -> Self {
        Self { amount: Some(amount), ..self }
    }
}

impl Happened {
    pub fn stamped(self, stamp: u32) -> Occurrence {
        Occurrence { stamp, what: self, actor: None, agent: None, amount: None, portraits: Vec::new() }
    }

    pub fn is_damage_from(&self, unit: Object) -> bool {
        match self {
            Self::Damages { source, .. } => *source == Some(unit),
            Self::Discarded { blows, .. } => blows.iter().any(|blow| blow.source == Some(unit)),
            _ => false,
        }
    }

    pub fn objects(&self) -> Vec<Object> {
        match self {
            Self::Looks(cards) => cards.clone(),
            Self::Disrupts | Self::Holds | Self::At(_) | Self::BuildRoll | Self::Gains(_) | Self::Rolled(None) => {
                Vec::new()
            }
            Self::Attacks { fight, .. } | Self::Rolled(Some(fight)) | Self::Natural { fight, .. } => {
                vec![fight.attacker, fight.defender]
            }
            Self::WouldDamage { source, target } | Self::Damages { source, target } => {
                source.iter().chain([target]).copied().collect()
            }
            Self::WouldDiscard { card, blows } | Self::Discarded { card, blows } => {
                blows.iter().filter_map(|blow| blow.source).chain([*card]).collect()
            }
            Self::Attaches { equipment, unit } => vec![*equipment, *unit],
            Self::WouldAttack(object)
            | Self::AttackEnds(object)
            | Self::HitsCounted(object)
            | Self::Deploys { unit: object, .. }
            | Self::Plays(object)
            | Self::Activates(object)
            | Self::Draws(object)
            | Self::Retreats(object)
            | Self::Untaps(object)
            | Self::Reveals(object)
            | Self::Counters { on: object, .. }
            | Self::Puts(object)
            | Self::Arrives(object)
            | Self::Prevents(object) => vec![*object],
        }
    }
}
