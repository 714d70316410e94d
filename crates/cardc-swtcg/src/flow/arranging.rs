//! Puts cards where a deployment or an effect says: into play, into stacks, into decks.

use cardc_interp::{Context, Evaluate};
use cardc_ir::swtcg::{Counter, DeckPosition, Destination, Side, StackPosition};

use super::Going;
use super::moving::is_in_play;
use crate::board::Subjects;
use crate::state::{Facets, Happened, Roster};
use crate::{CardId, Game, Logged, Move, Position, Question, Spot};

impl Game {
    /// Brings a card into play by the rules. If its stack has gone meanwhile, it goes to the build zone.
    pub(super) fn enter(&mut self, card: CardId, to: Spot, player: Side) {
        let position = match to {
            Spot::Arena(arena) => Position::Arena(arena),
            Spot::OnTop(top) | Spot::Beneath(top) if self.table.is_in_play(top) => Position::Beneath(top),
            Spot::OnTop(_) | Spot::Beneath(_) | Spot::BuildZone => Position::BuildZone,
        };
        let (built_with, is_unit) = (self.table[card].status.built_with, self.board().face(card).is_unit());
        let is_fleeting = self.table[card].status.is_fleeting;
        let is_listed = matches!(position, Position::Beneath(top) if !self.board().are_namesakes(card, top));
        self.shift(&[(card, position)], 0);
        if let (Spot::OnTop(_), Position::Beneath(_)) = (to, position) {
            self.raise(card);
        }
        let status = &mut self.edit(Facets::LAYOUT)[card].status;
        (status.built_with, status.is_fleeting, status.is_listed) = (built_with, is_fleeting, is_listed);
        self.note_arrival(card, player);
        if !is_unit && to != Spot::BuildZone {
            self.record(Logged::Moved { player, card, from: Position::Resolving, to: self.table[card].position });
        }
    }

    pub(super) fn raise_and_tell(&mut self, card: CardId) {
        let (from, top) = (self.table[card].position, self.table.top(card));
        self.record(Logged::Moved { player: self.board().side(top), card, from, to: self.table[top].position });
        self.raise(card);
    }

    /// Brings a card to the top of its stack. The stack stays the object that it was.
    fn raise(&mut self, card: CardId) {
        let Position::Beneath(old) = self.table[card].position else { return };
        let table = self.edit(Facets::LAYOUT);
        let (top, below) = (table[old].clone(), table[card].clone());
        for (id, other) in [(card, top), (old, below)] {
            table.stays[other.object.0 as usize].card = id;
            let piece = &mut table[id];
            (piece.position, piece.rank, piece.object, piece.status) =
                (other.position, other.rank, other.object, other.status);
        }
        // A stack is controlled as it was, whoever owns its top card.
        let controller = table[card].status.controller.unwrap_or(table[old].owner);
        table[card].status.controller = Some(controller).filter(|side| *side != table[card].owner);
        for piece in &mut table.pieces {
            if let Position::Piloting(host) | Position::Attached(host) | Position::Beneath(host) | Position::Under(host) =
                &mut piece.position
                && *host == old
            {
                *host = card;
            }
        }
        self.table.roster = Roster::new(&self.library, &self.table.pieces);
        self.go_to_own_arena(card);
    }

    /// A unit in an arena that its type does not allow moves to one that it does, or else to the build zone.
    pub(super) fn go_to_own_arena(&mut self, unit: CardId) {
        let board = self.board();
        let arenas: Vec<_> = board.arenas_for(unit).collect();
        if matches!(board.position(unit), Position::Arena(arena) if !arenas.contains(&arena)) {
            let to = arenas.into_iter().find(|arena| board.may_enter(unit, *arena));
            self.shift_and_tell(unit, to.map_or(Position::BuildZone, Position::Arena));
        }
    }

