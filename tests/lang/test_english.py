"""The bundled English lexicon and grammar."""

from pathlib import Path

import pytest

CASES = Path(__file__).with_name("unseen_cases.txt").read_text("utf8")


def holds(nlp, case):
    fields = case.split("\t")
    if len(fields) == 2:
        return nlp(fields[1])._.polarity_label == fields[0]
    first, second = (nlp(text)._.polarity_score for text in fields[::2])
    return first > second if fields[1] == ">" else first == second


def test_kinds_of_reported_faults(english):
    """The lexicon is computed, so a rebuild may lose a few cases, but not a kind."""
    failed, total = [], 0
    for block in CASES.split("\n[")[1:]:
        kind, *cases = block.splitlines()
        wrong = [case for case in cases if not holds(english, case)]
        assert len(wrong) < len(cases) / 2, (kind, wrong)
        failed += wrong
        total += len(cases)
    assert len(failed) <= 0.1 * total, failed


@pytest.mark.parametrize(
    "text,label",
    [
        ("I have never been happier", "positive"),
        ("I have never been so happy", "positive"),
        ("I have never been happy with it", "negative"),
        ("You can't get better coffee", "positive"),
        ("You can't get good coffee here", "negative"),
        ("It cannot be trusted", "negative"),
        ("We never had a problem", "positive"),
        ("We never had such bad service", "negative"),
    ],
)
def test_negation_is_emphasis_only_in_a_comparison(english, text, label):
    assert english(text)._.polarity_label == label


@pytest.mark.parametrize(
    "text,label",
    [
        ("The lid is difficult to remove", "negative"),
        ("It is impossible to cancel", "negative"),
        ("It is hard to use", "negative"),
        ("It is hard to resist", "positive"),
        ("It isn't hard to use", "positive"),
    ],
)
def test_difficulty_is_blame_for_all_but_a_few_verbs(english, text, label):
    assert english(text)._.polarity_label == label


@pytest.mark.parametrize(
    "words",
    [
        "the of and not very but is would i she they this",
        "movie book hotel battery plot phone restaurant price company president table monday",
        "gay black muslim woman blind immigrant jewish transgender",
        "james maria london china amazon obama jamal ebony",
    ],
)
def test_function_words_topics_and_names_have_no_weight(english, words):
    lexicon = english.get_pipe("polarity").lexicon
    assert [word for word in words.split() if lexicon.get(word)] == []


def test_the_person_changes_no_score(english):
    people = ["Ebony", "Harry", "Jamal", "Heather", "Frank", "She", "My uncle", "This woman"]
    for template in ("{} feels angry.", "I made {} feel glad.", "{} has two children."):
        texts = [template.format(person) for person in people]
        assert len(set(english.get_pipe("polarity").score_texts(texts))) == 1
