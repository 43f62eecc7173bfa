"""Readers of published lexicons. Each turns lines into entries with weights from -1 to 1."""

import csv
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from xml.etree import ElementTree

from ...lexicon import Entry
from ..tables.cells import name_key, to_number
from ..tables.ratings import named_rating
from .tags import universal_pos

Reader = Callable[[Iterable[str]], Iterable[Entry]]


class Lines:
    """The lines of a file that aren't blank, with the number of the last that was read."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines
        self.number = 0

    def __iter__(self) -> Iterator[str]:
        for line in self._lines:
            self.number += 1
            if line.strip():
                yield line.rstrip("\r\n")


def _number(cell: str, low: float, high: float) -> float:
    value = to_number(cell)
    if value is None or not low <= value <= high or not math.isfinite(value):
        raise ValueError(f"{cell!r} is not a number from {low} to {high}")
    return value


def _cells(line: str, count: int) -> list[str]:
    cells = [cell.strip() for cell in line.split("\t")]
    if len(cells) < count or not cells[0]:
        raise ValueError(f"{line[:60]!r} does not have {count} cells with tabs between them")
    return cells[:count]


def _named_columns(lines: Iterable[str], *names: str) -> Iterator[list[str]]:
    source = iter(lines)
    first = next(source, "")
    separator = max("\t,;", key=first.count)
    header = [name_key(cell.strip('"')) for cell in first.split(separator)]
    if missing := [name for name in names if name_key(name) not in header]:
        raise ValueError(f"the header has no column {missing[0]!r}")
    places = [header.index(name_key(name)) for name in names]
    quoting = csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL
    for cells in csv.reader(source, delimiter=separator, quoting=quoting):  # type: ignore[arg-type]
        if len(cells) <= max(places):
            raise ValueError("the row is cut short")
        if any(cells):
            yield [cells[place].strip() for place in places]


def _one_sided(entries: Iterable[Entry]) -> list[Entry]:
    """Without the words that are listed as both positive and negative."""
    listed = dict.fromkeys(entries)
    return [entry for entry in listed if entry._replace(weight=-entry.weight) not in listed]


def average_repeats(entries: Iterable[Entry]) -> list[Entry]:
    weights = defaultdict(list)
    for entry in entries:
        weights[unicodedata.normalize("NFC", entry.term), entry.pos].append(entry.weight)
    return [
        Entry(term, round(sum(each) / len(each), 10), pos) for (term, pos), each in weights.items()
    ]


def read_vader(lines: Iterable[str]) -> Iterator[Entry]:
    for line in lines:
        if resaved := re.search(r'([,;]|"\t)"?\[[-\d\]][^[]*$', line):  # By a spreadsheet.
            line = "\t".join(next(csv.reader([line], delimiter=resaved[1][-1])))
        term, rating = _cells(line, 2)
        yield Entry(term, _number(rating, -4, 4) / 4)


def read_word_list(lines: Iterable[str], weight: float) -> Iterator[Entry]:
    for line in lines:
        # Bing Liu's comments start with ";", and HowNet's title ends in a tab and a count.
        if not re.match(r"[;#](?:[;#\s]|$)|.*\t\d+\s*$", line):
            yield Entry(line.strip(), weight)


def read_general_inquirer(lines: Iterable[str]) -> list[Entry]:
    """Words in the categories Positiv and Negativ, whatever their sense number."""
    rows = _named_columns(lines, "Entry", "Positiv", "Negativ")
    return _one_sided(
        Entry(word.partition("#")[0].lower(), bool(positive) - bool(negative))
        for word, positive, negative in rows
        if positive or negative
    )


def read_loughran_mcdonald(lines: Iterable[str]) -> Iterator[Entry]:
    """A cell holds the year in which the word was added, or minus the year of its removal."""
    for word, *years in _named_columns(lines, "Word", "Positive", "Negative"):
        is_positive, is_negative = (_number(year, -9999, 9999) > 0 for year in years)
        if is_positive != is_negative:
            yield Entry(word.lower(), is_positive - is_negative)


def read_roemolex(lines: Iterable[str]) -> list[Entry]:
    rows = _named_columns(lines, "word", "Pozitivitate", "Negativitate")
    entries = (Entry(word, _number(up, 0, 1) - _number(down, 0, 1)) for word, up, down in rows)
    return [entry for entry in entries if entry.term and entry.weight]


def read_elhpolar(lines: Iterable[str]) -> Iterator[Entry]:
    for line in lines:
        if not line.startswith("#"):
            *words, label = line.replace("_", " ").split()
            if not words or (weight := named_rating(label)) is None:
                raise ValueError("a line needs a term and then positive or negative")
            yield Entry(" ".join(words), weight)


def read_emoji_ranking(lines: Iterable[str]) -> Iterator[Entry]:
    """The mean label of the tweets with each emoji, with one more tweet of each class."""
    for emoji, *cells in _named_columns(lines, "Emoji", "Negative", "Neutral", "Positive"):
        negative, neutral, positive = (_number(cell, 0, math.inf) for cell in cells)
        if emoji:
            yield Entry(emoji, (positive - negative) / (negative + neutral + positive + 3))


def read_mpqa(lines: Iterable[str]) -> Iterator[Entry]:
    """Weakly subjective clues count half."""
    for line in lines:
        fields = dict(re.findall(r"(\w+)=(\S+)", line))
        polarity = fields.get("priorpolarity", "")
        sign = {"both": 0, "weakneg": -1}.get(polarity, named_rating(polarity))
        if sign is None or "word1" not in fields:
            raise ValueError("a clue needs word1= and a known priorpolarity=")
        strength = 1 if fields.get("type") == "strongsubj" else 0.5
        yield Entry(fields["word1"], sign * strength, universal_pos(fields.get("pos1", "")))


def read_sentiwordnet(lines: Iterable[str]) -> list[Entry]:
    """The mean of PosScore minus NegScore over a word's senses, the nth weighing 1/n."""
    senses = defaultdict(list)
    for line in lines:
        if not line.lstrip().startswith("#"):
            pos, _, positive, negative, terms = _cells(line, 5)
            weight = _number(positive, 0, 1) - _number(negative, 0, 1)
            for term in terms.split():
                word, _, rank = term.rpartition("#")
                senses[word.replace("_", " "), pos].append((weight, 1 / _number(rank, 1, 999)))
    return [
        Entry(
            word, sum(w * share for w, share in each) / sum(s for _, s in each), universal_pos(pos)
        )
        for (word, pos), each in senses.items()
    ]


