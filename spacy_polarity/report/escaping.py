"""Keeping users' text from acting on the terminal."""

import re

# Control characters, the marks that reorder the text after them, and halves of characters.
_ACTIVE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str, keep: str = "") -> str:
    """The text on one line, with control characters spelled out, other than those in `keep`."""

    def spell(match: re.Match[str]) -> str:
        character = match[0]
        if character in keep:
            return character
        return " " if character in "\t\r\n" else f"\\u{ord(character):04x}"

    return _ACTIVE.sub(spell, text)
