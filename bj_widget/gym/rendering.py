"""An episode as the table would show it. The engine plays its cards and moves again."""

from collections.abc import Sequence
from random import Random

from ..core.cards import Card, read_cards
from ..core.moves import DECLINE, Action, Phase
from ..core.rules import Rules
from ..core.stakes import FIRST_BET
from ..core.turn import rule_against
from ..game.events import Log
from ..game.round import Round
from ..game.seats import Seat
from ..game.shoe import new_shoe
from ..game.snapshot import LOG_LINES_SHOWN, Snapshot, take_snapshot

_NAME = "Agent"


def replayed(
    rules: Rules, number: int, cards: Sequence[Card], moves: Sequence[Action]
) -> tuple[Snapshot, list[str]]:
    """The table, and the end of its log. The last of the `moves` may be a forbidden one."""
    shoe, seat, log = new_shoe(rules.decks, Random()), Seat(_NAME, 100 * FIRST_BET), Log()
    shoe.stack(read_cards(cards))
    played, forfeit = Round(rules, shoe, {seat: FIRST_BET}, log, always_asks=True), []
    played.carry_on()
    if played.insuring:
        played.play(DECLINE)
    for move in moves:
        if move in played.legal:
            played.play(move)
        elif turn := played.turn():
            rule = rule_against(move, turn, _NAME) or "This hand may only stand."
            forfeit = [f"{_NAME} tries to {move}, and so loses all that is staked. {rule}"]
    phase = Phase.BETTING if played.settled else Phase.PLAYING
    snapshot = take_snapshot(rules, [seat], played, shoe, number=number, phase=phase, awaiting=None)
    fresh_shoe_next = snapshot._replace(shuffle_due=rules.keeps_a_count)
    return fresh_shoe_next, [*log.last_lines(LOG_LINES_SHOWN), *forfeit]
