import gzip
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
import srsly
from spacy.cli import app
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from typer.testing import CliRunner

from spacy_polarity import PolarityError

CONFIGS = Path(__file__).parents[2] / "configs"
TEXTS = ["I love this car :)", "What an awful car!", "The car is on Monday"]
LABELS = ["positive", "negative", "neutral"]
WORDS_ONLY = {
    "classifier": {
        "@polarity_classifiers": "spacy_polarity.MultilingualClassifier.v1",
        "languages": ["en"],
    }
}


@pytest.fixture(scope="module")
def nlp(messages):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("message_classifier").fit(*messages)
    return nlp


@pytest.fixture
def classifier(nlp):
    return nlp.get_pipe("message_classifier")


@pytest.fixture
def untrained():
    return spacy.blank("en").add_pipe("message_classifier", config=WORDS_ONLY)


def test_docs_and_strings_get_the_same_probabilities(nlp, classifier):
    docs = list(nlp.pipe(TEXTS))
    assert [doc._.message_label for doc in docs] == classifier.label_texts(TEXTS) == LABELS
    expected = classifier.predict_texts(TEXTS)
    assert expected.sum(axis=1) == pytest.approx(1)
    for doc, row in zip(docs, expected):
        assert doc.cats == pytest.approx(dict(zip(classifier.labels, row)))
        assert nlp(doc.text).cats == pytest.approx(doc.cats)


def test_each_sentence_is_labelled_and_keeps_its_label(nlp):
    doc = nlp("What a great hotel! The meal is on Monday. What an awful film!")
    (copy,) = DocBin(docs=[doc], store_user_data=True).get_docs(nlp.vocab)
    for each in (doc, copy):
        assert [span._.message_label for span in each.sents] == ["positive", "neutral", "negative"]
    assert next(doc.sents)._.message_cats == pytest.approx(nlp("What a great hotel!").cats)


def test_blank_and_missing_texts_get_no_label(nlp, classifier):
    assert classifier.label_texts(["", " \n", None]) == [None] * 3
    assert np.isnan(classifier.predict_texts([None])).all()
    assert classifier.predict_texts([]).shape == (0, 3)
    assert nlp("").cats == pytest.approx(dict.fromkeys(LABELS, 1 / 3))


def test_effects_add_up_to_the_log_odds(classifier):
    def remainder(text):
        negative, neutral, positive = np.log(classifier.predict_texts([text])[0])
        reasons = classifier.explain(text, "POSITIVE", top=None)
        return positive - (negative + neutral) / 2 - sum(reason.effect for reason in reasons)

    assert remainder(TEXTS[0]) == pytest.approx(remainder(TEXTS[1]))
    effects = {reason.feature: reason.effect for reason in classifier.explain(TEXTS[0], top=None)}
    assert effects["love"] > 0


@pytest.mark.parametrize("kind", ["jsonl.gz", "spacy"])
def test_assembled_pipeline_needs_none_of_its_inputs(kind, messages, tmp_path, write):
    train, output = tmp_path / f"train.{kind}", tmp_path / "out"
    if kind == "spacy":
        docs = list(spacy.blank("en").pipe(messages[0]))
        for doc, label in zip(docs, messages[1]):
            doc.cats = {name.upper(): float(name == label) for name in LABELS}
        DocBin(docs=docs).to_disk(train)
    else:
        srsly.write_gzip_jsonl(train, [{"text": t, "label": y} for t, y in zip(*messages)])
    lexicon = write("extra.tsv", "love\t0.9\nawful\t-0.9\n")
    paths = ["--paths.train", str(train), "--paths.lexicons", srsly.json_dumps([lexicon])]
    config = str(CONFIGS / "message_classifier.cfg")
    result = CliRunner().invoke(app, ["assemble", config, str(output), *paths])
    assert result.exit_code == 0, result.output
    train.unlink()
    Path(lexicon).unlink()
    assert [max(doc.cats, key=doc.cats.get) for doc in spacy.load(output).pipe(TEXTS)] == LABELS


@pytest.mark.slow
def test_prediction_imports_nothing_that_only_training_needs(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    code = (
        "import sys; sys.modules |= dict.fromkeys(['sklearn', 'scipy.optimize', 'scipy.stats']); "
        "import spacy; print(spacy.load(sys.argv[1])('What a great car!')._.message_label)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path]).split() == [b"positive"]


def test_component_can_be_sent_to_another_process(classifier):
    copy = pickle.loads(pickle.dumps(classifier))
    assert copy.predict_texts(TEXTS) == pytest.approx(classifier.predict_texts(TEXTS))


def test_stored_form_is_checked(classifier, untrained, tmp_path):
    with pytest.raises(PolarityError, match="Upgrade"):
        untrained.from_bytes(srsly.msgpack_dumps({"format": 99}))
    with pytest.raises(PolarityError, match="config"):
        untrained.from_bytes(classifier.to_bytes())
    (tmp_path / "classifier.msgpack.gz").write_bytes(gzip.compress(classifier.to_bytes())[:99])
    with pytest.raises(PolarityError, match="cut short"):
        untrained.from_disk(tmp_path)


def test_labels_in_any_case_or_number_spelling_are_one_label(untrained, messages):
    texts, labels = messages
    untrained.fit(
        texts, [label.upper() if i % 2 else f" {label.title()}" for i, label in enumerate(labels)]
    )
    assert untrained.labels == ("negative", "neutral", "positive")
    untrained.fit(texts[:6], [1, "1", 1.0, "5", "5,0", 5])
    assert untrained.labels == ("1", "5")
    untrained.fit(texts[:6], ["ok", "ＯＫ", "ok", "négatif", "ne\u0301gatif", "NÉGATIF"])
    assert untrained.labels == ("négatif", "ok")


@pytest.mark.parametrize(
    "labels,message",
    [
        (["good", "GOOD"] * 3, "at least two classes"),
        (["good"] * 4 + ["bad"] * 2, "'bad' has 2 example.*3 folds"),
        (["good", "bad"], "6 texts and 2 labels"),
        (["good", "bad", None] * 2, "Example 2 lacks a label"),
    ],
)
def test_failed_training_says_why_and_changes_nothing(untrained, messages, labels, message):
    untrained.fit(*messages)
    before = untrained.predict_texts(TEXTS)
    with pytest.raises(PolarityError, match=message):
        untrained.fit(messages[0][:6], labels)
    assert np.array_equal(untrained.predict_texts(TEXTS), before)


def test_untrained_component_says_how_to_train(untrained):
    with pytest.raises(PolarityError, match="not trained"):
        untrained(Doc(spacy.blank("en").vocab, ["Hi"]))


def test_spacy_evaluate(nlp):
    gold = ["POSITIVE", "Negative", "positive"]
    examples = [
        Example.from_dict(nlp.make_doc(text), {"cats": {label: 1.0}})
        for text, label in zip(TEXTS, gold)
    ]
    scores = nlp.evaluate(examples)
    assert scores["message_accuracy"] == pytest.approx(2 / 3)
    assert scores["message_macro_f1"] == pytest.approx((1 + 2 / 3) / 2)


def test_a_language_without_word_lists(messages):
    classifier = spacy.blank("fi").add_pipe("message_classifier")
    classifier.fit(*messages)
    assert classifier.label_texts(TEXTS) == LABELS
