//! Typed names and numbers, as tests of a card's face and of its mechanics.

use std::rc::Rc;

use cardc_formats::squeezed;
use cardc_ir::Pool;
use cardc_ir::swtcg::Printed;

use super::bound::Bound;
use super::mechanic::Mechanic;
use super::{Query, Searched, Term};
use crate::InputError;
use crate::diagnostic::shortened;
use crate::games::Language;

pub(crate) type FaceTest<F> = Rc<dyn Fn(&F) -> bool>;
/// A card must pass each filter, by passing any test in it.
pub(crate) type FaceFilters<G> = Vec<Vec<FaceTest<<G as cardc_ir::Game>::Face>>>;

pub(super) enum MechanicTest {
    Keyword(String, Option<Bound>),
    Exactly(Mechanic),
}

pub(super) fn mechanic_filters<G: Searched>(
    query: &Query,
    pool: &Pool<G>,
) -> Result<Vec<Vec<MechanicTest>>, InputError> {
    let named = |terms: &[(Term, &str)]| terms.iter().map(|(term, _)| (term.name(), *term)).collect::<Vec<_>>();
    let (triggers, acts) = (named(G::TRIGGERS), named(G::EFFECTS));
    let trigger = |typed: &str| one_of("trigger", typed, &triggers).map(Mechanic::Trigger);
    let act = |typed: &str| one_of("effect", typed, &acts);
    let filters = [
        each("keyword", &query.keywords, |typed| keyword(typed, pool))?,
        each("trigger", &query.triggers, |typed| trigger(typed).map(MechanicTest::Exactly))?,
        each("effect", &query.effects, |typed| act(typed).map(Mechanic::Effect).map(MechanicTest::Exactly))?,
        each("pays", &query.pays, |typed| act(typed).map(Mechanic::Cost).map(MechanicTest::Exactly))?,
    ];
    Ok(filters.into_iter().flatten().collect())
}

pub(crate) fn test<F>(passes: impl Fn(&F) -> bool + 'static) -> FaceTest<F> {
    Rc::new(passes)
}

pub(crate) fn numbers<F: 'static>(
    option: &str,
    values: &[String],
    field: fn(&F) -> Option<Printed>,
) -> Result<Vec<Vec<FaceTest<F>>>, InputError> {
    let within = |bound: Bound| test(move |face| field(face).is_some_and(|printed| bound.admits(printed)));
    each(option, values, |typed| Bound::read(typed).map(within))
}

/// Refuses the options that ask for what no card of the game has.
pub(crate) fn unasked<G: Language>(options: [(&str, &Vec<String>); 2]) -> Result<(), InputError> {
    options.into_iter().find(|(_, values)| !values.is_empty()).map_or(Ok(()), |(option, _)| {
        Err(InputError::new(format!("--{option}"), format!("the cards of {} have no {option}", G::KIND.title())))
    })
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

pub(super) fn keyword_names<G: Searched>(pool: &Pool<G>) -> Vec<&str> {
    let mut names: Vec<_> =
        pool.keywords.iter().map(|keyword| keyword.name.as_str()).chain(G::FORMS.iter().copied()).collect();
    names.sort_unstable();
    names
}

/// One filter for each value, with one test for each part between commas.
pub(crate) fn each<T>(
    option: &str,
    values: &[String],
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<Vec<T>>, InputError> {
    let filters = values.iter().map(|value| value.split(',').map(|typed| read(&shortened(typed.trim(), 80))).collect());
    filters.collect::<Result<_, _>>().map_err(|cause| InputError::new(format!("--{option}"), cause))
}

/// A name, and perhaps a test of the number after it.
fn keyword<G: Searched>(typed: &str, pool: &Pool<G>) -> Result<MechanicTest, String> {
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
pub(crate) fn one_of<T: Clone>(kind: &str, typed: &str, known: &[(impl AsRef<str>, T)]) -> Result<T, String> {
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
