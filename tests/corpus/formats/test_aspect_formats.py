import json

import pytest

from spacy_absa.corpus.files import CorpusError
from spacy_absa.corpus.formats.arts import read_arts
from spacy_absa.corpus.formats.semeval14 import read_semeval14
from spacy_absa.corpus.formats.semeval16 import read_categories, read_targets
from spacy_absa.corpus.formats.triplets import read_triplets
from spacy_absa.corpus.formats.twitter import read_twitter
from spacy_absa.corpus.prepare.alignment import add_opinions


def labelled(item, spans):
    return [(item.text[start:end], label) for (start, end), label in spans.items()]


def opinions(item):
    return {(item.text[slice(*term)], item.text[slice(*words)]) for term, words in item.opinions}


def xml(text, *children):
    return f'<sentences><sentence id="s7"><text>{text}</text>{"".join(children)}</sentence></sentences>'


def term(text, start, polarity="positive"):
    return f'<aspectTerm term="{text}" polarity="{polarity}" from="{start}" to="{start + len(text)}"/>'


def category(polarity):
    return f'<aspectCategory category="food" polarity="{polarity}"/>'


def opinion(target, start, polarity="positive", category="FOOD#QUALITY"):
    offsets = f'from="{start}" to="{start + len(target)}"'
    return f'<Opinion target="{target}" category="{category}" polarity="{polarity}" {offsets}/>'


def arts(sentence, term, start, end):
    record = {"sentence": sentence, "term": term, "polarity": "negative", "id": "7_0"}
    return json.dumps({"7_0_adv1": {**record, "from": start, "to": end}})


def test_semeval14_keeps_conflict_terms(write):
    source = xml("Tea &amp; cake: hot, dry.", term("Tea", 0), term("cake", 6, "conflict"))
    [item] = read_semeval14(write(source)).items
    assert labelled(item, item.terms) == [("Tea", "positive"), ("cake", "conflict")]
    assert (item.convention, item.coverage, item.implicit) == ("semeval", "all", None)


def test_semeval14_keeps_sentences_with_no_term(write):
    [item] = read_semeval14(write(xml("It came on a Friday."))).items
    assert (item.terms, item.coverage, item.implicit) == ({}, "all", None)


@pytest.mark.parametrize(
    ("polarities", "expected"),
    [(["negative"] * 2, {(0, 12): "negative"}), (["negative", "positive"], None), (["conflict"], None)],
)
def test_semeval14_categories_that_agree_make_an_implicit_aspect(write, polarities, expected):
    [item] = read_semeval14(write(xml("Never again. ", *map(category, polarities)))).items
    assert item.implicit == expected


def test_semeval16_null_target_is_implicit_whatever_its_offsets(write):
    [item] = read_targets(write(xml("Simply divine.", opinion("NULL", 3)))).items
    assert item.terms == {}
    assert labelled(item, item.implicit) == [("Simply divine.", "positive")]


def test_semeval16_null_target_of_mixed_polarity_is_counted(write):
    split = read_targets(write(xml("Good tea, too dear.", opinion("tea", 5), opinion("NULL", 0, "negative"))))
    assert split.items[0].implicit == {}
    assert split.mended == {"implicit aspects of mixed polarity left out": 1}


def test_semeval16_clashing_polarities_are_a_conflict(write):
    source = xml("Good dear tea.", opinion("tea", 10), opinion("tea", 10, "negative"), opinion("tea", 10))
    [item] = read_targets(write(source)).items
    assert labelled(item, item.terms) == [("tea", "conflict")]


def test_semeval16_target_may_differ_in_case(write):
    split = read_targets(write(xml("Soep was koud.", opinion("soep", 0))))
    assert (list(split.items[0].terms), split.mended) == ([(0, 4)], {})


def test_semeval16_wrong_offsets_move_to_the_nearest_mention(write):
    split = read_targets(write(xml("çay yok, sonra çay geldi", opinion("çay", 13))))
    assert (list(split.items[0].terms), split.mended) == ([(15, 18)], {"wrong offsets": 1})


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (xml("", opinion("thé", 3)), "no text"),
        (xml("Hello.").replace('"s7"', '"s7" OutOfScope="TRUE"'), "marked out of scope"),
    ],
)
def test_semeval16_counts_unusable_sentences(write, source, reason):
    split = read_targets(write(source))
    assert (split.items, split.dropped) == ([], {reason: 1})


def test_semeval16_counts_unknown_categories(write):
    split = read_categories(write(xml("Tea!", opinion("Tea", 0), opinion("Tea", 0, category="TEA#HEAT"))))
    assert [name for name, value in split.items[0].cats.items() if value] == ["FOOD#QUALITY"]
    assert split.mended == {"unknown categories left out": 1}


