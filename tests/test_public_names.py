import inspect
import re

import pytest

import bj_widget.gym

from .support import ROOT

REFERENCE = (ROOT / "docs/api.md").read_text("utf-8")


def names_in(text):
    """Whole words, and only those that are set as code."""
    return set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`.*?`", text, re.DOTALL))))


def documented_for(name):
    """The names in the rows that begin with this one, and in the tables that are about it."""
    found = set()
    for table in re.findall(r"(?:^\|.*\n)+", REFERENCE, re.MULTILINE):
        heading, *rows = table.splitlines()
        for row in rows:
            if name in names_in(heading) | names_in(row.split("|")[1]):
                found |= names_in(row)
    return found


def own_members(thing):
    ours = [cls for cls in getattr(thing, "__mro__", ()) if cls.__module__.startswith("bj_widget")]
    members = {name: member for cls in reversed(ours) for name, member in vars(cls).items()}
    for name, member in members.items():
        if not name.startswith("_") and (inspect.isroutine(member) or isinstance(member, property)):
            yield name, getattr(thing, name)


PUBLIC = {name: module for module in (bj_widget, bj_widget.gym) for name in module.__all__}


@pytest.mark.parametrize("name", PUBLIC)
def test_every_public_name_has_help_and_is_in_the_reference(name):
    thing = getattr(PUBLIC[name], name)
    overrides = {"set_state"}  # Of ipywidgets' own.
    assert name in names_in(REFERENCE)
    assert {*dict(own_members(thing))} - overrides - documented_for(name) == set()
    assert [
        each for each, member in [(name, thing), *own_members(thing)] if not member.__doc__
    ] == []


def test_a_member_of_one_name_does_not_count_for_another():
    assert "history" in documented_for("Game") - documented_for("Chart")
