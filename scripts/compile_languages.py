"""Compile the bundled languages' tables, so that loading one builds nothing.

A language whose files have changed since still loads, only more slowly.
"""

from itertools import islice

import numpy as np
import typer

from spacy_polarity import Model
from spacy_polarity import lang as languages
from spacy_polarity.scoring.tables import compile_tables
from spacy_polarity.scoring.text.pieces import is_spaced
from spacy_polarity.training.translate.vocabulary import word_frequencies

_N_WORDS, _N_SHOUTED, _N_CONTRACTED, _N_NUMBERS = 40_000, 3000, 150, 2100


def common_chunks(model: Model) -> list[str]:
    """The words that most text is made of, the commonest first."""
    shares = word_frequencies(model.lang)
    words = list(islice(shares, _N_WORDS))
    if model.lang == "en":
        # English takes no word from wordfreq, whose lists are share-alike.
        listed = {*model.grammar.common_words.split(), *model.lexicon}
        listed |= model.context.match.word_ids.keys() if model.context else set()
        words = sorted(listed, key=lambda word: (-shares.get(word, 0), word))
    if not is_spaced(words[0]):
        words = list(dict.fromkeys("".join(words)))
    words = [word for word in words[:_N_WORDS] if " " not in word]
    # Each word stands beside its capitalised form, where it takes little room.
    forms = (form for word in words for form in (word, word.capitalize()))
    shouted = (word.upper() for word in words[:_N_SHOUTED])
    contracted = (
        form.replace("'", apostrophe)
        for word in words[:_N_CONTRACTED]
        for clitic in model.grammar.clitics
        for joined in [clitic + word if clitic.endswith("'") else word + clitic]
        for form in (joined, joined.capitalize())
        for apostrophe in "'’"
    )
    numbers = map(str, range(_N_NUMBERS))
    return list(dict.fromkeys([*",.!?", *forms, *shouted, *contracted, *numbers]))


def main(lang: list[str] = typer.Option(languages.supported_languages())) -> None:
    for code in lang:
        path = languages.FOLDER / code / languages.COMPILED_FILE
        path.unlink(missing_ok=True)
        model = languages.bundled_model(code)
        tables = compile_tables(model.lexicon, model.grammar)
        chunks = common_chunks(model)
        records = model.compile(tables).encode.records(chunks)
        compiled = {
            "sources": languages.checksum_of_sources(code),
            "model": model.without_context().to_dict(),
            "tables": tables._asdict(),
            "chunks": " ".join([*chunks, ""]),
            "records": [array.astype(np.int32) for array in records],
        }
        languages.write_packed(compiled, path)
        print(f"Wrote {path.stat().st_size / 1000:,.0f} kB to {path}")


if __name__ == "__main__":
    typer.run(main)
