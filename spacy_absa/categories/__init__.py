"""The user's own categories from a few seed words, with HDAE."""
