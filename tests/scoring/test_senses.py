"""Terms such as `low ~ price`, whose weight holds only beside one thing."""

import pytest
import spacy

from spacy_polarity import read_lexicon, write_lexicon

LEXICON = {"low": -0.3, "low ~ price": 0.5, "long ~ wait": -0.5, "long ~ battery life": 0.4}
# A cheap thing, a dear one and a long wait, in each bundled language.
BUNDLED = {
    "en": "The fees are low|The prices were a bit high|The wait was long",
    "nl": "De prijzen zijn laag|Hoge kosten|De wachttijd was lang",
    "de": "Niedrige Preise|Die Gebühren sind hoch|Die Wartezeit war lang",
    "fr": "Les prix sont bas|Des tarifs élevés|L'attente était longue",
    "es": "Precios bajos|Los precios son altos|La espera fue larga",
    "it": "I prezzi sono bassi|Costi elevati|L'attesa è stata lunga",
    "pt": "Preços baixos|As taxas são altas|A espera foi longa",
    "ro": "Prețuri mici|Prețurile sunt mari|Așteptarea a fost lungă",
    "ar": "الأسعار منخفضة|الأسعار مرتفعة|الانتظار كان طويلا",
    "zh": "价格很低|费用高|排队很长",
}


@pytest.fixture
def polarity():
    polarity = spacy.blank("en").add_pipe("polarity")
    polarity.lexicon = LEXICON
    return polarity


def terms(polarity, text):
    return [term["term"] for term in next(polarity.explain_texts([text]))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("low prices", ["low ~ price"]),
        ("a low room price", ["low ~ price"]),
        ("The price of the room was low.", ["low ~ price"]),
        ("price low today", ["low ~ price"]),
        ("The battery life is long", ["long ~ battery life"]),
        ("The wait for the battery life was long", ["long ~ battery life"]),
        ("low", ["low"]),
        ("a long bridge", []),
        ("low, price aside", ["low"]),
        ("The price is fine and morale is low", ["low"]),
        ("The price buys a low table", ["low"]),
        ("low on the list price", ["low"]),
    ],
)
def test_a_sense_needs_its_thing_nearby(polarity, text, expected):
    assert terms(polarity, text) == expected


def test_a_sense_is_shifted_like_any_term(polarity):
    [[term]] = polarity.explain_texts(["The wait was not long"])
    assert (term["text"], term["weight"], term["negated"]) == ("long", -0.5, True)
    assert term["contribution"] > 0


def test_a_thing_in_another_text_does_not_count(polarity):
    texts = ["low", "price", "low", "a low price"] * 300
    assert polarity.score_texts(texts).tolist() == [polarity.score_texts([t])[0] for t in texts]
    assert polarity.score_texts(texts)[0] < 0 < polarity.score_texts(texts)[3]


def test_overrides_add_senses_and_replace_them(polarity):
    polarity.override({"cold ~ beer": 0.6, "low": -0.9})
    assert terms(polarity, "The beers were cold") == ["cold ~ beer"]
    assert terms(polarity, "low prices") == ["low"]


def test_senses_survive_a_file(polarity, tmp_path):
    write_lexicon(polarity.lexicon, tmp_path / "lexicon.tsv")
    polarity.lexicon = read_lexicon(tmp_path / "lexicon.tsv")
    assert terms(polarity, "a long wait") == ["long ~ wait"]


@pytest.mark.parametrize("lang", BUNDLED)
def test_each_language_knows_prices_and_waits(lang):
    details = spacy.blank(lang).add_pipe("polarity").score_details(BUNDLED[lang].split("|"))
    assert details["label"].tolist() == ["positive", "negative", "negative"]


def test_a_report_shows_a_sense_with_its_thing():
    polarity = spacy.blank("en").add_pipe("polarity")
    (wait,) = polarity.find_topics(["The wait was long."], {"wait": []})
    assert wait["complaints"] == ["wait was long"]
