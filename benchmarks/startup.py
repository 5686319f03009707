"""What being installed adds to `spacy.blank("en")`: the processor time of each package's factories."""

import time
from collections import defaultdict
from importlib.metadata import entry_points


def main() -> None:
    start = time.process_time()
    import spacy
    from spacy.pipeline.factories import register_factories

    register_factories()
    seconds = defaultdict(float, spacy=time.process_time() - start)
    for point in entry_points(group="spacy_factories"):
        start = time.process_time()
        point.load()
        seconds[point.module.partition(".")[0]] += time.process_time() - start
    start = time.process_time()
    spacy.blank("en")
    seconds["spacy"] += time.process_time() - start
    for package, share in seconds.items():
        print(f"{package:20} {share:6.3f} s")


if __name__ == "__main__":
    main()
