"""Word accuracy and time of an induction config, from several sets of seeds.

python benchmarks/induction.py configs/wordnet.cfg WORDNET GOLD [--folds 10]
"""

import resource
import time
import warnings
from pathlib import Path

import typer
from wasabi import table

from spacy_polarity.evaluation.words import cross_validate, evaluate_words
from spacy_polarity.formats.lexicons import read_lexicon
from spacy_polarity.seeds.seed_words import seed_words
from spacy_polarity.training.induce import induce
from spacy_polarity.training.induction_config import load_induction

OTHER_SEEDS = {
    "good, bad": ("good", "bad"),
    "feelings": (
        "happy beautiful love wonderful pleasant kind success",
        "sad ugly hate terrible unpleasant cruel failure",
    ),
    "reviews": ("great best amazing perfect", "awful worst horrible boring"),
    "lopsided": ("honest helpful joy admire safe", "evil harm"),
}


def main(config: Path, wordnet: Path, gold: Path, folds: int | None = None) -> None:
    warnings.filterwarnings("ignore", ".*seeds are not in the graph")
    rated = read_lexicon(gold)
    start = time.process_time()
    parts = load_induction(config, {"paths.wordnet": str(wordnet)})
    lexicons = {"the 14": induce(**parts)}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{config.name}: {time.process_time() - start:.1f} CPU seconds, {peak:.2f} GB")
    for name, sides in OTHER_SEEDS.items():
        lexicons[name] = induce(**parts | {"seeds": seed_words(*map(str.split, sides))})
    if folds:
        lexicons[f"{folds} folds"] = cross_validate(
            lambda seeds: induce(**parts | {"seeds": seeds}), rated, folds
        )
    rows = []
    for name, lexicon in lexicons.items():
        result = evaluate_words(lexicon, rated)
        figures = (
            *(result["accuracy"], result["top"].get(1000, float("nan"))),
            *(result["auc_positive"], result["kendall_tau"]),
        )
        rows.append([name, *(f"{figure:.3f}" for figure in figures)])
    print(table(rows, header=["Seeds", "Accuracy", "Top 1,000", "AUC", "Tau"], divider=True))


if __name__ == "__main__":
    typer.run(main)
