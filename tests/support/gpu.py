from contextlib import contextmanager

from thinc.api import require_cpu

from spacy_absa.devices import use_gpu

TOLERANCE = 5e-3  # cuDNN multiplies in TF32


@contextmanager
def on_gpu():
    use_gpu(0)
    try:
        yield
    finally:
        require_cpu()
