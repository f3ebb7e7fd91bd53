"""`bj-teacher`: the commands for someone who runs a class."""

import argparse
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path

from ..classroom.gradebook import gradebook
from ..text.inputs import whole_number
from ..text.notices import say
from ..text.reports import report_text
from .course import check, check_can_run, refresh
from .site.build import assign, build_site, local_server
from .site.python import SiteError


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return int(options.command(options))
    except (SiteError, OSError, ValueError) as error:
        say(f"bj-teacher: {error}", sys.stderr)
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

    copies = add("assign", _assign)
    copies.add_argument("notebooks", metavar="NOTEBOOK_OR_FOLDER", type=Path, nargs="+")
    copies.add_argument(
        "-o",
        "--output",
        metavar="FOLDER",
        type=Path,
        default=Path("for-students"),
        help="where the copies go (default: for-students)",
    )

    site = add("site", _site)
    site.add_argument("out", metavar="OUT", type=Path, help="a new folder, or an earlier site")
    site.add_argument(
        "sources",
        metavar="NOTEBOOK_OR_FOLDER",
        type=Path,
        nargs="*",
        help="your own, in place of the course; learners land on the first notebook",
    )
    for each in (copies, site):
        each.add_argument(
            "--include",
            metavar="PATTERN",
            action="append",
            default=[],
            help='also publish files such as "*.png", though no notebook names them',
        )
    site.add_argument("--serve", action="store_true", help="then preview it on this computer")
    site.add_argument("--port", type=int, default=8000, help="for --serve (default: 8000)")

    grade = add("grade", _grade)
    grade.add_argument("folder", metavar="FOLDER_OR_ZIP", type=Path, help="what was handed in")
    grade.add_argument(
        "--key",
        metavar="NOTEBOOK",
        type=Path,
        action="append",
        help="your own homework, to mark by; it is run. Sealed work needs it",
    )
    grade.add_argument(
        "--roster",
        metavar="CSV",
        type=Path,
        help="Canvas's or Moodle's export, to put the marks in",
    )
    grade.add_argument("--column", help="the roster's column, if none has exactly the quiz's name")
    grade.add_argument("--points", help="what the column is out of, if the roster does not say")
    grade.add_argument("--replace", action="store_true", help="overwrite marks that are there")
    grade.add_argument("--quiz", metavar="NAME", help="upload only this quiz")
    grade.add_argument("-o", "--output", type=Path, help="write the CSV to this file")
    for name, command in [("refresh", _refresh), ("check", _check)]:
        add(name, command).add_argument("notebooks", metavar="NOTEBOOK", type=Path, nargs="+")
    return parser


def _assign(options: argparse.Namespace) -> int:
    """Make the students' copy of a homework, which has no answers, for a hub or Colab.

    The files that it names are copied beside it. `site` does all this for itself.
    """
    assign(options.output.resolve(), options.notebooks, options.include)
    say(f"Give your students what is in {options.output}")
    return 0


def _site(options: argparse.Namespace) -> int:
    """Build a web site that runs the course, with nothing to install.

    Put the folder on any static host, and send the class its link. Building needs Node.js and a
    network, and takes about a minute. It publishes the students' copy of each notebook, which
    has no answers or outputs, and the files that they name.
    """
    out, port = options.out.resolve(), whole_number(options.port, "--port", 0, 65535)
    build_site(out, options.sources, options.include)
    say(f"The site is in {out}")
    if options.serve:
        with local_server(out, port) as server, suppress(KeyboardInterrupt):
            say(f"See it at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)")
            server.serve_forever()
    return 0


def _grade(options: argparse.Namespace) -> int:
    """Mark a folder or a zip of hand-ins again, and write the grades as CSV.

    The hardest questions, the absent, the late, and any file that gave no marks are listed on
    standard error.
    """
    book = gradebook(options.folder, key=options.key, roster=options.roster)
    if remarks := book._remarks():
        say(report_text(remarks), sys.stderr)
    if not book.rows():
        raise ValueError(f"Nothing in {options.folder} could be marked.")
    choices = {name: getattr(options, name) for name in ("points", "column", "replace", "quiz")}
    if options.output is None:
        text, notes = book._csv(**choices)
        sys.stdout.buffer.write(text.encode(book._roster.encoding if book._roster else "utf-8"))
        for note in notes:
            say(note, sys.stderr)
    else:
        with redirect_stdout(sys.stderr):
            book.save(options.output, **choices)
    return 0


def _refresh(options: argparse.Namespace) -> int:
    """Run notebooks and save their outputs, for `check` to compare.

    It prints what changed. Read that before you keep it.
    """
    check_can_run(options.notebooks)
    for path in options.notebooks:
        say(refresh(path))
    return 0


def _check(options: argparse.Namespace) -> int:
    """Run notebooks, and fail if any output differs from the saved one."""
    check_can_run(options.notebooks)
    return check(options.notebooks)
