"""Why something cannot be done just now, worded from a snapshot."""

from ..core.moves import ANSWERS, Action, Phase, not_offered
from ..core.payouts import is_even_money
from ..core.stakes import stakes_of
from ..core.turn import rule_against
from ..text.words import listed, whom
from .snapshot import Snapshot

_OVER = "The game is over: no player is left. Start a new game, or let someone join."


def why_not(snapshot: Snapshot, action: Action) -> str | None:
    if never := not_offered(action, snapshot.rules):
        return never
    if snapshot.phase is Phase.OVER:
        return _OVER
    if snapshot.phase is Phase.BETTING:
        awaited = snapshot.awaiting or stakes_of(snapshot.rules).before_a_round
        return f"There is no hand to play yet: the table is waiting for {awaited}."
    if (turn := snapshot.turn) is None:
        return "The dealer is busy with the cards."
    if action in turn.legal_actions:
        return None
    if snapshot.phase is Phase.INSURANCE:
        return waiting_for(snapshot)
    if action in ANSWERS:
        rule = "Insurance is offered only when the dealer shows an ace, before anyone plays."
        return f"{rule} {waiting_for(snapshot)}"
    return rule_against(action, turn, snapshot.acting)


def why_not_deal(snapshot: Snapshot) -> str | None:
    if snapshot.in_round:
        return f"This round is not over. {waiting_for(snapshot)}"
    return _OVER if snapshot.phase is Phase.OVER else None


def why_not_now(snapshot: Snapshot, what: str) -> str | None:
    return f"{what} only between rounds. {waiting_for(snapshot)}" if snapshot.in_round else None


def offers_even_money(snapshot: Snapshot) -> bool:
    turn = snapshot.turn if snapshot.phase is Phase.INSURANCE else None
    return turn is not None and is_even_money(turn.hand, snapshot.rules)


def waiting_for(snapshot: Snapshot) -> str:
    if snapshot.turn is None:
        return "The round is still being played."
    if offers_even_money(snapshot):
        return f"The table is waiting for {whom(snapshot.acting)} to take or decline even money."
    moves = listed(snapshot.turn.legal_actions, "or")
    about = " insurance" if snapshot.phase is Phase.INSURANCE else ""
    return f"The table is waiting for {whom(snapshot.acting)} to {moves}{about}."
