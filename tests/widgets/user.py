"""Using a table's controls from Python, as a browser would."""

import html
import re

import ipywidgets


def shown(widget):
    if "bj-closed" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from shown(child)


def plain(markup):
    return html.unescape(re.sub(r"<[^>]+>", "", markup))


def control(table, label):
    found = [w for w in shown(table.ui) if plain(getattr(w, "description", "")) == label]
    assert found, f"no {label!r} is showing"
    return found[0]


def click(table, *labels):
    for label in labels:
        control(table, label).click()


def move_buttons(table):
    return [w.description for w in shown(table.ui) if "bj-move" in w._dom_classes]


def words(table):
    return " ".join(plain(w.value) for w in shown(table.ui) if isinstance(w, ipywidgets.HTML))


def batches(table):
    """A list that gathers all that the table sends from now on."""
    sent = []
    table.observe(lambda change: sent.append(change["new"]), "_batch")
    return sent
