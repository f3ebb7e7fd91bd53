"""Why the best move is best, in a beginner's words, built from the figures."""

from ...core.hands import is_blackjack
from ...core.moves import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, Action
from .figures import Figures

DOING = {
    HIT: "hitting",
    STAND: "standing",
    DOUBLE: "doubling",
    SPLIT: "splitting",
    SURRENDER: "surrendering",
    INSURE: "insuring",
    DECLINE: "declining",
}
_CLOSE = 0.01  # Of a bet.


def explanation(odds: Figures) -> list[str]:
    """The reason, and whatever else a player should know."""
    lines = [reason(odds)]
    if odds.insurance is not None and INSURE not in odds.ev:
        verdict = "pays: it wins" if odds.insurance > 0 else "does not pay: it loses"
        lines.append(f"Insurance {verdict} {abs(odds.insurance):.1%} of its cost on average.")
    return lines + caveats(odds)


def caveats(odds: Figures) -> list[str]:
    return [f"Approximate. {note}" for note in odds.notes]


def reason(odds: Figures) -> str:
    best, ev, blackjack = odds.best, odds.ev, odds.dealer["blackjack"]
    if len(ev) == 1:
        return f"Stand. {'A blackjack' if is_blackjack(odds.hand) else '21'} stands by itself."
    if best in (INSURE, DECLINE):
        return (
            f"{best.title()}. Insurance pays 2 to 1, so it needs a ten in the hole more than "
            f"33.3% of the time. The chance is {blackjack:.1%}."
        )
    second = max((move for move in ev if move is not best), key=ev.__getitem__)
    if best in (HIT, STAND):
        why = _why_hit(odds) if best is HIT else _why_stand(odds)
        # Said only where that risk is what tips the scale.
        if any(ev[move] + blackjack > ev[best] for move in (DOUBLE, SPLIT) if move in ev):
            why += f" A second bet would be lost to a dealer blackjack {blackjack:.0%} of the time."
    else:
        figures = f"{_result(odds, best)} of your bet, where {_result(odds, second)}"
        why = f"{_idea(odds)} On average {figures}."
    if ev[best] - ev[second] < _CLOSE:
        why += f" It is close: {DOING[second]} is nearly as good."
    return f"{best.title()}. {why}"


def _why_hit(odds: Figures) -> str:
    total = odds.hand.total
    risk = f"{_bust_risk(odds)}, but" if odds.bust_if_hit else "No card can bust you, and"
    if total > 17:
        return f"{risk} standing on {total} wins only {_wins(odds):.0%} of the time."
    return f"{risk} {total} wins only if the dealer busts, and {_dealer_busts(odds)}."


def _why_stand(odds: Figures) -> str:
    total = odds.hand.total
    risk = _bust_risk(odds) if odds.bust_if_hit else "Another card would do worse on average"
    if total < 17:
        return f"{risk}, and {_dealer_busts(odds)}."
    ties = odds.dealer[str(total)]
    return f"{risk}. As it is, {total} wins {_wins(odds):.0%} of the time and ties {ties:.0%}."


def _idea(odds: Figures) -> str:
    total = odds.hand.total
    if odds.best is DOUBLE:
        return f"One more card makes you the favourite, and {_dealer_busts(odds)}."
    if odds.best is SPLIT:
        rank = odds.hand.cards[0].rank.replace("A", "an ace")
        return f"Two hands that each start with {rank} do better than one {total}."
    return f"{total} is so weak against {_dealer(odds)} that half the bet is a bargain."


def _wins(odds: Figures) -> float:
    return odds.dealer["bust"] + sum(odds.dealer[str(end)] for end in range(17, odds.hand.total))


def _bust_risk(odds: Figures) -> str:
    return f"A hit busts you {odds.bust_if_hit:.0%} of the time"


def _dealer(odds: Figures) -> str:
    return f"a dealer showing {'an ace' if odds.up.rank == 'A' else odds.up.value}"


def _dealer_busts(odds: Figures) -> str:
    return f"{_dealer(odds)} busts {odds.dealer['bust']:.0%} of the time"


def _result(odds: Figures, move: Action) -> str:
    return f"{DOING[move]} {'wins' if odds.ev[move] >= 0 else 'loses'} {abs(odds.ev[move]):.0%}"
