import csv
import json
import random
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_polarity import PolarityError

# Two complaints about the first thing, in two inflections, praise for another, and a vague noun.
LANGUAGES = {
    "en": ("battery batteries staff thing", "The battery is terrible.|The batteries were awful.|"
           "The staff was friendly.|The thing is great."),
    "nl": ("kamer kamers ontbijt ding", "De kamer was vies.|De kamers zijn slecht.|"
           "Het ontbijt was heerlijk.|Het ding is geweldig."),
    "de": ("bett betten frühstück ding", "Das Bett war schlecht.|Die Betten sind schrecklich.|"
           "Das Frühstück war lecker.|Das Ding ist toll."),
    "fr": ("écran écrans livraison chose", "L'écran est mauvais.|Les écrans sont horribles.|"
           "La livraison était parfaite.|La chose est géniale."),
    "es": ("habitación habitaciones desayuno cosa", "La habitación estaba sucia.|"
           "Las habitaciones son horribles.|El desayuno era delicioso.|La cosa es genial."),
    "it": ("camera camere colazione prodotto", "La camera era sporca.|Le camere sono orribili.|"
           "La colazione era ottima.|Il prodotto è fantastico."),
    "pt": ("hotel hotéis entrega coisa", "O hotel era péssimo.|Os hotéis são horríveis.|"
           "A entrega foi excelente.|A coisa é ótima."),
    "ro": ("camera camerele livrarea produsul", "Camera este murdară.|Camerele sunt groaznice.|"
           "Livrarea a fost excelentă.|Produsul este minunat."),
    "ar": ("الخدمة والخدمات الطعام المنتج", "الخدمة سيئة.|والخدمات سيئة جدا.|"
           "الطعام لذيذ.|المنتج رائع."),
    "zh": ("房间 酒店房间 早餐 东西", "房间很脏。|酒店房间太差了。|早餐很好吃。|东西很不错。"),
}  # fmt: skip


@pytest.fixture
def polarity(small):
    return small.get_pipe("polarity")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_topics_are_found_in_each_language(lang):
    words, texts = LANGUAGES[lang]
    thing, inflected, other, _ = words.split()
    blamed, praised = spacy.blank(lang).add_pipe("polarity").find_topics(texts.split("|") * 3)
    assert set(blamed["terms"]) == {thing, inflected} and praised["terms"] == [other]
    assert (blamed["negative"], blamed["positive"], praised["positive"]) == (6, 0, 3)
    assert set(blamed["quotes"]) == set(texts.split("|")[:2])


def test_languages_keep_their_own_terms():
    french = ["Le pain était vraiment délicieux et très bon."] * 20
    english = ["The dentist was terrible and I am still in pain."] * 20
    topics = spacy.blank("xx").add_pipe("polarity").find_topics(french + english)
    assert {row["topic"]: row["texts"] for row in topics} == {"pain": 20, "dentist": 20}


def test_phrases_join_their_main_word_and_the_usual_words_are_named(polarity):
    texts = ["The battery life is not good."] * 4 + ["My battery was awful. A great screen."] * 3
    battery, screen = polarity.find_topics([*texts, "Spare batteries exist.", None, ""])
    assert battery["terms"] == ["battery life", "battery", "batteries"] and battery["texts"] == 8
    assert (battery["complaints"], screen["praise"]) == (["not good", "awful"], ["great"])
    assert screen["quotes"] == ["A great screen."]


def test_the_usual_words_are_whole_and_never_the_topic_itself():
    polarity = spacy.blank("en").add_pipe("polarity")
    texts = ["The lid is easy to clean.", "The lid is way too loose."] * 3
    (lid,) = polarity.find_topics(texts)
    assert (lid["complaints"], lid["praise"]) == (["way too loose"], ["easy to clean"])

    dutch = spacy.blank("nl").add_pipe("polarity")
    dutch.override({"prijs": 0.4})
    (price,) = dutch.find_topics(["De prijs is er.", "De prijs was uitstekend."] * 3)
    assert price["praise"] == ["uitstekend"]


