"""What the v2 encoders read: the text's own pieces, emoji, neighbours; and the paper's pooled summary."""

import pickle

import numpy as np
import pytest
import torch
from spacy.util import registry
from support import toys
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from spacy_absa.encoder.spelling import TextSplitter, name_emoji
from spacy_absa.structure.neighbours import in_context
from spacy_absa.structure.sentences import split_sentences

TEXT = "It won't charge (sadly), and I can't return it."


@pytest.fixture(scope="module")
def bytes_tokenizer():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), show_progress=False)
    tokenizer.train_from_iterator([TEXT, f" {TEXT}"], trainer)
    return tokenizer


def splitter(tokenizer, max_pieces=512):
    template = {"start": [0], "middle": [0], "end": [0], "second_type": 0, "unknown": 1}
    return TextSplitter(tokenizer=tokenizer.to_str(), template=template, max_pieces=max_pieces)


def encoder(name, sample, **settings):
    model = registry.architectures.get("spacy-absa.Transformer.v2")(name, **settings)
    return model.initialize(X=split_sentences(sample))


def test_the_pieces_are_those_of_the_whole_text(bytes_tokenizer, blank):
    [sentence] = split_sentences(blank(TEXT))
    pieces = splitter(bytes_tokenizer)(sentence)
    assert pieces.ids[1:-1] == bytes_tokenizer.encode(TEXT).ids
    read = [bytes_tokenizer.decode(pieces.ids[slice(*each)]) for each in pieces.words]
    assert list(zip(sentence.words, read, strict=True))[1:4] == [
        ("wo", " won"),
        ("n't", " won't"),
        ("charge", " charge"),
    ]


def test_only_the_first_word_that_is_read_has_no_space_before_it(bytes_tokenizer, blank):
    item = in_context(split_sentences(blank("Cons:\nIt broke.\nThey lost it.")))[1]
    read = bytes_tokenizer.decode(splitter(bytes_tokenizer)(item).ids[1:-1])
    assert read == "Cons: It broke. They lost it."


def test_neighbours_give_way_where_there_is_no_room(bytes_tokenizer, blank):
    first, _ = in_context(split_sentences(blank(f"{TEXT} {TEXT}")))
    roomy, tight = (splitter(bytes_tokenizer, room)(first) for room in (512, 20))
    assert len(roomy.ids) > len(tight.ids) >= 19 and tight.words == roomy.words


@pytest.mark.parametrize(
    ("word", "read"),
    [
        (" 👎", " thumbs down sign"),
        ("👍🏽", " thumbs up sign"),
        ("★☆", " black star white star"),
        (" 20°", " 20°"),
    ],
)
def test_emoji_are_read_by_name(word, read):
    assert name_emoji(word) == read


def test_emoji_differ_for_an_encoder_that_has_none(tiny_transformer, blank):
    model = encoder(tiny_transformer, blank("food"))
    up, down = (model.predict(split_sentences(blank(f"food {each} \u200b"))) for each in "👍👎")
    assert up.shape == (4, 32) and not np.allclose(up[1], down[1], atol=1e-3)


@pytest.mark.parametrize("neighbours", [True, False])
def test_the_same_sentence_is_read_anew_beside_another(tiny_transformer, neighbours):
    settings = {
        "@architectures": "spacy-absa.Transformer.v2",
        "name": tiny_transformer,
        "neighbours": neighbours,
    }
    nlp = toys.all_stages(settings)
    nlp.initialize(lambda: toys.raw_examples(nlp))
    shared = pickle.loads(pickle.dumps(nlp)).get_pipe("absa_encoder")
    docs = [nlp.make_doc(f"We ordered soup. It was {word}.") for word in ("great", "dreadful")]
    vectors, _ = shared.read([split_sentences(doc)[0] for doc in docs], "context")
    assert np.allclose(*np.split(vectors, 2), atol=1e-5) != neighbours


def test_the_pooled_summary_is_berts_own(tiny_transformer, blank):
    from transformers import AutoModel, AutoTokenizer

    texts = ["the food is great", "the fan is noisy and the screen was dreadful"]
    model = encoder(tiny_transformer, blank("food"), pooled=True, attention_dropout=True)
    vectors = model.predict([split_sentences(blank(text))[0] for text in texts])
    inputs = AutoTokenizer.from_pretrained(tiny_transformer)(texts, padding=True, return_tensors="pt")
    with torch.no_grad():
        expected = AutoModel.from_pretrained(tiny_transformer)(**inputs).pooler_output
    assert np.allclose(vectors[[0, 5]], expected.numpy(), atol=1e-5)
    assert toys.networks(model)[0].transformer.config.attention_probs_dropout_prob == 0.1
