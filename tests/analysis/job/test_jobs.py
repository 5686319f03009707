import errno
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import psutil
import pytest
import spacy
import torch
from analysis import toy
from analysis.helpers import read_jsonl, write_reviews

from spacy_absa.analysis.job import running as job
from spacy_absa.analysis.job.journal import open_journal
from spacy_absa.analysis.job.survey import survey_table
from spacy_absa.analysis.results import docbins
from spacy_absa.analysis.results.findings import CHUNK_ROWS, MAX_LENGTH
from spacy_absa.analysis.results.saved import read_results
from spacy_absa.tables.formats import ReadOptions
from spacy_absa.tables.table import open_table

FATAL_AT = 6 * CHUNK_ROWS + 5
TEXTS = [
    f"{'FATAL' if at == FATAL_AT else 'Item'} {at}: a {('bad', 'good')[at % 2]} lid" for at in range(1800)
]

posix = pytest.mark.skipif(os.name != "posix", reason="uses signals and resource limits")


@pytest.fixture
def source(tmp_path):
    return write_reviews(tmp_path / "in.csv", TEXTS)


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.jsonl"


@pytest.fixture
def interrupted(analyze, source, output, monkeypatch):
    """A job that was stopped by Ctrl-C after six chunks."""
    call = toy.Toy.__call__

    def interrupt(self, doc):
        if "FATAL" in doc.text:
            raise KeyboardInterrupt
        return call(self, doc)

    with monkeypatch.context() as patch:
        patch.setattr(toy.Toy, "__call__", interrupt)
        assert "run the same command again" in analyze(source, output, status=130)
    assert not output.exists()


@pytest.fixture
def start(model, toy_path, source, output):
    """Start `python -m spacy absa analyze`. With `kill`, the text FATAL kills this main process."""

    def run(*flags, kill=False, **options):
        command = [sys.executable, "-m", "spacy", "absa", "analyze", source, "-o", output, "--model", model]
        shell = ["sh", "-c", 'TOY_KILL=$$ exec "$@"', "sh"] if kill else []
        environment = {**os.environ, "PYTHONPATH": toy_path, "TOY_LOADS": str(output.with_name("loads"))}
        return subprocess.run(
            [*shell, *command, *flags],
            env=environment,
            capture_output=True,
            text=True,
            timeout=300,
            **options,
        )

    return run


def assert_complete(output):
    results = list(read_results(output).rows())
    assert [result.values["review"] for result in results] == TEXTS
    assert [[each["text"] for each in result.findings["categories"]] for result in results] == [
        [text] for text in TEXTS
    ]
    assert not list(output.parent.glob("*.job*")) + list(output.parent.glob(".*"))


def test_a_stopped_job_goes_on_without_redoing_rows(interrupted, analyze, source, output, monkeypatch):
    seen, call = [], toy.Toy.__call__
    monkeypatch.setattr(toy.Toy, "__call__", lambda self, doc: seen.append(doc.text) or call(self, doc))
    said = analyze(source, output)
    assert "Going on after row 1,536 of 1,800" in said
    assert "1800/1800" in said and "rows/s" in said
    assert seen[1:] == TEXTS[6 * CHUNK_ROWS :]
    assert_complete(output)


@pytest.mark.parametrize("changed", ["the input", "the model", "the seeds", "--min-score"])
def test_a_changed_job_says_what_changed(interrupted, absa, model, source, output, tmp_path, changed):
    moved = shutil.copytree(model, tmp_path / "moved")
    command = ["analyze", source, "-o", output, "--model", moved]
    if changed == "the input":
        source.write_bytes(source.read_bytes().replace(b"001,", b"00A,", 1))
    elif changed == "the model":
        (moved / "absa_categories").write_text('{"lid": "tops"}')
    elif changed == "the seeds":
        (tmp_path / "seeds.json").write_text('{"tops": ["lid"], "sides": ["handle"]}')
        command += ["--seeds", tmp_path / "seeds.json"]
    else:
        command += ["--min-score", 0.2]
    assert f"1,536 rows of an unfinished job, but {changed} changed since" in absa(*command, status=1)
    assert "Going on" not in absa(*command, "--restart")
    assert_complete(output)


@pytest.mark.parametrize("version", [1, 99])
def test_progress_of_another_format_is_refused_and_kept(interrupted, analyze, source, output, version):
    with closing(sqlite3.connect(f"{output}.job")) as database:
        database.execute(f"PRAGMA user_version = {version}")
    progress = output.with_name(f"{output.name}.job")
    before = progress.read_bytes()
    assert f"has format {version}," in analyze(source, output, status=1)
    assert progress.read_bytes() == before
    analyze(source, output, "--restart")
    assert_complete(output)


def test_a_file_that_is_not_progress_is_left_alone(analyze, source, output):
    notes = output.with_name("out.jsonl.job")
    notes.write_text("My own notes, which are no database.")
    assert "Move it away" in analyze(source, output, "--restart", status=1)
    assert notes.read_text() == "My own notes, which are no database."


def test_two_runs_cannot_share_an_output(analyze, source, output):
    with open_journal(output.with_name("out.jsonl.job")):
        assert "Another run" in analyze(source, output, status=1)


