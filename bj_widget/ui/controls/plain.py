"""The controls as JSON, for a felt that finds itself without them: see js/src/input/plain.ts.

They are described from the ipywidgets themselves, so the two can never disagree.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

from ipywidgets import HTML, Box, Button, Checkbox, Dropdown, IntText, Text, ToggleButton, Widget

from ...text.inputs import whole_number

Json: TypeAlias = dict[str, Any]

JUPYTER_ONLY = "bj-jupyter-only"
_KINDS = {Button: "button", ToggleButton: "switch", Text: "field", HTML: "html", Box: "box"}
_KINDS |= {IntText: "field", Dropdown: "menu", Checkbox: "check"}


class PlainControls:
    def __init__(self, widgets: Sequence[Widget]) -> None:
        self._roots = widgets
        self._by_key: dict[str, Widget] = {}

    def describe(self) -> list[Json]:
        by_key: dict[str, Widget] = {}
        described = _described(self._roots, by_key)
        self._by_key = by_key
        return described

    def fill_in(self, typed: object) -> None:
        for key, text in typed.items() if isinstance(typed, dict) else ():
            field = self._by_key.get(key)
            if isinstance(field, Text):
                field.value = str(text)
            elif isinstance(field, IntText):
                field.value = whole_number(text, field.description, 0)
            elif isinstance(field, Dropdown):
                field.label = str(text)
            elif isinstance(field, Checkbox):
                field.value = text is True

    def click(self, key: object) -> None:
        widget = self._by_key.get(str(key))
        if isinstance(widget, Button):
            widget.click()
        elif isinstance(widget, ToggleButton):
            widget.value = not widget.value


def _described(widgets: Sequence[Widget], by_key: dict[str, Widget]) -> list[Json]:
    controls = []
    for widget in widgets:
        if JUPYTER_ONLY in widget._dom_classes:
            continue
        by_key[key := str(id(widget))] = widget
        controls.append(
            {
                "key": key,
                "kind": next(name for kind, name in _KINDS.items() if isinstance(widget, kind)),
                "classes": list(widget._dom_classes),
                "label": getattr(widget, "description", ""),
                "value": getattr(widget, "label" if isinstance(widget, Dropdown) else "value", ""),
                "choices": [_label_of(each) for each in getattr(widget, "options", ())],
                "disabled": getattr(widget, "disabled", False),
                "tooltip": getattr(widget, "tooltip", "") or "",
                "children": _described(getattr(widget, "children", ()), by_key),
            }
        )
    return controls


def _label_of(option: str | tuple[str, object]) -> str:
    return option if isinstance(option, str) else option[0]
