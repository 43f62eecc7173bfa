"""Keeping users' text from acting on the terminal."""

import re

# Control characters, the marks that reorder the text after them, and halves of characters.
_ACTIVE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, with its control characters spelled out."""
    return _ACTIVE.sub(lambda match: " " if match[0] in "\t\r\n" else ascii(match[0])[1:-1], text)
