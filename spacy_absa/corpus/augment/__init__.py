"""Rewriting training sentences into kinds that the corpora lack."""
