import numpy as np
import pytest
from scipy.stats import t

from spacy_polarity.classifiers.examples import Examples
from spacy_polarity.classifiers.learners import NaiveBayes
from spacy_polarity.classifiers.presets import multilingual_classifier
from spacy_polarity.classifiers.validation import Result, Validation, paired_t_test


@pytest.fixture(scope="module")
def validation():
    """Only German tells the labels apart. Each French word is in one text alone."""
    views = {
        "en": ["same"] * 20,
        "de": ["gut", "schlecht"] * 10,
        "fr": ["x" * size for size in range(1, 21)],
    }
    classifier = multilingual_classifier(list(views), NaiveBayes(keep=1))
    return Validation(classifier, Examples(views, "ab" * 10), folds=5)


def accuracies(results):
    return {key: result.metrics["accuracy"] for key, result in results.items()}


def test_sweep_covers_every_combination_and_learns_nothing_from_held_out_texts(validation):
    found = accuracies(validation.sweep())
    assert len(found) == 7
    assert found == {names: 1 if "de" in names else 0.5 for names in found}


def test_ablation(validation):
    assert accuracies(validation.ablate()) == {"en": 1, "de": 0.5, "fr": 1}


def test_grid_search(validation):
    (few, worse), (_, better) = validation.grid_search(NaiveBayes, {"keep": [0.01, 1]})
    assert few == {"keep": 0.01}
    assert worse.metrics["accuracy"] < better.metrics["accuracy"]


def test_votes_answer_only_where_all_agree(validation):
    vote = validation.votes()["en", "de"]
    assert (vote.choices == -1).mean() == 0.5
    assert np.array_equal(vote.choices[vote.choices >= 0], vote.gold[vote.choices >= 0])


def test_paired_t_test_on_paper():
    gold = np.zeros(4, int)
    first, second = Result(gold, gold, {}), Result(np.array([0, 1, 1, 1]), gold, {})
    assert paired_t_test(first, second) == pytest.approx(2 * t.sf(3, df=3))
    assert paired_t_test(first, first) == 1
