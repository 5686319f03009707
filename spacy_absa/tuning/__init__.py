"""Training on the user's own labels."""
