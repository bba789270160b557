"""Each command, from its arguments to what it prints and writes."""

import gc
import subprocess
import sys

import openpyxl
import pytest
from support.tables import DATA, read_csv, sample_rows, write_csv

from core.base.tasks import finish
from core.engine.methods.settings import GeneticParams
from core.prepare.recipe import ColumnChoice
from core.project.loading import open_project
from rimegui.cli.main import main


@pytest.fixture
def iris(tmp_path):
    return write_csv(tmp_path / "iris.csv", sample_rows("iris"))


def test_inspect_gives_each_column_s_kind_and_role(command):
    found = command("inspect", DATA / "import" / "ids_and_dates.csv", "--json")

    assert found["rows"] == 15
    assert [column["kind"] for column in found["columns"]] == ["text", "text", "date", "category", "number", "number"]
    assert [column["role"] for column in found["columns"]] == ["ignore", "ignore", "ignore", "describe", "use", "use"]


def test_inspect_prints_aligned_columns_and_then_the_notices(command, tmp_path):
    source = write_csv(tmp_path / "a.csv", [["年龄", "Spend"], [20, 1.5], [30, ""], [41, 2500.5]])

    assert command("inspect", source).splitlines() == [
        "a.csv: 3 rows, 2 columns",
        "",
        "Column  Kind    Blanks   Mean  Role  Why",
        "年龄    number       0  30.33  Use   Amounts that vary",
        "Spend   number       1  1,251  Use   Two values",
        "",
        "• 1 blank is estimated from the rest of its row, for clustering only: “Spend”.",
    ]


def test_a_file_s_control_characters_never_reach_the_terminal(command, tmp_path):
    source = write_csv(tmp_path / "a.csv", [["a\x1b[2Jb", "c"], *([row, row % 7 + 0.5] for row in range(200))])

    assert "a [2Jb" in command("inspect", source)


def test_the_reading_options_reach_the_reader(command, tmp_path):
    source = tmp_path / "a.txt"
    source.write_text("1,500\t7\n2,500\t9\n", "utf-8")

    found = command("inspect", source, "--separator", "tab", "--decimal", ",", "--header-row", 0, "--json")

    assert [column["mean"] for column in found["columns"]] == [2, 8]


def test_run_finds_the_optimum_of_iris_and_scores_it(command, iris):
    found = command("run", iris, "-k", 3, "--scale", "none", "--truth", "class", "--json")

    setosa = found["clusters"][1]
    assert found["sse"] == pytest.approx(78.85144)
    assert found["accuracy"] == pytest.approx(134 / 150)
    assert [(each["number"], each["size"]) for each in found["clusters"]] == [(1, 62), (2, 50), (3, 38)]
    assert setosa["centre"]["petal length (cm)"] == pytest.approx(1.462)
    assert setosa["stability"] > 0.95
    assert found["verdict"] in ("clear", "weak")


def test_run_prints_its_figures_for_a_reader(command, iris):
    lines = command("run", iris, "-k", 3, "--scale", "none").splitlines()

    assert lines[0] == "150 rows · K = 3 · RIME-Kmeans · SSE 78.85144 · seed 0"
    assert lines[1].startswith("Auto kept RIME-Kmeans, since ")
    assert "Mean silhouette 0.553." in lines
    assert "Accuracy 89.33% after matching clusters to labels · adjusted Rand 0.730 · NMI 0.758" in lines


def test_only_a_run_on_auto_says_how_k_was_chosen(command, iris):
    assert "choose_k" in command("run", iris, "-k", "auto", "--json")
    assert "choose_k" not in command("run", iris, "-k", 2, "--json")


def test_columns_are_found_whatever_their_case(command, iris):
    assert "Accuracy 96.00%" in command("run", iris, "-k", 3, "--columns", "PETAL LENGTH (cm),petal width (cm)")


