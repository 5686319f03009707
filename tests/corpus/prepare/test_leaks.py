import pytest

from spacy_absa.corpus.formats.semeval14 import read_semeval14
from spacy_absa.corpus.formats.triplets import read_triplets
from spacy_absa.corpus.items import Item
from spacy_absa.corpus.prepare.catalog import read_corpora
from spacy_absa.corpus.prepare.leaks import drop_containing, drop_repeats, remove_leaks
from spacy_absa.corpus.splits import Split, fixed_share, text_key


def split_of(*texts):
    return Split([Item(text=text) for text in texts])


def texts(split):
    return [item.text for item in split.items]


def add_sentence(path, text, labels=""):
    sentence = f"<sentence><text>{text}</text>{labels}</sentence>"
    path.write_text(path.read_text().replace("</sentences>", f"{sentence}</sentences>"))


def test_test_beats_dev_and_dev_beats_train_across_corpora():
    first = {"train": split_of("It is n't hot .", "DEV ONLY", "kept", "!!"), "test": split_of("Both", "?")}
    second = {"dev": split_of("dev only", "both"), "test": split_of("It isn't hot.", "both")}
    remove_leaks([first, second])
    assert texts(first["train"]) == ["kept", "!!"]
    assert first["train"].dropped == {"in a test set": 1, "in a dev set": 1}
    assert texts(second["dev"]) == ["dev only"]
    assert (texts(first["test"]), texts(second["test"])) == (["Both", "?"], ["It isn't hot.", "both"])


def test_review_that_contains_a_long_held_out_text_is_dropped():
    long, short = "The left hinge cracked within the first week.", "Love it."
    split = split_of(f"Well. {long}", f"{short} So light.")
    drop_containing(split, {text_key(long), text_key(short)})
    assert texts(split) == [f"{short} So light."]


def test_first_of_repeated_reviews_is_kept():
    split = split_of("Hot tea.", "Jam.", "hot tea")
    drop_repeats(split)
    assert (texts(split), split.dropped) == (["Hot tea.", "Jam."], {"repeated": 1})


def test_fixed_share_never_changes():
    keys = set("abcdefghijkl")
    assert fixed_share(keys, 10) == {"j", "d"}  # the two lowest SHA-256 digests
    assert fixed_share(keys, 10, avoid=keys - {"a", "b"}) == {"a", "b"}


@pytest.mark.parametrize(
    ("held_out", "leaky", "corpus"),
    [
        ("semeval14/restaurants_test.xml", "mams/atsa_train.xml", "mams"),
        ("mams/atsa_test.xml", "semeval14/restaurants_train.xml", "restaurants"),
        ("semeval14/restaurants_test.xml", "semeval16/restaurants_en_train.xml", "restaurants16"),
        ("semeval16/restaurants_en_test.xml", "semeval14/laptops_train.xml", "laptops"),
    ],
)
def test_a_test_sentence_leaves_every_other_corpus(assets, held_out, leaky, corpus):
    add_sentence(assets / held_out, "We didn't stay.")
    add_sentence(assets / leaky, "we did n't stay")
    splits = read_corpora(assets)[corpus].splits
    assert "wedidntstay" not in splits["train"].keys() | splits["dev"].keys()
    assert (splits["train"].dropped + splits["dev"].dropped) == {"in a test set": 1}


def test_dmaste_test_review_leaves_the_unlabelled_reviews(assets):
    review = (assets / "dmaste/home_test.txt").read_text().partition("####")[0]
    with (assets / "reviews/amazon_home.txt").open("a") as file:
        file.write(f"5 #### {review}\n4 #### An update . {review}\n")
    dropped = read_corpora(assets)["reviews_amazon"].splits["train"].dropped
    assert +dropped == {"in a test set": 1, "contains a dev or test text": 1}


def test_semeval16_repeat_of_semeval14_stays_only_for_its_implicit_aspect(assets):
    plain, judged = texts(read_semeval14(assets / "semeval14/restaurants_train.xml"))[:2]
    path = assets / "semeval16/restaurants_en_train.xml"
    add_sentence(path, plain)
    add_sentence(path, judged, '<Opinion target="NULL" category="FOOD#QUALITY" polarity="positive"/>')
    train = read_corpora(assets)["restaurants16"].splits["train"]
    coverage = {item.text: item.coverage for item in train.items}
    assert plain not in coverage
    assert coverage[judged] == "some"


def test_semeval14_dev_is_astes_and_a_tenth_of_what_aste_lacks(assets):
    splits = read_corpora(assets)["laptops"].splits
    aste = {name: read_triplets(assets / f"aste/14lap_{name}.txt").keys() for name in ("train", "dev")}
    lacking = read_semeval14(assets / "semeval14/laptops_train.xml").keys() - aste["train"] - aste["dev"]
    assert lacking
    assert splits["dev"].keys() == aste["dev"] | fixed_share(lacking, 10)
    assert splits["train"].keys().isdisjoint(splits["dev"].keys())
