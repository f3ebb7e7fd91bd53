"""`bj-teacher`: the commands for someone who runs a class."""

import argparse
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..text.inputs import whole_number
from .site.build import build_site
from .site.serve import local_server
from .site.tools import SiteError


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return int(options.command(options))
    except (SiteError, OSError, ValueError) as error:
        print(f"bj-teacher: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bj-teacher", description="Tools for teaching blackjack.")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    def add(name: str, command: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        summary = (command.__doc__ or "").splitlines()[0]
        added = commands.add_parser(name, help=summary, description=command.__doc__)
        added.set_defaults(command=command)
        return added

    site = add("site", _site)
    site.add_argument("out", metavar="OUT", type=Path, help="a new folder, or an earlier site")
    site.add_argument(
        "sources",
        metavar="NOTEBOOK_OR_FOLDER",
        type=Path,
        nargs="*",
        help="your own, in place of the course; learners land on the first notebook",
    )
    site.add_argument("--serve", action="store_true", help="then preview it on this computer")
    site.add_argument("--port", type=int, default=8000, help="for --serve (default: 8000)")
    return parser


def _site(options: argparse.Namespace) -> int:
    """Build a web site that runs the course, with nothing to install.

    Put the folder on any static host, and send the class its link. Building needs Node.js and a
    network, and takes about a minute. The notebooks' outputs are left out.
    """
    out, port = options.out.resolve(), whole_number(options.port, "--port", 0, 65535)
    build_site(out, options.sources)
    print(f"The site is in {out}", flush=True)
    if options.serve:
        with local_server(out, port) as server, suppress(KeyboardInterrupt):
            print(f"See it at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)", flush=True)
            server.serve_forever()
    return 0
