"""Changing a pipeline's weights: from labels, from unlabelled text or from a teacher; and packing them."""
