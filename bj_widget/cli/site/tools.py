"""The pinned packages, and the programs that fetch them."""

import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

PINS = tomllib.loads(Path(__file__).with_name("pins.toml").read_text("utf-8"))


class SiteError(Exception):
    """A site cannot be built, for a reason that the teacher can act on."""


def check_tools() -> None:
    if not all(find_spec(name) for name in ("doit", "jupyter_server", "mistune", "pip")):
        raise SiteError(
            'Building a site needs the extra "site". In a clone, run: pip install ".[site]"'
        )
    if not (shutil.which("node") and shutil.which("npm")):
        raise SiteError("Building a site needs Node.js 20 or later, with npm. Install that first.")


def run(what: str, command: Sequence[object], **options: Any) -> None:
    ran = subprocess.run(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        **options,
    )
    if ran.returncode:
        last_words = "\n".join(ran.stdout.strip().splitlines()[-8:])
        raise SiteError(f"Could not {what}:\n{last_words}")


def download_wheels(folder: Path) -> None:
    on_demand = [pin for pins in PINS["on_demand"].values() for pin in pins]
    pins = {PINS["builder"], *PINS["extensions"], *PINS["at_start"], *on_demand}
    target = [
        "--python-version",
        PINS["python"],
        *(f"--platform={each}" for each in PINS["platforms"]),
    ]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *target]
    run("download the Python packages", [*pip, "--dest", folder, *sorted(pins)])


def unpack_wheels(pins: Iterable[str], wheels: Path, folder: Path) -> Path:
    for pin in pins:
        name = pin.partition("==")[0].replace("-", "_")
        (wheel,) = (each for each in wheels.iterdir() if each.name.lower().startswith(f"{name}-"))
        with zipfile.ZipFile(wheel) as files:
            files.extractall(folder)
    return folder


def download_pyodide(folder: Path) -> Path:
    folder.mkdir()
    npm = [shutil.which("npm"), "pack", f"pyodide@{PINS['pyodide']}"]
    run("download Pyodide", npm, cwd=folder)
    (packed,) = folder.iterdir()
    with tarfile.open(packed) as files:
        for member in files:
            if content := files.extractfile(member):
                (folder / Path(member.name).name).write_bytes(content.read())
    return folder
