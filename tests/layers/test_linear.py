import pytest
import torch

from spacy_absa.layers.linear import OneDnnLinear

pytestmark = pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="needs torch's oneDNN")


@pytest.mark.parametrize("shape", [(1, 8), (32, 8), (3, 15, 8)])
@pytest.mark.parametrize("bias", [True, False])
def test_prediction_equals_the_plain_layer_also_after_the_weights_change(shape, bias):
    torch.manual_seed(0)
    layer, inputs = OneDnnLinear(8, 5, bias=bias), torch.randn(shape)
    for _ in range(2):
        with torch.no_grad():
            torch.testing.assert_close(layer(inputs), inputs @ layer.weight.T + (layer.bias if bias else 0))
            layer.weight.add_(1)
