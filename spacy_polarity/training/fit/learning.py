"""Learning a Model's weights and then its context from labelled texts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...errors import check_range
from ...lang import bundled_model, supported_languages
from ...model import Model
from ...scoring.network import Network
from ..corpora import Corpus
from .descent import Schedule, train_network
from .entries import with_new_words, without_idle_entries
from .network import Examples, Objective
from .weights import balanced_targets, fit_lexicon

# A trained context takes small steps, so that it keeps what it knows.
_TUNING = Schedule(epochs=6, batch_size=32, rate=0.001, word_rate=0.025)
_NEW_CONTEXT = Schedule(epochs=8, batch_size=64, rate=0.002, word_rate=0.02)
_NEW_WIDTH, _NEW_SPREAD = 16, 0.05
# Large corpora get fewer epochs, down to two.
_MAX_TEXTS_SEEN = 150_000


@dataclass(frozen=True)
class Settings:
    """How freely fitting may change a Model.

    min_count: Words this frequent join the lexicon, if they lean to one side. None adds no words.
    spread: The standard deviation of a weight around its prior.
    sparsity: The evidence that it takes to move a weight at all.
    context: Whether to learn a context too.
    """

    min_count: int | None = 5
    spread: float = 0.25
    sparsity: float = 2.0
    context: bool = True

    def __post_init__(self) -> None:
        if self.min_count is not None:
            check_range("min_count", self.min_count, 1, integer=True)
        check_range("spread", self.spread, 0, exclusive=True)
        check_range("sparsity", self.sparsity, 0)


def learn(start: Model, corpora: Sequence[Corpus], settings: Settings) -> Model:
    prior = start.lexicon
    if settings.min_count is not None:
        prior = with_new_words(start, corpora, settings.min_count)
    lexicon, grammar = fit_lexicon(
        prior, start.grammar, corpora, settings.spread, settings.sparsity
    )
    model = start.replace(lexicon=without_idle_entries(lexicon, grammar), grammar=grammar)
    return _with_learned_context(model, corpora) if settings.context else model.without_context()


def _with_learned_context(model: Model, corpora: Sequence[Corpus]) -> Model:
    context, schedule = model.context, _TUNING
    if not context:
        is_bundled = model.lang in supported_languages()
        bundled = bundled_model(model.lang).context if is_bundled else None
        if not bundled:
            return model
        # The user's own lexicon takes nothing of the bundled context but its list of words.
        network = Network.blank(len(bundled.may_find), _NEW_WIDTH, _NEW_SPREAD)
        context = replace(bundled, network=network)
        model, schedule = model.replace(context=context), _NEW_CONTEXT
    ratings, weights = balanced_targets(corpora)
    targets = np.eye(3)[np.sign(ratings).astype(int) + 1]
    lacks_neutral = [0 not in corpus.ratings for corpus in corpora]
    targets[np.repeat(lacks_neutral, [len(corpus.texts) for corpus in corpora]), 1] = np.nan
    texts = (text for corpus in corpora for text in corpus.texts)
    examples = Examples.read(model.scorer, texts, targets, weights)
    epochs = min(schedule.epochs, max(_MAX_TEXTS_SEEN // len(ratings), 2))
    network, _ = train_network(
        context.network, examples, Objective(), schedule._replace(epochs=epochs)
    )
    return model.replace(context=replace(context, network=network))
