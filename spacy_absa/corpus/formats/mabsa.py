"""M-ABSA's `text####labels` lines. Its English ones are sentences of OATS and MEMD, under other splits."""

from pathlib import Path

from ..files import read_lines
from ..items import Item
from ..splits import Split


def read_mabsa_texts(path: Path) -> Split[Item]:
    return Split([Item(text=line.partition("####")[0]) for _, line in read_lines(path)])
