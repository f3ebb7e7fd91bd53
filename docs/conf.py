"""How Sphinx builds the manual: `sphinx-build -W docs manual`."""

import inspect
import pkgutil
import re
from functools import partial
from importlib import import_module

from sphinx.util.inspect import stringify_signature

import bj_widget.gym

project = "bj-widget"
release = bj_widget.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]
myst_heading_anchors = 3
highlight_language = "none"
smartquotes = False  # A quoted word is often something to type.

html_theme = "furo"
html_title = f"bj-widget {release}"
html_show_copyright = False
html_copy_source = False
html_theme_options = {
    "light_css_variables": {"color-brand-primary": "#14683f", "color-brand-content": "#14683f"},
    "dark_css_variables": {"color-brand-primary": "#7fd6a4", "color-brand-content": "#7fd6a4"},
}
# Sphinx puts `tags` here. The Site workflow sets this one.
if "beside_the_course" in tags:  # noqa: F821
    html_theme_options["announcement"] = '<a href="../">Play, and take the course</a>'

default_role = "code"  # So that `this` in a docstring is code, as it is in Markdown.
add_module_names = False
toc_object_entries_show_parents = "hide"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "inherited-members": True}

# The modules are private, so api.md names each thing as if it were at the top of the package.
for module in pkgutil.walk_packages(bj_widget.__path__, "bj_widget."):
    if not module.name.startswith("bj_widget.cli"):
        for name, thing in inspect.getmembers(import_module(module.name), inspect.isclass):
            if thing.__module__ == module.name:
                setattr(bj_widget, name, thing)
for name in bj_widget.gym.__all__:
    setattr(bj_widget, name, getattr(bj_widget.gym, name))

# Docstrings list their arguments in two columns, which read well under help().
TWO_COLUMNS = re.compile(r"(\w+(?:, \w+)*) {2,}(\S.*)")


def columns_as_definitions(app, kind, name, thing, options, lines):
    rewritten = []
    for line in lines:
        if row := TWO_COLUMNS.fullmatch(line):
            rewritten += [f"`{row[1]}`", f"    {row[2]}"]
        elif line.startswith(" "):
            rewritten.append(f"    {line.strip()}")
        else:
            rewritten.append(line)
    lines[:] = rewritten


def arguments_of_a_widget(app, kind, name, thing, options, signature, returns):
    """Sphinx reads `__new__`, and a widget's takes any arguments at all."""
    if kind == "class" and signature == "(*args, **kwargs)":
        own = inspect.signature(partial(thing.__init__, None))  # That None fills `self`.
        return stringify_signature(own, show_annotation=False, show_return_annotation=False), None
    return None


def skip_what_is_not_ours(app, kind, name, member, skip, options):
    """A widget inherits dozens of members from ipywidgets, which has its own manual."""
    function = getattr(member, "fget", member)
    module = inspect.getmodule(function) if inspect.isroutine(function) else None
    is_ours = module and module.__name__.startswith("bj_widget")
    return skip or not is_ours or name == "set_state"


def setup(app):
    app.connect("autodoc-process-docstring", columns_as_definitions)
    app.connect("autodoc-process-signature", arguments_of_a_widget)
    app.connect("autodoc-skip-member", skip_what_is_not_ours)
