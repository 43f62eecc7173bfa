"""Where a Doc keeps its scores, and the extensions that read them.

A Doc has one record of all its terms, stored as if it were an extension of its first token, because
`Doc.from_docs` and `Span.as_doc` keep those and shift their offsets. Each contribution is also
stored as a token's value, which is all that `Doc.to_json` exports.
"""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import check_format_version, check_range
from ..scoring.aggregate import label_of, score_of
from ..scoring.explanation import Findings, Term

FORMAT_VERSION = 1
_SCORE, _RECORD = "polarity_score", "polarity_terms"
_RECORD_KEY = ("._.", _RECORD, 0, None)


def annotate(doc: Doc, length: int, score: float, columns: Sequence[Sequence]) -> None:
    """Replace the Doc's scores.

    length: The number of characters in its text.
    columns: The fields of its Findings.
    """
    data = doc.user_data
    if data:
        for key in [key for key in data if _is_ours(key)]:
            del data[key]
    data.update(zip(zip(repeat("._."), repeat(_SCORE), columns[0], repeat(None)), columns[1]))
    data[_RECORD_KEY] = (FORMAT_VERSION, length, score, columns)


def _is_ours(key: Any) -> bool:
    return isinstance(key, tuple) and key[:2] in (("._.", _SCORE), ("._.", _RECORD))


def _record(doc: Doc) -> tuple[int, int, float, Sequence[Sequence]]:
    data = doc.user_data
    record = data.get(_RECORD_KEY)
    if record is None or record[0] != FORMAT_VERSION or not _covers_doc(record[1], doc):
        terms = _gather_terms(doc)
        if not terms:
            return FORMAT_VERSION, 0, 0.0, Findings.from_terms([])
        _set_terms(doc, terms)
    return data[_RECORD_KEY]


def _covers_doc(length: int, doc: Doc) -> bool:
    """False for a Doc that was cut from another or joined from several."""
    last_key = next(reversed(doc.user_data))
    if last_key != _RECORD_KEY and _is_ours(last_key):
        return False
    if not length or not len(doc):
        return length == len(doc)
    last = doc[-1]
    return length == last.idx + len(last) + len(last.whitespace_)


def _gather_terms(doc: Doc) -> list[Term]:
    """Collect this Doc's terms from whatever spaCy carried over into it."""
    stored = {key: value for key, value in doc.user_data.items() if _is_ours(key)}
    text = doc.text if stored else ""
    terms: dict[tuple[int, str], Term] = {}
    recorded = set()
    for (_, name, offset, _), record in stored.items():
        if name == _RECORD:
            check_format_version("Doc's polarity", record[0], FORMAT_VERSION)
            for term in Findings(*record[3]).explain(offset=offset):
                start = term["start"]
                recorded.add(start)
                # `Span.as_doc` also copies the terms outside the span.
                if 0 <= start < len(text) and term["text"].startswith(text[start : term["end"]]):
                    terms[start, term["term"]] = term
    for (_, name, start, _), value in stored.items():
        if name == _SCORE and start is not None and start not in recorded:
            span = doc.char_span(start, start + 1, alignment_mode="expand") if start >= 0 else None
            if span:
                terms[start, ""] = _bare_term(span[0], value)
    return list(terms.values())


def _bare_term(token: Token, value: float) -> Term:
    findings = Findings([token.idx], [value], [token.text], [token.lower_], [value], [()])
    return findings.explain()[0]


def _set_terms(doc: Doc, terms: Sequence[Term]) -> None:
    findings = Findings.from_terms(terms)
    annotate(doc, len(doc.text), score_of(findings.contributions), tuple(findings))


def _findings(doc: Doc) -> Findings:
    return Findings(*_record(doc)[3])


def _contributions(doc: Doc, start: int, end: int) -> Sequence[float]:
    findings = _findings(doc)
    return findings.contributions[findings.between(start, end)]


def doc_score(doc: Doc) -> float:
    return _record(doc)[2]


def doc_label(doc: Doc) -> str:
    return label_of(doc_score(doc))


def doc_explanation(doc: Doc) -> list[Term]:
    return _findings(doc).explain()


def span_score(span: Span) -> float:
    return score_of(_contributions(span.doc, span.start_char, span.end_char))


def span_label(span: Span) -> str:
    return label_of(span_score(span))


def span_explanation(span: Span) -> list[Term]:
    findings = _findings(span.doc)
    return findings.explain(findings.between(span.start_char, span.end_char))


def span_toward(span: Span) -> float:
    from .toward import polarity_toward

    return polarity_toward(span)


def token_score(token: Token) -> float:
    return sum(_contributions(token.doc, token.idx, token.idx + len(token)), 0.0)


def set_token_score(token: Token, value: float) -> None:
    """`Doc.from_json` restores scores through this."""
    check_range("A token's polarity_score", value)
    doc, start, end = token.doc, token.idx, token.idx + len(token)
    if _RECORD_KEY not in doc.user_data and not any(key[1] == _RECORD for key in _last_keys(doc)):
        doc.user_data["._.", _SCORE, start, None] = float(value)
    elif value not in _contributions(doc, start, end):
        others = [term for term in doc_explanation(doc) if not start <= term["start"] < end]
        _set_terms(doc, [*others, _bare_term(token, float(value))])


def _last_keys(doc: Doc) -> list[tuple]:
    return [key for key in [next(reversed(doc.user_data), None)] if _is_ours(key)]


def register_extensions() -> None:
    Doc.set_extension(_SCORE, getter=doc_score, force=True)
    Doc.set_extension("polarity_label", getter=doc_label, force=True)
    Doc.set_extension("polarity_explanation", getter=doc_explanation, setter=_set_terms, force=True)
    Span.set_extension(_SCORE, getter=span_score, force=True)
    Span.set_extension("polarity_label", getter=span_label, force=True)
    Span.set_extension("polarity_explanation", getter=span_explanation, force=True)
    Span.set_extension("polarity_toward", getter=span_toward, force=True)
    Token.set_extension(_SCORE, getter=token_score, setter=set_token_score, force=True)
