"""Run against an installed wheel: it must carry the bundle, the lessons and the types."""

from importlib.util import find_spec
from pathlib import Path

from IPython import InteractiveShell

import bj_widget
from bj_widget.cli.course import JUPYTER_CONFIG, LAB_EXTENSIONS, copy_lessons

package = Path(bj_widget.__file__).parent
assert "site-packages" in package.parts
assert (package / "py.typed").exists()
assert copy_lessons(Path("lessons"))[0].name == "00-play.ipynb"
assert list(JUPYTER_CONFIG.rglob("*.json"))
assert list(LAB_EXTENSIONS.rglob("*.js"))

table = bj_widget.BlackjackTable(stack="A 6 K 9")
table.deal(10)
assert table.game.players[0].cash == 1015
assert "bj-felt" in table.get_state()["_esm"]
shown, _ = InteractiveShell.instance().display_formatter.format(table)
assert shown["application/vnd.jupyter.widget-view+json"]["model_id"] == table.ui.model_id
bj_widget.basic_strategy().save("chart.csv")
assert bj_widget.Chart.read("chart.csv") == bj_widget.basic_strategy()
if find_spec("gymnasium"):
    import gymnasium

    envs = gymnasium.make_vec("bj_widget.gym:bj_widget/Blackjack-v0", num_envs=2)
    envs.reset(options={"hand": "10 10"})
    assert envs.step([0, 0])[2].all()
print("The wheel works.")
