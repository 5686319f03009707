"""What spaCy imports in every process, because an entry point names it.

Nothing here imports `spacy_absa` before it is called, so a program that never uses our components gets none
of our extensions, and does not wait for our imports.
"""
