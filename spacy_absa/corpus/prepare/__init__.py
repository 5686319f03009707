"""From the published files to DocBins: fetching, splitting, and keeping leaks out."""
