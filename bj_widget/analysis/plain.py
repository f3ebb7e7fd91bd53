"""Telling whether a function is *plain*: whether it always gives one answer to one turn.

Calling it could never show that, and would disturb one that keeps state. So its code is read
instead, with all that the code can reach. Whatever is not known to be harmless is refused.
"""

import builtins
import dis
import math
import numbers
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..core.moves import Action
from ..core.rules import Rules
from ..core.strategy import Playbook
from .interview import NotInATable

_VALUES = {type(None), bool, int, float, str, range, Fraction, Decimal, Action, Rules}
_HARMLESS = [
    *(abs, all, any, bool, dict, enumerate, filter, float, frozenset, int, iter, len, list, map),
    *(max, min, next, range, reversed, round, set, sorted, str, sum, tuple, zip),
    *(Exception, IndexError, KeyError, ValueError, Action, math.ceil, math.floor, math.trunc),
]
_NEVER = {
    **dict.fromkeys(["STORE_GLOBAL", "DELETE_GLOBAL"], "changes a global variable"),
    **dict.fromkeys(["STORE_ATTR", "DELETE_ATTR"], "changes an attribute"),
    **dict.fromkeys(["LOAD_BUILD_CLASS", "MATCH_CLASS"], "works with classes"),
    "IMPORT_NAME": "has an import inside it",
}
_BY_INDEX = {"STORE_SUBSCR", "DELETE_SUBSCR", "STORE_SLICE"}
# The methods, operators and instructions that change each kind of container.
_CHANGES: dict[type, set[str]] = {
    list: {*dir(list), "+=", "*=", *_BY_INDEX} - {"copy", "count", "index"},
    dict: {*dir(dict), "|=", *_BY_INDEX} - {"copy", "get", "items", "keys", "values"},
    set: {*dir(set), "|=", "&=", "-=", "^="} - {*dir(frozenset)},
}


class PlainFunction:
    """Raises `NotInATable`, with the reason, unless the function is plain.

    `attributes` are those that its code names, so it can read no others.
    """

    def __init__(self, function: object) -> None:
        self.attributes: set[str] = set()
        self._operations: set[str] = set()
        self._reached: dict[int, tuple[str, Any]] = {}  # By id, each with a name for it.
        self._modules: list[ModuleType] = []
        waiting = [(getattr(function, "__name__", "an object"), function)]
        while waiting:
            name, thing = waiting.pop()
            if id(thing) not in self._reached:
                self._reached[id(thing)] = name, thing
                waiting += self._parts_of(name, thing)
            waiting = waiting or self._new_parts_of_modules()
        if "MATCH_SEQUENCE" in self._operations and "cards" in self.attributes:
            raise NotInATable("reads the exact cards")  # A stand-in would just fail to match.
        for name, thing in self._reached.values():
            if _CHANGES.get(type(thing), set()) & (self.attributes | self._operations):
                raise NotInATable(f"may change `{name}`, which lasts from one call to the next")

    def _parts_of(self, name: str, thing: Any) -> list[tuple[str, object]]:
        kind = type(thing)
        numpy_number = kind.__module__ == "numpy" and isinstance(thing, numbers.Real)
        if kind in _VALUES or numpy_number or isinstance(thing, Playbook):
            return []
        if any(thing is harmless for harmless in _HARMLESS):
            return []
        if kind in (tuple, list, set, frozenset):
            return [(name, item) for item in thing]
        if kind is dict:
            return [(name, item) for item in (*thing, *thing.values())]
        if kind is partial:
            return [(name, item) for item in (thing.func, *thing.args, *thing.keywords.values())]
        if kind is ModuleType:
            self._modules.append(thing)
            return []
        if kind is FunctionType:
            return list(self._parts_of_function(thing))
        raise NotInATable(f"uses `{name}`, which may keep state, print or draw random numbers")

    def _parts_of_function(self, function: FunctionType) -> Iterator[tuple[str, object]]:
        code = function.__code__
        defaults = reversed(function.__defaults__ or ())
        yield from zip(reversed(code.co_varnames[: code.co_argcount]), defaults, strict=False)
        yield from (function.__kwdefaults__ or {}).items()
        yield from vars(function).items()
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            try:
                yield name, cell.cell_contents
            except ValueError:
                raise NotInATable(f"uses `{name}`, which has no value yet") from None
        for step in instructions(code):
            name = step.argval
            if step.opname in _NEVER:
                raise NotInATable(_NEVER[step.opname])
            if step.opname in ("STORE_DEREF", "DELETE_DEREF") and name in code.co_freevars:
                raise NotInATable(f"changes `{name}`, which lasts from one call to the next")
            if step.opname == "LOAD_GLOBAL":
                yield name, function.__globals__.get(name, vars(builtins).get(name))
            if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                if name.startswith("_") or name == "save":  # A chart's `save` writes a file.
                    raise NotInATable(f"uses `{name}`")
                self.attributes.add(name)
            self._operations.add(step.argrepr if step.opname == "BINARY_OP" else step.opname)

    def _new_parts_of_modules(self) -> list[tuple[str, object]]:
        """Of a module, only what the code names can be used."""
        return [
            (f"{module.__name__}.{name}", part)
            for module in self._modules
            for name in sorted(self.attributes)
            if id(part := getattr(module, name, None)) not in self._reached
        ]


def is_plain(function: object) -> bool:
    try:
        PlainFunction(function)
    except NotInATable:
        return False
    return True


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of its lambdas, comprehensions and inner functions too."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from instructions(constant)
