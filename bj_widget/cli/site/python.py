"""The site's Python: Pyodide and our packages, fetched, and packed so that they start quickly.

Its other half is js/src/site/loader.ts, which unpacks them in the browser.
"""

import gzip
import hashlib
import json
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
PACKAGE = Path(__file__).parents[2]
SCRIPTS = PACKAGE / "static" / "site"
# The kernel installs each of these, slowly, unless it is told that they are there.
PRELOADED = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
_NOT_NEEDED = (
    "__pycache__",
    "*.data",
    "tests",
    "*.pyi",
    "*.h",
    "*.a",
    "*.js.map",
    "*linux-gnu.so",
    "*.abi3.so",
    "RECORD",
    "_known_*.py",  # wcwidth's tables for particular terminals.
    "*bextension",
)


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


def build_python(work: Path, wheels: Path, kernel_wheels: Path, site: Path) -> str:
    """Returns the address of its loader, which changes whenever anything in it does."""
    pyodide, packages = download_pyodide(work / "pyodide"), work / "packages"
    at_start = unpack_wheels(PINS["at_start"], wheels, packages / "at_start")
    unpack_wheels(["pyodide-kernel", "piplite", "ipykernel"], kernel_wheels, at_start)
    desktop_only = shutil.ignore_patterns("cli", "notebooks", "lab", "site")
    shutil.copytree(PACKAGE, at_start / "bj_widget", ignore=desktop_only)
    shutil.copy(Path(__file__).with_name("on_demand.py"), at_start / "bj_on_demand.py")
    shutil.copy(Path(__file__).with_name("no_processes.py"), at_start / "_multiprocessing.py")
    for name, pins in PINS["on_demand"].items():
        unpack_wheels(pins, wheels, packages / name)
    for path in [path for pattern in _NOT_NEEDED for path in packages.rglob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    precompile = Path(__file__).with_name("precompile.py")
    run("compile the packages", ["node", SCRIPTS / "run.mjs", work, precompile])

    packed = work / "python"
    _pack(pyodide, packages, packed)
    contents = b"".join(path.read_bytes() for path in sorted(packed.iterdir()))
    address = f"python-{hashlib.sha256(contents).hexdigest()[:10]}"
    shutil.move(packed, site / address)
    return f"./{address}/loader.mjs"


def _pack(pyodide: Path, packages: Path, packed: Path) -> None:
    packed.mkdir()
    shutil.copy(SCRIPTS / "loader.mjs", packed)
    shutil.copy(pyodide / "pyodide.mjs", packed)
    # With no packages listed, nothing is ever asked of Pyodide's own host.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (packed / "pyodide-lock.json").write_text(json.dumps(lock), "utf-8")

    # Compressed here, since a plain web host will not. A host might unpack a name ending in .gz.
    for name in ("pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"):
        (packed / f"{name}.bin").write_bytes(gzip.compress((pyodide / name).read_bytes(), mtime=0))
    at_start = _files_in(packages / "at_start")
    (packed / "at_start.bin").write_bytes(gzip.compress(b"".join(at_start.values()), mtime=0))
    for name in PINS["on_demand"]:
        with zipfile.ZipFile(packed / f"{name}.zip", "w") as archive:
            for inside, content in _files_in(packages / name).items():
                archive.writestr(zipfile.ZipInfo(inside), content, zipfile.ZIP_DEFLATED)
    sizes = [(name, len(content)) for name, content in at_start.items()]
    index = {"sizes": sizes, "onDemand": list(PINS["on_demand"])}
    (packed / "index.json").write_text(json.dumps(index), "utf-8")


def _files_in(folder: Path) -> dict[str, bytes]:
    """In order, and with no date or owner, so that equal files pack to equal bytes."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
