"""The options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Source = Annotated[
    Path, Argument(metavar="INPUT", help="CSV, TSV, XLSX, Parquet, JSON(L) or text; a folder of them; or -.")
]
MaxLength = Annotated[int, Option(min=1, help="A row with more characters is left out.")]

Model = Annotated[
    str,
    Option(
        help="A pipeline's package or folder, `accurate`, `large`, `multilingual` or `multilingual_small`."
    ),
]
GpuId = Annotated[int, Option("--gpu-id", "-g", min=-1, help="The GPU to use, or -1 for the CPU.")]
AllLanguages = Annotated[
    bool, Option("--all-languages", help="Let an English pipeline read rows in other languages too.")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace what exists.")]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Show no progress bar.")]

TextColumn = Annotated[str | None, Option(help="The column of reviews, if it is not found.")]
Encoding = Annotated[str, Option(help="The encoding of text files, such as cp1252.")]
Sheet = Annotated[str | None, Option(help="The sheet of a workbook, or the list in a JSON file.")]
InputFormat = Annotated[str | None, Option(help="csv, tsv, xlsx, parquet, json, jsonl or txt.")]
Delimiter = Annotated[str | None, Option(help="What separates the cells of a text file, such as ; or tab.")]
HeaderRow = Annotated[int | None, Option(min=1, help="The row that names the columns, counted from 1.")]
NoHeader = Annotated[bool, Option("--no-header", help="The first row is data.")]
