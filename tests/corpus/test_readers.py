"""The registered readers, and the cutting and joining of gold sentences."""

import random
from collections import Counter

import pytest
import srsly
from spacy.tokens import DocBin
from support import toys
from support.results import opinions, polarities, trees

from spacy_absa.annotations import ASPECTS, gold_convention
from spacy_absa.corpus.readers import create_parsed, create_raw_mix, create_training_mix
from spacy_absa.corpus.splicing import as_sentences, join_pairs


def review(nlp):
    doc = nlp("The fan is noisy.  It came today. The lid is great!")
    return toys.mark(doc, [(1, 2, "negative", 3), (11, 12, "positive", 13)], convention="mams")


@pytest.fixture(scope="module")
def root(blank, tmp_path_factory):
    root = tmp_path_factory.mktemp("corpus")
    corpora = {
        "reviews": [review(blank)],
        "trees": [toys.parsed_doc(blank.vocab, *row[:3]) for row in toys.CORPUS[:4]],
    }
    for name, docs in corpora.items():
        (root / name).mkdir()
        for split in ("train", "dev"):
            DocBin(docs=docs).to_disk(root / name / f"{split}.spacy")
    srsly.write_jsonl(root / "reviews" / "train.jsonl", [{"text": "a b c d"}, {"text": " "}])
    return root


def texts(examples):
    return [example.text.strip() for example in examples]


def test_a_review_is_cut_into_sentences_with_their_spans(blank):
    parts = list(as_sentences(review(blank)))
    assert list(map(polarities, parts)) == [[("fan", "negative")], [], [("lid", "positive")]]
    assert list(map(opinions, parts)) == [[("fan", "noisy")], [], [("lid", "great")]]
    assert list(map(gold_convention, parts)) == ["mams"] * 3


@pytest.mark.parametrize("seed", range(5))
def test_joined_sentences_keep_each_aspect_with_its_own_opinion(blank, seed):
    [doc] = join_pairs(toys.gold_docs(blank.vocab)[1:3], 1.0, random.Random(seed))
    assert sorted(polarities(doc)) == [("battery life", "positive"), ("fan", "negative")]
    assert sorted(opinions(doc)) == [("battery life", "superb"), ("fan", "noisy")]
    assert (doc.text.count("."), len(list(doc.sents))) == (1, 1)
    assert " ," not in doc.text


def test_joining_loses_no_sentence_and_never_contrasts_two_that_agree(blank):
    docs = [toys.mark(blank(f"n{number} " + "on " * number), [(0, 1, "positive")]) for number in range(51)]
    joined = list(join_pairs(docs, 0.8, random.Random(0)))
    assert sorted(span.text for doc in joined for span in doc.spans[ASPECTS]) == sorted(
        d[0].text for d in docs
    )
    assert {len(doc.spans[ASPECTS]) for doc in joined} == {1, 2}
    assert max(map(len, joined)) <= 62
    assert not any("but" in doc.text for doc in joined)


def test_each_corpus_is_read_as_often_as_asked(blank, root):
    counts = Counter(texts(create_training_mix(root, {"reviews": 2, "trees": 1.5})(blank)))
    assert (counts["It came today."], counts["The lid is great!"], counts.total()) == (2, 2, 6 + 6)


def test_training_docs_have_the_gold_tokens_and_sentences_and_no_answers(blank, root):
    examples = create_training_mix(root, {"reviews": 1, "trees": 1})(blank)
    assert len(examples) == 7
    for example in examples:
        predicted, reference = (
            [(each.text, each.is_sent_start) for each in doc] for doc in (example.x, example.y)
        )
        assert predicted == reference
        assert not example.predicted.spans and not example.predicted.has_annotation("DEP")


def test_the_mix_depends_only_on_its_seed(blank, root):
    def read(seed):
        return texts(create_training_mix(root, {"reviews": 4}, joined={"reviews": 0.6}, seed=seed)(blank))

    assert read(0) == read(0) != read(1)
    assert len(read(0)) < 12


def test_sentences_without_aspects_can_be_left_out(blank, root):
    examples = create_training_mix(root, {"reviews": 1, "trees": 1}, aspects_only=True)(blank)
    assert sorted(texts(examples)) == ["The fan is noisy.", "The lid is great!"]


def test_fragments_are_short_distinct_and_unlabelled(blank, root):
    examples = create_training_mix(root, {}, fragments={"reviews": 200})(blank)
    assert sorted(texts(examples)) == ["a", "a b", "a b c", "b", "b c", "b c d", "c", "c d", "d"]
    assert not any(example.reference.spans for example in examples)


def test_dev_docs_are_raw_and_a_limit_spreads_over_the_corpus(blank, root):
    examples = create_raw_mix(root, {"reviews": 0, "trees": 2})(blank)
    assert texts(examples) == [review(blank).text, toys.PAPER, "The battery life is superb."]
    assert not any(each.predicted.spans or each.predicted.has_annotation("SENT_START") for each in examples)
    assert len(examples[0].reference.spans[ASPECTS]) == 2


def test_without_find_terms_only_the_gold_aspects_are_scored(tiny_nlp, root):
    raw, given = (
        tiny_nlp.evaluate(create_raw_mix(root, {"reviews": 0}, find_terms=finds)(tiny_nlp))
        for finds in (True, False)
    )
    assert given["aspect_acc"] == raw["aspect_acc"] > 0
    assert given["term_r"] == 0 < raw["term_r"]


def test_examples_are_parsed_beforehand_and_get_no_terms(tiny_nlp):
    raw = toys.raw_examples(tiny_nlp)
    examples = create_parsed(lambda nlp: raw)(tiny_nlp)
    assert [trees(each.predicted) for each in examples] == [trees(each.reference) for each in raw]
    assert [list(each.predicted.spans) for each in examples] == [["constituents"]] * 5
    assert not raw[0].predicted.spans
    with pytest.raises(ValueError, match="must be one of: absa_encoder, absa_syntax"):
        create_parsed(lambda nlp: raw, before="terms")(tiny_nlp)


def test_a_missing_corpus_names_the_command_that_makes_it(blank, root):
    for reader in (create_raw_mix(root, {"hotels": 0}), create_training_mix(root, {"hotels": 1})):
        with pytest.raises(FileNotFoundError, match="hotels.*spacy project run convert"):
            reader(blank)


def test_joining_an_unlisted_corpus_is_refused(root):
    with pytest.raises(ValueError, match="joined names reveiws"):
        create_training_mix(root, {"reviews": 1}, joined={"reveiws": 0.5})
