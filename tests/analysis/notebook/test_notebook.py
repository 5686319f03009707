from xml.etree import ElementTree

import pytest
from spacy.tokens import Span

from spacy_absa.analysis import show_aspects, show_tree
from spacy_absa.annotations import CONSTITUENTS, set_group
from spacy_absa.structure.parses import read_trees
from spacy_absa.structure.sentences import split_sentences

PHRASES = [(2, 12, "S"), (2, 6, "S"), (2, 4, "NP"), (4, 6, "VP"), (7, 11, "S"), (7, 9, "NP"), (9, 11, "VP")]


@pytest.fixture
def doc(toy_nlp):
    doc = toy_nlp("Hello. The lid is bad & the zip is good.")
    set_group(doc, CONSTITUENTS, [Span(doc, *phrase) for phrase in PHRASES])
    return doc


def test_aspects_show_with_their_opinions_and_markup_stays_text(toy_nlp):
    doc = toy_nlp("<script>x</script> The lid is bad.")
    doc.spans["aspects"].append(Span(doc, 0, len(doc), "<i>", span_id="given"))
    picture = show_aspects(doc)._repr_html_()
    assert "negative · build" in picture and "of lid" in picture and "&lt;i&gt;" in picture
    assert "<script" not in picture and "<i>" not in picture
    assert show_aspects(doc, categories=True).count("negative · build") == 2


def test_the_tree_shows_the_layers_that_the_model_reads(doc):
    from spacy_absa.polarity.graphs import aspect_layers

    svg = ElementTree.fromstring(show_tree(doc.spans["aspects"][0])._repr_html_())
    assert (
        " ".join(each.text for each in svg.findall("*[@class='word']"))
        == "The lid is bad & the zip is good ."
    )
    assert [each.text for each in svg.findall("*[@class='phrase']")] == [label for *_, label in PHRASES]
    layers = aspect_layers(read_trees(doc, split_sentences(doc))[1], 1, 2)
    drawn = [layer.findall("{*}rect") for layer in svg.findall("*[@class='layer']")]
    assert list(map(len, drawn)) == [len(layer.groups) for layer in layers]
    assert [sum(box.get("fill") != "none" for box in boxes) for boxes in drawn] == [1] * len(layers)
    assert svg.findall("*[@class='read']")


def test_a_missing_annotation_names_the_component(toy_nlp):
    with pytest.raises(ValueError, match="absa_terms"):
        show_aspects(toy_nlp.make_doc("The lid."))
    doc = toy_nlp("The lid.")
    with pytest.raises(ValueError, match="absa_syntax"):
        show_tree(doc.spans["aspects"][0])
