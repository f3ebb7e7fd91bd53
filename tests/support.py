"""What several test modules share."""

from pathlib import Path

from hypothesis import strategies as st

from bj_widget import Game, Rules

ROOT = Path(__file__).parent.parent
PRESETS = ["classic", "heads-up", "bicycle", "vegas"]


def played(stack, moves="", *, bet=None, players=1, cash=1000, preset="classic", **options):
    """A game with one round dealt from `stack`, after these moves."""
    game = Game(Rules.preset(preset, **options), players=players, cash=cash, seed=1, stack=stack)
    game.deal(bet)
    for move in moves.split():
        game.play(move)
    return game


def by_the_engine(strategy):
    """The same strategy, but it looks at a card, which no table holds."""
    return lambda turn: strategy(turn) if turn.hand.cards[0] else None


def table_of(game):
    return game._host.table


def finish_round(game):
    while game.turn:
        game.play("stand" if "stand" in game.legal_actions else "decline")


def everything(game):
    """All that anyone can learn about a game, down to the order of the shoe."""
    shoe = table_of(game).shoe
    return (
        repr(game),
        game.log,
        game.turn,
        vars(shoe).get("_loose", [])[:],
        shoe._stacked[:],
        table_of(game).random.getstate(),
    )


@st.composite
def any_rules(draw, **fixed):
    options = {
        "decks": st.sampled_from([1, 1, 1, 2, 6, 9, "infinite"]),
        "blackjack_pays": st.sampled_from(["3:2", "6:5", 1, 2]),
        "double_on": st.sampled_from(["any", "9-11", "10-11", "8-12", "11", "none"]),
        "surrender": st.sampled_from([False, True, "early", "early-except-ace"]),
        "split_on": st.sampled_from(["value", "rank", "none"]),
        "max_hands": st.integers(2, 8),
        "reshuffle_below": st.sampled_from([0, 0.05, 0.4, 1]),
        "min_bet": st.sampled_from([0.01, 5]),
        "max_bet": st.sampled_from([None, 50]),
        "betting": st.sampled_from([True, True, True, False]),
    } | dict.fromkeys(
        [
            "hit_soft_17",
            "peek",
            "double_after_split",
            "resplit_aces",
            "hit_split_aces",
            "hole_card",
            "dealer_wins_ties",
            "dealer_blackjack_ties_21",
            "insurance",
            "twenty_one_wins",
            "hole_card_first",
        ],
        st.booleans(),
    )
    chosen = draw(st.fixed_dictionaries(options)) | fixed
    chosen["twenty_one_wins"] &= chosen["peek"]
    chosen["hole_card"] |= chosen["peek"] or chosen["hole_card_first"]
    chosen["dealer_blackjack_ties_21"] &= not (chosen["peek"] or chosen["dealer_wins_ties"])
    if chosen["peek"]:
        chosen["surrender"] = bool(chosen["surrender"])
    return Rules(**chosen)
