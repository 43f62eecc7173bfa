from collections import defaultdict

import pytest

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# Each synset's id, lemmas, pointers and gloss.
SYNSETS = [
    ("1a", "good fine(a)", ["! 2a 0101", "+ 10n 0101"], 'desirable; "a good harm"'),
    ("2a", "bad", ["! 1a 0101", "& 3a 0000"], "not desirable"),
    ("3a", "awful", ["& 2a 0000"], "very bad"),
    ("4a", "harmless", [], "free from harms but good"),
    ("5a", "desirable", [], "worth having"),
    ("6a", "wooden", [], "of timber"),
    ("7a", "undesirable", [], "unwelcome"),
    ("10n", "goodness", ["+ 1a 0101"], "a virtue"),
    ("11n", "harm", [], "a bad change"),
    ("12n", "wound flesh_wound", ["@ 11n 0000"], "a cut"),
    ("13n", "fine", [], "money paid for a harm"),
    ("14n", "Goodwin Great_Dog", [], "a good name"),
    ("15n", "it", [], "a bad player in tag"),
    ("20v", "hurt smite", [], "cause harm"),
    ("30r", "well", ["\\ 1a 0101"], "ably"),
]


def offset(synset):
    return f"{int(synset[:-1]):08} {synset[-1]}"


@pytest.fixture
def wordnet(tmp_path):
    """A WNDB folder that is small enough to follow on paper."""
    folder = tmp_path / "dict"
    folder.mkdir()
    for letter, part in PARTS.items():
        data, index = ["  1 The licence.\n"], defaultdict(list)
        for synset, lemmas, pointers, gloss in SYNSETS:
            if synset[-1] == letter:
                start, lemmas = offset(synset)[:8], lemmas.split()
                links = [f"{s} {offset(to)} {words}" for s, to, words in map(str.split, pointers)]
                fields = [start, "00", letter, f"{len(lemmas):02x}", *(f"{w} 0" for w in lemmas)]
                data.append(" ".join([*fields, f"{len(links):03}", *links, "|", gloss]) + "  \n")
                for lemma in lemmas:
                    index[lemma.lower().split("(")[0]].append(start)
        (folder / f"data.{part}").write_text("".join(data))
        rows = (f"{w} {letter} {len(at)} 0 {len(at)} 0 {' '.join(at)}\n" for w, at in index.items())
        (folder / f"index.{part}").write_text("".join(rows))
    (folder / "verb.exc").write_text("smote smite\n")
    (folder / "cntlist.rev").write_text("fine%3:00:00:: 1 9\n")
    return folder


@pytest.fixture
def seeds(tmp_path):
    path = tmp_path / "seeds.tsv"
    path.write_text("good\t1\nbad\t-1\n")
    return path


@pytest.fixture
def configs(request):
    return request.config.rootpath / "configs"
