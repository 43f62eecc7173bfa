import numpy as np
import pytest
import spacy
from scipy import sparse
from thinc.api import Config, ConfigValidationError

from spacy_polarity import ConvergenceWarning, PolarityError, registry
from spacy_polarity.graphs.graph import Graph
from spacy_polarity.graphs.vectors import unit_vectors

METHODS = [
    *("SignedPageRank", "SpinModel", "LabelPropagation", "SentProp"),
    *("HittingTime", "ShortestPath", "Bootstrapping"),
]


def make(name, **settings):
    return registry.polarity_propagators.get(f"spacy_polarity.{name}.v1")(**settings)


def chain(*weights):
    return Graph.from_edges((str(i), str(i + 1), weight) for i, weight in enumerate(weights))


def random_case(number, directed):
    rng = np.random.default_rng(number)
    weights = rng.normal(0.7, size=(30, 30)) * (rng.random((30, 30)) < 0.15)
    np.fill_diagonal(weights, 0)
    weights[-1] = 0
    graph = Graph(map(str, range(30)), weights if directed else weights + weights.T)
    weights = graph.weights.toarray().astype(float)
    degrees = abs(weights).sum(axis=1)
    return graph, np.r_[1, 0.5, -1, np.zeros(27)], weights, np.where(degrees, degrees, 1)


cases = pytest.mark.parametrize("case", [random_case(n, d) for n in range(3) for d in (0, 1)])


@cases
def test_pagerank_solves_the_papers_equation(case):
    graph, seeds, weights, degrees = case
    exact = np.linalg.solve(np.eye(30) - 0.8 * (weights / degrees[:, None]).T, seeds)
    run = make("SignedPageRank")(graph, seeds)
    assert run.converged
    assert run.scores == pytest.approx(exact / abs(exact).max(), abs=1e-4)


@cases
def test_label_propagation_is_a_fixed_point(case):
    graph, seeds, weights, degrees = case
    scores = make("LabelPropagation")(graph, seeds).scores
    assert scores == pytest.approx(np.where(seeds, seeds, weights @ scores / degrees), abs=1e-5)


@cases
def test_sentprop_on_positive_links_is_the_papers_ratio(case):
    graph, seeds, weights, degrees = case
    system = np.eye(30) - 0.9 * abs(weights) / np.sqrt(np.outer(degrees, degrees))
    praise = np.linalg.solve(system, seeds.clip(min=0) / 1.5)
    total = praise + np.linalg.solve(system, -seeds.clip(max=0))
    scores = make("SentProp")(graph.with_weights(abs(weights)), seeds).scores
    reached = total > 1e-9
    assert (scores[reached] + 1) / 2 == pytest.approx(praise[reached] / total[reached], abs=1e-4)


@pytest.mark.parametrize("beta", [0.5, 2.0])
def test_spins_are_a_fixed_point(beta):
    graph, seeds, weights, degrees = random_case(0, False)
    spins = make("SpinModel", beta=beta, alpha=1)(graph, seeds).scores
    pull = weights / np.sqrt(np.outer(degrees, degrees)) @ spins
    assert spins == pytest.approx(np.tanh(beta * pull + 2 * seeds), abs=1e-4)


def test_the_rules_for_beta():
    links = sparse.random_array((2000, 2000), density=0.005, random_state=0)
    graph = Graph(map(str, range(2000)), links + links.T)
    seeds = np.r_[1, 1, -1, np.zeros(1997)]
    assert make("SpinModel", max_magnetization=0.1)(graph, seeds).facts["beta"] == 1.0
    assert make("SpinModel", max_magnetization=0)(graph, seeds).facts["beta"] == 0.9
    # The first seed's near neighbour is against it, until a high beta brings the far ones in.
    graph = Graph.from_edges([("a", "b", 1), ("a", "x", 6), ("x", "c", 20), ("b", "d", 9)])
    facts = make("SpinModel", beta="leave_one_out")(graph, np.array([1, -1, 0, 1, -1])).facts
    assert len(facts["tried"]) == 20
    assert facts["tried"][0]["seed_errors"] > facts["seed_errors"] == 0


