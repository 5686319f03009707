"""The transformer layer: pieces, packed rows and pooled vectors."""

import pickle

import numpy as np
import pytest
import torch
import transformers
from spacy.tokens import Doc
from support import toys

from spacy_absa.encoder.model import build_transformer
from spacy_absa.encoder.pieces import PairedSentence, Pieces, group_mixed_lengths, pack
from spacy_absa.structure.sentences import Sentence, split_sentences

TEXTS = ["The fan is noisy .", "Try", "We ordered zip and the food is great but the soup is dreadful"]
SIZES = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "initializer_range": 0.3}


def whole(vocab, words):
    return Sentence(Doc(vocab, words), np.arange(len(words)))


@pytest.fixture(scope="module")
def tokenizer(tiny_transformer):
    return transformers.AutoTokenizer.from_pretrained(tiny_transformer)


@pytest.fixture(scope="module")
def encoder(tiny_transformer):
    return build_transformer(tiny_transformer).initialize()


def expected_vectors(model, tokenizer, words, second=None):
    """The mean of all pieces, then of each word's, from transformers itself on this sentence alone."""
    inputs = tokenizer(words, second, is_split_into_words=True, return_tensors="pt")
    with torch.no_grad():
        types = {"token_type_ids": inputs["token_type_ids"]} if second else {}
        states = model(inputs["input_ids"], **types).last_hidden_state[0].numpy()
    own = (states[slice(*inputs.word_to_tokens(word))] for word in range(len(words)))
    return np.stack([each.mean(axis=0) for each in (states, *own)])


@pytest.mark.parametrize("kind", ["bert", "roberta", "distilbert"])
def test_packed_sentences_get_the_vectors_that_each_gets_alone(blank, tokenizer, tmp_path, kind):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(tokenizer), **SIZES)
    model = transformers.AutoModel.from_config(config).eval()
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    sentences = [whole(blank.vocab, text.split()) for text in TEXTS]
    expected = np.concatenate([expected_vectors(model, tokenizer, text.split()) for text in TEXTS])
    vectors = build_transformer(str(tmp_path)).initialize().predict(sentences)
    np.testing.assert_allclose(vectors, expected, atol=1e-4)


def test_a_pair_is_read_as_two_segments(blank, encoder, tokenizer, tiny_transformer):
    words = TEXTS[0].split()
    sentence = whole(blank.vocab, words)
    pair = PairedSentence(sentence.doc, sentence.tokens, whole(blank.vocab, ["fan"]))
    model = transformers.AutoModel.from_pretrained(tiny_transformer)
    expected = expected_vectors(model, tokenizer, words, ["fan"])
    np.testing.assert_allclose(encoder.predict([pair]), expected, atol=1e-4)


def test_every_word_keeps_a_piece_when_the_sentence_is_too_long_for_the_model(blank, encoder):
    sentence = whole(blank.vocab, ["\u200b", "x" * 5000, *["unpronounceable"] * 97, "great"])
    pieces = toys.networks(encoder)[0].splitter(sentence)
    assert len(pieces.ids) <= 256
    assert np.diff(pieces.words).min() >= 1
    assert encoder.predict([sentence]).shape == (101, 32)


def test_a_special_token_in_a_review_is_text_also_after_pickling(blank, encoder, tokenizer):
    splitter = toys.networks(encoder)[0].splitter
    for own, word in [(splitter, "[SEP]"), (pickle.loads(pickle.dumps(splitter)), "x[SEP]")]:
        assert own(whole(blank.vocab, [word])).ids.count(tokenizer.sep_token_id) == 1


def test_retention_pulls_the_meaning_vectors_back(blank, tiny_transformer):
    encoder = build_transformer(tiny_transformer, retention=1.0, mixed_precision=False).initialize()
    sentences = split_sentences(blank(TEXTS[0]))
    [network] = toys.networks(encoder)

    def pull():
        vectors, backprop = encoder.begin_update(sentences)
        backprop(np.zeros_like(vectors))
        return network.meaning.bias.grad

    assert pull().abs().max() < 1e-6
    torch.nn.init.constant_(network.meaning.bias, 0.5)
    assert pull().sum() > 0.1


def test_groups_for_packing_mix_lengths_and_hold_each_sentence_once():
    assert group_mixed_lengths([40, 10, 30, 20], budget=60) == [[1, 2], [3, 0]]
    assert group_mixed_lengths([500], budget=60) == [[0]]
    assert group_mixed_lengths([], budget=60) == []


@pytest.mark.parametrize(
    ("lengths", "shape"), [([40, 20, 20, 40, 40], (4, 40)), ([33, 33, 33], (3, 33)), ([7], (1, 7))]
)
def test_a_small_batch_gets_rows_of_a_width_that_leaves_no_gaps(lengths, shape):
    batch = pack([Pieces([5] * each, [0] * each, [(1, each - 1)]) for each in lengths], share_rows=True)
    assert batch.ids.shape == shape
    assert np.bincount(batch.owners.ravel()).tolist() == lengths
