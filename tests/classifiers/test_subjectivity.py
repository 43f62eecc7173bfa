from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_polarity import PolarityError, registry

CONFIGS = Path(__file__).parents[2] / "configs"
OPINION = "I think this is an absurd and shameful plan."
FACT = "The council met on Tuesday in the town hall."
TEXTS = [f"{start} {thing}" for thing in "abc" for start in ("awful awful", "on monday")]
LABELS = ["SUBJ", "Objective"] * 3


@registry.polarity_translators("tests.Backwards.v1")
def backwards():
    return lambda texts, source, target: [text[::-1] for text in texts]


@pytest.mark.parametrize("lang", ["de", "fr", "zh", "sv", "xx"])
def test_trains_in_a_language_without_clues(lang):
    component = spacy.blank(lang).add_pipe("subjectivity")
    component.fit(TEXTS, LABELS)
    assert component.label_texts(TEXTS[:2]) == ["subjective", "objective"]


def multilingual(*languages):
    return {
        "@polarity_classifiers": "spacy_polarity.MultilingualClassifier.v1",
        "languages": list(languages),
        "learner": {"@polarity_learners": "spacy_polarity.NaiveBayes.v1", "keep": 1.0},
    }


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("subjectivity")
    return nlp


@pytest.mark.parametrize(
    "text,label",
    [
        (OPINION, "subjective"),
        ("The soup was delicious.", "subjective"),
        ("Frankly, they should be ashamed.", "subjective"),
        (FACT, "objective"),
        ("Water boils at 100 degrees.", "objective"),
        ("She was born in Lyon in 1952.", "objective"),
    ],
)
def test_bundled_model(nlp, text, label):
    doc = nlp(text)
    assert doc._.subjectivity_label == label
    assert doc._.subjectivity_score == pytest.approx(doc.cats["subjective"])
    assert nlp.get_pipe("subjectivity").score_texts([text]) == pytest.approx(doc.cats["subjective"])


def test_spans_and_docs_take_the_mean_of_their_sentences(nlp):
    opinion, fact = (nlp(text)._.subjectivity_score for text in (OPINION, FACT))
    doc = nlp(f"{OPINION} {FACT}")
    assert doc[1:3]._.subjectivity_score == pytest.approx(opinion)
    assert doc[-3:]._.subjectivity_score == pytest.approx(fact)
    assert doc._.subjectivity_score == pytest.approx((opinion + fact) / 2)
    assert nlp(" ".join([FACT] * 50))._.subjectivity_score == pytest.approx(fact)
    assert nlp("")._.subjectivity_score == nlp("  ").cats["subjective"] == 0


def test_scores_survive_storing_and_joining(nlp):
    docs = [nlp(spacy.pipeline.Sentencizer()(nlp.make_doc(text))) for text in (OPINION, FACT)]
    expected = [doc._.subjectivity_score for doc in docs]
    stored = DocBin(docs=docs, store_user_data=True).get_docs(nlp.vocab)
    assert [doc._.subjectivity_score for doc in stored] == pytest.approx(expected)
    with pytest.warns(UserWarning, match="W101"):
        joined = Doc.from_docs(docs)
    assert [span._.subjectivity_score for span in joined.sents] == pytest.approx(expected)
    assert [span._.subjectivity_label for span in joined.sents] == ["subjective", "objective"]


def test_a_saved_pipeline_holds_the_bundled_model(tmp_path, nlp, monkeypatch):
    fresh = spacy.blank("en")
    fresh.add_pipe("subjectivity")
    fresh.to_disk(tmp_path)
    expected = nlp(OPINION).cats
    monkeypatch.setattr("spacy_polarity.pipeline.subjectivity.BUNDLED_FILE", "gone")
    assert spacy.load(tmp_path)(OPINION).cats == pytest.approx(expected)


def assembled(name, write, **overrides):
    train = write("train.jsonl", [{"text": t, "label": y} for t, y in zip(TEXTS, LABELS)])
    config = spacy.util.load_config(CONFIGS / name, {"paths.train": train, **overrides})
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    return nlp


