//! A chance to play or pass.

use cardc_ir::swtcg::Side;

use super::{Going, Task};
use crate::offer::Opening;
use crate::state::{Stage, When};
use crate::{Chance, Context, Decision, Game, Move};

impl Game {
    pub(super) fn chance(&mut self, chance: Chance, when: Option<When>, player: Side, passes: u8) -> Going {
        if self.is_moot(chance) {
            return Ok(());
        }
        self.by_the_rules();
        let (opening, mut asked, mut options) = (Opening::Chance(chance, when), player, Vec::new());
        if self.flow.answers.given.is_empty() {
            let board = self.board();
            board.add_chance_moves(asked, &opening, &mut options);
            // A player who can do nothing passes without a decision being made up.
            while options.is_empty() && !(self.flow.pausing && chance == Chance::General) {
                if passes > 0 || asked != player {
                    return Ok(());
                }
                asked = player.opponent();
                board.add_chance_moves(asked, &opening, &mut options);
            }
            options.insert(0, Move::Pass);
        }
        let answer =
            self.ask(|_| Decision { player: asked, context: Context::Chance(chance), options, default: Some(0) })?;
        let (player, passes) = (answer.player, if answer.player == player { passes } else { 1 });
        let again = |passes| Task::Chance { chance, when, player: player.opponent(), passes };
        match (answer.chosen, chance) {
            (Move::Pass, _) => self.next((passes == 0).then(|| again(1))),
            (chosen, Chance::Start | Chance::General | Chance::Attack | Chance::End) => {
                self.play(player, &chosen, &opening, vec![Task::Settle, again(0)])?;
            }
            // Triggers are held until these chances are over.
            (chosen, Chance::Reroll | Chance::Prevention | Chance::Disrupt | Chance::Discard | Chance::Arrival) => {
                self.play(player, &chosen, &opening, vec![again(0)])?;
            }
        }
        Ok(())
    }

    /// Whether what the chance is for is gone.
    fn is_moot(&self, chance: Chance) -> bool {
        match chance {
            Chance::Start | Chance::General | Chance::End | Chance::Discard => false,
            Chance::Attack => self.table.attack.as_ref().is_none_or(|attack| attack.stopped),
            Chance::Arrival => self.table.arrivals.last().is_none_or(|(_, unit)| self.table.current(*unit).is_none()),
            Chance::Reroll => self.table.roll.is_none(),
            Chance::Prevention => self.table.pending().next().is_none(),
            Chance::Disrupt => self.table.answerable().is_none_or(|play| play.stage != Stage::Open),
        }
    }
}
