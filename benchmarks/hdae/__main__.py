"""Run a category benchmark from the project's folder: python -m benchmarks.hdae COMMAND."""

import argparse
from pathlib import Path

from spacy_absa.devices import use_gpu

from .cost import cost
from .parts import parts
from .primed_parts import primed_parts
from .priming import prior
from .published import evaluate, train
from .shipped import retention, shipped, transfer
from .sweep import sweep
from .trials import Options

COMMANDS = {
    each.__name__.replace("_", "-"): each
    for each in (prior, shipped, transfer, primed_parts, train, evaluate, retention, parts, sweep, cost)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:13} {command.__doc__}" for name, command in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS)
    for folder in ("assets", "corpus", "training", "metrics"):
        parser.add_argument(f"--{folder}", type=Path, default=Path(folder))
    parser.add_argument("--model", default="absa_bisyn", help="for all but train, evaluate, parts and sweep")
    parser.add_argument("--seeds", type=int, default=3, help="runs of each training")
    parser.add_argument(
        "--split", choices=["dev", "test"], default="test", help="for all that score but evaluate"
    )
    parser.add_argument("--gpu-id", type=int, default=-1)
    parser.add_argument("--sliver", type=int, choices=[0, 1], default=0, help="1: a few steps, to try it")
    arguments = vars(parser.parse_args())
    if arguments["seeds"] < 1:
        parser.error("--seeds must be 1 or more")
    if arguments["sliver"]:
        arguments["seeds"] = 1
    use_gpu(arguments["gpu_id"])
    COMMANDS[arguments.pop("command")](Options(**arguments))


if __name__ == "__main__":
    main()
