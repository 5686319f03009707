import pytest

from spacy_absa.corpus.files import CorpusError
from spacy_absa.corpus.formats.detokenize import detokenize
from spacy_absa.corpus.formats.oposum import read_seeds, read_segments
from spacy_absa.corpus.formats.reviews import read_amazon, read_subjqa


def read_two_seed_lists(path):
    return read_seeds(path, ["Look", "Price"])


@pytest.mark.parametrize(
    ("tokenized", "text"),
    [
        ("I ca n't say it 's bad , but ...", "I can't say it's bad, but..."),
        ("It costs $ 5 ( about 10 % more ) !", "It costs $5 (about 10% more)!"),
        ('The " large " one is 12 " wide .', 'The "large" one is 12" wide.'),
        ("A well - made on / off switch - it works", "A well-made on/off switch - it works"),
        ("I can not lie :)", "I cannot lie :)"),
    ],
)
def test_detokenize_changes_only_spaces(tokenized, text):
    found, offsets = detokenize(tokenized.split())
    assert found == text
    assert [found[start:end] for start, end in offsets] == tokenized.split()


def test_oposum_segment_may_have_several_labels(write):
    split = read_segments(write("Look|None|Price\n\nB01-0000\nPretty and cheap,\t0 2\n\nB01-0001\nSo.\t1\n"))
    assert [(item.text, item.cats) for item in split.items] == [
        ("Pretty and cheap,", {"Look": 1, "None": 0, "Price": 1}),
        ("So.", {"Look": 0, "None": 1, "Price": 0}),
    ]


def test_seed_padding_is_removed(write):
    seeds = read_two_seed_lists(write("red:0.5 16:9:0.25 red:0.5\ncheap:1\n"))
    assert seeds == {"Look": {"red": 0.5, "16:9": 0.25}, "Price": {"cheap": 1.0}}


def test_amazon_reviews_lose_their_stars_and_tokenisation(write):
    split = read_amazon(write("2 #### It did n't fit .\n5 #### \n"))
    assert ([item.text for item in split.items], split.dropped) == (["It didn't fit."], {"no text": 1})


def test_subjqa_reviews_lose_their_marker(write):
    [item] = read_subjqa(write('id,review\n1,"Hot tea,\ncold room. ANSWERNOTFOUND"\n')).items
    assert item.text == "Hot tea,\ncold room."


@pytest.mark.parametrize(
    ("read", "name"),
    [
        (read_segments, "oposum/tv-dev.asp"),
        (read_amazon, "reviews/amazon_home.txt"),
        (read_subjqa, "reviews/subjqa_restaurants_dev.csv"),
    ],
)
def test_a_copy_saved_on_windows_reads_the_same(assets, write, read, name):
    copy = write((assets / name).read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert read(copy) == read(assets / name)


@pytest.mark.parametrize(
    ("read", "source", "message"),
    [
        (read_segments, "Pretty.\t0\n", "line 1: expected the labels"),
        (read_segments, "Look|None\n\nB01\nPretty.\t2\n", "line 4: label indices run from 0 to 1"),
        (read_segments, "Look|None\n\nB01\nPretty.\n", "line 4: expected a text, a tab"),
        (read_two_seed_lists, "red:1\n", "1 lines for 2 categories"),
        (read_two_seed_lists, "red:1\ncheap\n", "line 2: expected word:weight"),
        (read_amazon, "5 #### Fine .\nFine .\n", "line 2: expected stars"),
        (read_subjqa, "id,text\n1,Fine.\n", "line 2: 'review' is missing"),
        (read_subjqa, "id,review\n1,Fine,thanks\n", "line 2: the row does not have the header's columns"),
        (read_subjqa, 'id,review\n1,"Fine\n', "after line 1: unexpected end"),
    ],
)
def test_malformed_item_is_named(write, read, source, message):
    with pytest.raises(CorpusError, match=f"corpus.txt.*{message}"):
        read(write(source))
