"""The programs in examples/, on the shipped pipeline."""

import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest
from analysis.helpers import EXAMPLES

TEXTS = ["", "The food is great but the service is dreadful.", "La comida estaba malísima."]
EXPECTED = [[], [("food", "positive"), ("service", "negative")], []]


def verdicts(rows):
    return [[(each["text"], each["polarity"]) for each in row["aspects"]] for row in rows]


def test_the_service_answers_several_clients_and_refuses_bad_input():
    from fastapi.testclient import TestClient

    app = runpy.run_path(str(EXAMPLES / "service.py"))["app"]
    with TestClient(app) as client, ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda _: client.post("/analyze", json={"texts": TEXTS}).json(), range(3)))
        assert list(map(verdicts, answers)) == [EXPECTED] * 3
        assert [record["absa"]["skipped"] for record in answers[0]] == [False, False, True]
        assert "malísima" not in app.state.nlp.vocab.strings
        for texts in (f'"{"a" * 10_001}"', r'"Half \ud83d"', "5"):
            headers = {"content-type": "application/json"}
            assert (
                client.post("/analyze", content=f'{{"texts": [{texts}]}}', headers=headers).status_code == 422
            )


def test_a_dataset_gains_a_typed_column_although_its_first_batch_has_no_aspect(nlp):
    from datasets import Dataset

    add_aspects = runpy.run_path(str(EXAMPLES / "map_dataset.py"))["add_aspects"]
    found = add_aspects(Dataset.from_dict({"review": [None, *TEXTS]}), "review", nlp, batch_size=2)
    assert verdicts(found) == [[], *EXPECTED]


@pytest.mark.slow
def test_the_dataset_example_runs_as_a_script(capsys):
    runpy.run_path(str(EXAMPLES / "map_dataset.py"), run_name="__main__")
    assert "('design', 'positive')" in capsys.readouterr().out
