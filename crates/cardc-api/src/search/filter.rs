//! Typed names and numbers, as tests of a card's face and of its mechanics.

use cardc_ir::swtcg::{Affiliation, CardType, Face, Pool, Printed};

use super::Query;
use super::bound::Bound;
use super::mechanic::{FORMS, Mechanic};
use super::names::{Act, Trigger};
use crate::InputError;
use crate::diagnostic::shortened;

/// A card must pass each filter, by passing any test in it.
pub(super) struct Filters {
    pub face: Vec<Vec<FaceTest>>,
    pub mechanics: Vec<Vec<MechanicTest>>,
}

#[derive(Clone)]
pub(super) enum FaceTest {
    Side(Affiliation),
    Type(CardType),
    Is(fn(&Face) -> bool),
    /// Words in a row, each squeezed.
    Subtype(Vec<String>),
    Number(fn(&Face) -> Option<Printed>, Bound),
}

pub(super) enum MechanicTest {
    Keyword(String, Option<Bound>),
    Exactly(Mechanic),
}

impl Filters {
    pub fn read(query: &Query, pool: &Pool) -> Result<Self, InputError> {
        let number = |option, typed, field: fn(&Face) -> Option<Printed>| {
            each(option, typed, |typed| Bound::read(typed).map(|bound| FaceTest::Number(field, bound)))
        };
        let face = [
            each("side", &query.sides, side)?,
            each("type", &query.types, card_type)?,
            each("subtype", &query.subtypes, |typed| subtype(typed, pool))?,
            number("cost", &query.cost, |face| face.cost)?,
            number("speed", &query.speed, |face| face.speed)?,
            number("power", &query.power, |face| face.power)?,
            number("health", &query.health, |face| face.health)?,
        ];
        let triggers: Vec<_> = Trigger::ALL.iter().map(|(trigger, _)| (trigger.name(), *trigger)).collect();
        let acts: Vec<_> = Act::ALL.iter().map(|(act, _)| (act.name(), *act)).collect();
        let trigger = |typed: &str| one_of("trigger", typed, &triggers).map(Mechanic::Trigger);
        let act = |typed: &str| one_of("effect", typed, &acts);
        let mechanics = [
            each("keyword", &query.keywords, |typed| keyword(typed, pool))?,
            each("trigger", &query.triggers, |typed| trigger(typed).map(MechanicTest::Exactly))?,
            each("effect", &query.effects, |typed| act(typed).map(Mechanic::Effect).map(MechanicTest::Exactly))?,
            each("pays", &query.pays, |typed| act(typed).map(Mechanic::Cost).map(MechanicTest::Exactly))?,
        ];
        Ok(Self { face: face.into_iter().flatten().collect(), mechanics: mechanics.into_iter().flatten().collect() })
    }
}

impl FaceTest {
    pub fn passes(&self, face: &Face) -> bool {
        match self {
            Self::Side(side) => face.side == *side,
            Self::Type(card_type) => face.is(*card_type),
            Self::Is(test) => test(face),
            Self::Subtype(words) => {
                let printed: Vec<_> = face.subtypes.iter().map(|word| squeezed(word)).collect();
                printed.windows(words.len()).any(|run| run == words)
            }
            Self::Number(field, bound) => field(face).is_some_and(|printed| bound.admits(printed)),
        }
    }
}

impl MechanicTest {
    pub fn passes(&self, mechanic: &Mechanic) -> bool {
        match (self, mechanic) {
            (Self::Keyword(wanted, bound), Mechanic::Keyword(name, number)) => {
                wanted == name && bound.as_ref().is_none_or(|bound| number.is_some_and(|number| bound.admits(number)))
            }
            (Self::Keyword(..), Mechanic::Trigger(_) | Mechanic::Effect(_) | Mechanic::Cost(_)) => false,
            (Self::Exactly(wanted), _) => wanted == mechanic,
        }
    }
}

pub(super) fn keyword_names(pool: &Pool) -> Vec<&str> {
    let mut names: Vec<_> = pool.keywords.iter().map(|keyword| keyword.name.as_str()).chain(FORMS).collect();
    names.sort_unstable();
    names
}