@pytest.mark.parametrize("step", ["write_table", "write_report"])
def test_a_full_disk_while_writing_loses_nothing(analyze, source, output, monkeypatch, step):
    def fill(path, *arguments):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    report = output.with_name("out.html")
    with monkeypatch.context() as patch:
        patch.setattr(job, step, fill)
        said = analyze(source, output, "--report", report, status=1)
    assert "No space left" in said and "are saved" in said
    assert (output.exists(), report.exists()) == (step == "write_report", False)
    monkeypatch.setenv("TOY_BROKEN", "1")  # no row may be analysed again
    analyze(source, output, "--report", report)
    assert_complete(output)
    assert report.exists()


def test_input_that_changes_during_the_job_is_noticed(analyze, source, output, monkeypatch):
    @contextmanager
    def then_edit(chunks):
        yield chunks
        write_reviews(source, TEXTS[::-1])

    monkeypatch.setattr(job, "closing", then_edit)
    assert "The input changed" in analyze(source, output, status=1)
    assert not output.exists()


@pytest.mark.parametrize("undone_during_the_run", [False, True])
def test_progress_never_outlives_its_text(analyze, source, output, monkeypatch, undone_during_the_run):
    run = job._analyze

    def on_an_edited_file(*arguments):
        write_reviews(source, [*TEXTS[:600], "An edited, awful zip", *TEXTS[601:]])
        run(*arguments)
        if undone_during_the_run:
            write_reviews(source, TEXTS)

    with monkeypatch.context() as patch:
        patch.setattr(job, "_analyze", on_an_edited_file)
        assert "The input changed" in analyze(source, output, status=1)
    write_reviews(source, TEXTS)
    assert "Going on after row 512 of" in analyze(source, output)
    assert_complete(output)


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        RuntimeError("could not create a primitive"),
        RuntimeError("DefaultCPUAllocator: can't allocate memory: you tried to allocate 9 bytes."),
        torch.OutOfMemoryError("CUDA out of memory."),
    ],
)
def test_a_lack_of_memory_stops_the_job_and_keeps_the_rows_before(
    analyze, tmp_path, output, monkeypatch, error
):
    source = write_reviews(tmp_path / "in.csv", ["bad lid"] * 3 + ["lid " * 50] + ["good zip"] * 3)
    call = toy.Toy.__call__

    def run_out(self, doc):
        if len(doc) == 50:
            raise error
        return call(self, doc)

    monkeypatch.setattr(toy.Toy, "__call__", run_out)
    said = analyze(source, output, status=1)
    assert "Memory ran out" in said and "row 4 has 200 characters" in said and "are saved" in said
    assert not output.exists()
    assert "Going on after row 3 of 7" in analyze(source, output, "--max-length", 199, status=3)
    assert [len(record["aspects"]) for record in read_jsonl(output)] == [1, 1, 1, 0, 1, 1, 1]


@pytest.mark.parametrize(("flag", "suffix"), [("-o", ".csv"), ("--report", ".html")])
@pytest.mark.parametrize(
    ("name", "cause"), [("in.csv/out", "is a file, not a folder"), ("n" * 300, "too long")]
)
def test_an_output_that_cannot_be_written_is_refused_first(
    analyze, source, output, monkeypatch, flag, suffix, name, cause
):
    monkeypatch.setenv("TOY_BROKEN", "1")
    said = analyze(source, output, flag, source.parent / f"{name}{suffix}", status=1)
    assert f"{suffix} cannot be written" in said and cause in said
    assert list(source.parent.iterdir()) == [source]


def test_too_much_for_a_docbin_is_refused_first(analyze, source, monkeypatch):
    monkeypatch.setenv("TOY_BROKEN", "1")
    monkeypatch.setattr(docbins, "MAX_CHARACTERS", 1000)
    assert "at most 1,000 characters" in analyze(source, source.with_suffix(".spacy"), status=1)


def test_a_damaged_model_is_named(analyze, model, source, output, tmp_path):
    damaged = shutil.copytree(model, tmp_path / "damaged")
    (damaged / "tokenizer").write_bytes(b"\x87\xa3cut")
    assert "may be damaged" in analyze(source, output, "--model", damaged, status=1)


def test_nothing_is_overwritten_unasked(analyze, source, output):
    report = output.with_name("out.html")
    for path in (report, output):
        path.write_text("mine")
        assert f"{path} exists" in analyze(source, output, "--report", report, status=1)
        assert path.read_text() == "mine"
    assert "also the input" in analyze(source, source, "--overwrite", status=1)
    analyze(source, output, "--overwrite")
    assert_complete(output)


def test_an_output_inside_the_input_folder_is_not_read(analyze, source, output):
    analyze(source.parent, output)
    analyze(source.parent, output, "--overwrite")
    assert_complete(output)


@pytest.mark.parametrize("earlier", ["first.jsonl", "first.csv"])
def test_earlier_results_in_the_input_folder_are_not_counted_again(analyze, tmp_path, output, earlier):
    write_reviews(tmp_path / "in.csv", TEXTS[:2])
    analyze(tmp_path, tmp_path / earlier)
    assert f"{earlier} holds the results of an earlier run" in analyze(tmp_path, output, status=1)


