//! Files that are read but not yet compiled.

use cardc_formats::SetFile;
use cardc_ir::swtcg::Edition;
use cardc_source::{FileId, Sources};

use super::told::{Told, one_game};
use crate::authoring::reading::{Content, Stems};
use crate::games::{AnyCards, with_cards};
use crate::project::ForLints;
use crate::{GameKind, Input, InputError, Project};

#[derive(Default)]
pub(crate) struct Gathered {
    pub sources: Sources,
    pub sets: Vec<SetFile>,
    /// The first source of each set.
    pub origins: Vec<FileId>,
    pools: Vec<(String, AnyCards)>,
    warnings: Vec<cardc_source::Diagnostic>,
}

impl Gathered {
    pub fn read(inputs: &[Input]) -> Result<Self, InputError> {
        let (mut gathered, mut stems) = (Self::default(), Stems::default());
        for input in inputs {
            let known = gathered.sources.files().count();
            match input.read(&mut gathered.sources, &mut stems)? {
                Content::Set(set) => gathered.add(set, known),
                Content::Pool(pool) => gathered.pools.push((input.name.clone(), pool)),
                Content::PassedOver(warning) => gathered.warnings.extend(warning),
            }
            gathered.too_many().map_or(Ok(()), |cause| Err(input.error(cause)))?;
        }
        Ok(gathered)
    }

    fn too_many(&self) -> Option<String> {
        let of_pools = self.pools.iter().map(|(_, pool)| with_cards!(pool, cards => cards.pool.cards.len()));
        let cards = self.sets.iter().map(|set| set.cards.len()).chain(of_pools).sum();
        crate::pool::too_many(cards, self.sets.iter().map(|set| set.keywords.len()).sum(), 0)
    }

    /// `None` if no file tells it.
    pub fn game(&self) -> Result<Option<GameKind>, InputError> {
        let pools = self.pools.iter().map(|(name, pool)| Told { file: name, game: pool.game(), is_assumed: false });
        one_game(self.sets.iter().filter_map(|set| Told::by(set, &self.sources)).chain(pools))
    }

    /// The game, and the edition of its rules if `rules` names none.
    pub fn ruleset(&self, rules: Option<Edition>) -> Result<(GameKind, Edition), InputError> {
        let game = self.game()?.unwrap_or_default();
        if rules.is_some() && game != GameKind::Swtcg {
            let cause = format!(
                "this picks an edition of {}, and these cards are of {}",
                GameKind::Swtcg.title(),
                game.title()
            );
            return Err(InputError::new("--rules", cause));
        }
        Ok((game, rules.map_or_else(|| self.rules_of_pools(), Ok)?))
    }

    pub fn compile(mut self, rules: Option<Edition>) -> Result<Project, InputError> {
        let (game, rules) = self.ruleset(rules)?;
        let editable = self.sets.len();
        let stands_alone = self.sets.is_empty() && self.pools.len() == 1;
        let is_ready = |pool: &AnyCards| stands_alone && pool.edition().is_none_or(|own| own == rules);
        let (cards, refused, mut diagnostics) = match self.pools.pop_if(|(_, pool)| is_ready(pool)) {
            Some((_, pool)) => (pool, Vec::new(), Vec::new()),
            None => {
                self.unpack_pools();
                AnyCards::compile((game, rules), &mut self.sources, &self.sets, &|_| true)
            }
        };
        diagnostics.extend(self.warnings);
        Ok(Project::new(self.sources, cards, refused, ForLints { sets: self.sets, editable, diagnostics }))
    }

    /// Makes a set of the text and fields that each pool keeps.
    pub fn unpack_pools(&mut self) {
        for (name, pool) in std::mem::take(&mut self.pools) {
            let known = self.sources.files().count();
            let set = with_cards!(&pool, cards => crate::authoring::unpack::to_set(&name, &cards.pool, &self.sets, &mut self.sources));
            self.add(set, known);
        }
    }

    /// `known` is the number of sources that there were before the set was read.
    fn add(&mut self, set: SetFile, known: usize) {
        self.origins.extend(self.sources.files().nth(known));
        self.sets.push(set);
    }

    fn rules_of_pools(&self) -> Result<Edition, InputError> {
        let Some((first, pool)) = self.pools.first() else { return Ok(Edition::default()) };
        match self.pools.iter().find(|(_, other)| other.edition() != pool.edition()) {
            Some((name, _)) => {
                Err(InputError::new(name, format!("this pool has other rules than {first}; say which rules to use")))
            }
            None => Ok(pool.edition().unwrap_or_default()),
        }
    }
}
