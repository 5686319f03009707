"""The error that users see."""


class AnalysisError(ValueError):
    """A fault that the user can mend. Its message names the cause and needs no traceback."""
