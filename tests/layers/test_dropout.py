import pytest
import torch

from spacy_absa.layers.dropout import QuickDropout


@pytest.mark.parametrize("share", [0.0, 0.1, 0.5])
def test_it_drops_its_share_and_scales_the_rest_and_their_gradient(share):
    torch.manual_seed(0)
    inputs = torch.ones(301, 333, requires_grad=True)
    output = QuickDropout(share)(inputs)
    output.sum().backward()
    assert (output == 0).float().mean().item() == pytest.approx(share, abs=0.005)
    assert output[output != 0].unique().tolist() == pytest.approx([1 / (1 - share)])
    assert inputs.grad.equal(output)


def test_masks_follow_torchs_seed_and_prediction_drops_nothing():
    dropout, inputs = QuickDropout(0.5), torch.ones(100)
    torch.manual_seed(0)
    first, second = dropout(inputs), dropout(inputs)
    torch.manual_seed(0)
    assert dropout(inputs).equal(first) and not first.equal(second)
    assert dropout.eval()(inputs).equal(inputs)
