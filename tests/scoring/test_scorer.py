import itertools
import math
import random

import numpy as np
import pandas as pd
import pytest
import spacy
from spacy.training import Example

from spacy_polarity import Entry, Lexicon, Model, PolarityError
from spacy_polarity.scoring.grammar import BOUNDARIES, Grammar

WORDS = """good great okay bad awful crashes loved rip off rip-off not never n't wasn't very too but
although if whether wish the room Room GOOD goood enough no only of #goodtimes @good 好 é
, . ! !!! ? ; :) 👍🏾 <b> <br> &amp; &#39;t “ ” &lt;3"""
CHUNKS = [*WORDS.split(), "\n", "\n\n", "\t", "👍\u200d\xa0", "ﷺ", "¨"]


def random_texts(count, seed=0):
    rng = random.Random(seed)
    return [
        "".join(rng.choice(CHUNKS) + rng.choice(["", " ", " ", " ", "  "]) for _ in range(length))
        for length in (rng.randrange(25) for _ in range(count))
    ]


def terms(doc):
    return [term["term"] for term in doc._.polarity_explanation]


def test_the_documented_formula(small):
    net, opposed, peak = 0.8 + 0.5 - 0.6, 0.6, 0.8
    expected = net / (net + opposed / 2 + 0.25) * peak / math.sqrt(1 + peak**2)
    assert small("great, clean, crash")._.polarity_score == pytest.approx(expected)


def test_only_a_polar_term_absorbs_the_word_before_it():
    nlp = spacy.blank("en")
    nlp.add_pipe("polarity").lexicon = {"wonderfully": 0.8, "calm": 0.4, "act": 0.01}
    assert terms(nlp("wonderfully calm")) == ["calm"]
    assert terms(nlp("wonderfully acted")) == ["wonderfully", "act"]


@pytest.mark.parametrize("before", ["I can't sleep", "never again", "I wish I had", "too"])
@pytest.mark.parametrize("emoji", ["👍", ":)"])
def test_no_shifter_turns_an_emoji_round(small, before, emoji):
    assert small(f"{before} {emoji}")._.polarity_score == small(emoji)._.polarity_score


def test_tokens_sentences_and_labels(small):
    doc = small("The room wasn't clean. We loved the food. It is red.")
    assert [sent._.polarity_label for sent in doc.sents] == ["negative", "positive", "neutral"]
    assert [token.text for token in doc if token._.polarity_score] == ["clean", "loved"]


@pytest.mark.parametrize("text", ["", " ", "\n", "\0", "the"])
def test_nothing_to_score(small, text):
    doc = small(text)
    assert (doc._.polarity_score, doc._.polarity_label) == (0.0, "neutral")
    assert doc._.polarity_explanation == []


@pytest.mark.parametrize(
    "text,expected",
    [
        ("crashes crashed crashing loving", ["crash", "crash", "crash", "love"]),
        ("goods and news", []),
        ("a rip-off, ripped off", ["rip off", "rip off"]),
        ("goooood #GreatDay", ["good", "great"]),
        ("👍🏾👍:)))", ["👍", "👍", ":)"]),
        ('<a title="very good" href="bad">x</a> @good good@bad.org www.good.org/bad', []),
        ("we met at Great Falls today", []),
        ("the food was Great today", ["great"]),
    ],
)
def test_matching(small, text, expected):
    assert terms(small(text)) == expected


def test_a_line_break_ends_a_sentence_only_before_a_capital(small):
    assert small("It was not\ngood")._.polarity_label == "negative"
    assert small("Ready or maybe not\r\nGood room")._.polarity_label == "positive"


def test_the_longest_phrase_wins(small):
    small.get_pipe("polarity").lexicon = {"x y": 1, "y z w": -1, "x": 0.5, "q q": 1}
    assert terms(small("x y z w")) == ["x", "y z w"]
    assert terms(small("q q q q q")) == ["q q", "q q"]


def test_a_term_that_reads_as_a_contraction_does_not_hide_the_negator(small):
    small.get_pipe("polarity").lexicon = {"cant": 0.1, "don't": 0.1, "have-not": 0.1, "like": 0.5}
    for text in ("I can't like it", "I don't like it", "I have not liked it"):
        assert small(text)._.polarity_label == "negative"


def test_a_neutral_word_does_not_hide_a_negated_term():
    nlp = spacy.blank("zh")
    nlp.add_pipe("polarity").lexicon = {"不干": 0.0, "干净": 0.6}
    assert nlp("不干净")._.polarity_label == "negative"


def test_a_negated_weight_replaces_the_multiplier(small):
    small.get_pipe("polarity").lexicon = Lexicon([Entry("work", 0.0, negated=-0.6)])
    assert small("it works")._.polarity_explanation == []
    assert small("it doesn't work")[-1]._.polarity_score == -0.6


def test_every_interface_agrees_whatever_the_batch(small):
    texts = random_texts(400)
    polarity = small.get_pipe("polarity")
    docs = list(small.pipe(texts, batch_size=37))
    scores = polarity.score_texts(texts).tolist()
    assert scores == [doc._.polarity_score for doc in docs]
    assert scores == [doc[:]._.polarity_score for doc in docs]
    assert scores == [small(text)._.polarity_score for text in texts]
    assert scores == polarity.score_texts(texts[::-1]).tolist()[::-1]
    assert list(polarity.explain_texts(texts)) == [doc._.polarity_explanation for doc in docs]
    assert np.count_nonzero(scores) > 200 and max(map(abs, scores)) < 1


