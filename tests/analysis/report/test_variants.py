import pytest

from spacy_absa.analysis.report.variants import merge_variants


@pytest.mark.parametrize(
    "spellings",
    [
        ["battery", "batteries", "batery", "the battery", "battery's", "battrey"],
        ["color", "colour", "colours"],
        ["wi-fi", "wifi", "wi fi", "wi - fi"],
        ["ear pads", "earpad", "ear-pads"],
        ["knife", "knives"],
        ["box", "boxes"],
        ["lens", "lenses"],
        ["entrée", "entrees"],
        ["fibre", "fiber"],
        ["ambiance", "ambience"],
        ["price", "priced", "prices"],
    ],
)
def test_variants_merge_under_the_commonest_spelling(spellings):
    counts = {spelling: 9 - at for at, spelling in enumerate(spellings)}
    assert set(merge_variants(counts).values()) == {spellings[0]}


@pytest.mark.parametrize(
    "pair",
    [
        ("battery", "batter"),
        ("water", "waiter"),
        ("glass", "glasses"),
        ("seat", "seating"),
        ("be", "bed"),
        ("fee", "feed"),
        ("light", "lighting"),
        ("usb 2", "usb 3"),
    ],
)
def test_different_terms_stay_apart(pair):
    assert tuple(merge_variants({pair[0]: 500, pair[1]: 1}).values()) == pair
