"""The words round the code: examples run, figures match outputs, and links lead somewhere."""

import doctest
import html
import re

import nbformat
import pytest

from bj_widget import house_edge
from bj_widget.core.rules import PRESETS

from .support import ROOT

LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
NUMBERED = LESSONS[1:12]  # The course. The notebooks after it stand alone.
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```(\S*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
DOLLAR = r"<span>\$</span>"  # The one way to write it that JupyterLab never takes for maths.
FIGURE = re.compile(r"\$\d+(?:,\d{3})*(?:\.\d+)?|\d+(?:\.\d+)?%|\b\d+\.\d{2,}")


def cells(lesson, kind):
    return [cell for cell in nbformat.read(lesson, as_version=4).cells if cell.cell_type == kind]


def prose(path):
    if path.suffix == ".md":
        return path.read_text("utf-8")
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


def run_examples(path, names):
    """Run the ```python blocks, and check the ```pycon ones. Returns how many were checked."""
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    runner, checked = doctest.DocTestRunner(optionflags=flags), 0
    for language, code in FENCE.findall(prose(path)):
        if language == "python":
            exec(code, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, path.name, None, 0)
            assert runner.run(test, clear_globs=False).failed == 0
            names.update(test.globs)
            checked += 1
    return checked


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_the_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # Some save files.
    assert run_examples(page, {}) == prose(page).count("```pycon")


@pytest.mark.parametrize("lesson", NUMBERED, ids=lambda path: path.stem)
def test_every_lesson_has_a_quiz_of_its_own_near_its_end(lesson):
    ending = " ".join(cell.source for cell in cells(lesson, "code")[-3:])
    assert re.search(rf'name="lesson {int(lesson.name[:2])}",\s+publish_answers=True', ending)


@pytest.mark.parametrize("lesson", LESSONS[1:9], ids=lambda path: path.stem)
def test_where_no_python_is_promised_the_learner_makes_the_moves(lesson):
    code = "\n".join(cell.source for cell in cells(lesson, "code"))
    assert not re.search(r"^\s*(for|while|def) |\*\*|\.(deal|hit|stand|double|split)\(", code, re.M)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_figure_in_a_lesson_is_in_an_output(lesson):
    shown = [code for _, code in FENCE.findall(prose(lesson))]
    for output in (output for cell in cells(lesson, "code") for output in cell.outputs):
        data = output.get("data", {})
        shown += [output.get("text", ""), data.get("text/plain", ""), data.get("text/html", "")]
    text = html.unescape(re.sub("</?span>", "", " ".join(shown)))
    bets = {f"${amount}" for amount in re.findall(r"deal\((\d+)\)", text)}
    printed = bets | set(FIGURE.findall(text))
    words = FENCE.sub("", prose(lesson))
    assert set(FIGURE.findall(words.replace(DOLLAR, "$"))) <= printed
    assert "$" not in words.replace(DOLLAR, "")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_nbval_skips_nothing_and_no_output_needs_a_kernel(lesson):
    assert not re.search("nbval|widget-view|widget-state", lesson.read_text("utf-8"), re.IGNORECASE)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_small_enough_to_read_on_the_web(lesson):
    assert lesson.stat().st_size < 200_000


def test_the_rules_page_has_each_presets_house_edge():
    edges = " | ".join(f"{house_edge(name):.2%}" for name in PRESETS)
    assert f"| {edges} |" in prose(ROOT / "docs/rules.md")


@pytest.mark.parametrize("path", PAGES + LESSONS, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:)([^)# ]+)", prose(path))
    assert [target for target in targets if not (path.parent / target).exists()] == []
    for page, anchor in re.findall(r"\]\(([\w./]*\.md)?#([^)]+)\)", prose(path)):
        headings = re.findall(r"^#+ (.*)", prose(path.parent / page if page else path), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    if path in NUMBERED[:-1]:
        assert LESSONS[LESSONS.index(path) + 1].name in targets
    if path == LESSONS[0]:
        assert set(targets) == {lesson.name for lesson in LESSONS[1:]}


@pytest.mark.parametrize("path", PAGES + LESSONS, ids=lambda path: path.name)
def test_no_command_holds_a_comment(path):
    """An interactive zsh would pass it on as arguments."""
    commands = [code for language, code in FENCE.findall(prose(path)) if language == "sh"]
    assert "#" not in "".join(commands)
