"""Take the pictures for the README and the manual: `python -m scripts.make_pictures`."""

import base64
import io
import re
import tempfile
from itertools import pairwise
from pathlib import Path

from PIL import Image

from tests.browser.notebook import Notebook
from tests.browser.servers import chromium, jupyterlab

from . import guide_pictures
from .guide_pictures import IMAGES

STILL = """BlackjackTable(
    players=["Ann", Bot("Ada"), "You", "Bo"], speed=0, stack="Kh As 8s 5d 6c Qs Jd 8h 7h 9d 3d"
)"""
ROUND = 'BlackjackTable(speed=350, coach=True, stack="8s 6h 8d Qc 3c Kh Ad 9s")'
README = IMAGES.parents[1] / "README.md"
SHORTEST_FRAME = 0.04  # Seconds.


def photograph(lab: Notebook) -> None:
    table = lab.show(STILL)
    table.click("Deal", "Stand", "Split", "Hint")
    lab.page.mouse.move(0, 0)
    guide_pictures.save("table", table.root.screenshot())


def photograph_the_dashboard(lab: Notebook) -> None:
    (code,) = re.findall(
        r"```python\n(from ipywidgets.*?)```", README.read_text("utf-8"), re.DOTALL
    )
    lab.page.set_viewport_size({"width": 1020, "height": 1300})
    table = lab.show(code.replace("BlackjackTable()", "BlackjackTable(speed=20, seed=4)"))
    table.root.get_by_text("Round 50", exact=True).wait_for(timeout=120_000)
    table.button("Pause").wait_for(state="hidden")
    lab.page.wait_for_timeout(500)
    guide_pictures.save("dashboard", lab.page.locator(".jp-OutputArea-output").screenshot())
    lab.run("table.close()")
    lab.page.set_viewport_size({"width": 1020, "height": 900})


def film(lab: Notebook) -> None:
    table = lab.show(ROUND)
    shots: list[tuple[float, str]] = []
    devtools = lab.page.context.new_cdp_session(lab.page)

    def keep(frame: dict) -> None:
        devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})
        time = frame["metadata"]["timestamp"]
        if len(shots) > 1 and time - shots[-2][0] < SHORTEST_FRAME:
            shots.pop()
        shots.append((time, frame["data"]))

    devtools.on("Page.screencastFrame", keep)
    table.felt.click()
    lab.page.wait_for_timeout(1000)  # JupyterLab scrolls to the cell.
    devtools.send("Page.startScreencast", {"format": "png"})
    for button in ("$25", "Deal", "Split", "Double", "Stand"):
        table.click(button)
        lab.page.wait_for_timeout(1100)
    devtools.send("Page.stopScreencast")

    box = table.root.bounding_box()
    area = [
        round(n) for n in (box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])
    ]
    frames = [
        Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB").crop(area) for _, png in shots
    ]
    # One palette and no dithering, so that a frame stores only what moved.
    palette = frames[-1].quantize(255, method=Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    pauses = [max(20, round(1000 * (b[0] - a[0]))) for a, b in pairwise(shots)]
    first.save(
        IMAGES / "round.gif", save_all=True, append_images=rest, duration=[*pauses, 3000], loop=0
    )


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        jupyterlab(Path(home)) as server,
        chromium() as browser,
    ):
        lab = Notebook(browser, server, viewport={"width": 1020, "height": 900})
        photograph(lab)
        photograph_the_dashboard(lab)
        film(lab)
        guide_pictures.for_learners(browser, server)
        guide_pictures.for_teachers(browser, server, lab)
        guide_pictures.for_programmers(lab)
