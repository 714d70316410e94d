//! The ways in which a card can be played (6.2.1 and 6.2.2).

use cardc_interp::{CardId, Context, Evaluate, Object, OpId, Scope, Seat};
use cardc_ir::swu::{self, CardType, Rule, Selector};
use smallvec::SmallVec;

use super::Quote;
use crate::board::{Board, Playing, Ruling};
use crate::library::Topics;
use crate::{Move, Play, Position};

/// What a modified Play a Card action changes. The default is the plain action.
#[derive(Default)]
pub(crate) struct Terms<'t> {
    pub play: Option<&'t swu::Play>,
    pub discount: i32,
    /// The only units on which the card can be played, if the ability names any.
    pub onto: Option<Vec<Object>>,
}

/// The plain way to play a card, or that of a [`Rule::MayPlay`].
#[derive(Default)]
pub(super) struct Way<'g> {
    pub index: Option<u8>,
    pub scope: Option<Scope>,
    pub cost: Option<OpId>,
    pub onto: Option<&'g Selector>,
    pub restock: bool,
}

impl<'t> Terms<'t> {
    pub fn of(board: &Board, play: &'t swu::Play, context: Context) -> Self {
        let discount = play.discount.as_ref().map_or(0, |amount| board.amount(amount, context));
        let onto = play.onto.as_ref().map(|units| board.select(units, context).into_iter().collect());
        Self { play: Some(play), discount, onto }
    }
}

impl<'g> Board<'g> {
    pub(super) fn offer_plays(&self, player: Seat, moves: &mut Vec<Move>) {
        let mut cards: SmallVec<[CardId; 16]> = self.table.players[player].hand.iter().copied().collect();
        for it in self.rulings(Topics::WAYS) {
            if let Rule::MayPlay { player: who, cards: which, .. } = it.rule
                && self.is_player(who, player, it.context)
            {
                for id in
                    self.select(which, it.context).into_iter().filter_map(|card| self.reach(card, it.context.scope))
                {
                    cards.extend((!cards.contains(&id)).then_some(id));
                }
            }
        }
        for card in cards {
            self.each_quote(card, player, &Terms::default(), |quote| moves.push(self.move_for(&quote)));
        }
    }

    pub fn move_for(&self, quote: &Quote) -> Move {
        Move::Play(Play {
            card: self.table.card_of(quote.card),
            on: quote.on.map(|unit| self.table.card_of(unit)),
            cost: quote.cost,
            keyword: self.library.code.keyword_name(quote.keyword),
            way: quote.way,
        })
    }

    pub fn can_play(&self, card: CardId, player: Seat, terms: &Terms) -> bool {
        let mut can = false;
        self.each_quote(card, player, terms, |_| can = true);
        can
    }

    /// Visits each way to play the card, on each unit, that is allowed and can be paid for.
    pub fn each_quote(&self, card: CardId, player: Seat, terms: &Terms, mut visit: impl FnMut(Quote)) {
        let (piece, face) = (&self.table[card], self.face(card));
        let is_out_of_play = !piece.position.is_face_up() && piece.position != Position::SetAside;
        if !is_out_of_play || face.token || matches!(face.card_type, CardType::Leader | CardType::Base) {
            return;
        }
        let using = terms.play.and_then(|play| play.using.as_deref());
        let is_at_hand = terms.play.is_some() || piece.position == Position::Hand && piece.controller == player;
        if is_at_hand && using.is_none() {
            self.quote_way(card, player, terms, &Way::default(), &mut visit);
        }
        let mut count = 0_u8;
        let mut try_rule = |it: Ruling<'g, '_>| {
            let Rule::MayPlay { player: who, cards, onto, restock, .. } = it.rule else { return };
            if !self.is_player(who, player, it.context) || !self.test(cards, piece.object, it.context) {
                return;
            }
            let (index, keyword) = (Some(count), it.context.scope.keyword);
            count = count.saturating_add(1);
            // An ability that plays a resource does not smuggle it unless it says so.
            if using.map_or(terms.play.is_none() || !restock, |name| self.library.is_keyword(keyword, name)) {
                let scope = Some(it.context.scope.clone());
                let way = Way { index, scope, cost: it.cost, onto: onto.as_ref(), restock: *restock };
                self.quote_way(card, player, terms, &way, &mut visit);
            }
        };
        self.rulings(Topics::WAYS).for_each(&mut try_rule);
        if is_at_hand {
            self.own_rulings(card, player, Topics::WAYS, &mut try_rule);
        }
    }

    fn quote_way(&self, card: CardId, player: Seat, terms: &Terms, way: &Way, visit: &mut impl FnMut(Quote)) {
        let card_type = if way.onto.is_some() { CardType::Upgrade } else { self.face(card).card_type };
        if terms.play.and_then(|play| play.card_type).is_some_and(|wanted| wanted != card_type) {
            return;
        }
        let mut board = *self;
        board.playing = Some(Playing { card, player, card_type });
        if card_type != CardType::Upgrade {
            return board.quote(card, player, terms, way, None).into_iter().for_each(visit);
        }
        let mut boarding = board;
        boarding.is_boarding = true;
        for unit in self.table.units() {
            let onto = way.onto.zip(way.scope.as_ref());
            if onto.is_none_or(|(test, scope)| boarding.test(test, self.object(unit), scope.context()))
                && terms.onto.as_ref().is_none_or(|units| units.contains(&self.object(unit)))
                && board.fits(card, unit)
            {
                board.quote(card, player, terms, way, Some(unit)).into_iter().for_each(&mut *visit);
            }
        }
    }
}
