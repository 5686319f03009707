"""The base of the errors that users see, and telling a lack of memory from other faults."""

import re

# torch, oneDNN, CUDA and the system each say it in their own words, mostly in a plain RuntimeError.
_NO_MEMORY = re.compile(
    r"out of memory|not enough memory|(can't|cannot|unable to|failed to) allocate|bad.alloc|ALLOC_FAILED"
    r"|could not create a (primitive(?! descriptor)|memory)",
    re.IGNORECASE,
)


class AbsaError(ValueError):
    """A fault that the user can mend. Its message names the cause and needs no traceback."""


def is_out_of_memory(error: BaseException) -> bool:
    if isinstance(error, MemoryError):
        return True
    if isinstance(error, RuntimeError | OSError) and _NO_MEMORY.search(str(error)):
        return True
    return error.__cause__ is not None and is_out_of_memory(error.__cause__)
