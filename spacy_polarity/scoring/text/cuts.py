"""Where a batch of text can be cut, in arrays, without changing any of its pieces.

Each cut spares the table a new chunk: `well-made,"` is then three that it knows.
"""

import re
from functools import cache

import numpy as np

from .pieces import EMOJI_MODIFIERS, UNSPACED

SPACE = ord(" ")
# The classes of characters. A joiner may be part of an address, a tag or an emoji sequence.
_LETTER, _SPACE, _DIGIT, _OTHER, _HYPHEN, _SEPARATOR, _DOT, _COLON, _ALONE, _JOINER = range(10)
_N_CLASSES = 10
# What a character does, given its neighbours.
_CUT_BEFORE, _CUT_AFTER, _IS_GAP, _KEEPS_WHOLE = 1, 2, 4, 8
_EMOJI = "\u2600-\u27bf\U0001f300-\U0001faff"


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)


def cut(codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Cut a text that ends with a space.

    RETURNS: The start of each chunk, and the places of the hyphens that count as spaces.
    """
    classes = _classes().take(codes, mode="clip")
    is_start = np.empty(len(codes), bool)
    is_start[0], is_start[1:] = True, classes[:-1] == _SPACE
    marks = (classes > _OTHER).nonzero()[0]
    left, own, right = (classes.take(marks + side).astype(np.intp) for side in (-1, 0, 1))
    actions = _actions().take((left * _N_CLASSES + own) * _N_CLASSES + right)
    joiners = (actions == _KEEPS_WHOLE).nonzero()[0]
    if joiners.size:
        starts = is_start.nonzero()[0]
        chunks = starts.searchsorted(marks, "right")
        is_whole = np.zeros(len(starts) + 1, bool)
        is_whole[chunks[joiners]] = True
        actions[is_whole[chunks]] = 0
    is_start[marks[actions & _CUT_BEFORE > 0]] = True
    is_start[marks[actions & _CUT_AFTER > 0] + 1] = True
    return is_start.nonzero()[0], marks[actions & _IS_GAP > 0]


def _action(left: int, own: int, right: int) -> int:
    is_inside = left in (_LETTER, _DIGIT) and right in (_LETTER, _DIGIT)
    # A dot inside a word may be a domain's, and a colon may start an emoticon.
    if own == _JOINER or (own == _DOT and is_inside) or (own == _COLON and right != _SPACE):
        return _KEEPS_WHOLE
    if own == _ALONE:
        return _CUT_BEFORE | _CUT_AFTER * (right != _SPACE)
    if own == _HYPHEN:
        return (_IS_GAP | _CUT_AFTER) * (left == right == _LETTER)
    ends_number = left == _DIGIT and right == _SPACE
    return _CUT_BEFORE * (left == _LETTER or ends_number) | _CUT_AFTER * (right == _LETTER)


@cache
def _actions() -> np.ndarray:
    return np.array([_action(*classes) for classes in np.ndindex((_N_CLASSES,) * 3)], np.uint8)


@cache
def _classes() -> np.ndarray:
    classes = np.full(0x20000, _OTHER, np.uint8)
    # Latin, Greek, Cyrillic and Arabic, but for the modifier letters, as one is an apostrophe.
    letters = [*range(0x2B0), *range(0x370, 0x700)]
    classes[[code for code in letters if chr(code).isalpha()]] = _LETTER
    classes[[code for code in letters if chr(code).isdecimal()]] = _DIGIT
    for first, last in re.findall("(.)-(.)", UNSPACED + _EMOJI):
        classes[ord(first) : ord(last) + 1] = _ALONE
    # Thai digits and circled ones are parts of numbers and words.
    classes[0x0E50:0x0E5A] = classes[0x2776:0x2794] = _OTHER
    for kind, characters in {
        _SPACE: " ",
        _HYPHEN: "-",
        _SEPARATOR: ',"()[]!?*$%“”„«»…–—¿¡،؟',
        _DOT: ".",
        _COLON: ":;=",
        _JOINER: f"@#<&/\u200d{EMOJI_MODIFIERS}",
    }.items():
        classes[code_points(characters)] = kind
    return classes
