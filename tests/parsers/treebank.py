"""The trees on which the tests train their tiny parsers."""

from spacy_absa.annotations import CONSTITUENTS

# Each sentence's constituents, then its heads (from 1; 0 is the root) and their labels.
TREEBANK = [
    (
        "(S (NP (DT The) (NN fan)) (VP (VBZ is) (ADJP (JJ noisy))) (. .))",
        [2, 3, 0, 3, 3],
        "det nsubj root acomp punct",
    ),
    (
        "(S (S (NP (DT The) (NN food)) (VP (VBZ is) (ADJP (JJ great)))) (CC but)"
        " (S (NP (DT the) (NN service)) (VP (VBZ is) (ADJP (JJ dreadful)))) (. .))",
        [2, 3, 0, 3, 3, 7, 8, 3, 8, 3],
        "det nsubj root acomp cc det nsubj conj acomp punct",
    ),
    (
        "(S (VP (VB Try) (NP (DT the) (NNS ribs))) (. !))",
        [0, 3, 1, 1],
        "root det dobj punct",
    ),
    (
        "(S (VP (VB Avoid)))",
        [0],
        "root",
    ),
]

FAN = "The fan is noisy."
FAN_PHRASES = [("S", FAN), ("NP", "The fan"), ("VP", "is noisy"), ("ADJP", "noisy")]
CONTRAST = "The food is great but the service is dreadful."


def phrases(doc):
    return [(span.label_, span.text) for span in doc.spans[CONSTITUENTS]]


def arcs(doc):
    return [(token.head.i, token.dep_) for token in doc]


def syntax(doc):
    return phrases(doc), arcs(doc), [token.is_sent_start for token in doc]