def test_explanations_add_up(small):
    for doc in small.pipe(random_texts(400, seed=1)):
        explanation = doc._.polarity_explanation
        assert sum(term["share"] for term in explanation) == pytest.approx(doc._.polarity_score)
        total = sum(term["contribution"] for term in explanation)
        assert sum(token._.polarity_score for token in doc) == pytest.approx(total)
        for term in explanation:
            multiplier = math.prod(shifter["multiplier"] for shifter in term["shifters"])
            assert term["contribution"] == pytest.approx(term["weight"] * multiplier)
            for part in (term, *term["shifters"]):
                assert doc.text[part["start"] : part["end"]] == part["text"]


def test_length_does_not_saturate_the_score(small):
    assert small("It was good. " * 2000)._.polarity_score < small("Great!")._.polarity_score


@pytest.mark.parametrize(
    "unit", ["👍", "not ", "a", "a.", "<a ", "a@", "!", "#a", "q ", "1,", "a'"]
)
def test_long_runs(small, unit):
    polarity = small.get_pipe("polarity")
    assert polarity.score_texts([unit * 50_000 + " . great"])[0] > 0


def test_a_text_past_the_limit_is_refused(small):
    with pytest.raises(PolarityError, match="20,000,001 characters"):
        small.get_pipe("polarity").score_texts(["a" * 20_000_001])


def test_missing_values_give_nan(small):
    polarity = small.get_pipe("polarity")
    for dtype in (object, "string"):
        scores = polarity.score_texts(pd.Series(["good", None, "", np.nan], dtype=dtype))
        assert np.isnan(scores).tolist() == [False, True, False, True]
    assert polarity.score_texts([]).shape == (0,)


@pytest.mark.parametrize("texts", ["good", [3], [b"good"], pd.DataFrame({"good": ["bad"]})])
def test_what_is_not_a_sequence_of_texts(small, texts):
    with pytest.raises(PolarityError, match="not a"):
        small.get_pipe("polarity").score_texts(texts)


def test_an_endless_stream(small):
    scores = small.get_pipe("polarity").stream_scores(itertools.cycle(["good", "bad"]))
    assert np.sign(list(itertools.islice(scores, 3))).tolist() == [1, -1, 1]


def test_a_language_with_no_lexicon():
    nlp = spacy.blank("fi")
    polarity = nlp.add_pipe("polarity")
    with pytest.raises(PolarityError, match="'fi', only for .*en"):
        nlp("hyvä")
    polarity.lexicon = {"hyvä": 0.6}
    assert nlp("Hyvä!")._.polarity_label == "positive"


def test_spacy_evaluate(small):
    labelled = [("good", "positive"), ("a room", "POSITIVE"), ("bad", "negative"), ("", "neutral")]
    examples = [Example.from_dict(small.make_doc(t), {"cats": {c: 1.0}}) for t, c in labelled]
    scores = small.evaluate(examples)
    assert scores["polarity_sign_error"] == pytest.approx((0.25 + 0) / 2)
    assert scores["polarity_accuracy"] == 0.75
    assert scores["polarity_macro_f1"] == pytest.approx((2 / 3 + 1 + 2 / 3) / 3)
    assert scores["polarity_confusion"]["positive"] == {"negative": 0, "neutral": 1, "positive": 1}


def test_spacy_evaluate_reads_only_the_polarity_categories(small):
    labelled = [("good", {"sport": 1.0, "positive": 1.0}), ("bad", {"positive": 0, "negative": 0})]
    examples = [Example.from_dict(small.make_doc(t), {"cats": cats}) for t, cats in labelled]
    scores = small.evaluate(examples)
    assert (scores["polarity_texts"], scores["polarity_accuracy"]) == (1, 1.0)


@pytest.mark.parametrize("date", ["10/10/2020", "5/5/24", "2020/10/10", "1/5/2021,", "(9/10/23)"])
def test_a_date_is_no_rating(english, date):
    assert english(f"Delivered {date} to the depot")._.polarity_label == "neutral"
    assert english("10/10")._.polarity_label == "positive"


def test_a_shifter_gives_way_to_a_term_that_overlaps_it(small):
    small.get_pipe("polarity").override({"very keen": 0.5, "not a": 0.0, "a gem": 0.8})
    for text, term in (("not very keen", "very keen"), ("not a gem", "a gem")):
        [found] = small(text)._.polarity_explanation
        assert (found["term"], found["negated"]) == (term, True)


@pytest.mark.parametrize(
    "lang,text",
    [("zh", "很难吃"), ("zh", "我很难过"), ("zh", "不干净"), ("it", "Non lo consiglio")],
)
def test_a_negator_takes_no_word_of_a_term(lang, text):
    polarity = spacy.blank(lang).add_pipe("polarity", config={"context": False})
    assert polarity.score_details([text])["label"] == ["negative"]


def test_a_concession_needs_no_comma(small):
    bad, awful, great = small("Despite the bad and awful rain it was great")._.polarity_explanation
    assert [len(term["shifters"]) for term in (bad, awful, great)] == [1, 1, 0]


def test_a_long_run_of_combining_marks_is_one_word(small):
    assert small.get_pipe("polarity").score_texts(["a" + "\u0301\u0323" * 200_000 + " good"]) > 0


def test_a_shifter_that_looks_at_a_full_stop_leaves_it(small):
    doc = small("I hoped it was clean, but it was not. Good bread!")
    assert doc._.polarity_explanation[-1]["contribution"] == small("Good!")[0]._.polarity_score


def test_a_model_with_no_terms_and_no_rules_scores_zero():
    grammar = Grammar({}, dict.fromkeys(BOUNDARIES, ()))
    assert Model("xx", Lexicon(), grammar).scorer(["good", ""]).scores.tolist() == [0, 0]
