"""Tables that are hard to draw, as code for a cell."""

SETUP = """
def scene(moves="", bet=None, **options):
    table = BlackjackTable(speed=0, seed=1, **options)
    table.deal(bet)
    for move in moves.split():
        table.play(move)
    return table
"""
SPLITS = "8 " * 8 + "6 " + "8 " * 8 + "10 " + "8 8 2 3 10 10 9 A " * 4
SCENES = {
    "one seat": 'scene(stack="A K 4 9")',
    "eight seats": "scene(players=8)",
    "eight seats with splits": (
        f'scene("split split split hit hit stand stand stand " * 4, players=8, decks=9, '
        f'rules="vegas", stack="{SPLITS}")'
    ),
    "ten cards": (
        'scene("hit " * 8 + "stand " * 4, players=4, '
        'stack="2 10 10 10 2 2 10 10 10 2 2 2 2 2 A A A A 2 2 2 2 A A A A A")'
    ),
    "longest names and $1 billion": (
        'scene("insure insure insure split stand stand stand", bet=333333333.33, cash=1e9, '
        'players=["W" * 39, "Wolfeschlegelsteinhausen Bergerdorff Sr", "<b>Zoë</b> $a$"], '
        'rules=Rules(insurance=True), stack="A K 10 A K K 9 7 K 6")'
    ),
}
