"""A right answer to each programming exercise, as a learner might write it."""


def card_value(card):
    if card == "A":
        return 11
    if card in ["J", "Q", "K"]:
        return 10
    return int(card)


def hand_total(cards):
    total = sum(map(card_value, cards))
    for _ in range(cards.count("A")):
        if total > 21:
            total -= 10
    return total


def dealer_hits(cards):
    return hand_total(cards) < 17


def outcome(player, dealer):
    mine, theirs = hand_total(player), hand_total(dealer)
    i_have_one, they_have_one = mine == 21 and len(player) == 2, theirs == 21 and len(dealer) == 2
    if mine > 21:
        return "bust"
    if i_have_one:
        return "push" if they_have_one else "blackjack"
    if they_have_one:
        return "lose"
    if theirs > 21 or mine > theirs:
        return "win"
    return "push" if mine == theirs else "lose"


def bust_chance(cards, unseen):
    return sum(hand_total([*cards, card]) > 21 for card in unseen) / len(unseen)


def running_count(cards):
    return sum((card_value(card) <= 6) - (card_value(card) >= 10) for card in cards)


def my_strategy(turn):
    up = turn.up.value
    if "split" in turn.legal_actions and (
        turn.soft or (turn.total == 16 and (up < 10 or turn.rules.peek))
    ):
        return "split"
    if turn.soft:
        return "hit" if turn.total < 18 or (turn.total == 18 and up > 8) else "stand"
    if turn.total in (15, 16) and up >= 10 and "surrender" in turn.legal_actions:
        return "surrender"
    if turn.total == 11 and turn.rules.peek:
        return ("double", "hit")
    if (turn.total in (10, 11) and up <= 9) or (turn.total == 9 and 3 <= up <= 6):
        return ("double", "hit")
    return "hit" if turn.total < (17 if up > 6 else 13 if up < 4 else 12) else "stand"


RIGHT = {
    "card value": card_value,
    "hand total": hand_total,
    "dealer hits": dealer_hits,
    "outcome": outcome,
    "bust chance": bust_chance,
    "running count": running_count,
    "strategy": my_strategy,
}
