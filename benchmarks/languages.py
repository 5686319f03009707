"""How many texts of SemEval-16's restaurant test sets an English pipeline skips. See docs/analyze.md.

python benchmarks/languages.py [CORPUS]
"""

import sys
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_absa.analysis.results.languages import ENGLISH, name_language


def main(corpus: Path) -> None:
    print("| language | texts | skipped | named rightly |\n| --- | ---: | ---: | ---: |")
    for language in (ENGLISH, "es", "fr", "nl", "ru", "tr"):
        docs = DocBin().from_disk(corpus / f"semeval16_{language}" / "test.spacy").get_docs(Vocab())
        names = [name_language(doc.text) for doc in docs]
        skipped = sum(name not in {None, ENGLISH} for name in names)
        shares = f"{skipped / len(names):.1%} | {names.count(language) / len(names):.1%}"
        print(f"| {language} | {len(names):,} | {shares} |")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "corpus"))