def test_every_option_reaches_the_recipe(command, tmp_path):
    rows = [[row % 5 + 0.5, row % 3, row % 7 + 0.5, "xy"[row % 2], row % 11 + 0.5] for row in range(40)]
    source = write_csv(tmp_path / "a.csv", [["a, b", "c", "d=e", "kind", "other"], *rows])
    columns = ["--columns", '"a, b",c,d=e', "--categories", "c", "--weight", "d=e=2", "--missing", "a, b=0.5"]
    settings = ["-k", 2, "--method", "ga", "--pc1", 0.8, "--seed", 5, "--scale", "robust", "--blanks", "drop"]
    settings += ["--auto-k", "score", "--copies", "keep"]

    command("run", source, *columns, *settings, "--dropouts", "keep", "--truth", "kind", "--save", tmp_path / "a.rime")

    recipe = finish(open_project(tmp_path / "a.rime")).recipe
    chosen = [recipe.setting(name) for name in recipe.settings()]
    assert chosen == [2, "ga", None, None, False, None, None, "robust", "drop", "keep", "keep", "keep", "score", 5]
    assert recipe.search.params == GeneticParams(pc1=0.8)
    assert recipe.truth == "kind"
    assert recipe.columns == {
        "a, b": ColumnChoice("use", missing_codes=(0.5,)),
        "c": ColumnChoice("use", kind="category"),
        "d=e": ColumnChoice("use", weight=2),
        "kind": ColumnChoice("describe", kind="category"),
        "other": ColumnChoice("describe"),
    }


def test_run_finds_the_optimum_of_glass(command, reference):
    found = command("run", reference / "benchmarks" / "glass.csv", "-k", 6, "--scale", "none", "--json")

    assert found["sse"] == pytest.approx(336.06054)


@pytest.mark.parametrize("model_only", [False, True])
def test_applying_saved_clusters_to_their_own_table_writes_the_same_file(command, iris, tmp_path, model_only):
    project = tmp_path / "a.rime"
    saving = ["--save", project, "--model-only"] if model_only else ["--save", project]
    command("run", iris, "--method", "ga", "--out", tmp_path / "a.csv", *saving)

    found = command("apply", project, iris, "--out", tmp_path / "b.csv", "--json")

    assert read_csv(tmp_path / "a.csv") == read_csv(tmp_path / "b.csv")
    assert sum(each["size"] for each in found["clusters"]) == 150
    assert (finish(open_project(project)).table is None) == model_only


def test_apply_takes_a_renamed_column_and_counts_the_rows_that_it_labelled(command, tmp_path):
    folder = DATA / "format-1"
    header, *rows = read_csv(folder / "second.csv")
    renamed = write_csv(tmp_path / "a.csv", [[name.replace("Income", "Pay") for name in header], *rows])
    complete = [row for row in rows if all(row) and row[-1] != "-99"]

    output = command("apply", folder / "categories.rime", renamed, "--map", "Income=Pay")

    assert output.startswith(f"Labelled {len(complete)} of 60 rows.")


def test_sql_names_the_table_in_the_dialect_s_way(command):
    project = DATA / "format-1" / "model-only.rime"

    assert 'FROM "sales"."shops"' in command("sql", project, "--table", "sales.shops")
    assert "FROM [my_table]" in command("sql", project, "--dialect", "sqlserver")


def test_compare_runs_each_method_so_often_and_writes_its_table(command, iris, tmp_path):
    out = tmp_path / "a.xlsx"

    found = command("compare", iris, "-k", 3, "--methods", "rime, kmeans", "--runs", 4, "--out", out, "--json")

    assert {name: each["seeds"] for name, each in found["methods"].items()} == {
        "rime": [0, 1, 2, 3],
        "kmeans": [0, 1, 2, 3],
    }
    assert openpyxl.load_workbook(out).active["B2"].value == pytest.approx(min(found["methods"]["rime"]["sse"]))


def test_a_web_report_is_one_file_that_starts_with_the_groups(command, iris, tmp_path, qapp):
    command("run", iris, "--report", tmp_path / "a.html")

    page = (tmp_path / "a.html").read_text("utf-8")
    assert page.count('src="data:image/png') == 5
    assert "http://" not in page
    assert page.index("The groups") < page.index("Method")


def test_a_pdf_report_needs_no_window(iris, tmp_path):
    arguments = ["run", iris, "-k", "3", "--report", tmp_path / "a.pdf"]

    subprocess.run([sys.executable, "-m", "rimegui.cli.main", *arguments], capture_output=True, check=True)

    assert (tmp_path / "a.pdf").read_bytes().count(b"/Type /Page\n") >= 3


