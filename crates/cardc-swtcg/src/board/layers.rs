//! Applies the continuous effects on objects, in layers: control and subtypes, grants, losses, stats.

use cardc_interp::{
    AbilityId, ChangeCode, ContinuousId, Evaluate, Form, Held, Key, Lasting, ModifierCode, Object, Scope,
    expand_keywords,
};
use cardc_ir::swtcg::{Ability, AbilityKind, Alteration, Copied, Edition, Feature, Frame, Loss, Mode, Stat, Swtcg};

use super::{Board, Derived, Label};
use crate::state::{Notes, Profile, Table, seat_of, signed};
use crate::{CardId, Library, Position};

/// Each round reads the abilities and stats that the one before it left. There are two unless the effects in force
/// keep changing.
const MOST_ROUNDS: usize = 5;

struct Layers<'a> {
    library: &'a Library,
    table: &'a Table,
    notes: &'a Notes,
    derived: Derived,
    fixed: Fixed<'a>,
}

/// What each card can't gain (`true`) or can't lose.
#[derive(Default)]
struct Fixed<'a>(Vec<(CardId, bool, &'a Feature)>);

impl Fixed<'_> {
    fn bars(&self, card: CardId, gaining: bool, is_it: impl Fn(&Feature) -> bool) -> bool {
        self.0.iter().any(|(id, gains, feature)| (*id, *gains) == (card, gaining) && is_it(feature))
    }

    fn bars_ability(&self, card: CardId, gaining: bool, ability: &Ability) -> bool {
        self.bars(card, gaining, |it| matches!(it, Feature::Keyword(name) if ability.keywords().any(|own| own == name)))
    }
}

/// A continuous effect on objects that is in force.
struct Active<'a> {
    continuous: ContinuousId,
    scope: Scope,
    /// What a lasting effect has kept.
    lasting: Option<&'a Lasting>,
    /// For a copied Pilot ability, the object that it changes.
    copied_to: Option<Object>,
}

/// One change to one card.
struct Applied<'a> {
    card: CardId,
    change: &'a ChangeCode<Swtcg>,
    /// Its place among the changes of its effect.
    place: u32,
    amount: Option<i32>,
    /// The cards that it copies.
    originals: Vec<CardId>,
}

impl Derived {
    pub fn new(library: &Library, table: &Table, notes: &Notes) -> Self {
        let mut layers = Layers { library, table, notes, derived: Self::bare(table), fixed: Fixed::default() };
        layers.apply_abilities(&[]);
        let mut active = layers.active();
        layers.apply_stats(&active);
        for round in 0..MOST_ROUNDS {
            let before = layers.signature(&active);
            if round == 0 && before.is_empty() && !layers.has_number_from_stats() {
                break;
            }
            layers.apply_types(&active);
            layers.apply_abilities(&active);
            active = layers.active();
            layers.apply_stats(&active);
            if round > 0 && layers.signature(&active) == before {
                break;
            }
        }
        layers.derived.reads_history = active.iter().any(|it| library.continuous[it.continuous.index()].reads_history)
            || layers.derived.rules.iter().any(|it| library.continuous[it.continuous.index()].reads_history);
        layers.derived
    }

    fn bare(table: &Table) -> Self {
        let profile =
            |id: CardId| Profile::bare(table[id].status.controller.unwrap_or(table[id].owner), table.zone(id));
        let mut profiles: Vec<Profile> = table.ids().map(profile).collect();
        for piece in &table.pieces {
            if let Position::Beneath(top) = piece.position {
                profiles[top.index()].cards_beneath += 1;
            }
        }
        let in_play = table.ids().filter(|id| table[*id].position.is_face_up_in(profiles[id.index()].zone)).collect();
        Self { profiles, abilities: vec![None; table.pieces.len()], in_play, ..Self::default() }
    }
}

