"""Why the best move is best, in a beginner's words, built from the figures."""

from ...core.dealer import offers_insurance, peeks_under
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
    lines = [f"{odds.best.title()}. {why_best(odds)}"]
    playing = INSURE not in odds.ev
    if playing and odds.insurance is not None and offers_insurance(odds.up, odds.rules):
        verdict = "pays: it wins" if odds.insurance > 0 else "does not pay: it loses"
        lines.append(f"Insurance {verdict} {abs(odds.insurance):.1%} of its cost on average.")
    if playing and peeks_under(odds.up, odds.rules):
        ruled_out = "a ten" if odds.up.rank == "A" else "an ace"
        lines.append(
            f"The peek showed that the hole card is not {ruled_out}, so these chances differ "
            "from a plain count of the unseen cards."
        )
    return lines + caveats(odds)


def caveats(odds: Figures) -> list[str]:
    return [f"Approximate. {note}" for note in odds.notes]


def why_best(odds: Figures, instead_of: Action | None = None) -> str:
    """Why the best move beats this other one, or else the runner-up."""
    best, ev, blackjack = odds.best, odds.ev, odds.dealer["blackjack"]
    if len(ev) == 1:
        return f"{'A blackjack' if is_blackjack(odds.hand) else '21'} stands by itself."
    if best in (INSURE, DECLINE):
        where = "in the hole" if odds.rules.hole_card else "as the dealer's second card"
        return (
            f"Insurance pays 2 to 1, so it needs a ten {where} more than "
            f"33.3% of the time. The chance is {blackjack:.1%}."
        )
    rival = instead_of or max((move for move in ev if move is not best), key=ev.__getitem__)
    if instead_of in (DOUBLE, SPLIT, SURRENDER):
        why = f"{_fault_of(odds, rival)} {_side_by_side(odds, rival)}"
    elif best in (HIT, STAND):
        why = _why_hit(odds) if best is HIT else _why_stand(odds)
        if rival in (DOUBLE, SPLIT):  # It is the move that a learner is wondering about.
            why += f" {_fault_of(odds, rival)}"
    else:
        why = f"{_idea(odds)} {_side_by_side(odds, rival)}"

    # Said only where that risk is what tips the scale.
    second_bets = {DOUBLE, SPLIT} & ({instead_of} if instead_of else ev.keys())
    if best in (HIT, STAND) and any(ev[move] + blackjack > ev[best] for move in second_bets):
        why += f" A second bet would be lost to a dealer blackjack {_often(blackjack)}."
    if ev[best] - ev[rival] < _CLOSE:
        why += f" It is close: {DOING[rival]} is nearly as good."
    return why


def _why_hit(odds: Figures) -> str:
    total = odds.hand.total
    risk = f"{_bust_risk(odds)}, but" if odds.bust_if_hit else "No card can bust you, and"
    if total > 17:
        return f"{risk} standing on {total} wins only {_often(_wins(odds))}."
    return f"{risk} {total} wins only if the dealer busts, and {_dealer_busts(odds)}."


def _why_stand(odds: Figures) -> str:
    total = odds.hand.total
    risk = _bust_risk(odds) if odds.bust_if_hit else "Another card would do worse on average"
    if total < 17:
        return f"{risk}, and {_dealer_busts(odds)}."
    ties = odds.dealer[str(total)]
    if odds.rules.dealer_wins_ties:
        return f"{risk}. As it is, {total} wins {_often(_wins(odds))}."
    return f"{risk}. As it is, {total} wins {_often(_wins(odds))} and ties {ties:.0%}."


def _idea(odds: Figures) -> str:
    total = odds.hand.total
    if odds.best is DOUBLE:
        standing, with_one_card = odds.ev[STAND], odds.ev[DOUBLE] / 2
        if standing <= 0:
            return f"One more card makes you the favourite, and {_dealer_busts(odds)}."
        if with_one_card < standing:
            return "A card weakens your hand, but you stay the favourite with twice the bet."
        return "You are already the favourite, and one more card helps."
    if odds.best is SPLIT:
        return f"{_two_hands(odds)} do better than one {total}."
    return f"{total} is so weak against {_dealer(odds)} that half the bet is a bargain."


def _fault_of(odds: Figures, move: Action) -> str:
    total = odds.hand.total
    if move is SPLIT:
        return f"{_two_hands(odds)} do worse than one {total}."
    if move is SURRENDER:
        return f"{total} against {_dealer(odds)} is worth more than the half bet you get back."
    if odds.ev[DOUBLE] < 0:
        return "Doubling puts a second bet on a hand that loses more often than it wins."
    if odds.best is HIT:
        return "Doubling stops you at one more card, and you may want another."
    return f"Doubling gives up {'the pair' if odds.best is SPLIT else total} for one more card."


def _two_hands(odds: Figures) -> str:
    return f"Two hands that each start with {odds.hand.cards[0].rank.replace('A', 'an ace')}"


def _side_by_side(odds: Figures, rival: Action) -> str:
    best, other = odds.ev[odds.best], odds.ev[rival]
    decimals = next((n for n in range(3) if f"{best:.{n}%}" != f"{other:.{n}%}"), 2)

    def result(move: Action) -> str:
        value = odds.ev[move]
        return f"{DOING[move]} {'wins' if value >= 0 else 'loses'} {abs(value):.{decimals}%}"

    return f"On average {result(odds.best)} of your bet, where {result(rival)}."


def _often(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    decimals = 1 if 0 < round(min(chance, 1 - chance), 9) < 0.005 else 0
    return f"{chance:.{decimals}%} of the time"


def _wins(odds: Figures) -> float:
    return odds.dealer["bust"] + sum(odds.dealer[str(end)] for end in range(17, odds.hand.total))


def _bust_risk(odds: Figures) -> str:
    return f"A hit busts you {_often(odds.bust_if_hit)}"


def _dealer(odds: Figures) -> str:
    return f"a dealer showing {'an ace' if odds.up.rank == 'A' else odds.up.value}"


def _dealer_busts(odds: Figures) -> str:
    return f"{_dealer(odds)} busts {_often(odds.dealer['bust'])}"
