"""The public corpora: their file formats, their conversion to DocBins, and reading them for training."""