impl<'a> Layers<'a> {
    fn board(&self) -> Board<'_> {
        Board { is_deriving: true, ..Board::new(self.library, self.table, self.notes, &self.derived) }
    }

    /// Those of static abilities, and then the lasting ones, oldest first.
    fn active(&self) -> Vec<Active<'a>> {
        let board = self.board();
        let changes_objects =
            |part: ContinuousId| matches!(self.library.code[part].modifier, ModifierCode::Objects { .. });
        let mut active = Vec::new();
        for (id, _, held) in board.working() {
            for &continuous in board.parts(id, held).iter().filter(|part| changes_objects(**part)) {
                active.push(Active { continuous, scope: held.scope.clone(), lasting: None, copied_to: None });
            }
        }
        for (stamp, lasting) in self.table.lasting.iter().filter(|(_, lasting)| changes_objects(lasting.continuous)) {
            let mut scope = lasting.scope.clone();
            scope.key = scope.key.with(*stamp, u32::MAX);
            active.push(Active { continuous: lasting.continuous, scope, lasting: Some(lasting), copied_to: None });
        }
        let copied: Vec<Active> = active.iter().flat_map(|effect| self.copied_pilots(effect)).collect();
        active.extend(copied);
        active
    }

    fn copied_pilots(&self, effect: &Active) -> Vec<Active<'a>> {
        let (code, mut copied) = (&self.library.code, Vec::new());
        for applied in self.applied(effect, |change| copies(change) == Some(Copied::PilotAbilities)) {
            for (index, ability) in (0..).zip(self.printed_abilities(&applied.originals)) {
                let (AbilityKind::Frame(Frame::Pilot { .. }), Form::Static(parts)) =
                    (&code[ability].source.kind, &code[ability].form)
                else {
                    continue;
                };
                let mut scope = effect.scope.clone();
                scope.key = scope.key.with(index, applied.place);
                let copied_to = Some(self.table.object(applied.card));
                copied.extend(parts.iter().map(|part| Active {
                    continuous: *part,
                    scope: scope.clone(),
                    lasting: None,
                    copied_to,
                }));
            }
        }
        copied
    }

    fn printed_abilities(&self, cards: &[CardId]) -> Vec<AbilityId> {
        cards.iter().flat_map(|id| &self.library.cards[self.table[*id].card].abilities).copied().collect()
    }

    /// Whether the number of a keyword depends on a stat.
    fn has_number_from_stats(&self) -> bool {
        let mut abilities = self.derived.abilities.iter().flatten().flatten();
        abilities.any(|held| self.library.abilities[held.ability.index()].number_reads_stats)
    }

    /// Tells whether two rounds have the same effects on more than stats.
    fn signature(&self, active: &[Active]) -> Vec<(ContinuousId, Key, u8)> {
        let deep = active.iter().filter(|effect| self.library.continuous[effect.continuous.index()].changes_more);
        deep.map(|effect| (effect.continuous, effect.scope.key, effect.scope.you.0)).collect()
    }

    /// The effect's changes that pass `wanted`, for each card that it reaches now.
    fn applied(&self, effect: &Active, wanted: impl Fn(&ChangeCode<Swtcg>) -> bool) -> Vec<Applied<'a>> {
        let (code, board, context) = (&self.library.code, self.board(), effect.scope.context());
        let continuous = &code[effect.continuous];
        let ModifierCode::Objects { objects, changes } = &continuous.modifier else { return Vec::new() };
        if !changes.iter().any(&wanted) {
            return Vec::new();
        }
        let targets: Vec<(Object, Option<&Vec<i32>>)> = match (effect.lasting, effect.copied_to) {
            (_, Some(object)) => vec![(object, None)],
            (Some(kept), _) => kept.targets.iter().map(|(object, amounts)| (*object, Some(amounts))).collect(),
            (None, None) => board.select(objects, context).into_iter().map(|object| (object, None)).collect(),
        };
        let mut applied = Vec::new();
        for (object, kept) in targets {
            let context = context.affecting(object);
            let Some(card) = self.table.current(object).filter(|_| board.allows(&continuous.condition, context)) else {
                continue;
            };
            for (place, change) in (0..).zip(changes).filter(|(_, change)| wanted(change)) {
                let kept = kept.and_then(|amounts| amounts.get(place as usize).copied());
                let amount = code.amount_of(change).map(|amount| kept.unwrap_or_else(|| board.amount(amount, context)));
                let originals = match (change, effect.lasting) {
                    (_, Some(lasting)) => lasting.found.get(place as usize).cloned().unwrap_or_default(),
                    (ChangeCode::Game { change: Alteration::Copy { from, .. }, .. }, None) => {
                        board.select(from, context)
                    }
                    _ => Vec::new(),
                };
                let originals = originals.into_iter().map(|object| self.table.card_of(object)).collect();
                applied.push(Applied { card, change, place, amount, originals });
            }
        }
        applied
    }

    fn find_fixed(&self, active: &[Active]) -> Fixed<'a> {
        let fixes = |change: &ChangeCode<Swtcg>| {
            matches!(change, ChangeCode::Game { change: Alteration::CannotGain(_) | Alteration::CannotLose(_), .. })
        };
        let fixed =
            active.iter().flat_map(|effect| self.applied(effect, fixes)).filter_map(|applied| match applied.change {
                ChangeCode::Game { change: Alteration::CannotGain(feature), .. } => Some((applied.card, true, feature)),
                ChangeCode::Game { change: Alteration::CannotLose(feature), .. } => {
                    Some((applied.card, false, feature))
                }
                _ => None,
            });
        Fixed(fixed.collect())
    }

    fn chosen_ability(&self, scope: &Scope, slot: cardc_ir::Slot) -> Option<AbilityId> {
        let (card, ability) = Label::read(scope, slot)?.1.split_once(' ')?;
        self.library.cards.get(card.parse::<usize>().ok()?)?.abilities.get(ability.parse::<usize>().ok()?).copied()
    }

    fn apply_types(&mut self, active: &[Active]) {
        for (profile, piece) in self.derived.profiles.iter_mut().zip(&self.table.pieces) {
            profile.controller = piece.status.controller.unwrap_or(piece.owner);
            profile.gained_subtypes.clear();
            profile.lost_subtypes.clear();
            profile.gained_arenas.clear();
        }
        let is_control =
            |change: &ChangeCode<Swtcg>| matches!(change, ChangeCode::Game { change: Alteration::Control(_), .. });
        let is_type = |change: &ChangeCode<Swtcg>| {
            use Alteration::{ChosenSubtype, Subtype, UnitType};
            matches!(
                change,
                ChangeCode::Game {
                    change: Subtype(_) | ChosenSubtype(_) | Alteration::LoseSubtype(_) | UnitType(_),
                    ..
                }
            ) || copies(change) == Some(Copied::Subtypes)
        };
        for effect in active {
            self.alter(effect, is_control);
        }
        for effect in active {
            self.alter(effect, is_type);
        }
    }

    /// An effect that depends on a stat comes after those that do not, and sees only what came before it.
    fn apply_stats(&mut self, active: &[Active]) {
        self.fixed = self.find_fixed(active);
        for (id, profile) in self.table.ids().zip(&mut self.derived.profiles) {
            let bonus = |(stat, each)| {
                if self.fixed.bars(id, true, |it| *it == Feature::Stat(stat)) {
                    0
                } else {
                    each * profile.cards_beneath
                }
            };
            (profile.set, profile.added) =
                ([None; 3], [(Stat::Speed, 10), (Stat::Power, 1), (Stat::Health, 1)].map(bonus));
        }
        let is_stat = |change: &ChangeCode<Swtcg>| {
            matches!(change, ChangeCode::Game { change: Alteration::Add(..) | Alteration::Set(..), .. })
        };
        let library = self.library;
        for reads_stats in [false, true] {
            for effect in active {
                let index = &library.continuous[effect.continuous.index()];
                if index.changes_stats && index.reads_stats == reads_stats {
                    self.alter(effect, is_stat);
                }
            }
        }
        if let Some(attack) = &self.table.attack
            && let (Some(power), Some(attacker)) = (attack.power, self.table.current(attack.fight.attacker))
        {
            let profile = &mut self.derived.profiles[attacker.index()];
            let replaced = if library.edition() == Edition::Hoth { profile.cards_beneath } else { 0 };
            profile.set[Stat::Power as usize] = Some(power.saturating_sub(replaced));
        }
    }

    fn alter(&mut self, effect: &Active, wanted: impl Fn(&ChangeCode<Swtcg>) -> bool) {
        for Applied { card, change, amount, originals, .. } in self.applied(effect, wanted) {
            let ChangeCode::Game { change, .. } = change else { continue };
            let controller = match change {
                Alteration::Control(player) if self.table.is_in_play(card) => {
                    self.board().side_for(player, effect.scope.context().affecting(self.table.object(card)))
                }
                _ => None,
            };
            let profile = &mut self.derived.profiles[card.index()];
            let words = |phrase: &str| phrase.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
            match change {
                Alteration::Add(stat, _)
                    if self.fixed.bars(card, amount > Some(0), |it| *it == Feature::Stat(*stat)) => {}
                Alteration::Add(stat, _) => {
                    let added = &mut profile.added[*stat as usize];
                    *added = added.saturating_add(amount.unwrap_or(0));
                }
                Alteration::Set(stat, _) => profile.set[*stat as usize] = amount,
                Alteration::Subtype(phrase) => {
                    profile.lost_subtypes.retain(|lost| !words(phrase).contains(lost));
                    profile.gained_subtypes.extend(words(phrase));
                }
                Alteration::LoseSubtype(phrase) => profile.lost_subtypes.extend(words(phrase)),
                // These act as abilities and stats are applied.
                Alteration::ChosenAbility(_) | Alteration::CannotGain(_) | Alteration::CannotLose(_) => {}
                Alteration::ChosenSubtype(slot) => {
                    if let Some((Label::Subtype, phrase)) = Label::read(&effect.scope, *slot) {
                        profile.gained_subtypes.extend(words(phrase));
                    }
                }
                Alteration::Copy { .. } => {
                    let faces = originals.iter().map(|id| &self.library.pool().cards[self.table[*id].card].face);
                    profile.gained_subtypes.extend(faces.flat_map(|face| &face.subtypes).cloned());
                }
                Alteration::UnitType(arena) if profile.gained_arenas.contains(arena) => {}
                Alteration::UnitType(arena) => profile.gained_arenas.push(*arena),
                Alteration::Control(_) => profile.controller = controller.unwrap_or(profile.controller),
            }
        }
    }

    fn apply_abilities(&mut self, active: &[Active]) {
        let (board, code) = (self.board(), &self.library.code);
        let (mut grants, mut losses) = (Vec::new(), Vec::new());
        for (index, effect) in active.iter().enumerate() {
            for applied in self.applied(effect, changes_abilities) {
                match applied.change {
                    ChangeCode::Grant(ability) => {
                        grants.push((applied.card, index, self.grant(effect, *ability, &applied)))
                    }
                    ChangeCode::Lose(loss) => losses.push((applied.card, index, loss)),
                    ChangeCode::Game { change: Alteration::ChosenAbility(slot), .. } => {
                        let chosen = self.chosen_ability(&effect.scope, *slot);
                        grants
                            .extend(chosen.map(|ability| (applied.card, index, self.grant(effect, ability, &applied))));
                    }
                    ChangeCode::Game { .. } => {
                        let takes_all = copies(applied.change) == Some(Copied::Abilities);
                        for (copy, ability) in (0..).zip(self.printed_abilities(&applied.originals)) {
                            let mode = if let Form::Played(played) = &code[ability].form {
                                Some(played.timing.mode)
                            } else {
                                None
                            };
                            if mode.map_or(takes_all, |mode| mode == Mode::Activated) {
                                let mut held = self.grant(effect, ability, &applied);
                                held.scope.key = held.scope.key.with(copy, 0);
                                grants.push((applied.card, index, held));
                            }
                        }
                    }
                }
            }
        }
        let fixed = self.find_fixed(active);
        grants.retain(|(card, _, held)| !fixed.bars_ability(*card, true, &code[held.ability].source));
        let abilities_of = |id: CardId| {
            let is_changed = grants.iter().any(|grant| grant.0 == id) || losses.iter().any(|loss| loss.0 == id);
            if !is_changed && !board.is_awake(id) {
                return None;
            }
            let losses = || losses.iter().filter(|loss| loss.0 == id);
            let is_kept = |held: &Held, granter: Option<usize>| {
                fixed.bars_ability(id, false, &code[held.ability].source)
                    || !losses().any(|(_, by, loss)| takes(loss, &code[held.ability].source, granter == Some(*by)))
            };
            let mut abilities = board.printed(id);
            abilities.retain(|held| is_kept(held, None));
            let granted = grants.iter().filter(|(card, by, held)| *card == id && is_kept(held, Some(*by)));
            abilities.extend(granted.map(|(_, _, held)| held.clone()));
            expand_keywords(&board, &mut abilities, |inner| {
                !losses().any(|(_, _, loss)| takes(loss, &code[inner.ability].source, true))
            });
            Some(abilities)
        };
        self.derived.abilities = self.table.ids().map(abilities_of).collect();
        self.derived.working = self.board().find_working();
        self.derived.rules = self.board().find_rules();
        if let Some(unbanned) = self.board().find_unbanned() {
            self.derived.working = unbanned;
            self.derived.rules = self.board().find_rules();
        }
    }

    fn grant(&self, effect: &Active, ability: AbilityId, applied: &Applied) -> Held {
        let mut scope = effect.scope.clone();
        (scope.grantor, scope.keyword) = (Some(scope.this), None);
        scope.this = self.table.object(applied.card);
        scope.you = seat_of(self.derived.profiles[applied.card.index()].controller);
        scope.key = scope.key.with(scope.this.0, applied.place).with(signed(ability.index()).unsigned_abs(), 0);
        let stands_alone = matches!(self.library.code[ability].form, Form::Keyword(_));
        Held { ability, scope, number: applied.amount.filter(|_| stands_alone), within: None }
    }
}

/// `is_excepted`: the ability is one that a loss of all abilities leaves.
fn takes(loss: &Loss, ability: &Ability, is_excepted: bool) -> bool {
    match loss {
        Loss::Keyword(lost) => ability.keywords().any(|name| name == lost),
        Loss::Ability(lost) => **lost == *ability,
        Loss::AllBut(kept) => !is_excepted && !ability.keywords().any(|name| kept.iter().any(|kept| kept == name)),
    }
}

fn copies(change: &ChangeCode<Swtcg>) -> Option<Copied> {
    if let ChangeCode::Game { change: Alteration::Copy { part, .. }, .. } = change { Some(*part) } else { None }
}

fn changes_abilities(change: &ChangeCode<Swtcg>) -> bool {
    !matches!(change, ChangeCode::Game { .. })
        || matches!(change, ChangeCode::Game { change: Alteration::ChosenAbility(_), .. })
        || matches!(copies(change), Some(Copied::Abilities | Copied::ActivatedAbilities))
}
