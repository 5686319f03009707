"""A corpus of five sentences, and pipelines small enough to learn it by heart."""

import re

import spacy
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_absa.annotations import ASPECTS, CONSTITUENTS, OPINIONS, set_group
from spacy_absa.layers.bridge import NetworkShim
from spacy_absa.structure.tree import Bracket, build_tree

PAPER = "The food is great but the service and the environment are dreadful."
PAPER_TREE = (
    "(S (S (NP The food) (VP is (ADJP great))) but"
    " (S (NP (NP the service) and (NP the environment)) (VP are (ADJP dreadful))) .)"
)
PAPER_HEADS = [1, 3, 3, 3, 11, 6, 11, 9, 9, 6, 11, 3, 3]

# The constituents, each word's head and its label, and each aspect's words, polarity and opinion word.
CORPUS = [
    (
        PAPER_TREE,
        PAPER_HEADS,
        "det nsubj cop ROOT cc det nsubj cc det conj cop conj punct",
        [(1, 2, "positive", 3), (6, 7, "negative", 11), (9, 10, "negative", 11)],
    ),
    (
        "(S (NP The fan) (VP is (ADJP noisy)) .)",
        [1, 3, 3, 3, 3],
        "det nsubj cop ROOT punct",
        [(1, 2, "negative", 3)],
    ),
    (
        "(S (NP The battery life) (VP is (ADJP superb)) .)",
        [2, 2, 4, 4, 4, 4],
        "det compound nsubj cop ROOT punct",
        [(1, 3, "positive", 4)],
    ),
    (
        "(S (NP We) (VP ordered (NP soup)) .)",
        [1, 1, 1, 1],
        "nsubj ROOT obj punct",
        [(2, 3, "neutral", None)],
    ),
    ("(S (VP Try))", [0], "ROOT", []),
]
LISTENER = {"@architectures": "spacy-absa.EncoderListener.v1"}


def read_tree(text):
    """The words and brackets of "(S (NP The fan) ...)", parents first."""
    words, brackets, unclosed = [], [], []
    for part in re.findall(r"\([^\s()]+|\)|[^\s()]+", text):
        if part == ")":
            index = unclosed.pop()
            brackets[index] = brackets[index]._replace(end=len(words))
        elif part.startswith("("):
            unclosed.append(len(brackets))
            brackets.append(Bracket(len(words), 0, part[1:]))
        else:
            words.append(part)
    return words, brackets


def tree_of(text):
    words, brackets = read_tree(text)
    return build_tree(brackets, len(words))


def parsed_doc(vocab, tree, heads=None, labels=None):
    words, brackets = read_tree(tree)
    spaces = [following != "." for following in [*words[1:], "."]]
    deps = labels.split() if labels else heads and ["dep"] * len(words)
    doc = Doc(vocab, words, spaces, heads=heads, deps=deps)
    set_group(doc, CONSTITUENTS, (Span(doc, *bracket) for bracket in brackets))
    return doc


def mark(doc, aspects, **attrs):
    """Set gold aspects, given as (start, end, polarity) or with an opinion word's position after those."""
    named = {f"gold-{number}": aspect for number, aspect in enumerate(aspects)}
    set_group(doc, ASPECTS, (Span(doc, *each[:3], span_id=name) for name, each in named.items()), **attrs)
    if opinions := {name: each[3] for name, each in named.items() if each[3:] and each[3] is not None}:
        set_group(doc, OPINIONS, (Span(doc, at, at + 1, span_id=name) for name, at in opinions.items()))
    return doc


def gold_docs(vocab):
    docs = [mark(parsed_doc(vocab, *row[:3]), row[3]) for row in CORPUS]
    for doc in docs:
        doc.spans.setdefault(OPINIONS, [])
    return docs


def raw_examples(nlp):
    return [Example(nlp.make_doc(doc.text), doc) for doc in gold_docs(nlp.vocab)]


def given_docs(vocab):
    """The corpus with its trees and its aspects, unlabelled."""
    docs = [parsed_doc(vocab, *row[:3]) for row in CORPUS]
    for doc, (*_, aspects) in zip(docs, CORPUS, strict=True):
        doc.spans[ASPECTS] = [doc[start:end] for start, end, *_ in aspects]
    return docs


def parsed_examples(nlp):
    return list(map(Example, given_docs(nlp.vocab), gold_docs(nlp.vocab)))


def transformer(name, **settings):
    defaults = {"mixed_precision": False, "learn_rate_scale": 0.2}
    return {"@architectures": "spacy-absa.Transformer.v1", "name": name, **defaults, **settings}


def shared_context(encoder):
    return {"@architectures": "spacy-absa.SharedContext.v1", "encoder": encoder}


def add_stage(nlp, factory, source, **settings):
    """`source` is the stage's encoder or, for absa_polarity, its context."""
    own = {
        "absa_syntax": {"@architectures": "spacy-absa.BiaffineChartParser.v1", "encoder": source, "depth": 1},
        "absa_terms": {"@architectures": "spacy-absa.TermTagger.v1", "encoder": source},
        "absa_polarity": {"@architectures": "spacy-absa.BiSynGAT.v1", "context": source, "blocks": 1},
    }[factory]
    model = {**own, "width": 32, "dropout": 0.0, "mixed_precision": False, **settings}
    return nlp.add_pipe(factory, config={"model": model})


def one_stage(factory, source, **settings):
    nlp = spacy.blank("en")
    add_stage(nlp, factory, source, **settings)
    return nlp


def all_stages(encoder, **settings):
    """A pipeline of the shipped one's shape, without the categories."""
    nlp = spacy.blank("en")
    nlp.add_pipe("absa_encoder", config={"model": encoder})
    add_stage(nlp, "absa_syntax", LISTENER, **settings)
    add_stage(nlp, "absa_terms", LISTENER, **settings)
    add_stage(nlp, "absa_polarity", shared_context(LISTENER), **settings)
    return nlp


def train(nlp, examples, steps):
    """Initialize the pipeline and train it. Returns each step's losses."""
    fix_random_seed(0)
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.005)
    annotates = [name for name in nlp.pipe_names if name == "absa_syntax" and name != nlp.pipe_names[-1]]
    return [nlp.update(examples, sgd=optimizer, annotates=annotates) for _ in range(steps)]


def reloaded(nlp, folder):
    nlp.to_disk(folder)
    return spacy.load(folder)


def networks(model):
    return [shim.network for layer in model.walk() for shim in layer.shims if isinstance(shim, NetworkShim)]


def without_gradient(model):
    """The names of the trainable parameters that no gradient has reached."""
    return [
        name
        for network in networks(model)
        for name, parameter in network.named_parameters()
        if parameter.requires_grad and (parameter.grad is None or not parameter.grad.any())
    ]
