"""Sentences, clauses and trees, in plain Python."""
