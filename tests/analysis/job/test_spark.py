"""A real local Spark, on the Java that tests/install_java.sh installs."""

import sys

import pytest
from analysis.helpers import EXAMPLES, assert_same_findings, findings_of, read_jsonl, write_jsonl
from tables.helpers import read

pytestmark = pytest.mark.slow
SparkSession = pytest.importorskip("pyspark.sql").SparkSession
add_aspects = pytest.importorskip("spacy_absa.analysis.spark").add_aspects

TEXTS = ["👍🏽 Great sound but the zip is stiff.", None, "", "EXPLODE", "An okay lid.", "Awful!"] * 10


@pytest.fixture(scope="module")
def spark(toy_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("PYTHONPATH", toy_path)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("TOY_LOADS", str(folder / "loads"))
        settings = {
            "spark.ui.enabled": "false",
            "spark.sql.warehouse.dir": str(folder),
            "spark.sql.execution.arrow.maxRecordsPerBatch": "7",
        }
        with SparkSession.builder.master("local[1]").config(map=settings).getOrCreate() as session:
            patch.delenv("TOY_LOADS")  # only Spark's workers are counted
            yield session, folder / "loads"


def test_spark_gives_the_single_process_result(spark, model, analyze, tmp_path):
    session, loads = spark
    frame = session.createDataFrame(
        [(at, text, "mine") for at, text in enumerate(TEXTS)], "id int, text string, Error string"
    )
    result = add_aspects(frame.repartition(4), "text", model=model, min_score=0.6)
    assert dict(result.dtypes)["aspects"] == (
        "array<struct<text:string,start:int,end:int,polarity:string,score:double,category:string,"
        "opinions:array<string>>>"
    )
    rows = sorted((row.asDict(recursive=True) for row in result.collect()), key=lambda row: row["id"])
    source = write_jsonl(tmp_path / "in.jsonl", [{"id": at, "text": text} for at, text in enumerate(TEXTS)])
    analyze(source, tmp_path / "out.jsonl", "--min-score", 0.6, status=3)
    records = read_jsonl(tmp_path / "out.jsonl")
    assert rows == [
        {"id": each["id"], "text": each["text"], "input_Error": "mine", **findings_of(each)}
        for each in records
    ]
    workers = loads.read_text().split()
    assert len(workers) == len(set(workers)) < 4


def test_spark_runs_the_shipped_pipeline(spark, absa, tmp_path):
    seeds, output = EXAMPLES / "seeds.json", tmp_path / "out.jsonl"
    absa("analyze", EXAMPLES / "reviews.csv", "-o", output, "--seeds", seeds)
    frame = spark[0].read.csv(str(EXAMPLES / "reviews.csv"), header=True)
    rows = [row.asDict(recursive=True) for row in add_aspects(frame, "review", seeds=seeds).collect()]
    assert_same_findings(rows, read_jsonl(output))


@pytest.mark.parametrize("kind", ["csv", "parquet", "json"])
def test_a_folder_that_spark_wrote_is_read(spark, tmp_path, kind):
    texts = ['A "good" zip, I say', 'Size 5"', "C:\\temp", "A lid, C:\\", "Two\nlines", "Fine, C:\\new"]
    rows = [(f"{at}", text, "North/East" if at % 2 else None) for at, text in enumerate(texts)]
    frame = spark[0].createDataFrame(rows, "id string, review string, shop string").coalesce(1)
    frame.write.partitionBy("shop").option("header", True).format(kind).save(str(tmp_path / "out"))
    assert sorted((row["id"], row["review"], row["shop"]) for row in read(tmp_path / "out")) == rows


def test_a_wrong_column_is_refused_on_the_driver(spark, model):
    frame = spark[0].createDataFrame([], "stars int, review string")
    with pytest.raises(ValueError, match="holds int, not text"):
        add_aspects(frame, "stars", model=model)
    with pytest.raises(ValueError, match="The columns are: 'stars', 'review'"):
        add_aspects(frame, "body", model=model)
