"""A prior for fitting, blended from rated lexicons, propagation, an encoder and a teacher."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from .. import registry
from ..errors import import_extra
from ..formats.wordnets import read_wordnet
from ..graphs.encoder import encode
from ..lang import bundled_grammar
from ..lexicon import Entry, Lexicon
from ..scoring.spelling import Spelling
from .corpora import Corpus, count_words, function_words
from .model_labelled import read_model_labelled
from .teacher import ask_teacher

_TAGS = ("ADJ", "ADV", "VERB", "NOUN")
# Words this frequent in the texts go to the teacher, and can be fitted.
_MIN_COUNT = 5
# Below these weights, a word is taken for a topic or a name. Less is known of a rare one.
_LEAST_WEIGHTS = {"ADJ": 0.07, "ADV": 0.15, "VERB": 0.12, "NOUN": 0.22, "rare": 0.35}
# Enough to keep a topic at 0 in fitting. Confidence 1 would keep its entry in the lexicon too.
_TOPIC_CONFIDENCE = 0.99


@registry.polarity_lexicons("spacy_polarity.Blend.v1")
def blend(
    lang: str,
    wordnet: str | Path,
    rated: Mapping[str, Mapping[str, float]],
    scales: Mapping[str, float],
    induced: Mapping[str, float],
    corpora: Mapping[str, Corpus],
    encoder: str,
    teacher: str,
    cache: str | Path,
) -> Lexicon:
    """Weigh every word of a wordnet and of some corpora.

    A regression learns people's ratings from the induced lexicon, the teacher's answers and the
    encoder's vectors. It fills the gaps in the ratings and outvotes their quirks. Topic words get a
    weight of 0 with high confidence, so that fitting leaves them alone.

    rated, scales: Lexicons rated by people, and what to multiply each one's weights by.
    cache: A folder for the teacher's answers.
    """
    grammar = bundled_grammar(lang, fitted=False)
    spelling = Spelling(grammar)
    counts = count_words((text for it in corpora.values() for text in it.texts), spelling)
    tags = _tag_shares(wordnet)
    ratings = _mean_ratings(rated, scales)
    frequent = {word for word, count in counts.items() if count >= _MIN_COUNT and word.isascii()}
    repeated = [word for word, count in counts.items() if count >= 3 and word.isascii()]
    words = sorted({*repeated, *tags, *ratings} - function_words(lang))
    words = [word for word in words if len(word) > 2 and spelling.words(word) == (word,)]
    lemmas = [word if word in tags else spelling.stem(word, tags) or word for word in words]

    rating = np.array([ratings.get(w, ratings.get(lemma, 0.0)) for w, lemma in zip(words, lemmas)])
    is_frequent = np.array([word in frequent for word in words])
    shares = np.array([tags.get(lemma, np.zeros(len(_TAGS))) for lemma in lemmas])
    answers = np.full((len(words), 2), np.nan)
    answers[is_frequent] = ask_teacher([w for w in words if w in frequent], teacher, cache)
    features = np.column_stack([answers, shares, [induced.get(lemma, 0.0) for lemma in lemmas]])
    predicted = _predict(features, encode(lemmas, encoder), lemmas, rating, is_frequent)
    weights = np.where(rating != 0, (rating + 1.3 * predicted) / 2, 1.3 * predicted)

    least = shares @ [_LEAST_WEIGHTS[tag] for tag in _TAGS]
    least[~shares.any(axis=1)] = _LEAST_WEIGHTS["NOUN"]
    least[~is_frequent] = np.where(rating, _LEAST_WEIGHTS["NOUN"], _LEAST_WEIGHTS["rare"])[
        ~is_frequent
    ]
    # A neutral verb may still gain a weight under negation, as in "doesn't work".
    is_verb = is_frequent & (shares[:, _TAGS.index("VERB")] > 0.4)
    entries = [
        Entry(word, round(weight, 2))
        if is_polar
        else Entry(word, 0.0, confidence=_TOPIC_CONFIDENCE, negated=0.0 if verb else None)
        for word, weight, is_polar, verb in zip(
            words, weights.tolist(), abs(weights) >= least, is_verb
        )
    ]
    phrases = [Entry(term, round(it, 2)) for term, it in ratings.items() if not term.isalpha()]
    written = read_model_labelled(lang)
    # An inflection of a model-labelled word has no entry, and so follows that word.
    entries = [it for it in entries if spelling.stem(it.term, written) is None or it.term in tags]
    meta = {"common_words": _hashtag_words([*repeated, *tags], counts)}
    return Lexicon([*entries, *phrases, *written.entries], meta)


def _tag_shares(path: str | Path) -> dict[str, np.ndarray]:
    """How often each lower-case word is an adjective, an adverb, a verb and a noun."""
    wordnet = read_wordnet(path)
    uses: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(_TAGS)))
    for sense in wordnet.senses:
        if sense.lemma.isalpha() and sense.lemma.islower():
            uses[sense.lemma][_TAGS.index(wordnet.synsets[sense.synset].pos)] += sense.uses + 1
    return {word: counts / counts.sum() for word, counts in uses.items()}


def _mean_ratings(
    rated: Mapping[str, Mapping[str, float]], scales: Mapping[str, float]
) -> dict[str, float]:
    """A term that one lexicon alone lists is shrunk toward 0. Emoticons are left out."""
    votes = defaultdict(list)
    for name, lexicon in rated.items():
        for term, weight in lexicon.items():
            term = term.replace("-", " ")
            if weight and term.islower() and term.replace(" ", "").isalpha() and term.isascii():
                votes[term].append(weight * scales[name])
    return {term: sum(it) / max(len(it), 1.3) for term, it in votes.items()}


def _predict(
    features: np.ndarray,
    vectors: np.ndarray,
    lemmas: Sequence[str],
    rating: np.ndarray,
    is_frequent: np.ndarray,
) -> np.ndarray:
    """Each word's rating, as predicted by models that saw no form of that word.

    They learn from frequent words alone, because only there does a missing rating mean neutral.
    """
    ensemble, linear = (
        import_extra(f"sklearn.{name}", "evaluate") for name in ("ensemble", "linear_model")
    )
    folds = np.unique(lemmas, return_inverse=True)[1] % 5

    def out_of_fold(model: object, inputs: np.ndarray, target: np.ndarray) -> np.ndarray:
        predicted = np.zeros(len(target))
        for fold in range(5):
            train = is_frequent & (folds != fold)
            model.fit(inputs[train], target[train])  # type: ignore[attr-defined]
            predicted[folds == fold] = model.predict(inputs[folds == fold])  # type: ignore[attr-defined]
        return predicted

    ridge = linear.Ridge(alpha=1.0)
    projections = [out_of_fold(ridge, vectors, target) for target in (rating, abs(rating))]
    features = np.column_stack([features, *projections])
    trees = ensemble.HistGradientBoostingRegressor(max_depth=4, min_samples_leaf=40, random_state=0)
    # The first two columns are the teacher's, which rare words lack.
    with_teacher = out_of_fold(trees, features, rating)
    return np.where(is_frequent, with_teacher, out_of_fold(trees, features[:, 2:], rating))


def _hashtag_words(words: Sequence[str], counts: Counter[str]) -> list[str]:
    """Short words must be common, or any string of letters would split into them."""
    least = {1: 5000, 2: 500, 3: 20, 4: 3}
    return sorted({w for w in words if len(w) < 14 and counts[w] >= least.get(len(w), 1)})
