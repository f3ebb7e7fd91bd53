"""Why something cannot be done just now, worded from a snapshot."""

from ..core.moves import ANSWERS, Action, Phase, not_offered
from ..core.stakes import stakes_of
from ..core.turn import rule_against
from ..text.words import listed, whom
from .snapshot import Snapshot

_OVER = "The game is over: no player is left. Start a new game, or let someone join."


def why_not(seen: Snapshot, action: Action) -> str | None:
    if never := not_offered(action, seen.rules):
        return never
    if seen.phase is Phase.OVER:
        return _OVER
    if seen.phase is Phase.BETTING:
        awaited = seen.awaiting or stakes_of(seen.rules).before_a_round
        return f"There is no hand to play yet: the table is waiting for {awaited}."
    if (turn := seen.turn) is None:
        return "The dealer is busy with the cards."
    if action in turn.legal_actions:
        return None
    if seen.phase is Phase.INSURANCE:
        return waiting_for(seen)
    if action in ANSWERS:
        rule = "Insurance is offered only when the dealer shows an ace, before anyone plays."
        return f"{rule} {waiting_for(seen)}"
    return rule_against(action, turn, seen.acting)


def why_not_deal(seen: Snapshot) -> str | None:
    if seen.in_round:
        return f"This round is not over. {waiting_for(seen)}"
    return _OVER if seen.phase is Phase.OVER else None


def why_not_now(seen: Snapshot, what: str) -> str | None:
    return f"{what} only between rounds. {waiting_for(seen)}" if seen.in_round else None


def waiting_for(seen: Snapshot) -> str:
    if seen.turn is None:
        return "The round is still being played."
    moves = listed(seen.turn.legal_actions, "or")
    about = " insurance" if seen.phase is Phase.INSURANCE else ""
    return f"The table is waiting for {whom(seen.acting)} to {moves}{about}."
