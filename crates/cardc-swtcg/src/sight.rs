//! A window on a game that answers only what one player may know.

use cardc_ir::swtcg::Side;

use crate::{Game, View};

/// A game as one player sees it. Unlike a [`View`] it copies nothing, and works out only what it is asked.
#[derive(Clone, Copy)]
pub struct Sight<'g> {
    game: &'g Game,
    side: Side,
}

impl Game {
    pub fn sight(&self, side: Side) -> Sight<'_> {
        Sight { game: self, side }
    }
}

impl Sight<'_> {
    /// All of it, as plain data.
    pub fn view(&self) -> View {
        self.game.view(self.side)
    }
}
