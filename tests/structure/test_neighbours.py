import pytest

from spacy_absa.corpus.splicing import as_passages
from spacy_absa.structure.neighbours import in_context
from spacy_absa.structure.sentences import split_sentences

LONG = "The hotel stands on a quiet street near the station."


def context(doc):
    def text(words):
        return "".join(words).strip()

    return [(text(each.before), text(each.after)) for each in in_context(split_sentences(doc))]


@pytest.mark.parametrize(
    ("following", "is_read"),
    [
        ("It lost every file that I had saved over the last year.", True),
        ("Within a week of the move they had all stopped working for good.", True),
        ("That was the worst decision I have made in a long while.", True),
        ("Never again.", True),
        ("I also think that the new calendar view is rather hard to read.", False),
    ],
)
def test_the_next_sentence_is_read_where_it_looks_back(blank, following, is_read):
    assert context(blank(f"I tried the backup tool. {following}")) == [("", following * is_read), ("", "")]


@pytest.mark.parametrize(("good", "bad"), [("Pros:", "Cons:"), ("What I liked:", "Needs work:")])
def test_each_item_of_a_list_has_its_own_heading(blank, good, bad):
    doc = blank(f"{good}\n- screen\n- price\n{bad}\n\n- fan\n\n{LONG}")
    assert [before for before, _ in context(doc)] == ["", good, good, "", bad, ""]


def test_a_heading_within_a_line_reaches_to_the_next_one(blank):
    doc = blank(f"Pros: the view. {LONG} Cons: the lift.")
    assert [before for before, _ in context(doc)] == ["", "Pros:", ""]


def test_passages_are_read_as_they_are_in_their_text(blank):
    doc = blank(
        f"{LONG} I tried the spa with my sister on the first day. It was cold. {LONG}\nCons:\n- lift\n- bar"
    )
    parts = list(as_passages(doc))
    assert [len(split_sentences(each)) for each in parts] == [1, 2, 1, 3]
    assert [pair for each in parts for pair in context(each)] == context(doc)
