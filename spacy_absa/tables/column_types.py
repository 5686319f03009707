"""The one type that holds all the values of a column."""

from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from .values import WrittenNumber


@dataclass
class Column:
    """What the values seen so far need, to be written again."""

    types: set[str] = field(default_factory=set)
    cells: int = 1  # how many spreadsheet cells its longest value needs
    stated_type: Any = None  # the Arrow type, if the input has one

    @property
    def type(self) -> str:
        """The name of the Arrow type that holds all its values."""
        if self.types == {"int64", "float64"}:
            return "float64"
        if self.types == {"int64", "long"} or self.types == {"long"}:
            return "int64"
        return next(iter(self.types)) if len(self.types) == 1 else "string"


def type_of(value: Any) -> str:
    if isinstance(value, bool):
        return "bool"
    if isinstance(value, int):
        # A float or a spreadsheet would round a long number, which is mostly an id.
        return "int64" if abs(value) < 10**15 else "long" if abs(value) < 2**63 else "string"
    if isinstance(value, WrittenNumber) and Decimal(value.written) != Decimal(repr(value)):
        return "string"
    if isinstance(value, float):
        return "float64"
    if isinstance(value, datetime):
        return "timestamp[us]" if value.tzinfo is None else "string"
    return "date32" if isinstance(value, date) else "string"