/// One filter for each value, with one test for each part between commas.
fn each<T>(
    option: &str,
    values: &[String],
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<Vec<T>>, InputError> {
    let filters = values.iter().map(|value| value.split(',').map(|typed| read(&shortened(typed.trim(), 80))).collect());
    filters.collect::<Result<_, _>>().map_err(|cause| InputError::new(format!("--{option}"), cause))
}

fn side(typed: &str) -> Result<FaceTest, String> {
    let sides = [
        ("Light", Affiliation::Light),
        ("Dark", Affiliation::Dark),
        ("Neutral", Affiliation::Neutral),
        ("Yuuzhan Vong", Affiliation::YuuzhanVong),
    ];
    let by_letter = sides.iter().find(|(name, _)| name[..1].eq_ignore_ascii_case(typed));
    by_letter.map_or_else(|| one_of("side", typed, &sides), |(_, side)| Ok(*side)).map(FaceTest::Side)
}

fn card_type(typed: &str) -> Result<FaceTest, String> {
    let kinds = [
        ("Unit", FaceTest::Is(Face::is_unit)),
        (Face::SUBORDINATE, FaceTest::Is(Face::is_subordinate)),
        (Face::TRAP, FaceTest::Is(Face::is_trap)),
        (Face::CAMPAIGN, FaceTest::Is(Face::is_campaign)),
    ];
    let types = CardType::ALL.map(|card_type| (card_type.name(), FaceTest::Type(card_type)));
    one_of("card type", typed, &[&types[..], &kinds].concat())
}

fn subtype(typed: &str, pool: &Pool) -> Result<FaceTest, String> {
    let standard = cardc_cards::SUBTYPES.rows().flat_map(|row| row.split(','));
    let printed = pool.cards.iter().flat_map(|card| &card.face.subtypes).chain(&pool.setting.subtypes);
    let mut known: Vec<_> = standard.chain(printed.map(String::as_str)).flat_map(str::split_whitespace).collect();
    known.sort_unstable();
    known.dedup();
    let known: Vec<_> = known.into_iter().map(|word| (word, squeezed(word))).collect();
    let words = typed.split(' ').filter(|word| !word.is_empty() || typed.is_empty());
    words.map(|word| one_of("subtype", word, &known)).collect::<Result<_, _>>().map(FaceTest::Subtype)
}

/// A name, and perhaps a test of the number after it.
fn keyword(typed: &str, pool: &Pool) -> Result<MechanicTest, String> {
    let known: Vec<_> = keyword_names(pool).into_iter().map(|name| (name, name)).collect();
    let is_whole = known.iter().any(|(name, _)| name.eq_ignore_ascii_case(typed));
    let starts_bound = |at: &usize| {
        let rest = &typed[*at..];
        rest.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit() || "<>=!*".contains(c))
            || rest.eq_ignore_ascii_case(" X")
    };
    let cut = typed.char_indices().map(|(at, _)| at).find(starts_bound).filter(|_| !is_whole);
    let (name, bound) = typed.split_at(cut.unwrap_or(typed.len()));
    let name = one_of("keyword", name.trim(), &known)?;
    let has_number = pool.keyword(name).is_some_and(|keyword| keyword.parameter.has_number());
    match bound.trim() {
        "" => Ok(MechanicTest::Keyword(name.to_owned(), None)),
        bound if has_number => Ok(MechanicTest::Keyword(name.to_owned(), Some(Bound::read(bound)?))),
        _ => Err(format!("{name} has no number")),
    }
}

/// Names match whatever their letter case, spaces and hyphens.
fn one_of<T: Clone>(kind: &str, typed: &str, known: &[(impl AsRef<str>, T)]) -> Result<T, String> {
    let wanted = squeezed(typed);
    if let Some((_, found)) = known.iter().find(|(name, _)| !wanted.is_empty() && squeezed(name.as_ref()) == wanted) {
        return Ok(found.clone());
    }
    let names = || known.iter().map(|(name, _)| name.as_ref());
    let near: Vec<_> =
        names().filter(|name| is_near(&wanted, &squeezed(name))).map(|name| format!("\"{name}\"")).take(6).collect();
    Err(if near.is_empty() {
        format!("there is no {kind} \"{typed}\"; the {kind}s are {}", names().collect::<Vec<_>>().join(", "))
    } else {
        format!("there is no {kind} \"{typed}\"; did you mean {}?", near.join(" or "))
    })
}

/// Whether one holds the other, or they differ only in a letter or two.
fn is_near(typed: &str, name: &str) -> bool {
    let is_slip = strsim::osa_distance(typed, name) <= if typed.len() > 5 { 2 } else { 1 };
    typed.len().min(name.len()) >= 3 && (is_slip || name.contains(typed) || typed.contains(name))
}

fn squeezed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