@pytest.mark.parametrize(
    "name,settings,expected",
    [
        ("LabelPropagation", {}, [1, 0.5, 0, -0.5, -1]),
        ("ShortestPath", {}, [1, 0.5, 0, -0.5, -1]),
        ("Bootstrapping", {}, [1, 0.5, 0, -0.5, -1]),
        # With a horizon of 2, the nearness to one end is 1, 26/97, 7/97, 2/97 and 1/97.
        ("HittingTime", {"horizon": 2}, [96 / 98, 24 / 28, 0, -24 / 28, -96 / 98]),
    ],
)
def test_a_chain_between_two_seeds(name, settings, expected):
    run = make(name, **settings)(chain(1, 1, 1, 1), np.array([1.0, 0, 0, 0, -1]))
    assert run.scores == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", METHODS)
def test_signs_and_unreachable_nodes(name):
    graph = Graph.from_edges([("good", "a", 1), ("bad", "b", 1), ("a", "c", -1), ("x", "y", 1)])
    scores = make(name)(graph, np.array([1.0, 0, -1, 0, 0, 0, 0])).scores
    across_negative_link = 0 if name in ("HittingTime", "ShortestPath") else -1
    assert np.sign(scores).tolist() == [1, 1, -1, -1, across_negative_link, 0, 0]


def test_polarities_apart_get_equal_mass():
    graph, seeds = chain(1, 1, 1, 1), np.array([1.0, 0, 0, 0, -0.1])
    assert make("SignedPageRank")(graph, seeds).scores[3] > 0
    scores = make("SignedPageRank", polarities="apart")(graph, seeds).scores
    assert scores == pytest.approx(-scores[::-1], abs=1e-5)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("name", METHODS[:5])
def test_stopping_early_is_reported(name, directed):
    with pytest.warns(ConvergenceWarning, match="after [12] steps"):
        run = make(name, max_iter=1)(*random_case(0, directed)[:2])
    assert not run.converged


@pytest.mark.parametrize(
    "name,settings",
    [
        ("SignedPageRank", {"damping": 1}),
        ("SignedPageRank", {"max_iter": 0}),
        ("SignedPageRank", {"polarities": "alone"}),
        ("SpinModel", {"beta": -1}),
        ("SpinModel", {"beta": "best"}),
        ("SentProp", {"tol": float("nan")}),
        ("HittingTime", {"horizon": 1}),
    ],
)
def test_settings_out_of_range(name, settings):
    with pytest.raises(PolarityError, match=f"{next(iter(settings))} is"):
        make(name, **settings)(chain(1), np.array([1.0, -1]))


def test_a_config_is_checked_against_the_methods_own_settings():
    block = {"@polarity_propagators": "spacy_polarity.SignedPageRank.v1"}
    filled = spacy.registry.fill(Config({"method": block}))["method"]
    assert filled["damping"] == 0.8 and not {"graph", "seeds"} & filled.keys()
    with pytest.raises(ConfigValidationError, match="dumping"):
        spacy.registry.resolve({"method": block | {"dumping": 0.5}})


def test_resampling_doubts_a_word_that_hangs_on_one_seed():
    edges = [("p", "sure", 1), ("q", "sure", 1), ("p", "unsure", 1), ("n", "other", 1)]
    graph = Graph.from_edges(edges)
    propagate = make("Resampling", propagator=make("LabelPropagation", damping=0.3))
    runs = [propagate(graph, np.array([1.0, 0, 1, 0, -1, 0])) for _ in range(2)]
    _, sure, _, unsure, _, other = runs[0].confidence
    assert unsure < 0.7 < sure < other == pytest.approx(1)
    assert (runs[0].scores == runs[1].scores).all()


def test_self_training_adds_the_surest_words_as_seeds():
    given = []

    def spy(graph, seeds):
        given.append(np.sign(seeds).tolist())
        return make("LabelPropagation")(graph, seeds)

    make("SelfTraining", propagator=spy, rounds=1, share=0.25)(
        chain(*[1] * 5), np.r_[1.0, [0] * 4, -1]
    )
    assert given == [[1, 0, 0, 0, 0, -1], [1, 1, 0, 0, -1, -1]]


def test_vectors_overrule_a_stray_link():
    words = [*"abcdwxyz"]
    edges = [("good", w, 1) for w in "abcz"] + [("bad", w, 1) for w in "dwxy"] + [("a", "new", 1)]
    graph = Graph.from_edges(edges)
    graph.vectors = unit_vectors(words, np.repeat([[1.0, 0], [0, 1]], 4, axis=0))
    seeds = np.array([{"good": 1.0, "bad": -1}.get(node.name, 0) for node in graph.nodes])
    scores = make("VectorRegression", propagator=make("LabelPropagation"))(graph, seeds).scores
    assert [np.sign(scores[graph.words[w][0]]) for w in [*words, "new"]] == [1] * 4 + [-1] * 4 + [1]
