"""The transformer that turns sentences into word vectors, once for all stages."""
