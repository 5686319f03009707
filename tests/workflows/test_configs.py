"""The paper's configs, and the script that compares variants."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
import spacy
from fixtures.make_assets import add_translations, make_assets
from spacy.cli.train import train
from support.results import assert_same, trees
from support.toys import PAPER, networks, reloaded
from thinc.api import Optimizer

from benchmarks.paper import epochs_trained
from spacy_absa.corpus.prepare.convert import convert

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["rest", "laptop", "mams", "twitter", "one_pass"])
def test_what_a_config_saves_reads_raw_text(nlp, name, brief_training, tmp_path):
    train(PROJECT / "configs" / f"{name}.cfg", tmp_path, overrides=brief_training)
    trained = spacy.load(tmp_path / "model-best")
    doc, shipped = trained(PAPER), nlp(PAPER)
    assert trees(doc) == trees(shipped)
    assert [aspect.text for aspect in doc.spans["aspects"]] == ["food", "service", "environment"]
    scores = [aspect._.polarity_scores for aspect in doc.spans["aspects"]]
    assert [max(each, key=each.get) for each in scores] == [aspect.label_ for aspect in doc.spans["aspects"]]
    assert len({each["positive"] for each in scores}) == 3  # it tells the aspects of a sentence apart
    assert trained.meta["performance"]["absa_polarity_loss"] > 0
    assert trained.get_pipe("absa_polarity").convention == (
        "mams" if name in {"mams", "one_pass"} else "semeval"
    )


@pytest.mark.parametrize("name", ["rest", "laptop", "mams", "twitter"])
def test_a_word_that_training_never_sees_keeps_its_vector(name, brief_training, tiny_transformer, tmp_path):
    from transformers import AutoModel, AutoTokenizer

    train(PROJECT / "configs" / f"{name}.cfg", tmp_path, overrides=brief_training)
    context = spacy.load(tmp_path / "model-last").get_pipe("absa_polarity").model.get_ref("context")
    before, after = (
        each.get_input_embeddings().weight
        for each in (AutoModel.from_pretrained(tiny_transformer), networks(context.layers[0])[0].transformer)
    )
    moved = (after - before).abs().amax(dim=1)
    tokenizer = AutoTokenizer.from_pretrained(tiny_transformer)
    assert moved[tokenizer.mask_token_id] < 1e-7 < moved[tokenizer.cls_token_id]


def test_the_config_with_adapters_trains_every_stage(brief_training, tmp_path):
    shallow = {"vars.layers": [1, -1], "components.absa_encoder.model.frozen_layers": 1}
    train(PROJECT / "configs/accurate.cfg", tmp_path, overrides=brief_training | shallow)
    trained = spacy.load(tmp_path / "model-last")
    assert all(trained.meta["performance"][f"{name}_loss"] > 0 for name in trained.pipe_names[1:])
    assert trained(PAPER).has_annotation("DEP")


def test_the_large_config_trains_on_the_default_pipelines_trees(nlp, brief_training, tmp_path):
    shallow = {
        f"components.absa_encoder.model.{name}": each
        for name, each in (("layers", [-1]), ("frozen_layers", 1))
    }
    train(PROJECT / "configs/large.cfg", tmp_path, overrides=brief_training | shallow)
    trained = spacy.load(tmp_path / "model-last")
    assert all(trained.meta["performance"][f"absa_{name}_loss"] > 0 for name in ("terms", "polarity"))
    assert trees(trained(PAPER)) == trees(nlp(PAPER))


def test_bisyn_gat_trains_spacy_transformers_encoder_and_is_saved_with_it(
    brief_training, tiny_transformer, tmp_path
):
    from transformers import AutoModel

    encoder = shutil.copytree(tiny_transformer, tmp_path / "encoder")
    overrides = brief_training | {"paths.encoder": str(encoder)}
    train(PROJECT / "configs/spacy_transformers.cfg", tmp_path / "output", overrides=overrides)
    shutil.rmtree(encoder)
    trained = spacy.load(tmp_path / "output/model-last")
    layers = trained.get_pipe("absa_polarity").model.walk()
    [theirs] = [layer for layer in layers if type(layer).__module__.startswith("spacy_transformers.")]
    before, after = (
        each.encoder.layer[0].output.dense.weight
        for each in (AutoModel.from_pretrained(tiny_transformer), theirs.transformer)
    )
    assert 0 < (after - before).abs().max() < 0.01
    doc = trained(PAPER)
    assert len({aspect._.polarity_scores["positive"] for aspect in doc.spans["aspects"]}) == 3
    assert_same([reloaded(trained, tmp_path / "again")(PAPER)], [doc])


def test_a_misspelt_variant_fails_with_the_valid_ones(brief_training, tmp_path, capsys):
    with pytest.raises(SystemExit):
        train(PROJECT / "configs/rest.cfg", tmp_path, overrides=brief_training | {"vars.syntax": "summ"})
    assert "conditional_sum" in capsys.readouterr().out


def test_compare_writes_the_table_and_skips_finished_runs(brief_training, made_corpus, tmp_path):
    def compare(*variants):
        arguments = ["configs/one_pass.cfg", made_corpus / "mams/test.spacy", tmp_path / "table.md"]
        options = [f"--{name}={value}" for name, value in brief_training.items()]
        command = [sys.executable, "benchmarks/variants.py", *arguments, "--seeds=2", *options]
        return subprocess.run(
            [*command, "--variants", *variants], cwd=PROJECT, capture_output=True, text=True
        )

    assert compare("none/none").returncode == 0
    for path, accuracy in zip(sorted(tmp_path.glob("table_runs/*.json")), (0.5, 0.7), strict=True):
        path.write_text(json.dumps(json.loads(path.read_text()) | {"aspect_acc": accuracy}))
    assert compare("none/none", "sum/global").returncode == 0
    _, _, plain, fused = (tmp_path / "table.md").read_text(encoding="utf-8").splitlines()
    assert plain.startswith("| none | none | absa_syntax | 2 | 60.0 ± 14.1 |")
    assert fused.startswith("| sum | global | absa_syntax | 2 |")
    assert "bi_adjacent" in compare("sum/globl").stderr


def test_the_papers_table_has_the_scores_that_training_saw(brief_training, made_corpus, tmp_path):
    without_graphs = {"vars.syntax": "none", "vars.relations": "none"}
    for name, own in (("rest", {}), ("rest_pairs", without_graphs), ("mams", {})):
        train(PROJECT / f"configs/{name[:4]}.cfg", tmp_path / name, overrides=brief_training | own)
    command = [sys.executable, "benchmarks/paper.py", tmp_path, made_corpus, tmp_path / "paper.md"]
    subprocess.run(command, cwd=PROJECT, check=True)
    lines = (tmp_path / "paper.md").read_text(encoding="utf-8").splitlines()[2:]
    rest, pairs, mams = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)

    def accuracy(run, model):
        return 100 * spacy.util.load_meta(tmp_path / run / model / "meta.json")["performance"]["aspect_acc"]

    for name, _, result, best, _ in (rest, pairs):
        assert result.startswith(f"{accuracy(name, 'model-last'):.1f} (")
        assert best.startswith(f"{accuracy(name, 'model-best'):.1f} (")
    added = accuracy("rest", "model-last") - accuracy("rest_pairs", "model-last")
    assert rest[4].startswith(f"{added:+.1f} ± ")
    assert mams[3:] == ["", ""]  # it has a dev set, and here no baseline


@pytest.mark.parametrize("name", ["rest", "laptop", "mams", "twitter"])
def test_a_run_that_is_stopped_counts_as_far_as_it_came(name, brief_training, tmp_path, monkeypatch):
    interrupted_at_step_3 = Mock(side_effect=[None, None, None, KeyboardInterrupt])
    monkeypatch.setattr(Optimizer, "step_schedules", interrupted_at_step_3)
    overrides = brief_training | {"training.max_steps": 40}
    with pytest.raises(KeyboardInterrupt):
        train(PROJECT / f"configs/{name}.cfg", tmp_path, overrides=overrides)
    assert epochs_trained(tmp_path / "model-last") == 1.5


def test_the_multilingual_configs_train_on_translations_and_save_the_tokenizer(brief_training, tmp_path):
    make_assets(tmp_path / "assets")
    add_translations(tmp_path / "assets")
    convert(tmp_path / "assets", tmp_path / "corpus", verify=False)
    shallow = brief_training | {
        "paths.corpus": str(tmp_path / "corpus"),
        "vars.layers": [1, -1],
        "components.absa_encoder.model.frozen_layers": 1,
    }
    taught = {"paths.teacher": "absa_bisyn", "paths.taught": None}
    earlier = {
        "paths.parser": str(tmp_path / "multilingual_small/model-last"),
        "paths.base": str(tmp_path / "multilingual_first/model-last"),
        "paths.aligner": brief_training["paths.encoder"],
    }
    runs = {"multilingual_small": taught, "multilingual_first": {}, "multilingual": taught | earlier}
    for name, own in runs.items():
        train(PROJECT / f"configs/{name}.cfg", tmp_path / name, overrides=shallow | own)
    small, _, last = (spacy.load(tmp_path / name / "model-last") for name in runs)
    for trained, stages in ((small, small.pipe_names[1:]), (last, ["absa_terms", "absa_polarity"])):
        assert all(trained.meta["performance"][f"{name}_loss"] > 0 for name in stages)
        assert [token.text for token in trained("l'accueil 很好")] == ["l'", "accueil", "很", "好"]
    assert last.get_pipe("absa_syntax").model.get_ref("head").to_bytes() == (
        small.get_pipe("absa_syntax").model.get_ref("head").to_bytes()
    )
