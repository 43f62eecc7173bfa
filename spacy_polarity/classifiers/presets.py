"""The classifiers that the components and configs use by default, and the multilingual one."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..registry import polarity_classifiers
from .classifier import Classifier
from .features import content
from .features.base import Features
from .features.clues import Clues
from .features.lexicons import LexiconStatistics
from .features.ngrams import CharacterNgrams, PlainWords, WordNgrams
from .learners import Learner, Logistic, NaiveBayes


def _shared_features(lexicons: Sequence[str], subsets: Sequence[str]) -> dict[str, Features]:
    return {
        "words": WordNgrams(),
        "characters": CharacterNgrams(),
        "lexicon": LexiconStatistics(subsets=subsets),
        **{f"lexicon {i}": LexiconStatistics(path) for i, path in enumerate(lexicons, 2)},
        "length": content.length(),
        "punctuation": content.punctuation(codes=False),
    }


@polarity_classifiers("spacy_polarity.MessageClassifier.v1")
def message_classifier(
    lexicons: Sequence[str] = (),
    features: Mapping[str, Any] | None = None,
    c: float = 0.5,
    balanced: bool = True,
    folds: int = 3,
    recall: float | None = None,
) -> Classifier:
    """lexicons: Paths of lexicons to use beside the bundled one. features: More groups."""
    groups = _shared_features(lexicons, ["all", "negated", "hashtags"])
    groups |= {"emoticons": content.Emoticons(), **(features or {})}
    return Classifier(groups, Logistic(c, 0.05, 0.7, balanced), folds=folds, recall=recall)


@polarity_classifiers("spacy_polarity.SubjectivityClassifier.v1")
def subjectivity_classifier(
    lexicons: Sequence[str] = (),
    features: Mapping[str, Any] | None = None,
    c: float = 0.5,
    balanced: bool = True,
    folds: int = 3,
    recall: float | None = None,
) -> Classifier:
    groups = _shared_features(lexicons, ["all"]) | {"clues": Clues(), **(features or {})}
    return Classifier(groups, Logistic(c, 0.05, 0.5, balanced), folds=folds, recall=recall)


@polarity_classifiers("spacy_polarity.MultilingualClassifier.v1")
def multilingual_classifier(
    languages: Sequence[str], learner: Learner | None = None, folds: int = 3
) -> Classifier:
    """Banea et al. 2010: the unigrams of a text in each language, by default for Naive Bayes."""
    groups = {lang: PlainWords(min_count=1, tfidf=False, lang=lang) for lang in languages}
    return Classifier(groups, learner or NaiveBayes(), folds=folds)