def test_a_folders_tables_that_cannot_be_read_are_named(analyze, tmp_path, output):
    write_reviews(tmp_path / "in.csv", TEXTS[:2])
    for name in ("march.xls", "logo.png"):
        (tmp_path / name).touch()
    assert "left out: march.xls." in analyze(tmp_path, output)


def test_failed_rows_are_recorded_and_the_rest_go_on(analyze, tmp_path, output):
    source = write_reviews(tmp_path / "in.csv", ["bad lid", "EXPLODE", "a" * (MAX_LENGTH + 1), "good zip"])
    source.write_bytes(source.read_bytes() + b"005,Cheap, but loud\n")
    said = analyze(source, output, status=3)
    assert "3 of 5 rows" in said and "row 2: RuntimeError: it exploded" in said
    records = read_jsonl(output)
    assert [len(record["aspects"]) for record in records] == [1, 0, 0, 1, 0]
    assert [bool(record["error"]) for record in records] == [False, True, True, False, True]
    assert records[2]["error"] == "The text has 50,001 characters, and the limit is 50,000."
    assert (records[4]["review"], records[4]["unread"]) == ("Cheap", " but loud")


def test_a_pipeline_that_breaks_down_stops_the_job(analyze, source, output, monkeypatch):
    call = toy.Toy.__call__

    def break_down(self, doc):
        if "FATAL" in doc.text:
            monkeypatch.setenv("TOY_BROKEN", "1")
        return call(self, doc)

    monkeypatch.setattr(toy.Toy, "__call__", break_down)
    assert "fails on any text" in analyze(source, output, status=1)
    monkeypatch.undo()
    assert "after row 1,536" in analyze(source, output)
    assert_complete(output)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--text-column", "id"], "The columns are: 'id', 'review'"),
        (["--group-column", "shop"], "--group-column 'shop' is not a column"),
        (["--date-column", "review"], "cannot be read as dates"),
        (["--model", "no_such_model"], "neither an installed package nor"),
        (["--seeds", "no-such-seeds.json"], "no-such-seeds.json"),
        (["--report", "report.pdf"], "must end in .html"),
        (["-o", "out.doc"], "must end in one of"),
    ],
)
def test_a_wrong_flag_is_refused_before_any_work(analyze, source, output, monkeypatch, flags, message):
    monkeypatch.setenv("TOY_BROKEN", "1")
    assert message in analyze(source, output, *flags, status=1)
    assert list(source.parent.iterdir()) == [source]


def test_a_pipeline_without_aspects_is_refused(analyze, source, output, tmp_path):
    spacy.blank("en").to_disk(tmp_path / "blank")
    assert "finds no aspects" in analyze(source, output, "--model", tmp_path / "blank", status=1)


def test_seeds_are_used_and_a_misspelt_one_is_named(analyze, output, tmp_path):
    seeds = tmp_path / "seeds.json"
    seeds.write_text(json.dumps({"post": ["delivvery", "courier"], "tops": ["lid"]}))
    flags = ["--seeds", seeds, "--model", "analysis.toy:build"]
    said = analyze("-", output, *flags, input="A slow courier and a lid.\n")
    assert "never occur in the reviews: delivvery." in said
    assert [each["category"] for each in read_jsonl(output)[0]["aspects"]] == ["post", "tops"]


@posix
@pytest.mark.slow
def test_a_killed_job_leaves_no_workers_and_goes_on_in_order(start, output):
    assert start("--workers", "2", kill=True).returncode == -signal.SIGKILL
    workers = [
        psutil.Process(pid)
        for pid in map(int, output.with_name("loads").read_text().split())
        if psutil.pid_exists(pid)
    ]
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    again = start("--workers", "2")
    assert again.returncode == 0 and "Going on after row" in again.stderr
    assert_complete(output)
    loads = output.with_name("loads").read_text().split()
    assert len(loads) == len(set(loads))


@posix
@pytest.mark.slow
def test_a_dead_worker_stops_the_job_with_a_message(analyze, source, output, monkeypatch):
    flags = ["--model", "analysis.toy:build"]
    with monkeypatch.context() as patch:
        patch.setenv("TOY_KILL", "0")
        assert "A worker died" in analyze(source, output, *flags, "--workers", 2, status=1)
    analyze(source, output, *flags)
    assert_complete(output)


@posix
@pytest.mark.slow
def test_a_job_that_runs_out_of_space_goes_on(start, analyze, source, output):
    import resource

    stopped = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000)))
    assert stopped.returncode == 1 and "are saved" in stopped.stderr and "Traceback" not in stopped.stderr
    assert "Going on" in (said := analyze(source, output)) and "after row 1,800" not in said
    assert_complete(output)


def test_a_seed_that_occurs_with_another_ending_is_not_absent(tmp_path):
    source = write_reviews(tmp_path / "in.csv", ["The battery holds no charge."])
    with open_table(source, ReadOptions()) as table:
        assert survey_table(table, words=["Charging", "batteries", "chargge"]).absent_words == ["chargge"]
