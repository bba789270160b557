"""The command line."""

import json
import subprocess
import sys

import openpyxl
import pytest
from support.tables import DATA, read_csv, sample_rows, write_csv

from rimegui.cli.main import main


@pytest.fixture
def iris(tmp_path):
    return write_csv(tmp_path / "iris.csv", sample_rows("iris"))


@pytest.fixture
def command(capsys):
    def run(*arguments):
        assert main([str(each) for each in arguments]) == 0
        output = capsys.readouterr().out
        return json.loads(output) if "--json" in arguments else output

    return run


def test_inspect(command):
    found = command("inspect", DATA / "import" / "ids_and_dates.csv", "--json")
    assert found["rows"] == 15 and [x["role"] for x in found["columns"]] == ["ignore"] * 3 + ["describe", "use", "use"]
    assert [x["kind"] for x in found["columns"]] == ["text", "text", "date", "category", "number", "number"]
    assert "Skipped totals" in command("inspect", DATA / "import" / "gbk_地区数据.csv")


def test_run(command, iris):
    found = command("run", iris, "-k", 3, "--scale", "none", "--truth", "class", "--json")
    assert (found["k"], round(found["sse"], 4), round(found["accuracy"], 4)) == (3, 78.8514, 0.8933)
    assert [(x["number"], x["size"]) for x in found["clusters"]] == [(1, 62), (2, 50), (3, 38)]
    assert (
        found["clusters"][1]["centre"]["petal length (cm)"] == pytest.approx(1.462)
        and found["clusters"][1]["stability"] > 0.95
    )
    assert found["verdict"] in ("clear", "weak") and "choose_k" in command("run", iris, "-k", "auto", "--json")
    petals = ["--columns", "PETAL LENGTH (cm),petal width (cm)"]
    assert "Accuracy 96.00%" in command("run", iris, "-k", 3, *petals)


def test_glass(command, reference):
    found = command(
        "run", reference / "benchmarks" / "glass.csv", "-k", 6, "--scale", "none", "--truth", "class", "--json"
    )
    assert round(found["sse"], 4) == 336.0605


@pytest.mark.parametrize("alone", [[], ["--model-only"]])
def test_save_then_apply(command, iris, tmp_path, alone):
    command(
        "run", iris, "--method", "ga", "--pc1", 0.8, "--out", tmp_path / "a.csv", "--save", tmp_path / "a.rime", *alone
    )
    found = command("apply", tmp_path / "a.rime", iris, "--out", tmp_path / "b.csv", "--json")
    assert read_csv(tmp_path / "a.csv") == read_csv(tmp_path / "b.csv")
    assert found["rows"] == sum(x["size"] for x in found["clusters"]) == 150
    assert 'FROM "sales"."iris"' in command("sql", tmp_path / "a.rime", "--table", "sales.iris")


def test_compare(command, iris, tmp_path):
    found = command(
        "compare", iris, "-k", 3, "--methods", "rime,kmeans", "--runs", 4, "--out", tmp_path / "a.xlsx", "--json"
    )
    assert {len(x[key]) for x in found["methods"].values() for key in ("sse", "seconds", "accuracy")} == {4}
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["B2"].value == pytest.approx(
        min(found["methods"]["rime"]["sse"])
    )


def test_reports(command, iris, tmp_path, qapp):
    for suffix in ("html", "pdf", "xlsx"):
        command("run", iris, "--report", tmp_path / f"a.{suffix}")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert (
        page.count('src="data:image/png') == 5
        and "http://" not in page
        and page.index("The groups") < page.index("Method")
    )
    assert (tmp_path / "a.pdf").read_bytes().count(b"/Type /Page\n") >= 3
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").sheetnames[:3] == ["Summary", "Clusters", "Profiles"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run {iris} -k 200", "only 149 distinct rows"),
        ("run {iris} -k 0", "from 1 to 1,000"),
        ("run {iris} --columns a", "no column “a”"),
        ("run {iris} --method kmeans --population 3", "no setting"),
        ("run {iris} --out {iris}", "the table came from"),
        ("run {iris} --out {folder}/absent/a.csv", "does not exist"),
        ("run {iris} --out {folder}/a.doc", ".csv or .xlsx"),
        ("run {folder}/absent.csv", "not found"),
        ("apply {iris} {iris}", "not a RimeCluster project"),
        ("compare {iris}", "number of clusters"),
    ],
)
def test_a_problem_is_one_message_and_status_2(capsys, iris, arguments, message):
    assert main([part.format(iris=iris, folder=iris.parent) for part in arguments.split()]) == 2
    output, errors = capsys.readouterr()
    assert message in errors and errors.count("\n") == 1 and not output


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], "numba"), (["inspect", "{}"], "numba"), (["run", "{}", "--json"], "PySide6")],
)
def test_heavy_libraries_are_loaded_only_when_needed(iris, arguments, unwanted):
    arguments = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "rimegui.cli.main",
        *(each.format(iris) for each in arguments),
    ]
    imports = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    assert "core.prepare.recipe" in imports and f" {unwanted}\n" not in imports and "PySide6" not in imports
