"""Learners keep the lessons that they have edited, so every released one must go on running."""

import json
from pathlib import Path

import pytest

LESSONS = sorted(Path(__file__).with_name("lessons").glob("*.ipynb"))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_released_lesson_runs(lesson):
    cells = json.loads(lesson.read_bytes())["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    assert code
    exec("\n".join(code), {})
