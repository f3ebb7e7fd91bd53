"""Seeded play written out through the public API alone, so that any release can be asked."""

from contextlib import suppress
from random import Random

import gymnasium

from bj_widget import (
    BlackjackTable,
    Bot,
    Drill,
    Game,
    IndexPlays,
    Rules,
    basic_strategy,
    simulate,
    simulate_bankrolls,
    tournament,
)


def any_move(turn, random):
    return turn.legal_actions[int(random.random() * len(turn.legal_actions))]


def play(game, rounds):
    random = Random(0)
    for _ in range(rounds):
        if game.phase == "over":
            game.new_game()
        game.deal()
        while game.turn:
            game.play(any_move(game.turn, random))
        hands = [hand for player in game.players for hand in player.hands]
        cash = [player.cash for player in game.players]
        yield " | ".join(map(str, [*hands, game.dealer, *cash]))


def cards(rules, players=3):
    return list(play(Game(rules, players=players, seed=7), 120))


def watched(game, lines):
    """Note all that a subscriber can read, at the moment that it is called."""

    def watch(event):
        seats = [
            (p.name, str(p.cash), p.out, [(str(h), str(h.bet), h.outcome) for h in p.hands])
            for p in game.players
        ]
        facts = (game.phase, game.legal_actions, game.turn, str(game.dealer), seats)
        is_logged = repr(game).endswith(f"\n{event.text}")
        lines.append(f"{event.kind} {facts} {len(game.history())} {is_logged}")

    game.subscribe(watch)
    return game


def events(rules):
    """A bot's calls are noted too, because it may rely on a subscriber having heard first."""
    lines = []

    def strategy(turn):
        lines.append(f"asked {turn} {turn.running_count}")
        return turn.legal_actions[-1]

    def bets(before):
        lines.append(f"bets {before.cash} {before.last_bet} {before.last_net} {before.true_count}")
        return 20

    bot = Bot("Ada", strategy, bets=bets, insure=lambda turn: turn.total > 15)
    players = ["You"] if rules == "heads-up" else ["Ann", bot, "Bo"]
    game = watched(Game(rules, players=players, cash=60, seed=3), lines)
    for _ in play(game, 80):
        lines.append("returned")
    game.leave(game.players[0].name)
    game.join("Cy")
    game.rules = "bicycle"
    game.new_game()
    return lines


def failing_bot():
    lines = []
    game = watched(Game(players=["Ann", Bot("Bad", lambda turn: 1 / 0)], seed=3), lines)
    for _ in range(3):
        with suppress(RuntimeError):
            game.deal(25)
            game.stand()
    return lines


def count_drill():
    drill, lines = Drill("vegas", "count", seed=5), []
    for _ in range(40):
        drill.deal()
        drill.answer(0)
        lines.append(f"{drill.game.players[0].hands} {drill.game.dealer}")
    return lines


def scenarios():
    lines = []
    for seed in (None, 1, 2):
        table = BlackjackTable.scenario("2 3 4", "A", rules="vegas", seed=seed)
        for _ in range(2):
            table.hit()
            while table.game.turn:
                table.stand()
            as_released = list(table.game.history()[-1].items())[:11]  # Later keys were added.
            lines.append(str(dict(as_released)))
            table.try_again()
    return lines


def by_the_engine():
    def strategy(turn):
        return turn.legal_actions[-1]

    result = simulate(strategy, "vegas", rounds=500, seed=1, bets={0: 1, 1: 3}, insure=bool)
    evenings = simulate_bankrolls(strategy, "bicycle", cash=50, rounds=30, count=10, seed=1)
    return [str(result.distribution), str(evenings.final_cash.tolist())]


def counter():
    plays = ["16 v 10: stand at 0", "12 v 3: stand at 2", "10-10 v 6: split at 4", "insure at 3"]
    return Bot("Ada", IndexPlays(basic_strategy("vegas"), plays), bets={0: 10.01, 2: 25})


def a_counters_trips():
    bot = counter()
    options = {"cash": 155.55, "bets": bot.bets, "rounds": 300, "count": 20, "seed": 1}
    return [str(simulate_bankrolls(bot.strategy, **options).final_cash.tolist())]


def a_tournament():
    entrants = {"counter": counter(), "copycat": lambda turn: turn.total < 17}
    rows = tournament(entrants, "vegas", rounds=3000, seed=1).rows()
    return [f"{row['name']} {row['net_per_round']:.9f}" for row in rows]


def environments():
    name, random, lines = "bj_widget.gym:bj_widget/Blackjack-v0", Random(0), []

    def any_action(mask):
        return max(range(len(mask)), key=lambda action: mask[action] * random.random())

    envs, env = gymnasium.make_vec(name, 50, rules="vegas"), gymnasium.make(name, rules="vegas")
    (_, infos), (_, info) = envs.reset(seed=1, options={"hand": "8 8"}), env.reset(seed=1)
    for _ in range(100):
        many, rewards, _, _, infos = envs.step(list(map(any_action, infos["action_mask"])))
        one, reward, over, _, info = env.step(any_action(info["action_mask"]))
        lines.append(f"{one} {reward} {[part.tolist() for part in many]} {rewards.tolist()}")
        info = env.reset()[1] if over else info
    return lines


RUNS_DRY = Rules(decks=1, reshuffle_below=0, split_on="value", insurance=True, surrender=True)
TRANSCRIPTS = {
    "cards, classic": lambda: cards("classic"),
    "cards, heads-up": lambda: cards("heads-up", players=1),
    "cards, bicycle": lambda: cards("bicycle"),
    "cards, vegas": lambda: cards("vegas"),
    "cards, a shoe that runs dry": lambda: cards(RUNS_DRY, players=8),
    "events, classic": lambda: events("classic"),
    "events, heads-up": lambda: events("heads-up"),
    "events, bicycle": lambda: events("bicycle"),
    "events, vegas": lambda: events("vegas"),
    "events, a shoe that runs dry": lambda: events(RUNS_DRY),
    "events, a failing bot": failing_bot,
    "a drill of the count": count_drill,
    "scenarios": scenarios,
    "simulations by the engine": by_the_engine,
    # As fd99448 had them.
    "a counter's trips": a_counters_trips,
    "a tournament": a_tournament,
    "the environments": environments,
}
