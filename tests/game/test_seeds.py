"""What seeds deal, and what a subscriber sees and when, as the releases had them.

transcripts.json holds each transcript's first line and a digest of the whole. None ever changes.
To find where one parts from the release, print it here and in a checkout of that commit.
"""

import hashlib
import json
from pathlib import Path

import pytest

from .transcripts import TRANSCRIPTS

RELEASED = json.loads(Path(__file__).with_name("transcripts.json").read_bytes())


def summary(lines):
    digest = hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]
    return {"first": lines[0], "lines": len(lines), "digest": digest}


@pytest.mark.parametrize("name", RELEASED)
def test_as_released(name):
    assert summary(TRANSCRIPTS[name]()) == RELEASED[name]
