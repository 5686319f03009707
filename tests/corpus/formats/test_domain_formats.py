"""MEMD, OATS and our own feedback corpus."""

import json
from collections import Counter
from pathlib import Path

import pytest

from spacy_absa.corpus.docs import make_doc
from spacy_absa.corpus.files import CorpusError
from spacy_absa.corpus.formats.feedback import read_feedback, read_seeds
from spacy_absa.corpus.formats.memd import read_memd
from spacy_absa.corpus.formats.oats import read_oats
from spacy_absa.corpus.prepare.domains import FEEDBACK_SPLITS, read_domain_corpora, read_foreign_feedback
from spacy_absa.structure.sentences import split_sentences

CORPUS = Path(__file__).parents[3] / "assets/feedback"
HEAD = "categories: fees = fee, exchange rate; app = app\n\n@ plain\n"


def labels(item):
    def text(offsets):
        return item.text[slice(*offsets)]

    return (
        {text(term): label for term, label in item.terms.items()},
        {(text(term), text(words)) for term, words in item.opinions},
        {text(words): label for words, label in item.implicit.items()},
    )


def test_a_review_has_its_terms_opinions_clauses_and_requests(write, blank):
    lines = [
        "0 app | I tried the [chat|-|a].",
        r"- app | It {cut me off|a}.\n",
        "+ fees | The [fee|+] on my [card|0] is {very low}",
        "- general | but I am {leaving}.",
        "0? app | Add a [map|0]?",
    ]
    path = write(HEAD + "\n".join(lines))
    [item] = read_feedback(path).items
    assert read_seeds(path) == {"fees": ["fee", "exchange rate"], "app": ["app"]}
    assert (
        item.text
        == "I tried the chat. It cut me off.\nThe fee on my card is very low but I am leaving. Add a map?"
    )
    assert labels(item) == (
        {"chat": "negative", "fee": "positive", "card": "neutral", "map": "neutral"},
        {("chat", "cut me off"), ("fee", "low")},
        {"leaving": "negative"},
    )
    spans = (doc := make_doc(blank, item)).spans
    assert [(each.text, each.label_, each.kb_id_) for each in spans["gold_clauses"]][3] == (
        "but I am leaving.",
        "negative",
        "general",
    )
    assert [each.text for each in doc.spans["requests"]] == ["Add a map?"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("The fee is low.", "line 4: expected a polarity"),
        ("+ feez | Low.", "line 4: the category 'feez'"),
        ("+ fees | The [fee] is low.", "line 4: a mark is malformed"),
        ("+ fees | It is {low|b}.", "line 3: no term has the letter b"),
        ("", "line 3: the review has no clause"),
    ],
)
def test_a_faulty_line_is_named(write, line, message):
    with pytest.raises(CorpusError, match=message):
        read_feedback(write(HEAD + line))


def test_the_committed_corpus_is_whole_and_holds_out_domains(blank, tmp_path):
    splits = read_domain_corpora(tmp_path, CORPUS)["feedback"]
    items = [item for split in splits.values() for item in split.items]
    domains = {path.stem for path in CORPUS.glob("*.txt")}
    assert len(domains - set(FEEDBACK_SPLITS)) >= 30 and set(FEEDBACK_SPLITS) < domains
    assert sum(len(split_sentences(blank(item.text))) for item in items) >= 12_000
    requests = Counter(each.polarity for item in items for each in item.clauses if each.is_request)
    assert set(requests) == {"negative", "neutral"}


def test_chinese_lines_are_joined_without_a_space(write):
    [item] = read_feedback(write(HEAD + "+ app | [界面|+]{清楚}，\n- fees | [手续费|-]{太高}"), "zh").items
    assert item.text == "界面清楚，手续费太高"
    assert labels(item)[0] == {"界面": "positive", "手续费": "negative"}


def test_other_languages_share_the_english_domains_and_three_are_only_for_testing():
    corpora = read_foreign_feedback(CORPUS)
    untrained = {name for name, splits in corpora.items() if set(splits) == {"test"}}
    assert untrained == {"feedback_it", "feedback_ko", "feedback_pl"}
    assert all({"train", "test"} <= set(corpora[name]) for name in corpora.keys() - untrained)
    for path in CORPUS.glob("languages/*/*.txt"):
        assert read_seeds(path) == read_seeds(CORPUS / path.name), path


def test_memds_pronouns_are_no_terms(write):
    def quadruple(aspect, opinion, sentiment):
        spans = {"aspect": aspect, "opinion": opinion}
        return {"sentiment": sentiment} | {key: {"from": at[0], "to": at[1]} for key, at in spans.items()}

    quadruples = [quadruple((0, 1), (2, 4), "POS"), quadruple((6, 7), (-1, -1), "NEG")]
    record = {"raw_words": "They are very warm but the zip did n't last .", "quadruples": quadruples}
    [item] = read_memd(write(json.dumps([record]))).items
    assert item.text == "They are very warm but the zip didn't last."
    assert labels(item) == ({"zip": "negative"}, set(), {"warm": "positive"})


def test_oats_terms_are_whole_words_and_an_absent_one_drops_its_sentence(write):
    def sentence(text, target, start):
        opinion = f'target="{target}" target_from="{start}" target_to="1" opinion_phrase="hard"'
        opinion += ' opinion_phrase_from="0" polarity="Negative"'
        return f"<sentence><text>{text}</text><Opinion {opinion}/></sentence>"

    sentences = sentence("Two  beds , hard beds .", "bed", 17) + sentence("Too hard .", "quiz", 0)
    [split] = read_oats(write(f'<Reviews><Review rid="1">{sentences}</Review></Reviews>')).values()
    [item] = split.items
    assert (item.text, item.terms) == ("Two beds, hard beds.", {(15, 19): "negative"})
    assert split.dropped == {"a term that is not in the text": 1}
