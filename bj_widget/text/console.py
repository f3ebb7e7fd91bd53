"""Printing to a stream that may lack our symbols, as Windows's often does."""

import sys
from typing import TextIO

_IN_ASCII = {
    "♠": "s",
    "♥": "h",
    "♦": "d",
    "♣": "c",
    "−": "-",
    "≥": ">=",
    "\u2068": "",
    "\u2069": "",
}


def say(text: str, stream: TextIO | None = None) -> None:
    """Like `print`, but a letter that the stream cannot hold is written some other way."""
    stream = stream or sys.stdout
    try:
        print(text, file=stream, flush=True)
    except UnicodeEncodeError:
        plainer = text.translate(str.maketrans(_IN_ASCII))
        written = plainer.encode(stream.encoding, "backslashreplace").decode(stream.encoding)
        print(written, file=stream, flush=True)
