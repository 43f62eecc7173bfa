"""Translators, which give a text its views in other languages."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from ..errors import PolarityError, check_range, import_extra
from ..registry import polarity_translators

_T5_PROMPTS = {
    f"en-{code}": f"translate English to {name}: "
    for code, name in (("de", "German"), ("fr", "French"), ("ro", "Romanian"))
}


# Takes texts, their language and the language wanted.
Translator: TypeAlias = Callable[[Sequence[str], str, str], Sequence[str]]


@polarity_translators("spacy_polarity.TransformersTranslator.v1")
class TransformersTranslator:
    """A T5 model, or another that CTranslate2 converts, decoded greedily in 8 bits.

    Characters that the model doesn't know are left out. A text is kept as it is if it has no known
    letter, or if its translation comes out blank.

    model: A name on the Hugging Face hub, or a folder.
    prompts: What goes before a text for each direction, as in {"en-de": ""}. By default, T5's.
    max_tokens: Longer texts and translations are cut here.
    """

    def __init__(
        self,
        model: str = "google-t5/t5-small",
        prompts: Mapping[str, str] | None = None,
        max_tokens: int = 200,
    ) -> None:
        check_range("max_tokens", max_tokens, 1, integer=True)
        self.model, self.prompts, self.max_tokens = model, prompts or _T5_PROMPTS, max_tokens

    def __reduce__(self) -> tuple:
        return type(self), (self.model, self.prompts, self.max_tokens)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        ctranslate2 = import_extra("ctranslate2", "translate")
        tokenizer = import_extra("transformers", "translate").AutoTokenizer
        with tempfile.TemporaryDirectory() as folder:
            converter = ctranslate2.converters.TransformersConverter(self.model)
            converter.convert(folder, quantization="int8", force=True)
            return tokenizer.from_pretrained(self.model), ctranslate2.Translator(folder)

    def __call__(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        prompt = self.prompts.get(f"{source}-{target}")
        if prompt is None:
            raise PolarityError(
                f"{self.model} has no prompt for {source}-{target}, only for "
                f"{', '.join(self.prompts)}. Give the translator another model and its prompts."
            )
        tokenizer, engine = self._loaded
        # The model would invent a sentence for a text in which it can read nothing.
        translations = {text: text for text in texts}
        known = {text: self._known_tokens(text) for text in translations}
        wanted = [text for text in known if any(map(str.isalpha, "".join(known[text])))]
        results = engine.translate_batch(
            [[*self._known_tokens(prompt), *known[text], tokenizer.eos_token] for text in wanted],
            beam_size=1,
            max_batch_size=64,
            max_input_length=self.max_tokens,
            max_decoding_length=self.max_tokens,
        )
        for text, result in zip(wanted, results):
            ids = tokenizer.convert_tokens_to_ids(result.hypotheses[0])
            translations[text] = tokenizer.decode(ids, skip_special_tokens=True).strip() or text
        return [translations[text] for text in texts]

    def _known_tokens(self, text: str) -> list[str]:
        tokenizer, _ = self._loaded
        ids = tokenizer.encode(text, add_special_tokens=False)
        return tokenizer.convert_ids_to_tokens(ids, skip_special_tokens=True)
