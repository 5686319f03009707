"""Aspect-based sentiment analysis for spaCy. Importing this registers the span extensions."""

from . import annotations

__all__ = ["annotations"]
