//! The odds of an attack between two cards.

use cardc_ir::swtcg::{Card, Pool, Swtcg};
use cardc_playtest::odds::{self, Attack, Bearing};
use cardc_printer::swtcg::english_of_card;
use serde::Serialize;

use crate::{GameKind, InputError, Project};

/// An attack as some cards print it. Its numbers can be changed before [`Attack::odds`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Duel {
    pub attack: Attack,
    /// False without an attacker, or if its power is `*`. The attack's power is then 0.
    pub knows_power: bool,
    /// False if the two share no arena, and the attacker has no keyword that reaches the defender's.
    pub can_reach: bool,
    pub attacker: Option<Duelist>,
    pub defender: Option<Duelist>,
}

/// A unit, with each of its abilities in English and whether the odds count it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Duelist {
    pub name: String,
    pub set: String,
    pub abilities: Vec<DuelAbility>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DuelAbility {
    pub english: String,
    pub bearing: Bearing,
}

impl Duel {
    /// Only the TCG has odds, and for any other game this says so.
    pub fn is_possible_in(game: GameKind) -> Result<(), InputError> {
        if game == GameKind::Swtcg { Ok(()) } else { Err(no_dice(game)) }
    }
}

fn no_dice(game: GameKind) -> InputError {
    let (own, wanted) = (game.title(), GameKind::Swtcg.title());
    InputError::new("odds", format!("these are the odds of the dice in {wanted}, and attacks in {own} roll none"))
}

impl Project {
    /// Reads an attack off two units, or its half off one.
    pub fn duel(&self, attacker: Option<&str>, defender: Option<&str>) -> Result<Duel, InputError> {
        let pool = &self.cards.of::<Swtcg>().ok_or_else(|| no_dice(self.game()))?.pool;
        let unit = |name: Option<&str>| name.map(|name| self.unit(pool, name)).transpose();
        let (attacker, defender) = (unit(attacker)?, unit(defender)?);
        let odds::Reading { attack, knows_power, can_reach, bearings } = odds::read_cards(attacker, defender);
        let duelist = |card: &Card, bearings: &[Bearing]| {
            let abilities = english_of_card(card, pool).into_iter().zip(bearings);
            let abilities = abilities.map(|(english, &bearing)| DuelAbility { english, bearing }).collect();
            Duelist { name: card.name.clone(), set: card.set.clone(), abilities }
        };
        Ok(Duel {
            attack,
            knows_power,
            can_reach,
            attacker: attacker.map(|card| duelist(card, &bearings[0])),
            defender: defender.map(|card| duelist(card, &bearings[1])),
        })
    }

    fn unit<'p>(&self, pool: &'p Pool, name: &str) -> Result<&'p Card, InputError> {
        let card = &pool.cards[self.one_card(pool, name)?];
        let cause = "this card is no unit, so it neither attacks nor defends";
        if card.face.is_unit() { Ok(card) } else { Err(InputError::new(&card.name, cause)) }
    }
}
