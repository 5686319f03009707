import pytest

from spacy_absa.corpus.files import CorpusError
from spacy_absa.corpus.formats.mabsa import read_mabsa
from spacy_absa.corpus.prepare.translations import follow_english


def terms(item):
    return {item.text[start:end]: polarity for (start, end), polarity in item.terms.items()}


@pytest.mark.parametrize(
    ("language", "line", "text", "found"),
    [
        ("en", "The lid isn ' t bad .####[['lid', 'a', 'positive']]", "The lid isn't bad.", "lid"),
        (
            "fr",
            "J'aime l' eau d'ici .####[['eau d'ici', 'a', 'positive']]",
            "J'aime l'eau d'ici.",
            "eau d'ici",
        ),
        ("zh", "这里的 早餐 很好。####[['早餐', 'a', 'positive']]", "这里的早餐很好。", "早餐"),
        ("tr", "Odalar temiz####[['oda', 'a', 'positive']]", "Odalar temiz", "Odalar"),
        ("de", "Teekanne und Tee top####[['Tee', 'a', 'positive']]", "Teekanne und Tee top", "Tee"),
    ],
)
def test_a_term_is_found_in_the_text_as_it_would_be_typed(write, language, line, text, found):
    [item] = read_mabsa(write(line), language, "food_train").items
    assert (item.text, terms(item), item.line) == (text, {found: "positive"}, "food_train:1")


@pytest.mark.parametrize("term", ["Tee", "Kaffee"])
def test_a_line_whose_term_is_repeated_or_absent_teaches_no_terms(write, term):
    [item] = read_mabsa(write(f"Tee ist Tee####[['{term}', 'a', 'neutral']]"), "de", "food").items
    assert item.coverage == "some"


def test_a_malformed_line_is_named(write):
    with pytest.raises(CorpusError, match="line 2"):
        read_mabsa(write("Gut####[]\nSchlecht"), "de", "food")


def test_a_translation_leaves_training_with_its_english(write):
    def corpus(language, lines):
        path = write("\n".join(f"{line}####[]" for line in lines), f"{language}.txt")
        return {split: read_mabsa(path, language, "food") for split in ("train", "dev")}

    corpora = {"mabsa_en": corpus("en", ["Good", "Bad"]), "mabsa_de": corpus("de", ["Gut", "Schlecht"])}
    corpora["mabsa_en"]["train"].drop("in a test set", lambda item: item.text == "Good")
    follow_english(corpora)
    assert [item.text for item in corpora["mabsa_de"]["train"].items] == ["Schlecht"]
    assert len(corpora["mabsa_de"]["dev"].items) == 2
