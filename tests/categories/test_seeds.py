import pytest

from spacy_absa.categories.matching import SeedMatcher
from spacy_absa.categories.seeds import check_seeds, read_seeds, seed_sets, strongest, with_general

EXPECTED = {"price": {"cost": 1.0, "good value": 1.0}, "café": {"no": 2.0, "1080": 0.5}}
JSON = '{"price": ["cost", "good  value"], "café": {"no": 2, "1080": 0.5, "unused": 0}}'
YAML = "# mine\nprice: [cost, good value]\ncafé:\n  - no: 2\n  - 1080: 0.5\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("name", "content"), [("a.json", JSON), ("a.YAML", YAML), ("a.txt", JSON)])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, content, encoding):
    (tmp_path / name).write_text(content, encoding=encoding, newline="\r\n")
    assert read_seeds(tmp_path / name) == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{"price": ["cost",]}', "line 1 column"),
        ("a.json", '{"price": ["a"], "price": ["b"]}', "'price' is listed twice"),
        ("a.json", '["cost"]', "must map each category"),
        ("a.json", '{"price": [null]}', "'price' has the seed None"),
        ("a.yml", "", "must map each category"),
        ("a.yml", "# price: [cost]\n", "empty or all comments"),
        ("a.json", " \n", "empty or all comments"),
        ("a.json", '{\n// mine\n"price": ["cost"]}', "Line 2 has a comment"),
        ("a.yml", "price: [cost\nsize: [big]", "line 2"),
        ("a.yml", "price: [cost]\nprice: [money]", "'price' is listed twice"),
        ("a.yml", "price: [cost]\nsize:\n", "'size' has no seeds"),
        ("a.yml", "price: cost, money", "seeds of 'price' must be a list"),
        ("a.yml", "price: {cost: -1}", "'cost' of 'price' has the weight '-1'"),
        ("a.yml", "price: {cost: nan}", "'cost' of 'price' has the weight 'nan'"),
        ("a.yml", "price: {cost: 0}", "'price' has no seeds with a weight above 0"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=f"(?s){name} cannot be used.*{cause}"):
        read_seeds(tmp_path / name)


def test_the_packaged_sets_are_read_by_name():
    assert seed_sets() == ["apps", "electronics", "general", "hotels", "restaurants"]
    assert all("general" in read_seeds(name) for name in seed_sets())
    with pytest.raises(ValueError, match="hotel is neither a seed file nor a packaged set: apps"):
        read_seeds("hotel")


def test_the_general_category_is_found_or_added():
    seeds = check_seeds({"price": ["cost"], "Other": ["thing"]})
    assert with_general(seeds, "other") == (seeds, "Other")
    added, name = with_general(seeds, None)
    assert (list(added), name) == (["price", "Other", "general"], "general")
    with pytest.raises(ValueError, match="Did you mean 'Other'"):
        with_general(seeds, "Others")
    with pytest.raises(ValueError, match="a category besides the general one"):
        with_general(check_seeds({"general": ["thing"]}), None)


def test_the_strongest_seeds_lose_their_weights():
    assert strongest({"a": {"x": 1.0, "y": 3.0, "z": 2.0}}, 2) == {"a": {"y": 1.0, "z": 1.0}}


def test_seeds_match_in_any_case_and_ending():
    matcher = SeedMatcher([["battery"], ["check", "-", "in"], ["front", "desk"]], "en")
    assert matcher(["BATTERIES", "and", "battery", "at", "check", "in"]) == [0, 1]
    assert matcher(["the", "desk", "in", "front"]) == []
