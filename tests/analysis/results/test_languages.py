import pytest
from analysis import toy
from analysis.helpers import read_jsonl, write_jsonl

from spacy_absa.analysis import analyze as analyze_reviews
from spacy_absa.analysis import to_record
from spacy_absa.analysis.results.languages import name_language

MIXED = [
    "The lid is bad, I think.",
    "La comida estaba malísima.",
    "ok",
    "Der Akku ist schlecht, design okay",
    "",
]


@pytest.fixture(scope="module")
def english():
    return toy.english()


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The wifi is sooo slooooow.", "en"),
        ("La comida estaba malísima.", "es"),
        ("<p>EL SERVICIO FUE TERRIBLE.</p><br /> https://example.com/reviews/latest", "es"),
        ("Très bien", "fr"),
        ("La comida estaba horrible.", "es"),
        ("Das Essen war kalt.", "de"),
        ("O atendimento foi péssimo.", "pt"),
        ("Jedzenie było zimne.", "pl"),
        ("Ужасное обслуживание", "ru"),
        ("不好吃", "zh"),
        ("음식이 맛없어요", "ko"),
    ],
)
def test_a_language_is_named(text, language):
    assert name_language(text) == language


@pytest.mark.parametrize(
    "text",
    [
        *("ok", "Pizza 10/10", "Pizza ok", "meh", "5/5", "👍👍", "n/a", "", "\ud83d", "¯\\_(ツ)_/¯"),
        *("Chicken tikka masala", "Spaghetti alla carbonara 10/10", "Pollo alla cacciatora was great"),
        *("La Quinta sucks", "La Roche Posay rocks", "Le Meridien awful", "Di Maggio pizzeria overpriced"),
        *("Xiaomi Redmi Poco X3 ok", "gr8 app luv it", "𝐆𝐫𝐞𝐚𝐭 𝐟𝐨𝐨𝐝", "The 小笼包 were cold and greasy."),
    ],
)
def test_a_short_or_odd_row_is_not_taken_for_another_language(text):
    assert name_language(text) in {None, "en"}


def test_an_english_pipeline_keeps_marks_and_counts_other_languages(tmp_path, analyze, english):
    source = write_jsonl(tmp_path / "in.jsonl", [{"text": text} for text in MIXED])
    said = analyze(source, tmp_path / "out.jsonl", "--model", "analysis.toy:english")
    assert said.count("2 rows are in another language than English (es 1, de 1)") == 1
    assert "`multilingual`" in said
    records = read_jsonl(tmp_path / "out.jsonl")
    assert [
        (each["absa"]["language"], each["absa"]["skipped"], len(each["aspects"])) for each in records
    ] == [
        ("en", False, 1),
        ("es", True, 0),
        (None, False, 0),
        ("de", True, 0),
        (None, False, 0),
    ]
    assert [to_record(doc, row=row) for row, doc in enumerate(english.pipe(MIXED), 1)] == records


@pytest.mark.parametrize("flags", [[], ["--model", "analysis.toy:english", "--all-languages"]])
def test_another_pipeline_or_a_flag_reads_every_row(tmp_path, analyze, flags):
    source = write_jsonl(tmp_path / "in.jsonl", [{"text": text} for text in MIXED])
    assert "Warning" not in analyze(source, tmp_path / "out.jsonl", *flags)
    german = read_jsonl(tmp_path / "out.jsonl")[3]
    assert (german["absa"]["language"], german["absa"]["skipped"], len(german["aspects"])) == ("de", False, 1)


def test_python_gets_one_warning(english):
    with pytest.warns(UserWarning, match="2 rows are in another language") as caught:
        table = analyze_reviews(MIXED, model=english)
    assert len(caught) == 1
    assert table.loc[table["skipped"], "language"].tolist() == ["es", "de"]
    assert not analyze_reviews(MIXED, model=english, all_languages=True)["skipped"].any()
