//! Effects that use an ability of a card, or use one again.

use cardc_interp::{Form, Going, Object, Scope};
use cardc_ir::swu::Reusable;

use super::Task;
use super::triggers::Waiting;
use crate::library::Line;
use crate::{Game, Question};

impl Game {
    /// Resolves such abilities of the objects, for the ability with that scope.
    pub(super) fn use_abilities(&mut self, objects: &[Object], kind: Reusable, all: bool, user: &Scope) -> Going {
        let mut chosen = Vec::new();
        for object in objects {
            let board = self.board();
            let look = board.look(*object, user);
            let this = look.portrait.map_or(look.piece.object, |portrait| portrait.snap.object);
            let waiting = |line: &Line| {
                let Form::Triggered(trigger) = board.library.code[line.held.ability].form else { return None };
                let mut scope = board.scope_for(this, user.you, line);
                (scope.marks.event, scope.actor) = (board.table.stay(this).moment, user.actor);
                Some(Waiting { trigger, scope, delayed: None, used_as: Some(kind) })
            };
            let mut abilities: Vec<Waiting> = board.reusable(look, kind).filter_map(waiting).collect();
            if !all && abilities.len() > 1 {
                let options = abilities.iter().map(|it| board.move_to_resolve(it)).collect();
                abilities =
                    vec![abilities.swap_remove(self.question(user.you, Question::Ability, options, None)?.index)];
            }
            chosen.append(&mut abilities);
        }
        self.did(cardc_interp::count_of(&chosen), !chosen.is_empty());
        self.next(chosen.into_iter().map(|waiting| Task::Trigger(Box::new(waiting))));
        Ok(())
    }

    pub(super) fn use_again(&mut self, user: &Scope) {
        if let Some((_, used)) = self.flow.reusable.iter().find(|(moment, _)| *moment == user.marks.event) {
            self.next([Task::Trigger(Box::new(used.clone()))]);
            self.did(1, true);
        }
    }
}
