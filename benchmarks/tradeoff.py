"""Draw Restaurant accuracy against speed, from what `accuracy.py` and `speed.py --output` wrote."""

import argparse
import json
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import FormatStrFormatter, LogLocator

PEER = "BERT-base pairs"
PEER_ACCURACY = 84.46  # the BERT-SPC row of the BiSyn-GAT+ paper


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the SVG file")
    parser.add_argument(
        "--pipeline", type=Path, nargs=2, metavar=("ACCURACY", "SPEED"), action="append", required=True
    )
    args = parser.parse_args()
    points = {f"{PEER}\n(published accuracy)": (1.0, PEER_ACCURACY)}
    machines = set()
    for paths in args.pipeline:
        scores, speed = (json.loads(path.read_text(encoding="utf-8")) for path in paths)
        ratio = speed["rates"][speed["model"]] / speed["rates"][PEER]
        points[speed["model"]] = (ratio, 100 * scores["restaurants"]["aspect_acc"])
        machines.add(speed["machine"])

    figure = Figure(figsize=(6, 3.2), layout="constrained")
    panel = figure.subplots()
    for name, point in points.items():
        panel.semilogx(*point, "o", markersize=8)
        panel.annotate(name, point, xytext=(0, 8), textcoords="offset points", ha="center")
    panel.set_xlabel(f"speed, as a multiple of BERT's\n{'; '.join(sorted(machines))}")
    panel.set_ylabel("Restaurant accuracy (%)")
    panel.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    panel.xaxis.set_major_formatter(FormatStrFormatter("%g×"))
    panel.minorticks_off()
    panel.margins(0.3)
    panel.grid(alpha=0.3)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "tradeoff"}):
        figure.savefig(args.output, metadata={"Date": None})


if __name__ == "__main__":
    main()
