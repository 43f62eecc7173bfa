"""Rebuild bundled languages from their open inputs, which docs/languages.md lists."""

from pathlib import Path

import bundle_lexicon
import chinese_letters
import typer
from spacy.util import load_config, load_model_from_config

CONFIG = Path(__file__).parent.parent / "configs" / "language.cfg"
CEDICT = "dictionaries/cedict_1_0_ts_utf-8_mdbg.txt.gz"


def omw(code: str, *sources: str) -> dict[str, str]:
    files = (f"wordnets/omw/wn-{source}-{code}.tab.gz" for source in sources)
    return dict(zip(("lemmas", "more_lemmas"), files))


INPUTS = {
    "nl": omw("nld", "data", "wikt") | {"lexicon": "lexicons/multi_pattern/nl-sentiment.xml"},
    "de": omw("deu", "wikt") | {"lexicon": "lexicons/de_polart/germanLex.txt"},
    # The French wordnet's licence, CeCILL-C, doesn't mix with CC BY-SA.
    "fr": omw("fra", "wikt") | {"lexicon": "lexicons/multi_pattern/fr-sentiment.xml"},
    "es": omw("spa", "data", "wikt"),
    "it": omw("ita", "data", "wikt"),
    "pt": omw("por", "data", "wikt"),
    "ro": omw("ron", "data", "wikt"),
    "ar": omw("arb", "data", "wikt"),
    "zh": omw("cmn", "data", "wikt") | {"lexicon": "lexicons/zh_ntusd", "dictionary": CEDICT},
}
# German makes the most compounds. The Chinese sources list nearly every word themselves.
SETTINGS: dict[str, dict] = {
    "de": {"n_words": 100_000, "capital_nouns": True},
    "es": {"n_words": 70_000},
    "zh": {"n_words": 30_000},
}


def main(data: Path, wordnet: Path, lang: list[str] = typer.Option(list(INPUTS))) -> None:
    for code in lang:
        if code == "zh":
            chinese_letters.main(data / CEDICT)
        paths = {f"paths.{name}": str(data / path) for name, path in INPUTS[code].items()}
        config = load_config(CONFIG, paths | {"paths.wordnet": str(wordnet), "nlp.lang": code})
        config["initialize"]["components"]["polarity"]["lexicon"].update(SETTINGS.get(code, {}))
        nlp = load_model_from_config(config, auto_fill=True)
        nlp.initialize()
        output = Path("training") / code
        output.mkdir(parents=True, exist_ok=True)
        nlp.to_disk(output)
        bundle_lexicon.main(output)


if __name__ == "__main__":
    typer.run(main)
