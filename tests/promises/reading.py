"""What a program reads from a Doc, as plain data."""

from support.toys import networks


def stored_results(doc):
    def read(span):
        place = [span.start, span.end, span.label_, span.kb_id_, span.id_]
        return [*place, span._.polarity, span._.polarity_scores, span._.category]

    return {
        "text": doc.text,
        "cats": doc.cats,
        "heads": [[token.head.i, token.dep_] for token in doc],
        "constituents": [[span.start, span.end, span.label_] for span in doc.spans["constituents"]],
        "opinions": [[words.text for words in aspect._.opinions] for aspect in doc.spans["aspects"]],
        **{key: list(map(read, doc.spans[key])) for key in ("aspects", "clauses", "categories")},
    }


def predictions(doc):
    """The outputs of each stage's weights. How a text is cut into clauses is no part of what was stored."""
    labels = [
        [[token.head.i, token.dep_] for token in doc],
        [[span.start, span.end, span.label_] for span in doc.spans["constituents"]],
        [[span.text, span.label_] for span in doc.spans["aspects"]],
    ]
    return labels, [score for span in doc.spans["aspects"] for score in span._.polarity_scores.values()]


def weight_sums(model):
    tensors = [each for network in networks(model) for each in network.state_dict().items()]
    return {name: tensor.double().abs().sum().item() for name, tensor in tensors}
