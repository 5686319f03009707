"""`spacy absa report`: from saved results to a report, without running the model again."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ._app import app, reporting, tell
from .options import Overwrite

DateColumn = Annotated[str | None, Option(help="Show trends over this column's dates.")]
DateFormat = Annotated[str | None, Option(help="dmy, mdy, ymd, or a format such as %d.%m.%Y.")]
GroupColumn = Annotated[str | None, Option(help="Compare this column's values, such as products or shops.")]
Title = Annotated[str | None, Option(help="The report's heading.")]
MinScore = Annotated[float, Option(min=0, max=1, help="Leave out mentions whose polarity is less probable.")]
RatingColumn = Annotated[
    str | None, Option(help="Rank complaints by what they cost of this column's rating.")
]
IdColumn = Annotated[str | None, Option(help="Show this column's value with each review.")]
PolarityMap = Annotated[
    str | None, Option(help="For labels of your own, such as good=positive,bad=negative.")
]


@app.command("report")
def report(
    results: Annotated[Path, Argument(help="What `spacy absa analyze` wrote, in any format.")],
    output: Annotated[Path, Option("--output", "-o", help="The .html file to write.")],
    date_column: DateColumn = None,
    date_format: DateFormat = None,
    group_column: GroupColumn = None,
    rating_column: RatingColumn = None,
    id_column: IdColumn = None,
    polarity_map: PolarityMap = None,
    title: Title = None,
    min_score: MinScore = 0.0,
    overwrite: Overwrite = False,
) -> None:
    """Build the HTML report from saved results."""
    from ..analysis.report import ReportOptions, check_report_path, write_report
    from ..analysis.results.saved import read_results
    from ..files import check_target, replacing

    with reporting():
        check_report_path(output)
        check_target(output, inputs=[results], overwrite=overwrite)
        options = ReportOptions(
            title=title,
            date_column=date_column,
            date_format=date_format,
            group_column=group_column,
            min_score=min_score,
            rating_column=rating_column,
            id_column=id_column,
            polarity_map=polarity_map,
        )
        saved = read_results(results)
        with replacing(output) as draft:
            write_report(draft, saved, options, tell)
    typer.echo(f"Report: {output}")
