"""Topics that the user has no seeds for yet: asking about one, and discovering them all."""
