"""The graphs of the paper's example (Figures 2, 3, 6 and 7), and of each variant in its Tables 3 and 4."""

from itertools import combinations

import pytest
import torch
from support import toys
from support.toys import PAPER_HEADS, PAPER_TREE, read_tree, tree_of

from spacy_absa.annotations import ASPECTS
from spacy_absa.polarity.attention import GraphAttention, HierarchicalAttention
from spacy_absa.polarity.graphs import aspect_layers, segmentation_term, top_clauses

FOOD, GREAT, DREADFUL = 1, 3, 11

# The phrases of each layer that "service" reads, lowest first. Of four layers, the second is dropped.
SERVICE_LAYERS = [
    [(0, 2), (2, 3), (3, 4), (4, 5), (5, 7), (7, 8), (8, 10), (10, 11), (11, 12), (12, 13)],
    [(0, 4), (4, 5), (5, 12), (12, 13)],
    [(0, 13)],
]
PHRASES = [
    {pair for start, end in layer for pair in combinations(range(start, end), 2)} for layer in SERVICE_LAYERS
]
ARCS = {tuple(sorted(arc)) for arc in enumerate(PAPER_HEADS) if arc[0] != arc[1]}


def texts(tree, ranges):
    words, _ = read_tree(tree)
    return [" ".join(words[start:end]) for start, end in ranges]


def ancestors(tree, start, end):
    layers = aspect_layers(tree_of(tree), start, end)
    return texts(tree, [(layer.phrase.start, layer.phrase.end) for layer in layers])


def test_the_layers_of_the_papers_example():
    food = aspect_layers(tree_of(PAPER_TREE), FOOD, FOOD + 1)
    assert [texts(PAPER_TREE, layer.groups) for layer in food] == [
        ["The food", "is great", "but", "the service and the environment", "are dreadful", "."],
        ["The food is great", "but", "the service and the environment are dreadful", "."],
        ["The food is great but the service and the environment are dreadful ."],
    ]
    assert [layer.groups for layer in aspect_layers(tree_of(PAPER_TREE), 6, 7)] == SERVICE_LAYERS


@pytest.mark.parametrize(
    ("tree", "aspect", "expected"),
    [
        ("(S (VP (VP Try (NP ribs))))", (1, 2), ["Try ribs"]),
        ("(S Go (PP for (NP the ribs)))", (3, 4), ["the ribs", "Go for the ribs"]),
        ("(S (NP The ribs) (VP rock hard))", (1, 3), ["The ribs rock hard"]),
        ("(NP ribs)", (0, 1), ["ribs"]),
    ],
    ids=["repeated partitions", "only S, NP and VP", "an aspect that is no phrase", "the whole sentence"],
)
def test_which_ancestors_give_a_layer(tree, aspect, expected):
    assert ancestors(tree, *aspect) == expected


def test_the_clauses_of_the_papers_example():
    assert top_clauses(tree_of(PAPER_TREE)) == [(0, 4), (5, 12)]
    assert top_clauses(tree_of(f"(ROOT {PAPER_TREE})")) == [(0, 4), (5, 12)]


@pytest.mark.parametrize(
    ("tree", "left", "right", "expected"),
    [
        (PAPER_TREE, (1, 2), (6, 7), "but"),
        (PAPER_TREE, (6, 7), (9, 10), "and"),
        ("(S (NP The staff) (VP spilt (NP the soup)))", (1, 2), (4, 5), "spilt the"),
        ("(S (NP fan) (ADVP very much) , (NP lid))", (0, 1), (4, 5), "very much ,"),
        ("(NP battery life)", (0, 1), (1, 2), ""),
        ("(NP battery life)", (0, 2), (1, 2), ""),
    ],
)
def test_segmentation_terms(tree, left, right, expected):
    assert texts(tree, [segmentation_term(tree_of(tree), left, right)]) == [expected]


