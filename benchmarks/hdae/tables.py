"""Markdown tables of scores."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean, stdev

from .trials import Scores

# A row has a cell for each task, and a cell has the scores of each run.
Rows = Mapping[str, Mapping[str, Sequence[Scores]]]


def table(title: str, rows: Rows, *, with_mean: bool = True) -> str:
    """Each cell is accuracy (macro-F1), with the accuracy's standard deviation if there are several runs."""
    columns = list(next(iter(rows.values())))
    header = [title, *columns, *["mean"] * with_mean]
    lines = []
    for name, row in rows.items():
        cells = [_cell([row[column]]) for column in columns]
        lines.append([name, *cells, *[_cell(list(row.values()))] * with_mean])
    return markdown(header, lines)


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The first column names the row, and the others hold figures."""
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def publish(path: Path, *tables: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(tables), encoding="utf-8")
    print(*tables, f"Saved in {path}", sep="\n")


def _cell(tasks: Sequence[Sequence[Scores]]) -> str:
    def by_run(key: str) -> list[float]:
        return [100 * fmean(each[key] for each in run) for run in zip(*tasks, strict=True)]

    accuracies = by_run("category_acc")
    spread = f" ± {stdev(accuracies):.1f}" if len(accuracies) > 1 else ""
    macro = f" ({fmean(by_run('category_macro_f')):.1f})" if "category_macro_f" in tasks[0][0] else ""
    return f"{fmean(accuracies):.1f}{spread}{macro}"
