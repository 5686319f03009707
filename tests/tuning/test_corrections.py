"""From `analyze` through a corrected spreadsheet to a pipeline that gives the corrections."""

import csv
import pickle

import pytest
import spacy
import srsly
from spacy.tokens import DocBin
from spacy.training import Example
from support import toys
from support.results import assert_same, polarities

from spacy_absa.analysis import to_record
from spacy_absa.analysis.recipe import Recipe
from spacy_absa.corpus.docs import make_doc
from spacy_absa.corpus.formats.feedback import read_feedback
from spacy_absa.tuning.evaluate import LabelFile, attempt_file, evaluate

REVIEWS = [
    "@Zebulon the pizza was delicious.",
    "The portions are huge.",
    "The legroom is terrible.",
    "There was no room for my knees.",
    "The staff were rude. Write to quillon@example.com.",
    "The wifi was slow but the coffee was great.",
    "The armrest cover was torn.",
    "The bed was comfortable.",
]
OTHERS = [toys.PAPER, "The laptop arrived late.", "I ordered the salad.", "The jacket is too expensive."]


def read_lines(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_lines(path, lines):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(lines[0]))
        writer.writeheader()
        writer.writerows(lines)
    return path


def change(lines, row, is_term, **cells):
    """Edit the first of a review's terms, or of its clauses."""
    line = next(each for each in lines if each["row"] == str(row) and (each["kind"] == "aspect") == is_term)
    assert any(line[name] != value for name, value in cells.items())
    line.update(cells)


def answers(doc):
    spans = (each for key in ("aspects", "categories") for each in doc.spans[key])
    return [(each.text, each._.polarity, each._.category) for each in spans]