def test_a_faint_word_that_only_the_context_finds_is_no_usual_complaint():
    polarity = spacy.blank("en").add_pipe("polarity")
    text = "The parcel took three weeks. The parcel took two months to arrive."
    assert {term["source"] for term in next(polarity.explain_texts([text]))} == {"context"}
    (parcel,) = polarity.find_topics([text, text, "The parcel was awful."], {"parcel": []})
    assert (parcel["negative"], parcel["complaints"]) == (3, ["awful"])
    assert parcel["quotes"][0] == "The parcel was awful."

    (parcel,) = polarity.find_topics(["The parcel was empty."], {"parcel": []})
    assert parcel["complaints"] == ["empty"]


def test_a_topic_scores_what_is_said_about_it(small, polarity):
    topics = {"food": ["soup", "dishes"], "staff": "waiter"}
    texts = ["The soup was great but the waiters were awful.", "A dish.", "Great!", None]
    scores = polarity.score_topics(texts, topics)
    doc = small(texts[0])
    assert scores["food"][0] == pytest.approx(doc[1:2]._.polarity_toward)
    assert scores["food"][0] > 0.1 and scores["staff"][0] < -0.1
    np.testing.assert_array_equal(scores["food"][1:], [0, np.nan, np.nan])


def test_the_longest_term_wins_and_a_shared_one_counts_for_both(polarity):
    topics = {"room": [], "service": ["room service", "wait"], "speed": ["wait"], "car": []}
    scores = polarity.score_topics(["Good room service.", "A bad wait. Caring."], topics)
    mentioned = {name: (~np.isnan(values)).tolist() for name, values in scores.items()}
    no, yes = False, True
    assert mentioned == {
        "room": [no, no],
        "service": [yes, yes],
        "speed": [no, yes],
        "car": [no, no],
    }


def test_quotes_are_parts_of_the_texts_whatever_they_hold(polarity):
    rng = random.Random(0)
    listed = "the soup soup's was not good awful but , . ! \n #soup <br> 👍 &amp; 汤 x-ray"
    pieces = listed.split(" ")
    texts = [" ".join(rng.choices(pieces, k=rng.randrange(90))) for _ in range(300)]
    rows = polarity.find_topics(texts, {"soup": ["汤"]}) + polarity.find_topics(texts)
    assert rows[0]["texts"] > 200
    assert all(any(quote in text for text in texts) for row in rows for quote in row["quotes"])
    together = polarity.score_topics(texts, {"soup": []})["soup"]
    alone = [polarity.score_topics([text], {"soup": []})["soup"][0] for text in texts[:10]]
    np.testing.assert_allclose(alone, together[:10])


@pytest.mark.parametrize("topics", [{}, ["food"], {"food": [1]}, {"": ["soup"]}, "missing.csv"])
def test_bad_topics(polarity, topics):
    with pytest.raises(PolarityError, match="topic"):
        polarity.find_topics(["good"], topics)


def test_the_score_command_adds_a_column_for_each(run):
    Path("topics.csv").write_text("topic,terms\nfood,soup\nscore,rating\n")
    Path("in.csv").write_text("id,text\n1,The soup was awful. A good rating.\n2,Good\n3,\n")
    run("score", "in.csv", "--topics", "topics.csv", "-o", "out.csv")
    first, *others = csv.DictReader(Path("out.csv").read_text().splitlines())
    assert float(first["polarity_topic_food"]) < 0 < float(first["polarity_topic_score"])
    assert [row["polarity_topic_food"] for row in others] == ["", ""]
    lines = run("score", "in.csv", "--topics", "topics.csv", "--sentences").stdout.splitlines()
    has_food = [json.loads(line)["polarity_topic_food"] is not None for line in lines]
    assert has_food == [True, False, False, False]
