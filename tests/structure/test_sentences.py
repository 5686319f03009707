import pytest
import spacy
from spacy.tokens import Doc

from spacy_absa.structure.sentences import MAX_WORDS, group_by_length, split_sentences


def texts(doc):
    return [doc[sentence.start : sentence.end].text for sentence in split_sentences(doc)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["It works.", "it is loud!", "Why?", "No idea"],
        ["Wow!!!", "Really?!", "Yes."],
        ['He said "never again."', '"Fine," I said.'],
        ["It broke (twice!)", "Avoid it."],
        ["Dr. Lee paid $3.50 for approx 2.5 kg, e.g. rice."],
        ["I waited... and waited...", "Nothing came."],
        ["Cups, plates etc. were dirty.", "We left at 9 p.m.", "Never again."],
        ["It holds approx. 12 oz. of tea, milk etc.", "I like it."],
        ["1. The lid is loose.", "2. The base is solid."],
        ["Great!, she said."],
        ["Loved it! 😍", "The lid leaks."],
        ["👍 Food.", "👎 Service."],
        ["I sat in 8C.", "Legroom was poor."],
        ["The soup (for whom?) was cold."],
        ["Bring a pass, ie. the blue one."],
        ["We sat in row F.", "The host was J. Smith."],
    ],
    ids=lambda sentences: sentences[0],
)
def test_punctuation(blank, sentences):
    assert texts(blank(" ".join(sentences))) == sentences


@pytest.mark.parametrize(
    "lines",
    [
        ["Great kettle", "Boils fast"],
        ["Good points", "- light", "- cheap"],
        ["pros: light", "cons: loud"],
        ["The strap is\r\n\r\ncomfortable"],
        ["I bought it from\nAmazon"],
        ["Pros:", "- screen", "- price", "Cons:", "- fan"],
        ["Liked:", "location", "rain shower", "Disliked", "pillows"],
        ["great screen", "weak battery 👎", "fan"],
        ["Food\n5/5", "Service\n1/5"],
        ["The battery\nlife is short"],
        ["the battery\nis weak"],
    ],
    ids=lambda lines: lines[0],
)
def test_line_breaks(blank, lines):
    assert texts(blank("\n".join(lines))) == lines


@pytest.mark.parametrize("text", ["", " ", "\n\t \u00a0"])
def test_whitespace_is_no_sentence(blank, text):
    assert split_sentences(blank(text)) == []


def test_whitespace_is_no_word(blank):
    [sentence] = split_sentences(blank("\n It's   too\tloud.\n"))
    assert sentence.words == ["It", "'s", "too", "loud", "."]
    assert sentence.spaced_words == (" It", "'s", " too", " loud", ".")
    assert sentence.span(1, 3).text == "'s   too"
    assert sentence.locate(3, 100) == (2, 5)


def test_given_boundaries_are_kept_and_the_rest_decided(blank):
    words = ["Good", ".", "Bad", "\n", "worse", "still", ".", "End"]
    doc = Doc(blank.vocab, words, sent_starts=[True, None, False, True, False, None, None, None])
    assert [each.words for each in split_sentences(doc)] == [words[:3], words[4:7], words[7:]]


@pytest.mark.parametrize("length", [MAX_WORDS, MAX_WORDS + 1, 2 * MAX_WORDS + 1, 1000])
def test_an_overlong_sentence_is_cut_and_loses_no_word(blank, length):
    sentences = split_sentences(blank("on " * length))
    assert [index for each in sentences for index in each.tokens] == list(range(length))
    assert all(MAX_WORDS // 4 <= len(each) <= MAX_WORDS for each in sentences)
    assert (len(sentences) == 1) == (length == MAX_WORDS)


def test_the_cut_is_at_the_strongest_pause(blank):
    first, second = "on " * 40 + "off;", "so " + "on " * 20 + "off, and " + "on " * 50 + "off"
    assert texts(blank(f"{first} {second}")) == [first, second]


def test_groups_are_of_like_length_and_within_the_budget():
    assert list(group_by_length([5, 30, 2, 4, 5], budget=12)) == [[2, 3], [0, 4], [1]]
    assert list(group_by_length([], budget=12)) == []


def test_a_long_item_does_not_pad_many_short_ones():
    assert list(group_by_length([4, 5, 5, 30], budget=1000, padding=10)) == [[0, 1, 2], [3]]


def test_a_doc_that_was_edited_is_split_afresh():
    doc = spacy.blank("en")("Good food bad service")
    assert [each.words for each in split_sentences(doc)] == [["Good", "food", "bad", "service"]]
    doc[2].is_sent_start = True
    assert [each.words for each in split_sentences(doc)] == [["Good", "food"], ["bad", "service"]]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert [each.words for each in split_sentences(doc)] == [["Good food"], ["bad", "service"]]