def graphs_read(name, module, aspects=None, **variant):
    """The graph that each attention layer of a module gets, with the paper's example first in its batch."""
    nlp = toys.one_stage("absa_polarity", toys.shared_context(toys.transformer(name)), **variant)
    nlp.initialize()
    network = toys.networks(nlp.get_pipe("absa_polarity").model.get_ref("head"))[0]
    seen = []
    for path, layer in network.named_modules():
        if path.startswith(module) and isinstance(layer, GraphAttention):
            layer.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[1]))
    doc = toys.given_docs(nlp.vocab)[0]
    if aspects:
        doc.spans[ASPECTS] = [doc[start:end] for start, end in aspects]
    longer = toys.parsed_doc(nlp.vocab, "(S" + " a" * 20 + ")", [0] * 20)
    longer.spans[ASPECTS] = [longer[index : index + 1] for index in range(4)]
    list(nlp.pipe([doc, longer]))
    return seen


def edges(graph, size):
    """The pairs of a node and another that it attends to. Nodes from `size` on are padding."""
    assert graph.diagonal().all()
    assert not graph[:size, size:].any()
    return {(reader, source) for reader, source in graph[:size].nonzero().tolist() if reader != source}


def both_ways(pairs):
    return {*pairs, *(pair[::-1] for pair in pairs)}


@pytest.mark.parametrize(
    ("syntax", "expected"),
    [
        ("none", []),
        ("dependency", [ARCS] * 3),
        ("constituency", PHRASES),
        ("product", [layer & ARCS for layer in PHRASES]),
        ("sum", [layer | ARCS for layer in PHRASES]),
        ("conditional_sum", [layer | (ARCS - {(GREAT, DREADFUL)}) for layer in PHRASES]),
    ],
)
def test_each_syntax_variant_reads_the_papers_graph(tiny_transformer, syntax, expected):
    graphs = graphs_read(tiny_transformer, "intra", syntax=syntax, blocks=2)
    assert [edges(graph[1], 13) for graph in graphs] == [both_ways(layer) for layer in expected] * 2


def test_the_words_of_an_aspect_are_linked(tiny_transformer):
    graphs = graphs_read(tiny_transformer, "intra", [(5, 8)], syntax="dependency")
    assert edges(graphs[0][0], 13) == both_ways(ARCS | {(5, 7), (6, 7)})


# From the first and third aspect to the second: food, but, service, and, environment.
TOWARDS_SERVICE = {(1, 0), (2, 1), (2, 3), (3, 4)}


@pytest.mark.parametrize(
    ("relations", "nodes", "expected"),
    [
        ("aspect_context", 5, [TOWARDS_SERVICE, {(0, 1), (1, 2), (3, 2), (4, 3)}]),
        ("aspect_context_undirected", 5, [both_ways(TOWARDS_SERVICE)]),
        ("adjacent", 3, [both_ways({(0, 1), (1, 2)})]),
        ("bi_adjacent", 3, [{(1, 0), (1, 2)}, {(0, 1), (2, 1)}]),
        ("global", 3, [both_ways({(0, 1), (1, 2), (0, 2)})]),
    ],
)
def test_each_relations_variant_reads_the_papers_graph(tiny_transformer, relations, nodes, expected):
    [graphs] = graphs_read(tiny_transformer, "inter", relations=relations, relation_depth=1)
    assert [edges(graph, nodes) for graph in graphs[::2]] == expected


def test_without_relations_there_is_no_graph_of_aspects(tiny_transformer):
    assert graphs_read(tiny_transformer, "inter", relations="none") == []


def test_a_node_hears_only_its_neighbours():
    torch.manual_seed(0)
    nodes = torch.randn(1, 3, 8, requires_grad=True)
    graph = torch.tensor([[[1, 1, 0], [0, 1, 1], [1, 0, 1]]], dtype=torch.bool)
    GraphAttention(8, heads=2, dropout=0.0)(nodes, graph)[0, 0].square().sum().backward()
    assert nodes.grad[0].any(dim=1).tolist() == [True, True, False]


def test_a_shallow_tree_runs_fewer_layers():
    torch.manual_seed(0)
    stack = HierarchicalAttention(8, blocks=2, layers=3, heads=2, dropout=0.0)
    words, graphs = torch.randn(1, 4, 8), torch.ones(1, 3, 4, 4, dtype=torch.bool)
    expected = stack.layers[3](stack.layers[0](words, graphs[:, 0]), graphs[:, 0])
    torch.testing.assert_close(stack(words, graphs, torch.tensor([1])), expected)
