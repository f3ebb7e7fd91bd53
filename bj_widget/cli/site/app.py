"""What makes the site an app: its first sight, its name and icon, and its use with no network."""

import json
import re
import shutil
from itertools import takewhile
from pathlib import Path
from urllib.parse import quote

from markupsafe import escape

from ...classroom.key import Notebook
from ...core.rules import Rules
from ...game.table import Table
from ...widgets.felt import still_picture
from ..course import words_of
from .python import SCRIPTS

NAME = "Blackjack"
_FELT = "#12683f"
_FIRST_PAGE = "lab/index.html?mode=single-document"


def make_an_app(site: Path, loader: str, notebooks: dict[str, Notebook]) -> None:
    _replace(
        site / "index.html",
        r"await import\('./config-utils.js'\);",
        f"location.replace('{_FIRST_PAGE}');",
    )
    _write_the_poster(site / "lab/index.html", loader, notebooks)

    for theirs in site.glob("icon-*.png"):
        theirs.unlink()
    shutil.copy(Path(__file__).with_name("icon.png"), site)
    manifest = {
        "name": NAME,
        "icons": [{"src": "icon.png", "type": "image/png", "sizes": "512x512"}],
        "start_url": _FIRST_PAGE,
        "scope": ".",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
    }
    (site / "manifest.webmanifest").write_text(json.dumps(manifest), "utf-8")

    worker = site / "service-worker.js"
    worker.write_bytes((SCRIPTS / "worker.js").read_bytes() + worker.read_bytes())
    # Most of JupyterLite's own folder is never used. The page adds the parts that it has loaded.
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    needed = [name for name in names if not name.startswith(("build/", "rspack", "."))]
    (site / "offline.json").write_text(json.dumps(list(map(quote, needed))), "utf-8")


def _write_the_poster(page: Path, loader: str, notebooks: dict[str, Notebook]) -> None:
    """js/src/site/start.ts shows the opening of whichever notebook the link names."""
    openings = "".join(
        f'<template data-path="{escape(name)}">{_opening(notebook)}</template>'
        for name, notebook in notebooks.items()
    )
    loading = '<p role="status">Getting ready. That takes a few seconds.</p>'
    script = (SCRIPTS / "start.js").read_text("utf-8")
    poster = f'<div id="bj-poster" data-loader="{loader}"><div>{openings}{loading}</div></div>'
    head = (
        f'<title>{NAME}</title><link rel="apple-touch-icon" href="../icon.png">'
        f"<style>{(SCRIPTS / 'poster.css').read_text('utf-8')}</style>"
    )
    _replace(page, "<title>.*</title>", head)
    _replace(
        page, '(?=<div id="jupyterlite-loading-indicator")', f"{poster}<script>{script}</script>"
    )


def _opening(notebook: Notebook) -> str:
    """The words before the first code, and a still table if that code shows a real one."""
    import mistune

    cells = words_of(notebook)
    prose = [source for _, source in takewhile(lambda cell: cell[0] == "markdown", cells)]
    # Any other HTML is shown as text.
    words = re.sub("</?span>", "", "\n\n".join(prose))
    has_a_table = any("BlackjackTable(" in source for _, source in cells[len(prose) :][:1])
    table = still_picture(Table(Rules()).snapshot(), "", []) if has_a_table else ""
    return f"{mistune.create_markdown(escape=True)(words)}{table}"


def _replace(page: Path, pattern: str, new: str) -> None:
    page.write_text(re.sub(pattern, lambda _: new, page.read_text("utf-8"), count=1), "utf-8")
