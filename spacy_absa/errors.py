"""The base of the errors that users see."""


class AbsaError(ValueError):
    """A fault that the user can mend. Its message names the cause and needs no traceback."""
