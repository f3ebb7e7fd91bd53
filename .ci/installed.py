"""Run against an installed wheel: it must carry the bundle, the lessons and the types."""

from pathlib import Path

import bj_widget
from bj_widget.cli import launcher

package = Path(bj_widget.__file__).parent
assert "site-packages" in package.parts
assert (package / "py.typed").exists()
assert launcher.copy_lessons(Path("lessons"))[0].name == "00-play.ipynb"

table = bj_widget.BlackjackTable(stack="A 6 K 9")
table.deal(10)
assert table.game.players[0].cash == 1015
assert "bj-felt" in table.get_state()["_esm"]
print("The wheel works.")