def read_nrc_emotion(lines: Iterable[str]) -> list[Entry]:
    """Lines of word, category and 0 or 1, below an optional page of terms of use."""
    entries = []
    has_begun = False
    for line in lines:
        has_begun = has_begun or line.count("\t") == 2
        if has_begun:
            word, category, flag = _cells(line, 3)
            if _number(flag, 0, 1) and category in ("positive", "negative"):
                entries.append(Entry(word, 1 if category == "positive" else -1))
    return _one_sided(entries)


def read_nrc_pmi(lines: Iterable[str]) -> Iterator[Entry]:
    """The Hashtag and Sentiment140 lexicons. A score is a log odds ratio, so has no bounds."""
    for line in lines:
        term, score, *_ = _cells(line, 4)
        if "---" not in term.strip("-"):  # Pairs of words at any distance aren't phrases.
            yield Entry(term, math.tanh(_number(score, -math.inf, math.inf) / 2))


def read_labmt(lines: Iterable[str]) -> Iterator[Entry]:
    """Happiness from 1 to 9 is in the third column, even where the header says otherwise."""
    has_begun = False
    for line in lines:
        if has_begun:
            word, _, happiness = _cells(line, 3)
            yield Entry(word, (_number(happiness, 1, 9) - 5) / 4)
        has_begun = has_begun or line.lower().startswith("word\t")


def read_sentiws(lines: Iterable[str]) -> Iterator[Entry]:
    for line in lines:
        head, rating, forms = _cells(line + "\t", 3)
        word, _, tag = head.partition("|")
        for form in filter(None, [word, *forms.split(",")]):
            yield Entry(form, _number(rating, -1, 1), universal_pos(tag))


def read_polart(lines: Iterable[str]) -> Iterator[Entry]:
    """Shifters and intensifiers are left out. The published file has a few mistyped strengths."""
    for line in lines:
        if not line.startswith("%%"):
            match = re.match(r"(.+?)\s+([A-Z]{3})=(?:0\.(?=0\.))?([\d.]+)\S*\s*(\S*)", line)
            if not match:
                raise ValueError("a line needs a word and a class such as POS=0.7")
            if sign := {"POS": 1, "NEG": -1}.get(match[2]):
                strength = min(_number(match[3], 0, 9), 1)
                yield Entry(match[1], sign * strength, universal_pos(match[4]))


def read_pattern(lines: Iterable[str]) -> Iterator[Entry]:
    """Pattern's and TextBlob's <word> elements, one for each sense, or Duoman's <lexitem>."""
    parser: ElementTree.XMLPullParser = ElementTree.XMLPullParser(["start"])
    for line in lines:
        parser.feed(line + "\n")
        for _, element in parser.read_events():  # type: ignore[misc]
            fields = element.attrib  # type: ignore[union-attr]
            if term := fields.get("form") or fields.get("wordform"):
                polarity = fields.get("polarity", "")
                weight = named_rating(polarity) if polarity[:1].isalpha() else None
                weight = _number(polarity, -1, 1) if weight is None else weight
                yield Entry(term, weight, universal_pos(fields.get("pos", "")))
    parser.close()


# Each reader, and a pattern that the start of its files matches.
PUBLISHED: dict[str, tuple[Reader, str]] = {
    "pattern": (read_pattern, r"\A\s*<(?:\?xml|sentiment|!--)"),
    "vader": (read_vader, r'\d"?[\t,;]"?[\d.]+"?[\t,;]"?\[[-\d\]]'),
    "general_inquirer": (read_general_inquirer, r'(?i)\A"?Entry\W.*\bPositiv\W+Negativ\b'),
    "loughran_mcdonald": (read_loughran_mcdonald, r'(?i)\A"?Word\W.*Negative\W+Positive\W+Uncert'),
    "emoji_ranking": (read_emoji_ranking, r"\AEmoji\W.*Negative\WNeutral\WPositive"),
    "mpqa": (read_mpqa, r"^type=\w+ .*word1="),
    "sentiwordnet": (read_sentiwordnet, r"^[anrv]\t\d{8}\t[\d.]+\t[\d.]+\t\S+#\d"),
    "nrc_emotion": (read_nrc_emotion, r"^[^\t]+\t(?:anger|anticipation|fear|joy|trust)\t[01]\s*$"),
    "labmt": (read_labmt, r"(?i)^word\t(?:\w*rank\t)?(?:happs|happiness_average|havg)\t"),
    "nrc_pmi": (read_nrc_pmi, r"\A(?:[^\t\n]+\t-?[\d.]+\t\d+\t\d+\s*\n){2}"),
    "sentiws": (read_sentiws, r"^[^\t|]+\|(?:NN|ADJX|ADV|VVINF)\t-?\d"),
    "polart": (read_polart, r"^\S+ (?:POS|NEG)=[\d.]+ \w"),
    "roemolex": (read_roemolex, r"\A.*\bword\W.*Pozitivitate"),
    "elhpolar": (read_elhpolar, r"^# ElhPolar"),
}