def test_config_trains_on_labels_in_any_spelling(write):
    assert assembled("subjectivity.cfg", write)("awful awful").cats["subjective"] > 0.5


def test_other_labels_and_languages_are_refused():
    nlp = spacy.blank("fi")
    component = nlp.add_pipe("subjectivity")
    with pytest.raises(PolarityError, match="not trained"):
        nlp("Hei")
    with pytest.raises(PolarityError, match="'negative' is not a label"):
        component.fit(TEXTS, ["positive", "negative"] * 3)


def test_labels_are_projected_through_any_translator():
    translator = {"@polarity_translators": "tests.Backwards.v1"}
    config = {"classifier": multilingual("de"), "translator": translator}
    component = spacy.blank("de").add_pipe("subjectivity", config=config)
    component.fit({"en": TEXTS}, LABELS)
    assert component.label_texts(["lufwa", "yadnom"]) == ["subjective", "objective"]


def test_vote_abstains_where_languages_disagree():
    vote = {
        "@polarity_classifiers": "spacy_polarity.UnanimousVote.v1",
        "members": {lang: multilingual(lang) for lang in ("en", "de")},
    }
    component = spacy.blank("en").add_pipe("subjectivity", config={"classifier": vote})
    component.fit({"en": TEXTS, "de": ["mies", "montag"] * 3}, LABELS)
    component.from_bytes(component.to_bytes())
    views = {"en": ["awful", "awful", "monday"], "de": ["mies", "montag", "montag"]}
    assert component.predict_views(views).choices.tolist() == [1, -1, 0]
    with pytest.raises(PolarityError, match="'de'.*translator"):
        component.label_texts(["awful"])
    with pytest.raises(PolarityError, match="don't line up"):
        component.predict_views({"en": ["awful"], "de": []})


def test_rules():
    nlp = spacy.blank("en")
    rules = {"@polarity_classifiers": "spacy_polarity.ClueRules.v1"}
    nlp.add_pipe("subjectivity", config={"classifier": rules}).fit(TEXTS, LABELS)
    labels = [doc._.subjectivity_label for doc in nlp.pipe([OPINION, FACT, "An absurd hall."])]
    assert labels == ["subjective", "objective", None]
    assert nlp(OPINION).cats["subjective"] == pytest.approx(5 / 6)


def test_a_recall_makes_the_classifier_abstain():
    component = spacy.blank("en").add_pipe("subjectivity", config={"classifier": {"recall": 0.5}})
    with pytest.raises(PolarityError, match="not trained"):
        component.label_texts(TEXTS)
    component.fit(TEXTS, LABELS)
    assert component.label_texts([TEXTS[0], "awful on b"]) == ["subjective", None]


@pytest.mark.slow
def test_multilingual_config_with_t5(write):
    nlp = assembled("subjectivity_multilingual.cfg", write)
    assert nlp("awful awful")._.subjectivity_label == "subjective"
    translate = nlp.get_pipe("subjectivity").translator
    assert "Haus" in translate(["The house is old."], "en", "de")[0]
    unreadable = ["", " \n", "😍", "很好", "10/10"]
    assert translate(unreadable, "en", "de") == unreadable
    # The model's French for this is blank, which would drop the row from a file of views.
    assert translate(["`Shameful'"], "en", "fr") != [""]
    mixed = translate(["I love it 😍 {really}", "They read Œdipe in Tokyo 東京"], "en", "fr")
    assert all(text and "<" not in text for text in mixed)
    with pytest.raises(PolarityError, match="no prompt for en-fi"):
        translate(["Hi"], "en", "fi")


def test_a_doc_without_scores_has_none(nlp):
    scored = nlp(OPINION)
    (stripped,) = DocBin(docs=[scored]).get_docs(nlp.vocab)
    from_json = Doc(nlp.vocab).from_json(scored.to_json())
    for doc in (nlp.make_doc(OPINION), nlp.make_doc(""), stripped, scored[:].as_doc(), from_json):
        for part in (doc._, doc[:2]._):
            values = part.subjectivity_score, part.subjectivity_label, part.subjectivity_cats
            assert {*values, part.message_label, part.message_cats} == {None}
    assert scored[2:2]._.subjectivity_score == 0
