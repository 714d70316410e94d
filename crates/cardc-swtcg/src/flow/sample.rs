//! Makes a game that could be the one that a player sees.

use std::sync::Arc;

use cardc_interp::Generator;
use cardc_ir::swtcg::{CardType, Face, Printed, Side};

use super::{Answer, Dice, Task};
use crate::board::Cache;
use crate::log::Log;
use crate::state::{Facets, Piece, Roster, count_of, signed};
use crate::{CardId, Game, Move, Position, Question, Sight};

impl Sight<'_> {
    /// A game that agrees with all that the player sees, and keeps no log. Each owner's hidden cards are dealt afresh
    /// among their hidden places, and the dice to come are new, as are secret dice and bids.
    ///
    /// It takes both deck lists as known, and forgets what the player has seen of cards that are hidden now.
    pub fn sample(&self, seed: u64) -> Game {
        let (mut game, mut random) = (self.game.clone(), Generator::new(seed));
        game.log = Log::default();
        game.log.is_off = true;
        game.dice = Dice::new(!seed, None);
        let hidden: Vec<CardId> = game.table.ids().filter(|id| self.card(*id).is_none()).collect();
        game.forget_triggers_of(&hidden);
        let mut heirs: Vec<CardId> = game.table.ids().collect();
        for owner in Side::BOTH {
            game.deal_afresh(owner, &hidden, &mut random, &mut heirs);
        }
        game.hand_over(&hidden, &heirs);
        game.roll_secret_dice_afresh(self.side(), &mut random);
        game.forget_choices_of(self.side().opponent(), &mut random);
        game
    }
}

impl Game {
    fn forget_triggers_of(&mut self, hidden: &[CardId]) {
        let table = &self.table;
        // The trigger of a card that has gone there from play is known.
        self.flow.held.retain(|held| !table.current(held.bearer()).is_some_and(|id| hidden.contains(&id)));
    }

    /// Notes in `heirs` which card takes the place of each.
    fn deal_afresh(&self, owner: Side, hidden: &[CardId], random: &mut Generator, heirs: &mut [CardId]) {
        let table = &self.table;
        let mut cards: Vec<CardId> = hidden.iter().copied().filter(|id| table[*id].owner == owner).collect();
        // The places come in an order that says nothing of the cards that are in them.
        let mut places: Vec<CardId> =
            cards.iter().copied().filter(|id| table[*id].position != Position::Deck).collect();
        places
            .sort_by_key(|id| (table[*id].position != Position::PartiallyBuilt, table[*id].position, table[*id].rank));
        places.extend(table.decks[owner].iter().filter(|id| hidden.binary_search(id).is_ok()));
        random.shuffle(&mut cards);
        for place in places {
            let face = |id: &CardId| &self.library.pool().cards[table[*id].card].face;
            let can_be_built = |counters| cards.iter().rposition(|id| takes_counters(face(id), counters));
            let fitting = (table[place].position == Position::PartiallyBuilt)
                .then(|| can_be_built(table[place].status.build_counters).or_else(|| can_be_built(0)));
            heirs[place.index()] = cards.remove(fitting.flatten().unwrap_or(cards.len() - 1));
        }
    }

    /// Each place keeps its object and its counters, so that effects that are under way still find it.
    fn hand_over(&mut self, hidden: &[CardId], heirs: &[CardId]) {
        let rename = |id: &mut CardId| *id = heirs[id.index()];
        self.flow.behind.iter_mut().for_each(rename);
        (self.derived, self.is_checked) = (Cache::default(), false);
        let table = &mut self.table;
        let places: Vec<Piece> = hidden.iter().map(|id| table[*id].clone()).collect();
        for (id, place) in hidden.iter().zip(places) {
            let heir = heirs[id.index()];
            table[heir] = Piece { card: table[heir].card, ..place };
        }
        table.roster = Roster::new(&self.library, &table.pieces);
        table.stays.iter_mut().for_each(|stay| rename(&mut stay.card));
        for owner in Side::BOTH {
            table.decks[owner].iter_mut().for_each(rename);
        }
        for occurrence in table.history.iter_mut().chain(&mut table.last_turn) {
            for index in 0..occurrence.portraits.len() {
                let (object, portrait) = &occurrence.portraits[index];
                let id = table.stays[object.0 as usize].card;
                let was_hidden = !super::is_in_play(portrait.piece.position) && hidden.binary_search(&id).is_ok();
                if was_hidden {
                    let portrait = Arc::make_mut(&mut Arc::make_mut(occurrence).portraits[index].1);
                    portrait.piece.card = table.pieces[id.index()].card;
                    portrait.keywords.clear();
                }
            }
        }
    }

    fn roll_secret_dice_afresh(&mut self, side: Side, random: &mut Generator) {
        let Some(attack) = self.table.attack.as_ref().filter(|it| it.is_secret && it.player != side) else { return };
        let lowest_hit = self.board().hit_on(attack.fight.defender).saturating_sub(attack.die_bonus);
        let table = self.edit(Facets::all());
        let Some(attack) = &mut table.attack else { return };
        let count = table.roll.as_ref().map(|roll| &roll.dice).or(attack.dice.as_ref()).map_or(0, Vec::len);
        let dice: Vec<u8> = (0..count).map(|_| random.below(6) as u8 + 1).collect();
        let hits = count_of(&dice.iter().filter(|face| i32::from(**face) >= lowest_hit).collect::<Vec<_>>());
        table.roll.iter_mut().for_each(|roll| roll.dice.clone_from(&dice));
        (attack.dice, attack.extra_damage) = (Some(dice), 0);
        attack.hits = if attack.counted == 0 { 0 } else { hits };
        for blast in table.blast.iter_mut() {
            blast.open.iter_mut().chain(&mut blast.settled).filter(|it| it.is_secret).for_each(|it| it.amount = hits);
        }
    }

    /// A decision of the other player is put anew, since its options came from that player's real cards.
    fn forget_choices_of(&mut self, other: Side, random: &mut Generator) {
        let Some(decision) = &self.flow.decision else { return };
        if decision.player == other {
            self.flow.decision = None;
            self.flow.answers.clear();
            self.run();
        } else if decision.context.question() == Some(&Question::SecretBid) {
            let bid = random.below(self.table.force[other] as usize + 1);
            for answer in &mut self.flow.answers.given {
                *answer = Answer { player: other, index: bid, chosen: Move::Number(bid as u32) };
            }
        }
    }
}

impl super::Flow {
    /// The run whose question the game stands at.
    pub(crate) fn asking(&self) -> Option<&cardc_interp::Run> {
        let is_asked = matches!(self.tasks.last(), Some((Task::Ask(_) | Task::Act(..), _)));
        self.runs.last().filter(|_| is_asked).map(|resolution| &resolution.run)
    }

    pub(crate) fn first_answer(&self) -> Option<&Move> {
        self.answers.given.first().map(|answer| &answer.chosen)
    }
}

/// Whether a player would put so many build counters on such a card.
fn takes_counters(face: &Face, counters: u32) -> bool {
    !face.is(CardType::Battle) && !matches!(face.cost, Some(Printed::Number(cost)) if cost < signed(counters))
}
