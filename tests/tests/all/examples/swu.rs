//! The example set of Unlimited.

use std::sync::LazyLock;

use cardc_cards::{File, SWU_EXAMPLE_DECKS, SWU_EXAMPLE_SET};
use cardc_core::{GameKind, Project};
use cardc_ir::swu::{Card, Pool, Swu};

use super::{Example, shared_tests};

static POOL: LazyLock<Pool> = LazyLock::new(Swu::compile);

impl Example for Swu {
    const KIND: GameKind = GameKind::Swu;
    const SET: &[File] = SWU_EXAMPLE_SET;
    const DECKS: &[File] = SWU_EXAMPLE_DECKS;
    const SNAPSHOTS: &str = "snapshots/swu";

    fn pool() -> &'static Pool {
        &POOL
    }

    fn english(card: &Card, pool: &Pool) -> Vec<String> {
        cardc_printer::swu::english_of_card(card, pool)
    }
}

shared_tests!(Swu);

#[test]
fn the_set_compiles_without_a_warning_or_a_lint() {
    let project = Project::example(GameKind::Swu, None).unwrap();
    assert_eq!(project.lint(), []);
    assert!(project.card_count() >= 60);
}