    pub(super) fn move_by_effect(
        &mut self,
        player: Side,
        subjects: Subjects,
        to: &Destination,
        tapped: Option<bool>,
        context: Context,
    ) -> Going {
        let (count, are_all, mut cards) = (subjects.count(), subjects.are_all, subjects.cards);
        if let Destination::Deck(end) = to {
            // The first that is picked ends up nearest to the top.
            cards = self.order(player, cards)?;
            if *end == DeckPosition::Top {
                cards.reverse();
            }
        }
        let mut picks = Vec::new();
        for &card in &cards {
            let landings = self.board().landings(card, to, context);
            let arenas: Vec<Move> = landings
                .iter()
                .filter_map(|it| if let Position::Arena(arena) = it { Some(Move::Arena(*arena)) } else { None })
                .collect();
            let picker = if self.table.is_in_play(card) { self.board().side(card) } else { player };
            let index = if arenas.len() > 1 { self.question(picker, Question::Arena, arenas, None)?.index } else { 0 };
            picks.push((card, self.table.object(card), landings.get(index).copied()));
        }
        for (card, object, picked) in picks {
            // A card that has gone with another is not moved again, and a seat may have been taken since.
            let landing = match to {
                _ if self.table.current(object) != Some(card) => None,
                Destination::Onto(_) | Destination::Stack(..) | Destination::Under(_) => {
                    self.board().landings(card, to, context).pop()
                }
                _ => picked,
            };
            if let Some(landing) = landing {
                self.land(player, card, landing, to, context);
                let turns = |tapped: &bool| self.table.is_in_play(card) && self.table[card].status.tapped != *tapped;
                match tapped.filter(turns) {
                    Some(true) => self.tap(card),
                    Some(false) => self.untap(&[card]),
                    None => {}
                }
            }
        }
        self.done(count, are_all);
        Ok(())
    }

    fn land(&mut self, player: Side, card: CardId, landing: Position, to: &Destination, context: Context) {
        let (from, was_in_play) = (self.table[card].position, self.table.is_in_play(card));
        if let (Destination::Stack(_, place), Position::Beneath(top)) = (to, landing) {
            return self.restack(card, top, *place);
        }
        let counters =
            if let Destination::PartiallyBuilt(counters) = to { self.board().natural(counters, context) } else { 0 };
        let cargo: Vec<CardId> = self.table.cargo(card).collect();
        self.shift_and_tell(card, landing);
        self.add_counters(card, &Counter::Build, counters);
        let owner = self.table[card].owner;
        if !was_in_play && is_in_play(landing) {
            // What was set aside comes back to its owner.
            self.edit(Facets::LAYOUT)[card].status.controller =
                (player != owner && from != Position::SetAside).then_some(player);
        }
        if !was_in_play && landing.stands() {
            let stamp = self.stamp();
            self.announce(Happened::Puts(self.table.object(card)).stamped(stamp).by(player));
        }
        self.note_arrival(card, player);
        if *to == Destination::Deck(DeckPosition::Bottom) {
            for id in [card]
                .into_iter()
                .chain(cargo)
                .filter(|id| self.table[*id].position == Position::Deck)
                .collect::<Vec<_>>()
            {
                let table = self.edit(Facets::PILES);
                let deck = &mut table.decks[table.pieces[id.index()].owner];
                deck.retain(|other| *other != id);
                deck.push(id);
            }
        }
        if let Position::Attached(unit) = landing {
            let what = Happened::Attaches { equipment: self.table.object(card), unit: self.table.object(unit) };
            let stamp = self.stamp();
            self.announce(what.stamped(stamp).by(player));
        }
    }

    fn restack(&mut self, card: CardId, top: CardId, place: StackPosition) {
        if card == top {
            self.table.at(Position::Beneath(top)).first().into_iter().for_each(|next| self.raise_and_tell(*next));
        } else if self.table.top(card) != top {
            self.shift_and_tell(card, Position::Beneath(top));
            self.edit(Facets::LAYOUT)[card].status.is_listed = !self.board().are_namesakes(card, top);
        }
        match place {
            StackPosition::Top => self.raise_and_tell(card),
            StackPosition::Bottom => self.edit(Facets::LAYOUT)[card].rank = self.stamp(),
        }
    }
}