def test_a_report_leaves_no_widget_for_another_thread_to_collect(command, iris, tmp_path, qapp):
    before = set(qapp.allWidgets())
    was_collecting = gc.isenabled()
    gc.disable()

    command("run", iris, "-k", 3, "--report", tmp_path / "a.html")

    left = set(qapp.allWidgets()) - before
    if was_collecting:
        gc.enable()
    assert not left


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without telling it")
def test_a_terminated_command_removes_the_file_that_it_was_writing(tmp_path):
    script = """
import os, signal, sys, time
from pathlib import Path
from core.base.files import replacing
from rimegui.cli import main

def write_slowly():
    with replacing(Path(sys.argv[1])):
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(30)

main.main = write_slowly
main.process()
"""
    ended = subprocess.run([sys.executable, "-c", script, tmp_path / "a.csv"], check=False)

    assert ended.returncode == 143
    assert not list(tmp_path.iterdir())


def test_a_workbook_report_has_a_sheet_for_each_table(command, iris, tmp_path):
    command("run", iris, "--report", tmp_path / "a.xlsx")

    assert openpyxl.load_workbook(tmp_path / "a.xlsx").sheetnames[:3] == ["Summary", "Clusters", "Profiles"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run {iris} -k 200", "only 149 distinct rows"),
        ("run {iris} -k 0", "from 1 to 1,000"),
        ("run {iris} --columns a", "no column “a”"),
        ("run {iris} --weight class", "needs an equals sign"),
        ("run {iris} --weight class=heavy", "“heavy” is not a number"),
        ("run {iris} --header-row -1", "counts from 1"),
        ("run {iris} --method kmeans --population 3", "no setting"),
        ("run {iris} --out {iris}", "the table came from"),
        ("run {iris} --out {folder}/absent/a.csv", "does not exist"),
        ("run {iris} --out {folder}/a.doc", ".csv or .xlsx"),
        ("run {iris} --report {folder}/a.doc", ".pdf, .html or .xlsx"),
        ("run {iris} --out {folder}/a.xlsx --report {folder}/a.xlsx", "the same name"),
        ("run {iris} --save {folder}/a.csv", "must end with .rime"),
        ("run {iris} --leave-out 0", "“0” is not a row: give numbers from 1 to 150"),
        ("run {iris} --leave-out 3,151", "“151” is not a row"),
        ("run {iris} --leave-out 1-3", "“1-3” is not a row"),
        ("compare {folder}/absent.csv -k 3 --out {folder}/a.pdf", ".csv or .xlsx"),
        ("self-test --screenshot {folder}/a.txt", "must end with .png"),
        ("run {folder}/absent.csv", "not found"),
        ("apply {iris} {iris}", "not a RimeCluster project"),
        ("compare {iris}", "number of clusters"),
        ("sql {iris} --dialect oracle", "must be one of: standard, postgres"),
    ],
)
def test_a_problem_is_one_message_and_status_2(capsys, iris, arguments, message):
    status = main([part.format(iris=iris, folder=iris.parent) for part in arguments.split()])

    output, errors = capsys.readouterr()
    assert status == 2
    assert message in errors
    assert errors.count("\n") == 1
    assert not output
    assert list(iris.parent.iterdir()) == [iris]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "PySide6"}),
        (["inspect", "{iris}"], {"numba", "scipy", "pyarrow.parquet", "PySide6"}),
        (["sql", "{project}"], {"numba", "scipy", "PySide6"}),
        (["run", "{iris}", "--json"], {"PySide6"}),
    ],
)
def test_heavy_libraries_are_loaded_only_when_needed(iris, arguments, unwanted):
    filled = [argument.format(iris=iris, project=DATA / "format-1" / "mixture.rime") for argument in arguments]
    call = [sys.executable, "-X", "importtime", "-m", "rimegui.cli.main", *filled]

    log = subprocess.run(call, capture_output=True, text=True, check=True).stderr

    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "core.prepare.recipe" in imported
    assert not imported & unwanted
