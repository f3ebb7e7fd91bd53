"""What an agent sees and may do, as Gymnasium's numbers, and the cards that it starts on."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice
from operator import index
from typing import Any, NamedTuple, NoReturn, TypeAlias, TypeVar

import numpy as np
from gymnasium.spaces import Discrete, Tuple
from numpy.typing import NDArray

from ..analysis.basic import LATER
from ..analysis.cells import OPENINGS
from ..analysis.hand_arrays import CARDS, SOFT, TOTAL, Ints
from ..core.cards import (
    MOST_CARDS,
    Card,
    WrittenCard,
    face_up,
    read_card,
    read_cards,
    read_ordered_cards,
)
from ..core.hands import Hand
from ..core.moves import (
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    legal_plays,
    not_offered,
    peek_ends_round,
    peeks_under,
    stands_by_itself,
)
from ..core.rules import Rules, read_rules
from ..game.scenario import check_can_be_dealt, dealing_order
from ..game.shoe import Chance, Shoe, new_shoe
from ..simulation.choices import Choices, laid_over
from ..simulation.rule_tables import ASKING, HANDS, MOVES, PEEKED_AT, RANK_CARDS, rule_tables
from ..text.inputs import flag
from ..text.notices import warn
from ..text.words import did_you_mean, listed, quoted

Observation: TypeAlias = tuple[int, ...]
Legal: TypeAlias = tuple[Action, ...]

ACTIONS = (STAND, HIT, DOUBLE, SPLIT, SURRENDER)  # Blackjack-v1 has the first two.
ONLY_STAND = (STAND,)
PEEKED = 0  # The total that is shown when the dealer's peek has ended the round.


class Spaces:
    """An observation is the total, the up card, the usable ace, and which `extras` are on offer."""

    def __init__(self, rules: Rules) -> None:
        last = max(number for number, each in enumerate(ACTIONS) if not not_offered(each, rules))
        self.actions = ACTIONS[: last + 1]
        self.extras = self.actions[2:]
        self.sizes = (32, 11, 2, *[2] * len(self.extras))
        self._by_number = dict(enumerate(self.actions))
        self.action_space: Discrete[np.int64] = Discrete(len(self.actions))
        self.observation_space: Tuple[Any] = Tuple(Discrete(size) for size in self.sizes)

    def observe(self, total: int, soft: bool, up: Card, legal: Legal) -> Observation:
        return (total, pips(up), int(soft)) + _on_offer(self.actions, legal)[2:]  # noqa: RUF005

    def mask(self, legal: Legal) -> NDArray[np.int8]:
        return np.array(_on_offer(self.actions, legal), np.int8)

    def read_action(self, number: Any) -> Action:
        try:
            return self._by_number[index(int(number) if type(number) is np.bool_ else number)]
        except (KeyError, TypeError):
            pass
        actions = [f"{each} ({action})" for each, action in self._by_number.items()]
        raise ValueError(f"An action must be {listed(actions, 'or')}, not {quoted(number)}.")


@cache
def _on_offer(actions: Legal, legal: Legal) -> tuple[int, ...]:
    return tuple(int(action in legal) for action in actions)


def pips(up: Card) -> int:
    """A card's value, with an ace as 1."""
    return 1 if up.value == 11 else up.value


def rules_for(rules: Rules | str, sab: bool, natural: bool) -> Rules:
    """Blackjack-v1's own options are taken too, so that programs written for it run."""
    rules, natural = read_rules(rules), flag(natural, "natural")
    if flag(sab, "sab"):
        return rules
    warn(
        "With sab=False, Blackjack-v1 lets a dealer who draws to 21 tie with a blackjack. "
        "Here the blackjack wins, as it does with sab=True and in a casino."
    )
    return rules.changed(blackjack_pays="3:2") if natural else rules


# The loops' states as an agent meets them. `simulation/rule_tables.py` says what a state is.


class AgentStates(NamedTuple):
    """The state that waits on each position is `ASKING` plus its number."""

    choices: Choices
    after_move: Ints  # [state, move]: a state
    total: list[int]  # [state], as the agent is shown it
    soft: list[bool]
    legal: list[Legal]


