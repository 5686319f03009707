"""Finding aspect terms."""
