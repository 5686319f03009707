import pytest

from spacy_absa.corpus.files import CorpusError
from spacy_absa.corpus.formats.brackets import read_brackets
from spacy_absa.corpus.formats.ewt import read_conllu, read_ewt


def row(number, word, head, relation="dep", misc="_"):
    return f"{number}\t{word}\t_\t_\tX\t_\t{head}\t{relation}\t_\t{misc}\n"


def test_brackets_lose_markup_traces_and_function_tags(write):
    source = """( (CODE <TEXT>))

( (S-IMP (NP-SBJ-1 (-NONE- *PRO*))
    (VP (VB Try) (NP=2 (-LRB- -LRB-) (NN tea) (-RRB- -RRB-)))
    (. .) (SU /)))
"""
    split = read_brackets(write(source))
    [item] = split.items
    assert (item.text, item.tags) == ("Try (tea).", ["VB", "-LRB-", "NN", "-RRB-", "."])
    assert item.constituents == [(0, 5, "S"), (0, 4, "VP"), (1, 4, "NP")]
    assert (split.dropped, split.mended) == ({"markup, no words": 1}, {"transcription marks removed": 1})


def test_a_backslash_is_a_word_and_no_escape(write):
    [item] = read_brackets(write("(TOP (NP (SYM \\) (NN tea)))")).items
    assert (item.words, item.constituents) == (["\\", "tea"], [(0, 2, "NP")])


def test_conllu_keeps_spacing_and_skips_empty_nodes(write):
    rows = [
        row("1-2", "Don't", "_", "_"),
        row(1, "Do", 3, "aux"),
        row(2, "n't", 3, "advmod"),
        row(3, "go", 0, "root", "SpaceAfter=No"),
        row("3.1", "there", "_", "_"),
        row(4, "!", 3, "punct"),
    ]
    [item] = read_conllu(write("".join(rows)))
    assert (item.text, item.heads) == ("Don't go!", [2, 2, 2, 2])
    assert item.deps == ["aux", "advmod", "ROOT", "punct"]


def test_ewt_holds_out_reviews_only_and_takes_both_forms_of_list(assets):
    lists = assets / "treebanks/ewt_splits"
    (lists / "dev.txt").write_text((lists / "dev.txt").read_text().replace(".xml", ".xml.conllu"))
    splits = read_ewt(assets / "treebanks/ewt", lists)
    assert splits["dev"].items == read_conllu(assets / "treebanks/ewt/reviews/dev.xml.conllu")
    assert splits["dev"].dropped == {"not a review": 2 * len(splits["dev"].items)}
    assert not splits["train"].dropped


def test_ewt_document_in_no_list_is_named(assets):
    (assets / "treebanks/ewt/reviews/stray.xml.conllu").write_text(row(1, "Hi", 0))
    with pytest.raises(CorpusError, match="stray.xml.conllu is in none of the lists"):
        read_ewt(assets / "treebanks/ewt", assets / "treebanks/ewt_splits")


@pytest.mark.parametrize(
    ("read", "source", "message"),
    [
        (read_brackets, "(NP (NN tea))\n(NP (NN jam)\n", "line 2: a bracket is never closed"),
        (read_brackets, "(NP (NN tea)))\n", "line 1: .*expected"),
        (read_brackets, "(NP hot (NN tea))\n", "line 1: a word under 'NP' has no tag"),
        (read_conllu, row(1, "a", 0) + "\n" + row(1, "a", 0) + row(2, "b", 0), "sentence 2: .*one root"),
        (read_conllu, row(1, "a", 0) + row(2, "b", 3) + row(3, "c", 2), "sentence 1: .*not form a tree"),
        (read_conllu, row(1, "a", 0) + row(3, "b", 1), "sentence 1: .*without gaps"),
        (read_conllu, "Just a line.\n", "sentence 1: Invalid line format"),
    ],
)
def test_malformed_item_is_named(write, read, source, message):
    with pytest.raises(CorpusError, match=f"corpus.txt.*{message}"):
        read(write(source))
