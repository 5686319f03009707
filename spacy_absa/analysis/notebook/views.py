"""Pictures of a Doc for a notebook: its aspects, and the tree that an aspect's prediction read."""

from html import escape
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from spacy import displacy
from spacy.tokens import Doc, Span

from ...annotations import ASPECTS, CATEGORIES, CONSTITUENTS
from ...errors import AbsaError
from ...structure.parses import read_trees
from ...structure.sentences import split_sentences
from ...structure.tree import Phrase

_COLOURS = {"positive": "#9ecae8", "negative": "#f6b48f"}
_OTHER_COLOUR = "#dddddd"
_LETTER, _PADDING, _MARGIN = 8.5, 14, 110  # pixels; the margin holds the names of the layers


class Picture(str):
    """Markup that a notebook draws, and that can be saved like any string."""

    def _repr_html_(self) -> str:
        return str(self)


class _Node(NamedTuple):
    phrase: Phrase
    x: float
    depth: int
    children: list["_Node"]


def show_aspects(doc: Doc, *, categories: bool = False) -> Picture:
    """The aspects and their opinion words, through displaCy. `categories` adds the category mentions."""
    _require(doc, ASPECTS, "absa_terms")
    marks = [(span, _label(span), span._.polarity) for span in doc.spans[ASPECTS]]
    marks += [(each, f"of {span.text}", None) for span in doc.spans[ASPECTS] for each in span._.opinions]
    if categories:
        marks += [(span, _label(span), span._.polarity) for span in doc.spans.get(CATEGORIES, [])]
    # displaCy escapes the words but not the labels.
    spans = [
        {"start_token": span.start, "end_token": span.end, "label": escape(label)} for span, label, _ in marks
    ]
    colours = {escape(label): _COLOURS.get(polarity, _OTHER_COLOUR) for _, label, polarity in marks}
    data = {"text": doc.text, "tokens": [token.text for token in doc], "spans": spans}
    return Picture(
        displacy.render(data, style="span", manual=True, jupyter=False, options={"colors": colours})
    )


def show_tree(aspect: Span) -> Picture:
    """The constituency tree of the aspect's sentence as SVG, above the layers that BiSyn-GAT+ reads for it.

    In a layer, words attend to the others in their box. The box that holds the aspect is filled.
    """
    from ...polarity.graphs import aspect_layers

    if not isinstance(aspect, Span):
        raise TypeError('Pass one aspect, such as doc.spans["aspects"][0].')
    _require(aspect.doc, CONSTITUENTS, "absa_syntax")
    for sentence in split_sentences(aspect.doc):
        start, end = sentence.locate(aspect.start, aspect.end)
        if start < end:
            break
    else:
        raise AbsaError("The aspect holds no word.")
    (tree,) = read_trees(aspect.doc, [sentence])
    layers = aspect_layers(tree, start, end)
    words = sentence.words
    edges = [float(_MARGIN)]
    for word in words:
        edges.append(edges[-1] + max(len(word), 4) * _LETTER + _PADDING)
    templates = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return Picture(
        templates.get_template("tree.svg").render(
            root=_place(tree, edges, 0),
            height=_height(tree),
            words=words,
            edges=edges,
            start=start,
            end=end,
            layers=layers,
            read=[layer.phrase for layer in layers],
            title=f"{aspect.text}: {_label(aspect)}",
            colour=_COLOURS.get(aspect._.polarity, _OTHER_COLOUR),
        )
    )


def _require(doc: Doc, key: str, component: str) -> None:
    if key not in doc.spans:
        raise AbsaError(f"This Doc has no doc.spans[{key!r}]. Run it through a pipeline with {component}.")


def _label(span: Span) -> str:
    return " · ".join(filter(None, [span._.polarity, span._.category])) or "aspect"


def _place(phrase: Phrase, edges: list[float], depth: int) -> _Node:
    if not phrase.label:
        return _Node(phrase, (edges[phrase.start] + edges[phrase.end]) / 2, depth, [])
    children = [_place(branch, edges, depth + 1) for branch in phrase.branches()]
    return _Node(phrase, (children[0].x + children[-1].x) / 2, depth, children)


def _height(phrase: Phrase) -> int:
    return 1 + max(map(_height, phrase.children), default=0)
