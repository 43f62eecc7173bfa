import pytest
import spacy

from spacy_polarity import PolarityError

CHANGES = {"sick": 0.7, ":D": -0.5, "@": 0.4, "nae": "negator", "hardly": None, "awful": None}
TEXTS = ["sick", ":D", "see you @ noon", "nae good", "hardly good", "awful"]
LABELS = ["positive", "negative", "positive", "negative", "positive", "neutral"]


def labels(nlp):
    return [doc._.polarity_label for doc in nlp.pipe(TEXTS)]


def test_from_python(small):
    small.get_pipe("polarity").override(CHANGES)
    assert labels(small) == LABELS


def test_from_config_and_after_saving(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("polarity", config={"overrides": [list(pair) for pair in CHANGES.items()]})
    assert labels(nlp) == LABELS
    nlp.to_disk(tmp_path / "saved")
    assert labels(spacy.load(tmp_path / "saved")) == LABELS


@pytest.mark.parametrize(
    "title,separator,encoding", [("", "\t", "utf8"), ("Ours\n\nTerm;Change\n", ";", "utf16")]
)
def test_from_a_file(small, tmp_path, title, separator, encoding):
    rows = [f"{term}{separator}{'Remove' if to is None else to}\n" for term, to in CHANGES.items()]
    path = tmp_path / "changes.tsv"
    path.write_text(title + "".join(rows).replace(".", ","), encoding)
    small.get_pipe("polarity").initialize(overrides=str(path))
    assert labels(small) == LABELS


def test_inflections_follow_their_word(small):
    polarity = small.get_pipe("polarity")
    polarity.lexicon = {"crash": -0.5, "crashes": -0.6, "interesting": 0.5, "love": 0.8}
    polarity.override({"crash": 0.4, "interest": None, "loved": None})
    doc = small("crashes, interesting, loved, loves")
    assert [token._.polarity_score for token in doc if token.is_alpha] == [0.4, 0.5, 0.0, 0.8]


def test_a_brand_keeps_its_weight_under_a_capital(small):
    small.get_pipe("polarity").override({"acme": -0.5})
    assert small("we ordered from Acme again")._.polarity_label == "negative"


def test_an_intensifier(small):
    small.get_pipe("polarity").override({"proper": "intensifier", "very": None})
    proper, very, plain = small.get_pipe("polarity").score_texts(
        ["proper good", "very good", "good"]
    )
    assert proper > very == plain


@pytest.mark.parametrize("changes", [{"x": "negater"}, {"x": float("nan")}, {" ": 1.0}])
def test_a_bad_change_changes_nothing(small, changes):
    with pytest.raises(PolarityError):
        small.get_pipe("polarity").override({"good": -1.0} | changes)
    assert small("good")._.polarity_label == "positive"
