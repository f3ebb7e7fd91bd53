"""The rules in words."""

from collections.abc import Iterator

from ..text.money import dollars
from ..text.words import counted, listed
from .options import EARLY_SURRENDERS, INFINITE, RuleOptions, double_totals
from .shuffling import Shuffling, shuffling
from .stakes import least_bet, most_bet, stakes_of


def felt_lines(rules: RuleOptions) -> list[str]:
    """What a casino would print on the felt: the payout, the dealer's rule, the small print."""
    headline = blackjack_pays(rules)
    notices = {
        "No hole card": not rules.hole_card,
        "Dealer wins ties": rules.dealer_wins_ties,
        "Any 21 ties a dealer blackjack": rules.dealer_blackjack_ties_21,
        "Early surrender": rules.surrender in EARLY_SURRENDERS,
        "Insurance pays 2 to 1": rules.insurance,
    }
    small_print = [notice for notice, applies in notices.items() if applies]
    if not stakes_of(rules).takes_bets:
        headline = "21 wins at once" if rules.twenty_one_wins else "Closest to 21 wins"
    elif rules.max_bet:
        small_print.append(f"Bets {_limits(rules)}")
    return [headline, f"Dealer {_dealer_must(rules)}", " · ".join(small_print)]


def sentences(rules: RuleOptions) -> Iterator[str]:
    """Every option, as a dealer would explain it."""
    seats = "one player" if rules.max_players == 1 else f"up to {rules.max_players} players"
    yield f"The table seats {seats}. The shoe holds {decks_in_words(rules)}, {_shuffled(rules)}."
    if stakes_of(rules).takes_bets:
        yield f"Bets are {_limits(rules)}. A win pays even money. {blackjack_pays(rules)}."
    else:
        bonus = f" {blackjack_pays(rules)}." if rules.blackjack_pays != 1 else ""
        yield f"There is no betting: the table counts wins, losses and draws.{bonus}"
    hole = "first" if rules.hole_card_first else "second"
    raises_bets = rules.double_on != "none" or rules.split_on != "none"
    takes = "takes doubled and split bets too" if raises_bets else "is seen only at the end"
    peek = (
        "The dealer peeks at it, and a blackjack ends the round before anyone plays."
        if rules.peek
        else f"The dealer does not peek, so a dealer blackjack {takes}."
    )
    yield (
        f"The dealer's {hole} card is dealt face down. {peek}"
        if rules.hole_card
        else "There is no hole card: the dealer takes a second card once the players have "
        f"finished, and a blackjack then {takes}."
    )
    yield dealer_rule(rules)
    yield from unusual_outcomes(rules)
    yield doubling_rule(rules)
    yield splitting_rule(rules)
    yield surrender_rule(rules)
    yield (
        "When the dealer shows an ace, insurance costs half the bet and pays 2 to 1."
        if rules.insurance
        else "There is no insurance."
    )


def dealer_rule(rules: RuleOptions) -> str:
    return f"The dealer {_dealer_must(rules)}."


def unusual_outcomes(rules: RuleOptions) -> Iterator[str]:
    if rules.twenty_one_wins:
        yield "A hand that reaches 21 wins at once."
    if rules.dealer_wins_ties:
        yield "The dealer wins every tie, two blackjacks included."
    if rules.dealer_blackjack_ties_21:
        yield "Any 21 ties with a dealer blackjack."


def decks_in_words(rules: RuleOptions) -> str:
    return "infinite decks" if rules.decks == INFINITE else counted(int(rules.decks), "deck")


def surrender_rule(rules: RuleOptions) -> str:
    if not rules.surrender:
        return "There is no surrender."
    when = ", except against an ace" if rules.surrender == "early-except-ace" else ""
    early = ", even from a dealer blackjack" if rules.surrender in EARLY_SURRENDERS else ""
    return f"You may surrender as your first decision{when}, and get half the bet back{early}."


def blackjack_pays(rules: RuleOptions) -> str:
    return f"Blackjack pays {rules.blackjack_pays.numerator} to {rules.blackjack_pays.denominator}"


def _dealer_must(rules: RuleOptions) -> str:
    return f"draws to 16 and {'hits soft 17' if rules.hit_soft_17 else 'stands on every 17'}"


def _limits(rules: RuleOptions) -> str:
    least, most = least_bet(rules), most_bet(rules)
    return f"{dollars(least)} to {dollars(most)}" if most else f"{dollars(least)} or more"


def _shuffled(rules: RuleOptions) -> str:
    if shuffling(rules) is Shuffling.NEVER:
        return "so every rank is always as likely"
    if shuffling(rules) is Shuffling.EVERY_ROUND:
        return "shuffled after every round"
    if shuffling(rules) is Shuffling.WHEN_EMPTY:
        return "shuffled only when it runs out"
    return f"shuffled after a round that leaves less than {rules.reshuffle_below * 100:g}% of it"


def doubling_rule(rules: RuleOptions) -> str:
    if rules.double_on == "none":
        return "There is no doubling."
    hands = "any two cards"
    if rules.double_on != "any":
        hands = (
            f"two cards totalling {listed(double_totals(rules.double_on), 'or')} (an ace counts 1)"
        )
    after = ", also after a split" if rules.double_after_split else ", but not after a split"
    return f"You may double on {hands}{'' if rules.split_on == 'none' else after}."


def splitting_rule(rules: RuleOptions) -> str:
    if rules.split_on == "none":
        return "There is no splitting."
    aces = "may be hit like any hand" if rules.hit_split_aces else "get one card each"
    again = "may" if rules.resplit_aces and rules.max_hands > 2 else "may not"
    return (
        f"You may split two cards of the same {rules.split_on}, up to {rules.max_hands} hands. "
        f"Split aces {aces}, and {again} be split again."
    )
