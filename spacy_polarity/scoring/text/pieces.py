"""Cutting text into pieces: words, numbers, symbols, emoji, addresses and markup.

The scorer reads characters rather than spaCy's tokens. Strings and Docs then get the same scores
whatever the tokenizer, and strings skip a tokenizer that takes longer than all of the scoring.
"""

import html
import re
import unicodedata

_PAD = "\u00ad"
_INVISIBLE = f"{_PAD}\u200b\u200c\u200e\u200f\u2060\ufeff"
_APOSTROPHES = "'\u2019\u2018\u02bc\u00b4`\x92"
EMOJI_MODIFIERS = "\ufe0e\ufe0f" + "".join(map(chr, range(0x1F3FB, 0x1F400)))
# Accents and vowel signs, which `\w` leaves out.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u0900-\u0963\u0981-\u0dff"
# Scripts written without spaces. Each character is a piece, so their words match as phrases.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W_{UNSPACED}]"
_SPACED = rf"[^\W{UNSPACED}]"
_WORD = rf"{_LETTER}+(?:[{_MARKS}{_INVISIBLE}]+{_LETTER}*|[{_APOSTROPHES}]{_LETTER}+)*"
_TAG = r"</?[a-zA-Z][a-zA-Z0-9]{0,9}(?:\s[^<>=]{0,99}=[^<>]{0,999})?\s?/?>"
_URL_TAIL = rf"[^\s<>\"{UNSPACED}\U0001f000-\U0001faff]*(?<![.,;:!?)،؟])"

# Every repeat that can fail is bounded, which keeps the time linear.
_PIECE = re.compile(
    "|".join(
        [
            # The commonest pieces come first, for speed alone.
            r'[a-zA-Z]+(?=[,!?;)"]|\.?$)|[,()"$%]|^[0-9]{1,20}(?:\.[0-9]{1,20})?(?=%?$)',
            rf"(?:[hH][tT][tT][pP][sS]?://|[wW]{{3}}\.(?=[a-zA-Z0-9])){_URL_TAIL}",
            r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+",
            rf"(?<!{_SPACED}|[.-])[a-zA-Z0-9.-]{{1,64}}(?<![.-])\.(?:com|org|net|edu|gov|io)"
            rf"(?!{_SPACED})(?:/{_URL_TAIL})?",
            # A date is one piece, so that no rating is read in 10/10/2020.
            r"\d{1,4}/\d{1,2}/\d{1,4}",
            r"(?<![\d.,])\d{1,20}(?:[.,]\d{1,20})+",
            rf"{_WORD}(?:[-\u2010\u2011](?={_LETTER}))?",
            r"(?<!\w)@\w+",
            rf"#{_SPACED}{{1,140}}",
            _TAG,
            rf"[:;=][-'^]?(?:\)+(?!\d)|(?:\(+|D+|[][Pp/\\|*])(?!{_SPACED}|[/\\]))",
            r"</?3+(?![\d.,]?\d)|\^_*\^|-_+-",
            r"[!?\uff01\uff1f]+|\.+|-+|\s+",
            rf".(?:[{EMOJI_MODIFIERS}]|\u200d.)*",
        ]
    )
)
# A line that starts with a capital is a new sentence, and any other is a wrapped one.
_NEW_LINE = re.compile("\n(?=[A-ZÀ-Þ])")
_PARAGRAPH = "\u2029"
_ENTITY = re.compile(r"&#?\w{2,8};")
_PLAIN_FORMS = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_INVISIBLE + EMOJI_MODIFIERS)
)
_has_other_form = re.compile(f"[{_APOSTROPHES}{_INVISIBLE}{EMOJI_MODIFIERS}]").search
_REPEATED_SYMBOL = re.compile(r"(.)\1+$")
# Normalizing takes quadratic time in a run of combining marks, and no word is this long.
_MAX_NORMALIZED = 500
_COUNTED_WORD = re.compile(rf"[^\W_](?:(?<![{UNSPACED}])[^\s{UNSPACED}]*)?")
_TAGS = re.compile(_TAG)
_BLOCK_TAG = re.compile(r"</?(?:br|p|div|li|tr|td|h\d)\b")


def split_pieces(chunk: str) -> list[str]:
    """The pieces of a chunk of text. Their lengths add up to its length."""
    if "&" in chunk:
        chunk = _ENTITY.sub(lambda match: html.unescape(match[0]).rjust(len(match[0]), _PAD), chunk)
    if "\n" in chunk:
        chunk = _NEW_LINE.sub(_PARAGRAPH, chunk)
    return _PIECE.findall(chunk)


def text_length(text: str) -> int:
    """The number of words, as spaces separate them. Each Chinese character counts as one."""
    return len(_COUNTED_WORD.findall(text))


def is_spaced(letters: str) -> bool:
    """Whether these letters are of a script that needs spaces between its words."""
    return len(split_pieces(letters * 2)) == 1


def keep_tags_whole(text: str) -> str:
    """Replace the spaces in HTML tags, so that splitting at spaces doesn't cut them."""
    return _TAGS.sub(lambda match: match[0].replace(" ", "\t"), text)


def fold(piece: str) -> str:
    """The form in which a piece is looked up, or "" for one that counts as a mere space."""
    if not piece.isascii() or "`" in piece:
        piece = piece.translate(_PLAIN_FORMS) if _has_other_form(piece) else piece
        piece = unicodedata.normalize("NFKC", piece[:_MAX_NORMALIZED]).replace("\u2010", "-")
    piece = piece.lower()
    first = piece[:1]
    if first.isalnum():
        return piece.rstrip("-")
    if first.isspace():
        return "¶" if _PARAGRAPH in piece or piece.count("\n") > 1 else ""
    if len(piece) < 2 or first in "#@^":
        return piece
    if first in "!?":
        return "!!" if "?" not in piece else "?!" if "!" in piece else "?"
    if first == ".":
        return "..."
    if first == "<" and piece[-1] == ">":
        return "¶" if _BLOCK_TAG.match(piece) else ""
    return _REPEATED_SYMBOL.sub(r"\1", piece)
