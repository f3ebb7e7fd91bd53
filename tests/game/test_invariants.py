"""What must hold after any moves, under any rules."""

import copy
import math
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bj_widget import Action, Game, IllegalMove
from bj_widget.core.cards import DECK

from ..support import any_rules, everything, table_of

CASH = 100


def appearance(game):
    return (
        repr(game),
        game.log,
        game.turn,
        table_of(game).snapshot(),
        [game.why_not(a) for a in Action],
    )


class AnyGame(RuleBasedStateMachine):
    @initialize(rules=any_rules(), players=st.integers(1, 8), seed=st.integers(0, 10**6))
    def sit_down(self, rules, players, seed):
        self.game = Game(rules, players=players, cash=CASH, seed=seed)
        self.shown = Counter()  # Cards seen since they were last shuffled in.
        self.game.subscribe(self.watch_cards)

    def has_a_hole_card_to_swap(self):
        rules = self.game.rules
        return rules.hole_card and rules.decks != math.inf and table_of(self.game).shoe._loose

    def face_up(self):
        hands = [hand for player in self.game.players for hand in player.hands]
        return Counter(card for hand in (*hands, self.game.dealer) for card in hand)

    def watch_cards(self, event):
        if event.kind == "shuffle":
            self.shown = Counter() if table_of(self.game).round.settled else self.face_up()
        elif event.kind == "reveal":
            self.shown[event.card] += 1
        elif event.kind == "card" and event.hand:
            self.shown[event.hand.cards[-1]] += 1

    def can_bet(self, bet):
        rules, still_in = self.game.rules, [p for p in self.game.players if not p.out]
        most = min(rules.max_bet or 1000, *(player.cash for player in still_in))
        return bet is None or rules.min_bet <= Decimal(str(bet)) <= most

    def can_stack(self, stack):
        if self.game.rules.decks == math.inf:
            return True
        shoe = table_of(self.game).shoe
        left = Counter(card.rank for card in shoe._loose + shoe._stacked)
        return Counter((stack or "").split()) <= left

    @rule(
        bet=st.sampled_from([None, 0.05, 5, 7.77, 50, 100, -1]),
        stack=st.sampled_from([None, None, "8 8 8 8", "A A A A", "K A K A"]),
    )
    def deal(self, bet, stack):
        bet = bet if self.game.rules.betting else None
        if self.game.phase != "betting":
            error, why = IllegalMove, "round is not over|game is over"
        elif not self.can_bet(bet):
            error, why = IllegalMove, "bet of"
        elif not self.can_stack(stack):
            error, why = ValueError, "That needs"
        else:
            self.game.deal(bet, stack=stack)
            return
        before = everything(self.game)
        with pytest.raises(error, match=why):
            self.game.deal(bet, stack=stack)
        assert everything(self.game) == before

    @rule(action=st.sampled_from(Action))
    def try_any_move(self, action):
        assert (self.game.why_not(action) is None) == (action in self.game.legal_actions)
        if action in self.game.legal_actions:
            self.game.play(action)
        else:
            before = everything(self.game)
            with pytest.raises(IllegalMove):
                self.game.play(action)
            assert everything(self.game) == before

    @precondition(lambda self: self.game.turn)
    @rule(chooser=st.randoms(use_true_random=True))
    def every_round_ends(self, chooser):
        for _ in range(8 * 8 * 21):
            if self.game.turn:
                self.game.play(chooser.choice(self.game.legal_actions))
        assert self.game.phase in ("betting", "over")

    @precondition(lambda self: self.game.turn and self.has_a_hole_card_to_swap())
    @rule(pick=st.integers(0, 500), chooser=st.randoms(use_true_random=True))
    def the_hole_card_does_not_show(self, pick, chooser):
        one, other = copy.deepcopy(self.game), copy.deepcopy(self.game)
        loose = table_of(other).shoe._loose
        pick %= len(loose)
        swapped = loose[pick]
        loose[pick], table_of(other).round.hole = table_of(other).round.hole, swapped
        assert appearance(one) == appearance(other)
        # Both then draw the same cards, so they stay alike for as long as the card is down.
        spare = [card for card in loose if card not in (table_of(one).round.hole, swapped)]
        for game in (one, other):
            for card in spare:
                table_of(game).shoe._loose.remove(card)
            table_of(game).shoe._stacked[:0] = spare
        while one.turn and other.turn and table_of(one).shoe._stacked:
            assert appearance(one) == appearance(other)
            action = chooser.choice(one.legal_actions)
            one.play(action)
            other.play(action)

    @invariant()
    def cards_are_conserved(self):
        shoe, current = table_of(self.game).shoe, table_of(self.game).round
        if self.game.rules.decks == math.inf:
            assert shoe.unseen == Counter(card.rank for card in DECK)
            return
        hidden = shoe._loose + shoe._stacked + ([current.hole] if current and current.hole else [])
        assert Counter(hidden) + self.shown == Counter(DECK * (shoe.decks + shoe.extra_decks))
        assert Counter(card.rank for card in hidden) == +Counter(shoe.unseen)

    @invariant()
    def money_is_conserved(self):
        rows = self.game.history()
        for seat in table_of(self.game).seats:
            assert seat.cash >= 0
            if not self.game.rules.betting:
                assert seat.cash == CASH * 100
                continue
            won = sum(round(row["net"] * 100) for row in rows if row["player"] == seat.name)
            staked = 0
            if self.game.turn:
                side_bet = seat.insurance if seat.insurance_net is None else -seat.insurance_net
                staked = sum(spot.bet for spot in seat.spots) + side_bet
            assert seat.cash + staked == CASH * 100 + won


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(max_examples=80, stateful_step_count=30)
