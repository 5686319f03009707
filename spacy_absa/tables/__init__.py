"""Users' files as rows with named columns. Nothing here knows of reviews or of our results."""
