"""A module for each corpus's file format."""
