"""The heads' blocks give in ONNX Runtime what they give in torch."""

import copy
import pickle

import pytest
import torch
from torch import nn

from spacy_absa.layers.blocks import length_mask, projection
from spacy_absa.layers.lowering import Dense
from spacy_absa.polarity.attention import GraphAttention
from spacy_absa.syntax.network import BiLSTM

WIDTH = 32
COUNT, LONGEST = 120, 20  # enough to be shared among threads


@pytest.fixture(params=["dense", "graph", "lstm"])
def case(request):
    """A block, and a function that gives its output at the real words."""
    torch.manual_seed(0)
    words, lengths = torch.randn(COUNT, LONGEST, WIDTH), torch.randint(1, LONGEST + 1, (COUNT,))
    edges = (torch.rand(COUNT, LONGEST, LONGEST) < 0.2) | torch.eye(LONGEST, dtype=torch.bool)
    block, others = {
        "dense": (projection(WIDTH, 8, 0.1), ()),
        "graph": (GraphAttention(WIDTH, 4, 0.1), (edges,)),
        "lstm": (BiLSTM(width=WIDTH, depth=2, dropout=0.1), (lengths,)),
    }[request.param]
    shake(block)
    return block.eval(), lambda block: block(words, *others)[length_mask(lengths, LONGEST)].detach()


@torch.no_grad()
def shake(block):
    for each in block.parameters():
        each += 0.1 * torch.randn_like(each)


def agrees_with_torch(block, read):
    with torch.no_grad():
        lowered = read(block)
    return block._session is not None and torch.allclose(lowered, read(block), atol=1e-4)


@pytest.mark.parametrize("threads", [1, 2])
def test_the_runtime_gives_what_torch_gives(case, threads, monkeypatch):
    monkeypatch.setattr(torch, "get_num_threads", lambda: threads)
    assert agrees_with_torch(*case)


def test_it_follows_weights_that_were_trained_or_loaded(case):
    block, read = case
    first = copy.deepcopy(block.state_dict())
    assert agrees_with_torch(block, read)
    shake(block.train())
    assert agrees_with_torch(block.eval(), read)
    block.load_state_dict(first)
    assert agrees_with_torch(block, read)


def test_a_block_that_has_predicted_can_be_pickled(case):
    block, read = case
    assert agrees_with_torch(block, read)
    assert agrees_with_torch(pickle.loads(pickle.dumps(block)), read)


def test_no_rows_give_no_rows():
    with torch.no_grad():
        assert projection(WIDTH, 8, 0.1).eval()(torch.zeros(0, 5, WIDTH)).shape == (0, 5, 8)


def test_a_layer_that_the_runtime_lacks_is_named():
    with torch.no_grad(), pytest.raises(TypeError, match="Tanh"):
        Dense(nn.Linear(2, 2), nn.Tanh()).eval()(torch.zeros(1, 2))
