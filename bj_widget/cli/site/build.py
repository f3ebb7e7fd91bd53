"""Putting a site or the students' copies together, and only then putting them in place."""

import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import escape

from ...classroom.key import Notebook
from ...core.rules import Rules
from ...game.table import Table
from ...text.notices import say
from ...widgets.felt import still_picture
from ..course import JUPYTER_CONFIG, LAB_EXTENSIONS, published_code, words_of
from .contents import Contents
from .python import (
    PINS,
    PRELOADED,
    SCRIPTS,
    SiteError,
    build_python,
    check_tools,
    download_wheels,
    run,
    unpack_wheels,
)

MARKER = ".bj-site"  # Lists what we made, which is all that a later build may replace.
_LONG_AGO = 1_700_000_000  # The date that the site lists for every file, so that builds are equal.
_KERNEL = "@jupyterlite/pyodide-kernel-extension"


def build_site(out: Path, sources: Sequence[Path], include: Sequence[str] = ()) -> None:
    _publish(out, sources, include, _assemble)


def assign(out: Path, sources: Sequence[Path], include: Sequence[str] = ()) -> None:
    _publish(out, sources, include, lambda work, each: each.copy_to(work / "new", for_a_site=False))


def _publish(
    out: Path,
    sources: Sequence[Path],
    include: Sequence[str],
    make: Callable[[Path, Contents], Path],
) -> None:
    ours = _made_by_us(out)
    contents = Contents(sources, out, include)
    out.parent.mkdir(parents=True, exist_ok=True)
    # Beside its place, so that moving it there cannot fail half way for lack of room.
    with tempfile.TemporaryDirectory(prefix=".building-", dir=out.parent) as scratch:
        site = make(Path(scratch), contents)
        made = sorted(path.name for path in site.iterdir())
        (site / MARKER).write_text("\n".join(made) + "\n", "utf-8")
        out.mkdir(exist_ok=True)
        (old := Path(scratch) / "old").mkdir()
        for name in {*ours, *made} & {path.name for path in out.iterdir()}:
            (out / name).rename(old / name)
        for name in [MARKER, *made]:
            (site / name).replace(out / name)
    say(contents.report())


def _made_by_us(out: Path) -> list[str]:
    if (out / MARKER).is_file():
        return (out / MARKER).read_text("utf-8").splitlines()
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise SiteError(f"{out} is in use, and was not made by bj-teacher. Choose a new folder.")
    return []


def _assemble(work: Path, contents: Contents) -> Path:
    check_tools()
    lite, site, wheels = work / "lite", work / "site", work / "wheels"
    contents.copy_to(lite / "files")
    say("Downloading the packages...")
    download_wheels(wheels)
    unpacked = unpack_wheels(PINS["extensions"], wheels, work / "extensions")
    folders = [*unpacked.glob("*.data/data/share/jupyter/labextensions"), LAB_EXTENSIONS]
    manifests = ("*/package.json", "@*/*/package.json")
    extensions = sorted(
        str(f.parent) for at in folders for name in manifests for f in at.glob(name)
    )

    say("Building the page...")
    options = {"apps": ["lab"], "ignore_sys_prefix": True, "federated_extensions": extensions}
    options |= {"no_sourcemaps": True, "no_unused_shared_packages": True, "output_dir": str(site)}
    options["source_date_epoch"] = _LONG_AGO
    # Unless told otherwise, it would use whatever add-ons happen to be installed.
    options["disable_addons"] = [f"jupyterlite-pyodide-kernel-{n}" for n in ("pyodide", "piplite")]
    (lite / "jupyter_lite_config.json").write_text(
        json.dumps({"LiteBuildConfig": options}), "utf-8"
    )
    shutil.copy(
        JUPYTER_CONFIG / "labconfig/default_setting_overrides.json", lite / "overrides.json"
    )
    builder = unpack_wheels([PINS["builder"]], wheels, work / "builder")
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    run("build the page", command, cwd=lite, env=os.environ | {"PYTHONPATH": str(builder)})

    say("Compiling Python for the browser...")
    loader = build_python(work, wheels, site / "extensions" / _KERNEL / "static/pypi", site)
    _configure(site, loader, contents.notebooks)
    make_an_app(site, loader, contents.notebooks)
    for path in site.rglob("*"):
        os.utime(path)  # With their old date, a browser would never ask for them again.
    return site


def _configure(site: Path, loader: str, notebooks: dict[str, Notebook]) -> None:
    config = json.loads((site / "jupyter-lite.json").read_bytes())
    kernel = {
        "pyodideUrl": loader,
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": PRELOADED},
    }
    config["jupyter-config-data"] |= {
        "appName": NAME,
        "exposeAppInBrowser": True,
        "faviconUrl": "./icon.png",
        "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
        # For js/src/jupyter/plugin.ts.
        "bjSite": loader,
        "bjCourse": published_code(notebooks),
    }
    (site / "jupyter-lite.json").write_text(json.dumps(config, indent=1), "utf-8")
    (site / ".nojekyll").touch()  # Or GitHub Pages would leave out names that start with "_".


# Previewing a site on this computer.


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: Any) -> str:
        # Windows may have these down as plain text, which a browser refuses to run.
        return (
            "text/javascript" if str(path).endswith((".js", ".mjs")) else super().guess_type(path)
        )

    def log_message(self, format: str, *args: object) -> None:
        pass


def local_server(folder: Path, port: int) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(folder)))


# What makes the site an app: a page that shows at once, a name and an icon, and offline use.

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