@lru_cache(maxsize=16)
def agent_states(rules: Rules) -> AgentStates:
    tables = rule_tables(rules)
    after_move = np.pad(tables.leads_to[0], [(ASKING, 0), (0, 0)])
    # The states before ASKING are in runs of one for each hand. Only the endings are ever shown.
    shown = [(state % len(HANDS), state // len(HANDS) == PEEKED_AT) for state in range(ASKING)]
    shown += [(position.hand, position.ended_by_peek) for position in tables.positions]

    states = []
    for state, position in enumerate(tables.positions, ASKING):
        # A bust, or a split ace with its one card, ends by itself. A 21 waits to be told.
        asks = position.legal or position.ended_by_peek or HANDS[position.hand].total == 21
        states.append(state if asks else after_move[state, MOVES.index(STAND)])
    return AgentStates(
        choices=laid_over(tables, np.tile(states, (len(RANK_CARDS), 1))),
        after_move=after_move,
        total=[PEEKED if peeked else HANDS[hand].total for hand, peeked in shown],
        soft=[HANDS[hand].soft and not peeked for hand, peeked in shown],
        legal=[ONLY_STAND] * ASKING + [each.legal or ONLY_STAND for each in tables.positions],
    )


# Every observation that some rules can show an agent.

# Order matters after a split: an 8 that draws an ace is not a split ace.
_EITHER_WAY = [*OPENINGS, *(Hand(hand.cards[::-1]) for hand in OPENINGS)]
_AFTER_HITS = sorted(set(zip(TOTAL[LATER].tolist(), SOFT[LATER].tolist(), strict=True)))


def two_card_decisions(rules: Rules, up: Card) -> Iterator[tuple[Hand, int, Legal]]:
    """The first hands, and then those of a split: with room for another, and without.

    Each comes with how many hands the player holds, and its legal moves.
    """
    held = [1] if not_offered(SPLIT, rules) else sorted({1, 2, rules.max_hands})
    for hands in held:
        for hand in OPENINGS if hands == 1 else _EITHER_WAY:
            if not stands_by_itself(rules, hand, hands):
                yield hand, hands, legal_plays(rules, hand, hands, up=up)


def only_standing(rules: Rules) -> Iterator[Observation]:
    """The observations that leave no choice."""
    observe = Spaces(rules).observe
    for up in CARDS:
        yield from (observe(21, soft, up, ONLY_STAND) for soft in (False, True))
        if peeks_under(up, rules):
            yield observe(PEEKED, False, up, ONLY_STAND)


@lru_cache(maxsize=16)
def decisions(rules: Rules) -> dict[Observation, tuple[Action, ...]]:
    """The observations that leave a choice, each with its legal moves."""
    spaces, found = Spaces(rules), dict[Observation, tuple[Action, ...]]()
    for up in CARDS:
        for hand, _, legal in two_card_decisions(rules, up):
            found.setdefault(spaces.observe(hand.total, hand.soft, up, legal), legal)
        for total, soft in _AFTER_HITS:
            found[spaces.observe(total, soft, up, ())] = HIT, STAND
    return dict(sorted(found.items()))


# Exploring starts: a round that opens on chosen cards.

T = TypeVar("T")


class Start(NamedTuple):
    """What is not chosen is dealt at random. A peek never ends the round of a chosen `hand`."""

    hand: tuple[Card, ...] = ()
    up: Card | None = None

    def cards(self, take: Callable[[Card], T], draw: Callable[[], T]) -> tuple[list[T], T]:
        """The hand and the up card. Chosen cards are taken first, so that no draw can use them."""
        hand = [take(card) for card in self.hand]
        up = take(self.up) if self.up else draw()
        return hand or [draw(), draw()], up


ANY_START = Start()
_OPTIONS = ("hand", "up")


def read_start(options: Mapping[str, Any] | None, rules: Rules) -> Start:
    if options is not None and not isinstance(options, Mapping):
        raise TypeError(
            f'options must be a dict, such as {{"hand": "A 2", "up": "2"}}, not {quoted(options)}.'
        )
    if not options:
        return ANY_START
    for name in options.keys() - _OPTIONS:
        advice = did_you_mean(str(name), _OPTIONS) or " It takes 'hand' and 'up'."
        raise ValueError(f"reset() has no option {quoted(name)}.{advice}")
    hand = _read_hand(options["hand"]) if "hand" in options else []
    up = [read_one_card(options["up"], "The up card")] if "up" in options else []
    cards, _ = face_up([*hand, *up], None, rules.decks)
    start = Start(tuple(cards[: len(hand)]), cards[-1] if up else None)
    if "hand" in options:
        check_can_be_dealt(Hand(start.hand), rules)
    return start


def chosen_by_reset(name: str) -> property:
    """Replaces Blackjack-v1's card attributes, so that setting one points to `reset`."""

    def refuse(*_: object) -> NoReturn:
        raise AttributeError(
            f"This environment has no `{name}` to read or set. To start on chosen cards, call "
            'reset(options={"hand": "A 2", "up": "2"}).'
        )

    return property(refuse, refuse, doc="Blackjack-v1 has this. Here, give the cards to `reset`.")


def _read_hand(cards: object) -> list[WrittenCard]:
    # A list of hands must not be read as one hand.
    if isinstance(cards, list | tuple | np.ndarray):
        each = "All the lanes start with the same hand, so each item in its list"
        return [read_one_card(card, each) for card in islice(cards, MOST_CARDS)]
    return read_ordered_cards(cards, "the hand")


def read_one_card(card: object, what: str) -> WrittenCard:
    """An ace may be 1, as it is in an observation."""
    return read_card("A" if isinstance(card, int | np.integer) and card == 1 else card, what)


def shoe_for(start: Start, rules: Rules, random: Chance) -> Shoe:
    """A fresh shoe, with the start's cards on top."""
    shoe = new_shoe(rules.decks, random)
    if start is ANY_START:
        return shoe

    def take(card: Card) -> Card:
        shoe.stack(read_cards(card))
        return shoe.draw()

    while True:
        (hand, up), hole = start.cards(take, shoe.draw), shoe.draw()
        shoe.shuffle()
        if not (start.hand and peek_ends_round(Hand([up, hole]), rules)):
            shoe.stack(read_cards(dealing_order(hand, up, hole, rules)))
            return shoe