def test_dmaste_is_detokenised_with_inclusive_indices(write):
    triplets = [([1, 2], [3, 5], "NEG"), ([-1], [7, 8], "POS")]
    [item] = read_triplets(
        write(f"The lid hinge did n't last . Nice otherwise !####{triplets}####Home")
    ).items
    assert item.text == "The lid hinge didn't last. Nice otherwise!"
    assert labelled(item, item.terms) == [("lid hinge", "negative")]
    assert opinions(item) == {("lid hinge", "didn't last")}
    assert labelled(item, item.implicit) == [("Nice otherwise", "positive")]
    assert item.coverage == "opinionated"


def test_aste_opinions_move_onto_the_untokenised_sentence(write):
    split = read_semeval14(write(xml("The pan-fried eel  isn't (very) fresh.", term("pan-fried eel", 4))))
    line = "The pan - fried eel is n't ( very ) fresh .####[([1, 2, 3, 4], [10], 'NEG')]"
    add_opinions(split, read_triplets(write(f"{line}\nOdd tea .####[([1], [0], 'NEG')]")))
    assert opinions(split.items[0]) == {("pan-fried eel", "fresh")}
    assert split.mended == {"ASTE sentences with no match": 1}


def test_aste_opinion_of_an_unmarked_term_is_counted(write):
    split = read_semeval14(write(xml("Odd tea and cake.", term("cake", 12))))
    add_opinions(split, read_triplets(write("Odd tea and cake .####[([1], [0], 'NEG')]")))
    assert split.items[0].opinions is None
    assert split.mended["unaligned opinions left out"] == 1


@pytest.mark.parametrize("label", ["Negative", "negative", "-1"])
def test_twitter_marks_the_first_mention(write, label):
    split = read_twitter(write(f"oh $T$ , why $T$ ?\nacme phone\n{label}\n"))
    [item] = split.items
    assert item.text == "oh acme phone , why acme phone ?"
    assert (item.terms, item.coverage) == ({(3, 13): "negative"}, "some")
    assert split.mended == {"several mentions, first marked": 1}


@pytest.mark.parametrize(
    ("source", "expected", "mended"),
    [
        (arts("The fan is loud.", "fan", 4, 7), "fan", 0),
        (arts("The fan is loud.", "fan", 3, 6), "fan", 1),
        (arts('A bad " save " key.', '"save" key', 6, 16), '" save " key', 1),
        (arts("The keyboard is loud.", "keybaard", 4, 12), "keyboard", 1),
    ],
)
def test_arts_offsets_are_mended(write, source, expected, mended):
    split = read_arts(write(source))
    [item] = split.items
    assert labelled(item, item.terms) == [(expected, "negative")]
    assert (item.variant_of, split.mended.total()) == ("7_0", mended)


@pytest.mark.parametrize(
    ("read", "source", "message"),
    [
        (read_semeval14, "<sentences>\n<sentence>", "line 2"),
        (read_semeval14, "<html/>", "no <sentence>"),
        (read_semeval14, xml(""), "sentence s7: there is no text"),
        (read_semeval14, xml("Fine tea.", term("jam", 5)), "sentence s7: the term 'jam' is not in the text"),
        (read_semeval14, xml("Fine tea.", term("tea", 5, "good")), "sentence s7: the polarity 'good'"),
        (read_semeval14, xml("Fine tea.", '<aspectTerm term="tea"/>'), "sentence s7: 'from' is missing"),
        (read_targets, xml("Fine tea.", "<Opinion/>"), "sentence s7: 'target' is missing"),
        (read_triplets, "Tea .####[]\nFine tea .", "line 2: expected text####"),
        (read_triplets, "Fine tea####[([2], [0], 'POS')]", r"line 1: \[2\] is not a range"),
        (read_triplets, "Fine tea####[([1], [0], 'YES')]", "line 1: the polarity 'YES'"),
        (read_triplets, "Fine tea####[([1], [0]", "line 1: .*never closed"),
        (read_triplets, "\n", "the file is empty"),
        (read_triplets, "Café####[]".encode("cp1252"), "utf-8"),
        (read_twitter, "a $T$\nb\n1\nc $T$\nd\n", "line 4: an item needs three lines"),
        (read_twitter, "a\nb\n1\n", "line 1: the tweet has no"),
        (read_twitter, "a $T$\nb\n2\n", "line 1: the polarity '2'"),
        (read_arts, "[]", "expected a JSON object"),
        (read_arts, '{"7_0": {"sentence": "Tea."}}', "item 7_0: 'term' is missing"),
        (read_arts, arts("The fan is loud.", "lid", 4, 7), "item 7_0_adv1: the term 'lid'"),
    ],
)
def test_malformed_item_is_named(write, read, source, message):
    with pytest.raises(CorpusError, match=f"corpus.txt.*{message}"):
        read(write(source))
