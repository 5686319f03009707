"""Record what the installed release offers and stores, for later releases to be tested against.

PYTHONPATH=tests python tests/promises/record.py CHECKOUT, where CHECKOUT is that release's.
"""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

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

from spacy_absa.categories.prior import Prior, write_prior
from spacy_absa.layers.bridge import NetworkShim

REVIEWS = [toys.PAPER, "", "It came late 🙁\nThe screen is superb, but it costs too much."]
SENTENCES = ["The fan is noisy.", toys.PAPER]
SEEDS = "kitchen: [food, soup, ribs]\nmachine: {fan: 2, battery life: 1}\n"
MEANING = {"@architectures": "spacy-absa.EncoderListener.v1", "view": "meaning"}
BISYN_V2 = {"@architectures": "spacy-absa.BiSynGAT.v2", "width": 16}
CORRECTIONS = "text,term,label,category\nThe fan is noisy.,fan,positive,draught\n"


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


def trained(encoder, polarity=None, polarity_context=None):
    nlp = toys.all_stages({**encoder, "retention": 1.0}, width=16)
    if polarity:
        nlp.remove_pipe("absa_polarity")
        toys.add_stage(
            nlp, "absa_polarity", polarity_context or toys.shared_context(toys.LISTENER), **polarity
        )
    toys.train(nlp, toys.raw_examples(nlp), steps=120)
    return nlp


def record_pipeline(nlp, path, *, compact, hdae=None):
    categories = nlp.add_pipe("absa_categories", config={"model": {"encoder": MEANING, **(hdae or {})}})
    categories.set_seeds(path.parent / "seeds.yml")
    categories.update([Example(nlp(text), nlp(text)) for text in SENTENCES], sgd=Adam(0.01))
    for layer in (layer for _, component in nlp.pipeline for layer in component.model.walk()):
        for shim in (shim for shim in layer.shims if isinstance(shim, NetworkShim)):
            shim.compact = compact
    nlp.to_disk(path)
    record_answers(path)


def record_answers(path):
    loaded = spacy.load(path)
    docs = list(map(loaded, SENTENCES))
    expected = {
        "predictions": {doc.text: predictions(doc) for doc in docs},
        "cats": {doc.text: doc.cats for doc in docs},
        "seeds": loaded.get_pipe("absa_categories").seeds,
        "category_weights": weight_sums(loaded.get_pipe("absa_categories").model),
    }
    srsly.write_jsonl(path.with_name(f"{path.name}.jsonl"), [expected])


def record_v1(folder):
    whole = toys.transformer(str(folder / "encoder"))
    record_pipeline(trained(whole), folder / "packed", compact=True)
    adapters = whole | {"@architectures": "spacy-absa.AdaptedTransformer.v1", "rank": 4}
    record_pipeline(trained(adapters), folder / "adapters", compact=False)


def record_v2(folder):
    """The shipped pipelines' two shapes, the paper's form, and a pipeline with precedents."""
    whole = toys.transformer(str(folder / "encoder")) | {"@architectures": "spacy-absa.Transformer.v2"}
    adapters = whole | {"@architectures": "spacy-absa.AdaptedTransformer.v2", "rank": 4}
    pooled = whole | {"pooled": True, "raw_pieces": False, "neighbours": False}
    pairs = {"@architectures": "spacy-absa.PairContext.v1", "encoder": pooled, "term_encoder": pooled}
    with TemporaryDirectory(dir=".") as scratch:
        prior, corrections = Path(scratch, "prior"), Path(scratch, "corrections.csv")
        write_prior(Prior(width=16, rank=2), prior)
        # The config keeps this path, so it must not be absolute.
        hdae = {"@architectures": "spacy-absa.HDAE.v2", "prior": f"{Path(scratch).name}/prior"}
        record_pipeline(trained(whole, BISYN_V2), folder / "packed_v2", compact=True, hdae=hdae)
        record_pipeline(trained(adapters, BISYN_V2), folder / "adapters_v2", compact=False, hdae=hdae)
        paper = trained(whole, BISYN_V2 | {"view": "summary"}, pairs)
        record_pipeline(paper, folder / "pairs", compact=False)
        corrections.write_text(CORRECTIONS)
        finetune = ["finetune", corrections, "--model", folder / "packed_v2", "-o", folder / "tuned"]
        subprocess.run([sys.executable, "-m", "spacy", "absa", *finetune], check=True)
    record_answers(folder / "tuned")


def main():
    checkout = Path(sys.argv[1]).resolve()
    commit = subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], cwd=checkout, text=True)
    folder = Path("tests/promises") / f"{version('absa-bisyn')}+{commit.strip()}"
    folder.mkdir()
    record_interface(checkout, folder)
    record_docs(folder)
    record_encoder(folder / "encoder")
    (folder / "seeds.yml").write_text(SEEDS)
    record_v1(folder)
    record_v2(folder)


if __name__ == "__main__":
    main()