@pytest.fixture(scope="module")
def results(absa, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corrections")
    write_lines(folder / "reviews.csv", [{"text": text} for text in REVIEWS])
    absa("analyze", folder / "reviews.csv", "-o", folder / "results.csv")
    return folder / "results.csv"


@pytest.fixture(scope="module")
def tuned_path(absa, results):
    lines = read_lines(results)
    change(lines, 2, True, polarity="negative")
    change(lines, 3, False, category="legroom")
    change(lines, 4, False, category="Legroom")
    change(lines, 7, True, mention="cover")
    fixed = write_lines(results.with_name("fixed.csv"), lines)
    output = absa("finetune", fixed, "-o", results.with_name("Seats"), "--held-out", 0)
    assert "New categories: legroom." in output and "8 reviews, 4 of them with corrections" in output
    return results.with_name("Seats")


@pytest.fixture(scope="module")
def tuned(tuned_path):
    return spacy.load(tuned_path)


def test_each_kind_of_correction_sticks_on_the_term_and_on_its_clause(tuned):
    portions, legroom, knees, cover = (tuned(REVIEWS[row - 1]) for row in (2, 3, 4, 7))
    assert [polarity for _, polarity, _ in answers(portions)] == ["negative", "negative"]
    assert {category for doc in (legroom, knees) for *_, category in answers(doc)} == {"legroom"}
    assert polarities(cover) == [("cover", "negative")]


def test_a_new_category_reaches_other_wording(tuned):
    assert tuned("My knees had no room at all.").spans["categories"][0].label_ == "legroom"


def test_what_was_not_contradicted_is_kept(tuned, nlp):
    texts = [*(REVIEWS[row - 1] for row in (1, 5, 6, 8)), *OTHERS]
    assert list(map(answers, tuned.pipe(texts))) == list(map(answers, nlp.pipe(texts)))
    assert tuned.get_pipe("absa_polarity").labels == nlp.get_pipe("absa_polarity").labels


def test_the_pipeline_has_its_own_name_and_none_of_the_users_words(tuned_path, tuned):
    assert tuned.meta["name"] == "tuned_seats"
    for path in filter(lambda each: each.is_file(), tuned_path.rglob("*")):
        stored = path.read_bytes()
        assert not [word for word in (b"Zebulon", b"zebulon", b"quillon") if word in stored], path


def test_precedents_depend_on_no_batch_and_no_process(tuned):
    texts = [*REVIEWS[:4], "", "..."]
    assert_same(pickle.loads(pickle.dumps(tuned)).pipe(texts), list(map(tuned, texts)))


def test_the_seeds_that_it_was_tuned_from_undo_nothing_and_others_warn(tuned_path, tuned):
    assert answers(Recipe.of(tuned_path, "general").load()(REVIEWS[3])) == answers(tuned(REVIEWS[3]))
    with pytest.warns(UserWarning, match="the corrections that they had learnt"):
        assert not Recipe.of(tuned_path, "hotels").load().get_pipe("absa_categories").has_corrections


def test_a_second_round_keeps_the_first_and_new_seeds_start_afresh(absa, tuned_path, tmp_path):
    rows = [{"text": REVIEWS[7], "term": "bed", "label": "neutral", "category": "sleep"}]
    labels = write_lines(tmp_path / "more.csv", rows)
    output = absa("finetune", labels, "-o", tmp_path / "again", "--model", tuned_path)
    assert "Not in the file, and kept: positive, negative." in output
    again = spacy.load(tmp_path / "again")
    assert answers(again(REVIEWS[7]))[0] == ("bed", "neutral", "sleep")
    assert answers(again(REVIEWS[1]))[0][1] == "negative"
    assert answers(again(REVIEWS[3]))[-1][2] == "legroom"
    # Both read the seeds here: the shipped ones were read on a processor that may round int8 otherwise.
    untuned = spacy.load("absa_bisyn")
    for each in (again, untuned):
        each.get_pipe("absa_categories").set_seeds("general")
    assert again(REVIEWS[5]).cats == pytest.approx(untuned(REVIEWS[5]).cats, abs=1e-4)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl"])
def test_results_convert_to_their_aspects_alone(absa, results, nlp, tmp_path, suffix):
    doubts = tmp_path / f"doubts{suffix}"
    absa("doubts", results, "-o", doubts)
    absa("convert", doubts, "-o", tmp_path / "labels.spacy")
    docs = DocBin().from_disk(tmp_path / "labels.spacy").get_docs(nlp.vocab)
    assert {doc.text: polarities(doc) for doc in docs} == {text: polarities(nlp(text)) for text in REVIEWS}


def test_the_most_doubtful_reviews_come_first_and_whole(absa, results, tmp_path):
    lines = [line | {"score": "0.99", "relevance": "0.99"} for line in read_lines(results)]
    change(lines, 6, True, score="0.4")
    change(lines, 8, False, relevance="0.1")
    absa("doubts", write_lines(tmp_path / "results.csv", lines), "-o", tmp_path / "check.csv", "-n", 2)
    expected = [(line["row"], line["mention"]) for row in "86" for line in lines if line["row"] == row]
    assert [(line["row"], line["mention"]) for line in read_lines(tmp_path / "check.csv")] == expected


def test_a_filtered_copy_of_the_results_contradicts_nothing(absa, results, tmp_path):
    complaints = [line for line in read_lines(results) if line["polarity"] == "negative"]
    output = absa("evaluate", write_lines(tmp_path / "complaints.csv", complaints))
    assert "count as filtered out: 1." in output and "Errors: 0." in output


@pytest.fixture(scope="module")
def with_requests(tiny_transformer, tmp_path_factory):
    """The path of a BiSynGAT.v2 pipeline with its own encoder, in the convention of MAMS."""
    folder = tmp_path_factory.mktemp("with_requests")
    encoder = toys.transformer(tiny_transformer, **{"@architectures": "spacy-absa.Transformer.v2"})
    nlp = toys.one_stage("absa_terms", encoder)
    model = {"@architectures": "spacy-absa.BiSynGAT.v2", "syntax": "none", "relations": "none"}
    polarity = toys.add_stage(nlp, "absa_polarity", toys.shared_context(encoder), **model)
    (folder / "reviews.txt").write_text(
        "categories: all = all\n@\n0? all | Try a great [screen|0].\n@\n+ all | The [fan|+] is superb.\n"
        "@\n- all | The [soup|-] was dreadful.\n"
    )
    gold = [make_doc(nlp, item) for item in read_feedback(folder / "reviews.txt").items]
    toys.train(nlp, [Example(nlp.make_doc(doc.text), doc) for doc in gold], steps=40)
    polarity.convention = "mams"
    nlp.to_disk(folder / "pipeline")
    return folder / "pipeline"


def test_requests_are_corrected_too_and_the_convention_survives(absa, with_requests, tmp_path):
    texts = ["Try a great screen.", "The fan is superb.", "The soup was dreadful."]
    cells = [("positive", "True"), ("positive", "True"), ("neutral", "False")]
    lines = [
        {"text": text, "kind": "category", "mention": text[:-1], "polarity": polarity, "request": request}
        for text, (polarity, request) in zip(texts, cells, strict=True)
    ]
    fixed = write_lines(tmp_path / "fixed.csv", lines)
    absa("finetune", fixed, "-o", tmp_path / "tuned", "--model", with_requests, "--held-out", 0.3)
    tuned = spacy.load(tmp_path / "tuned")
    praise, request, mention = (doc.spans["clauses"][0] for doc in list(tuned.pipe(texts)))
    assert (praise._.polarity, praise._.is_request) == ("positive", False)
    assert request._.is_request and request._.polarity != "positive"
    assert (mention._.polarity, mention._.is_request) == ("neutral", False)
    assert tuned.get_pipe("absa_polarity").convention == "mams"


def test_evaluate_takes_each_cell_as_typed(nlp, results, tmp_path):
    """Which of two cells was corrected does not show beside a tuned pipeline's answers."""
    lines = read_lines(results)
    change(lines, 8, True, polarity="negative")
    verdicts = evaluate(nlp, LabelFile(path=write_lines(tmp_path / "fix.csv", lines)), print)
    assert [each.measure for each in verdicts if not each.is_right] == ["polarity of terms"]


def test_a_term_is_added_to_a_record_by_its_text_and_polarity(nlp, tmp_path):
    record = to_record(nlp("The bed was comfortable."), row=1)
    record["aspects"] = [{"text": "bed", "polarity": "negative"}]
    srsly.write_jsonl(tmp_path / "fix.jsonl", [record])
    [own] = attempt_file(nlp, LabelFile(path=tmp_path / "fix.jsonl"), print)
    assert polarities(own.gold) == [("bed", "negative")]
