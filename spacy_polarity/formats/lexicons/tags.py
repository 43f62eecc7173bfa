"""The names that lexicons give to parts of speech."""

from spacy.parts_of_speech import IDS

_NAMES = {
    "ADJ": "a s adjective jj jjr jjs adjx",
    "ADV": "r adverb rb rbr rbs",
    "NOUN": "n nn nns nomen",
    "PROPN": "nnp nnps",
    "VERB": "v vb vbd vbg vbn vbp vbz vvinf verben",
    "INTJ": "uh interjection",
}
_UNIVERSAL = {tag.lower(): tag for tag in IDS if tag} | {
    name: tag for tag, names in _NAMES.items() for name in names.split()
}


def universal_pos(name: str) -> str | None:
    return _UNIVERSAL.get(name.strip().lower())
