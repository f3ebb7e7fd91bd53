"""What all our widgets share: traits that are worked out from their state."""

from collections import deque
from collections.abc import Callable
from decimal import Decimal
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import anywidget
import traitlets

from ..core.rules import Rules

STATIC = Path(__file__).parents[1] / "static"
VIEW = "application/vnd.jupyter.widget-view+json"
T = TypeVar("T")


class Live(traitlets.TraitType, Generic[T]):  # type: ignore[type-arg]
    """A property that is also a trait, so it can be observed and linked. Use it as a decorator."""

    def __init__(self, read: Callable[[Any], T]) -> None:
        super().__init__(read_only=True, help=read.__doc__)
        self._read, self.__doc__ = read, read.__doc__

    def setter(self, write: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
        self._write, self.read_only = write, False
        return write

    def get(self, obj: Any, cls: object = None) -> T:
        return self._read(obj)

    def set(self, obj: Any, value: object) -> None:
        self._write(obj, value)
        obj._announce()

    if TYPE_CHECKING:

        def __get__(self, obj: Any, cls: object = None) -> T: ...  # type: ignore[override]


def synced(read: Callable[[Any], T]) -> Live[T]:
    """A `Live` trait that the browser has too, for `jslink`. It must be a number or a word."""
    return Live(read).tag(sync=True, to_json=_as_json)


def _as_json(value: object, _: object) -> object:
    if isinstance(value, Rules):
        return value.name
    return "infinite" if value == inf else float(value) if isinstance(value, Decimal) else value


class Widget(anywidget.AnyWidget):
    """Call `_announce` whenever its state may have changed."""

    _ui: Any = None  # A box that holds it and other widgets, and is displayed in its place.
    _ipython_display_ = None  # ipywidgets 7's would display the widget without `_ui`.

    def __init__(self, **values: object) -> None:
        self._live = [name for name, trait in self.traits().items() if isinstance(trait, Live)]
        self._announced = self._live_values()
        self._changes: deque[traitlets.Bunch] = deque()
        self._is_announcing = False
        self._unsent: set[str] = set()
        super().__init__(**values)

    def close(self) -> None:
        """Take it off the page."""
        for part in [self.layout, self._ui.layout, self._ui] if self._ui else [self.layout]:
            part.close()
        super().close()

    def __del__(self) -> None:
        """ipywidgets would call `close`, whose locks the interrupted code may already hold.

        Nothing is left to close, because ipywidgets keeps every open widget alive.
        """

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Validate and set the writable traits. For any other, send the real value back."""
        known = {name: value for name, value in sync_data.items() if name in self.keys}
        for name, value in known.items():
            settable = name in self._announced and not self.traits()[name].read_only
            if settable and value != self.get_state(name)[name]:
                self._set_from_the_browser(name, value)
        if wrong := [name for name, value in known.items() if value != self.get_state(name)[name]]:
            self.send_state(wrong)

    def _set_from_the_browser(self, name: str, value: object) -> None:
        setattr(self, name, value)

    def _live_values(self) -> dict[str, object]:
        values: dict[str, object] = {}
        for name in self._live:
            try:
                values[name] = getattr(self, name)
            except ValueError:  # Such as a chart that is not filled in yet.
                values[name] = None
        return values

    def _announce(self) -> None:
        """Tell observers of each change, in order, even if one fails or makes another change."""
        before, self._announced = self._announced, self._live_values()
        for name, new in self._announced.items():
            if new != before[name]:
                change = {"name": name, "old": before[name], "new": new, "type": "change"}
                self._changes.append(traitlets.Bunch(change, owner=self))
                self._unsent.add(name)
        if self._is_announcing:
            return
        failure = None
        try:
            self._is_announcing = True
            while self._changes:
                try:
                    traitlets.HasTraits.notify_change(self, self._changes.popleft())
                except Exception as error:
                    failure = failure or error
        finally:
            self._is_announcing = False
        self._send_traits()
        if failure:
            failure.add_note("An observer raised this. The change itself was made in full.")
            raise failure

    def _send_traits(self) -> None:
        unsent, self._unsent = self._unsent, set()
        if (names := unsent.intersection(self.keys)) and self.comm:
            self.send_state(names)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        if VIEW in data and self._ui and self._ui.comm:
            data[VIEW] |= {"model_id": self._ui.model_id}
        # This marks the output as ours, so that js/src/jupyter/saved.ts leaves others alone.
        return data, metadata | {"bj_widget": {}}
