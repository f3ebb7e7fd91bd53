import inspect
import re

import pytest

import bj_widget.gym

from .support import ROOT

# Whole words, and only those that are set as code.
CODE = re.findall(r"```.*?```|`.*?`", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL)
REFERENCE = set(re.findall(r"\w+", " ".join(CODE)))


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
    assert {name, *dict(own_members(thing))} - overrides - REFERENCE == set()
    assert [
        each for each, member in [(name, thing), *own_members(thing)] if not member.__doc__
    ] == []
