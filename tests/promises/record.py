"""Record what the installed release offers and stores, for later releases to be tested against.

PYTHONPATH=tests python tests/promises/record.py CHECKOUT, where CHECKOUT is that release's.
"""

import sys
from importlib.metadata import version
from pathlib import Path

import spacy
import srsly
import torch
from promises import interface
from promises.reading import predictions, stored_results, weight_sums
from spacy.tokens import DocBin
from spacy.training import Example
from support import toys
from thinc.api import Adam
from transformers import BertConfig, BertModel, BertTokenizer

from spacy_absa.layers.bridge import NetworkShim

REVIEWS = [toys.PAPER, "", "It came late 🙁\nThe screen is superb, but it costs too much."]
SENTENCES = ["The fan is noisy.", toys.PAPER]
SEEDS = "kitchen: [food, soup, ribs]\nmachine: {fan: 2, battery life: 1}\n"
MEANING = {"@architectures": "spacy-absa.EncoderListener.v1", "view": "meaning"}


def record_interface(checkout, folder):
    names = interface.python_names() + interface.registered_names()
    offered = {
        "parameters": {name: interface.parameters(interface.resolve(name)) for name in names},
        "flags": interface.flags(),
        "factories": interface.factory_settings(),
        "project": interface.project_names(checkout),
    }
    lines = (
        {"kind": kind, "name": name, "offered": each}
        for kind in offered
        for name, each in offered[kind].items()
    )
    srsly.write_jsonl(folder / "interface.jsonl", lines)


def record_docs(folder):
    docs = list(spacy.load("absa_bisyn").pipe(REVIEWS))
    DocBin(docs=docs).to_disk(folder / "docs.spacy")
    (folder / "doc.bin").write_bytes(docs[-1].to_bytes())
    srsly.write_jsonl(folder / "docs.jsonl", map(stored_results, docs))


def record_encoder(folder):
    words = {token.lower_ for doc in toys.gold_docs(spacy.blank("en").vocab) for token in doc}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(words)]
    BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)}).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = BertConfig(vocab_size=len(pieces), max_position_embeddings=128, initializer_range=0.2, **sizes)
    BertModel(config).save_pretrained(folder)


def record_pipeline(name, encoder, folder, *, compact):
    nlp = toys.all_stages({**encoder, "retention": 1.0}, width=16)
    toys.train(nlp, toys.raw_examples(nlp), steps=120)
    categories = nlp.add_pipe("absa_categories", config={"model": {"encoder": MEANING}})
    categories.set_seeds(folder / "seeds.yml")
    categories.update([Example(nlp(text), nlp(text)) for text in SENTENCES], sgd=Adam(0.01))
    for layer in (layer for _, component in nlp.pipeline for layer in component.model.walk()):
        for shim in (shim for shim in layer.shims if isinstance(shim, NetworkShim)):
            shim.compact = compact
    nlp.to_disk(folder / name)
    loaded = spacy.load(folder / name)
    expected = {
        "predictions": {text: predictions(loaded(text)) for text in SENTENCES},
        "seeds": loaded.get_pipe("absa_categories").seeds,
        "category_weights": weight_sums(loaded.get_pipe("absa_categories").model),
    }
    srsly.write_jsonl(folder / f"{name}.jsonl", [expected])


def main():
    checkout = Path(sys.argv[1]).resolve()
    folder = Path("tests/promises") / version("absa-bisyn")
    folder.mkdir()
    record_interface(checkout, folder)
    record_docs(folder)
    record_encoder(folder / "encoder")
    (folder / "seeds.yml").write_text(SEEDS)
    whole = toys.transformer(str(folder / "encoder"))
    record_pipeline("packed", whole, folder, compact=True)
    adapters = whole | {"@architectures": "spacy-absa.AdaptedTransformer.v1", "rank": 4}
    record_pipeline("adapters", adapters, folder, compact=False)


if __name__ == "__main__":
    main()
