"""The API reference is made from docstrings, so these check that they say enough."""

import inspect
import pkgutil
import re

import pytest
from gymnasium.vector import VectorEnv

import bj_widget.gym

from .support import ROOT

LISTED = re.findall(
    r"^\.\. auto\w+:: ([\w.]+)(\(\))?", (ROOT / "docs/api.md").read_text("utf-8"), re.M
)
ONLY_GIVEN = {name for name, without_arguments in LISTED if without_arguments}
NAMES = [name for name, _ in LISTED]
EXPLAINED_FOR_ALL = {"rules", "progress"}  # At the top of the reference.
GYMNASIUMS_OWN = set(inspect.get_annotations(VectorEnv))


def called(name):
    """No two classes share a name, so the reference needs no module paths."""
    for module in (bj_widget, bj_widget.gym):
        if name in module.__all__:
            return getattr(module, name)
    files = (ROOT / "bj_widget").glob("*/*.py")
    (file,) = (each for each in files if re.search(rf"\nclass {name}\b", each.read_text("utf-8")))
    return pkgutil.resolve_name(f"bj_widget.{file.parent.name}.{file.stem}:{name}")


def our_classes(thing):
    return [cls for cls in getattr(thing, "__mro__", ()) if cls.__module__.startswith("bj_widget")]


def own_members(thing):
    members = {name: each for cls in our_classes(thing) for name, each in vars(cls).items()}
    return {
        name: getattr(thing, name)
        for name, member in members.items()
        if not name.startswith("_") and (inspect.isroutine(member) or isinstance(member, property))
    }


def attributes(thing):
    """Those that are set as it is made, which cannot have docstrings of their own."""
    found = set()
    for cls in our_classes(thing):
        found |= set(inspect.get_annotations(cls))
        found |= set(re.findall(r"self\.(\w+)(?=[\w., ]* = |: .* = )", inspect.getsource(cls)))
    return {name for name in found if not name.startswith("_")} - set(own_members(thing))


def options(thing):
    function = thing.__init__ if inspect.isclass(thing) else thing
    parameters = inspect.signature(function).parameters.values()
    return [each.name for each in parameters if each.default is not each.empty]


def unmentioned(names, thing):
    return set(names) - set(re.findall(r"\w+", thing.__doc__)) - EXPLAINED_FOR_ALL - GYMNASIUMS_OWN


def test_every_public_name_is_in_the_reference():
    public = {*bj_widget.__all__, *bj_widget.gym.__all__}
    assert public - set(NAMES) == set()
    assert set(NAMES) - public - ONLY_GIVEN == set()


@pytest.mark.parametrize("name", NAMES)
def test_help_explains_each_member_attribute_and_option(name):
    thing = called(name)
    assert [each for each, member in own_members(thing).items() if not member.__doc__] == []
    assert unmentioned(attributes(thing), thing) == set()
    if name not in ONLY_GIVEN:
        assert unmentioned(options(thing), thing) == set()
