from itertools import product

import pytest
import srsly

THINGS = ["hotel", "film", "phone", "meal", "book"]
MESSAGES = {
    "positive": ["I love this {} :)", "What a great {}!", "The {} was not bad, it was good"],
    "negative": ["I hate this {} :(", "What an awful {}!", "The {} was not good, it was bad"],
    "neutral": ["The {} is on Monday", "We saw a {} at noon", "A {} costs 20 dollars"],
}


@pytest.fixture(scope="session")
def messages():
    """Texts and their labels."""
    rows = [
        (pattern.format(thing), label)
        for thing, (label, patterns) in product(THINGS, MESSAGES.items())
        for pattern in patterns
    ]
    return [text for text, _ in rows], [label for _, label in rows]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        if isinstance(content, str):
            path.write_text(content, "utf8")
        else:
            srsly.write_jsonl(path, content)
        return str(path)

    return write
