//! Each node of the IR is used by an example card or a standard keyword.

use std::collections::BTreeSet;
use std::fmt::Debug;

use cardc_ir::swtcg::*;
use cardc_ir::{Comparison, Rounding, walk};
use serde::de::DeserializeOwned;

use crate::examples::POOL;

#[test]
fn each_variant_of_the_ir_has_an_example() {
    macro_rules! unused_of {
        ($($node:ident)*) => { [$(unused::<$node>(stringify!($node))),*].concat() };
    }
    let unused = unused_of!(
        AbilityKind Action Alteration Amount ArenaRef Argument Attribute Cause Change Choice Comparison Condition Copied Count
        Counter DeckPosition Deed Destination Dice Difference Duration Effect Event Extent Extreme Fact Feature Frame Kind Limit
        Loss Measure Mode Modifier Moment Period Pick Place Player Quantity Reference Resource Response Role Rounding
        Rule Selector Share StackPosition Trait Window Works
    );
    assert!(unused.is_empty(), "no example card has {unused:?}");
}

fn unused<T: Debug + DeserializeOwned + 'static>(name: &str) -> Vec<String> {
    let mut used = BTreeSet::new();
    let mut note = |node: &T| {
        used.insert(format!("{node:?}").chars().take_while(char::is_ascii_alphanumeric).collect::<String>());
    };
    POOL.cards.iter().flat_map(|card| &card.abilities).for_each(|ability| walk::each(ability, &mut note));
    POOL.keywords.iter().for_each(|keyword| walk::each(&keyword.definition, &mut note));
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
