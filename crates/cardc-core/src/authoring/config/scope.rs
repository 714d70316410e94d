//! A project's own cards, told from those of its context.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use crate::authoring::gathered::Gathered;
use crate::{Edition, GameKind, Input, InputError, Project, Summary, Trials};

/// What the project's own files hold.
#[derive(Clone, Debug)]
pub struct Scope {
    /// Names and sets.
    cards: BTreeSet<(String, String)>,
    scenarios: usize,
}

impl Scope {
    pub fn of(own: &[Input], rules: Option<Edition>) -> Result<Self, InputError> {
        let gathered = Gathered::read(own)?;
        // Any edition gives the same names.
        let any = Some(Edition::default()).filter(|_| gathered.game().is_ok_and(|game| game == Some(GameKind::Swtcg)));
        let alone = gathered.compile(rules.or(any))?;
        let cards = alone.names().map(|(name, set)| (name.to_owned(), set.to_owned())).collect();
        Ok(Self { cards, scenarios: alone.scenarios.len() })
    }

    pub fn holds(&self, name: &str, set: &str) -> bool {
        self.cards.contains(&(name.to_owned(), set.to_owned()))
    }

    /// The names and sets of the project's own cards that compiled.
    pub fn compiled<'p>(&self, project: &'p Project) -> Vec<(&'p str, &'p str)> {
        project.names().take(project.card_count()).filter(|(name, set)| self.holds(name, set)).collect()
    }

    /// As [`Project::summary`], but of the project's own cards.
    pub fn summary(&self, project: &Project) -> Summary {
        project.summary_of(|name, set| self.holds(name, set))
    }

    /// As [`Project::try_cards`] with no names, but for the project's own cards.
    pub fn try_cards(&self, project: &Project, threads: NonZeroUsize) -> Trials {
        let cards = project.names().take(project.card_count()).enumerate();
        let own: Vec<_> = cards.filter(|(_, (name, set))| self.holds(name, set)).map(|(index, _)| index).collect();
        Trials { cards: project.try_each(&own, threads), refused: Vec::new() }
    }

    /// Leaves a project only its own scenarios. It must have been compiled with its context first.
    pub fn drop_other_scenarios(&self, project: &mut Project) {
        project.scenarios.drain(..project.scenarios.len().saturating_sub(self.scenarios));
    }
}
