import random

import pytest

THINGS = ["blender", "lid", "motor", "jar", "blade", "cord", "box", "handle"]
PRAISE = ["great", "excellent", "wonderful", "perfect", "superb", "lovely", "good"]
BLAME = ["awful", "terrible", "poor", "horrible", "useless", "dreadful", "bad"]


def make_reviews(n=400, positive=0.5, praise=(), blame=(), seed=0):
    """Reviews whose sentences mostly agree. Only the unhappy ones mention the warranty."""
    rng = random.Random(seed)
    reviews = []
    for _ in range(n):
        is_happy = rng.random() < positive
        words = [*PRAISE, *praise] if is_happy else [*BLAME, *blame]
        sentences = [
            f"The {rng.choice(THINGS)} is {rng.choice(['', 'very '])}{first} and {second}."
            for first, second in (rng.sample(words, 2) for _ in range(3))
        ]
        reviews.append(" ".join(sentences) + ("" if is_happy else " I have the warranty with me."))
    return reviews


def make_chinese_reviews(n=400, seed=0):
    rng = random.Random(seed)
    things = ["屏幕", "电池", "键盘", "包装", "声音", "外壳", "镜头", "手机"]
    sides = ["好", "漂亮", "精致", "流畅", "耐用"], ["差", "糟糕", "粗糙", "模糊", "迟钝"]
    return [
        "".join(
            "{}很{}，也{}。".format(rng.choice(things), *rng.sample(sides[i % 2], 2))
            for _ in range(3)
        )
        for i in range(n)
    ]


@pytest.fixture(scope="session")
def reviews():
    return make_reviews


@pytest.fixture
def write(tmp_path):
    def write(name, lines):
        path = tmp_path / name
        path.write_text("".join(f"{line}\n" for line in lines), "utf8")
        return path

    return write


@pytest.fixture
def english_file(write):
    return write("en.txt", make_reviews(praise=["zippy"], blame=["gunky"]))


@pytest.fixture
def chinese_file(write):
    return write("zh.txt", make_chinese_reviews())


@pytest.fixture(scope="session")
def run():
    from typer.testing import CliRunner

    from spacy_polarity.cli import app

    return lambda *args, input=None: CliRunner().invoke(app, list(map(str, args)), input=input)
