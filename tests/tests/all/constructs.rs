//! Each node of the IR is used by an example card or a standard keyword.

use std::collections::BTreeSet;
use std::fmt::Debug;

use cardc_ir::{Comparison, Rounding, walk};
use cardc_ir::{swtcg, swu};
use serde::de::DeserializeOwned;

use crate::examples::Example;

macro_rules! unused_of {
    ($game:ty: $($node:ident)*) => { [$(unused::<$game, $node>(stringify!($node))),*].concat() };
}

#[test]
fn each_variant_of_the_shared_ir_has_an_example_in_some_game() {
    macro_rules! unused_in {
        ($module:ident $game:ty) => {{
            use $module::*;
            unused_of!($game: AbilityKind Amount Argument Change Choice Comparison Condition Count Duration Effect Extent Loss
                Modifier Player Reference Rounding Selector Share)
        }};
    }
    let (mut unused, in_swu) = (unused_in!(swtcg Swtcg), unused_in!(swu Swu));
    unused.retain(|variant| in_swu.contains(variant));
    assert!(unused.is_empty(), "no example card has {unused:?}");
}

#[test]
fn each_variant_of_the_tcgs_vocabulary_has_an_example() {
    use swtcg::*;
    let unused = unused_of!(Swtcg:
        Action Alteration ArenaRef Attribute Cause Copied Counter DeckPosition Deed Destination Dice Difference Event Extreme
        Fact Feature Frame Kind Limit Measure Mode Moment Period Pick Place Quantity Resource Response Role Rule StackPosition
        Trait Window Works
    );
    assert!(unused.is_empty(), "no example card has {unused:?}");
}

#[test]
fn each_variant_of_unlimiteds_vocabulary_has_an_example() {
    use swu::*;
    let unused = unused_of!(Swu:
        Action Alteration ArenaRef Attribute CostChange DamageKind DeckPosition Deed Destination Event Fact Fate Frame Harm Kind
        Measure Moment Period Pick Quantity Reusable Role Rule Seat Timing Trait Which Works Zone
    );
    assert!(unused.is_empty(), "no example card has {unused:?}");
}

fn unused<G: Example, T: Debug + DeserializeOwned + 'static>(name: &str) -> Vec<String> {
    let mut used = BTreeSet::new();
    let mut note = |node: &T| {
        used.insert(format!("{node:?}").chars().take_while(char::is_ascii_alphanumeric).collect::<String>());
    };
    G::pool().cards.iter().flat_map(|card| &card.abilities).for_each(|ability| walk::each(ability, &mut note));
    G::pool().keywords.iter().for_each(|keyword| walk::each(&keyword.definition, &mut note));
    // serde lists the variants when it meets one that it does not know.
    let complaint = serde_json::from_str::<T>("\"?\"").unwrap_err().to_string();
    let variants: Vec<&str> = complaint.split('`').skip(3).step_by(2).collect();
    assert!(variants.len() > 1, "{complaint}");
    variants
        .into_iter()
        .filter(|variant| !used.contains(*variant))
        .map(|variant| format!("{name}::{variant}"))
        .collect()
}
