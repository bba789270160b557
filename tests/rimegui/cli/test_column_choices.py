"""The options that do what the column editor does."""

import subprocess
import sys

import pytest
from support.surveys import readings, write_spss
from support.tables import read_csv, write_csv

from rimegui.cli.main import main

COLUMNS = {
    "Size": [1, 2, 3, 3, 4, 5] * 5,
    "Fruit": ["fig", "kiwi", "pear", "pear", "nut", "fig"] * 5,
    "Other": ["pear", "fig", "fig", "kiwi", "nut", "kiwi"] * 5,
    "a=b": [">=5", "<5", "x, y"] * 10,
    "Mixed": ["1", "3", "fig", "nut", "pear", "kiwi"] * 5,
    "Day": [f"2024-01-{day:02}" for day in range(1, 31)],
}


@pytest.fixture
def fruit(tmp_path):
    return write_csv(tmp_path / "fruit.csv", [list(COLUMNS), *zip(*COLUMNS.values(), strict=True)])


@pytest.fixture
def inspected(command, fruit):
    """Gives the columns of `inspect --json` by name."""

    def inspect(*options, file=fruit):
        return {column["name"]: column for column in command("inspect", file, *options, "--json")["columns"]}

    return inspect


@pytest.mark.parametrize(
    ("lists", "codes", "mean"),
    [
        ([], [8], 3.8),
        (["q=7"], [8, 7], 3),
        (["q=7,6"], [8, 7, 6], 2),
        (["q=7", "Q=6", "q=7"], [8, 7, 6], 2),
        (["q=6..7"], [8, [6, 7]], 2),
        (["q=Lots"], [8, 7], 3),
        (["q="], None, 4.5),
        (["q=", "q=7"], [7], 4),
        (["q=7", "q="], None, 4.5),
    ],
)
def test_given_codes_add_to_the_file_s_own_unless_an_empty_list_comes_first(inspected, tmp_path, lists, codes, mean):
    file = write_spss(
        tmp_path / "survey.sav",
        {"q": [1.0, 2, 3, 6, 7, 8, 1, 2, 3, 6, 7, 8], "x": [float(row * row) for row in range(12)]},
        missing_ranges={"q": [8]},
        variable_value_labels={"q": {7: "Lots"}},
        variable_measure={"q": "scale"},
    )

    column = inspected(*(part for entry in lists for part in ("--missing", entry)), file=file)["q"]

    assert column.get("missing_codes") == codes
    assert column["mean"] == pytest.approx(mean)


def test_a_battery_gets_one_scale_which_the_run_and_the_next_table_use(command, fruit, tmp_path):
    options = [
        "--columns",
        "Fruit,Other",
        "--missing",
        "Fruit,Other=nut",
        "--order",
        "Fruit,Other=PEAR, lime, fig, kiwi",
    ]
    project = tmp_path / "run.rime"

    whole = command("run", fruit, *options, "-k", 1, "--blanks", "drop", "--json")
    command("run", fruit, *options, "-k", 3, "--save", project, "--out", tmp_path / "first.csv")
    command("apply", project, fruit, "--out", tmp_path / "next.csv")

    assert whole["clusters"][0]["centre"] == pytest.approx({"Fruit": 12 / 5, "Other": 15 / 5})
    assert read_csv(tmp_path / "next.csv") == read_csv(tmp_path / "first.csv")


@pytest.mark.parametrize(
    ("options", "name", "wanted"),
    [
        ("--ordered Fruit", "Fruit", {"points": {"fig": 1, "kiwi": 2, "nut": 3, "pear": 4}}),
        ("--ordered Fruit --reverse Fruit", "Fruit", {"points": {"fig": 4, "kiwi": 3, "nut": 2, "pear": 1}}),
        ("--ordered Fruit --points Fruit=0,1,1,5", "Fruit", {"points": {"fig": 0, "kiwi": 1, "nut": 1, "pear": 5}}),
        ("--reverse Size --missing Size=5", "Size", {"points": {"1": 4, "2": 3, "3": 2, "4": 1}}),
        ("--order Size=5.0,4,3,2,1", "Size", {"points": {"5": 1, "4": 2, "3": 3, "2": 4, "1": 5}}),
        ("--categories Fruit --order Fruit=nut,pear,fig,kiwi", "Fruit", {"order": ["nut", "pear", "fig", "kiwi"]}),
        ("--categories Size", "Size", {"kind": "category"}),
        ("--numbers Mixed", "Mixed", {"kind": "number", "mean": 2, "missing": 20}),
        ("--label Size=x=y --unit Size=cm", "Size", {"label": "x=y", "unit": "cm"}),
        ("--label a=b=Band", "a=b", {"label": "Band"}),
        ("--value-label Size=5.0=x=y --value-label Size=1=Tiny", "Size", {"value_labels": {"5": "x=y", "1": "Tiny"}}),
        ("--value-label a=b=>=5=Many", "a=b", {"value_labels": {">=5": "Many"}}),
        ("--missing a=b=>=5", "a=b", {"missing": 10}),
        ("--ignore Size", "Size", {"role": "ignore"}),
        ("--describe Day --describe Size", "Day", {"role": "describe"}),
        ("--columns Size --use Fruit", "Fruit", {"role": "use"}),
    ],
)
def test_an_option_changes_its_column_and_no_other(inspected, options, name, wanted):
    before = inspected()

    after = inspected(*options.split())

    assert {key: after[name].get(key) for key in wanted} == wanted
    assert after[name] != before[name] or "--columns" in options
    assert after["Other"] == before["Other"] or "--columns" in options


def test_levels_with_commas_go_in_quotes_and_labels_stand_for_their_values(inspected):
    labels = ["--value-label", "Fruit=fig=Ficus"]

    columns = inspected("--order", 'a=b=<5,"x, y",>=5', *labels, "--order", "Fruit=nut,ficus,kiwi,pear")

    assert list(columns["a=b"]["points"]) == ["<5", "x, y", ">=5"]
    assert columns["Fruit"]["points"]["fig"] == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (
            "--order Fruit=fig,kiwy,pear",
            "“Fruit” also holds “kiwi”, “nut”: put each in the order",
        ),
        ("--order Fruit=", "“Fruit” also holds “fig”"),
        ("--order Fruit=fig,kiwi,nut,pear,FIG", "The order has “fig” twice."),
        ("--order Day=1,2", "“Day” holds dates, which can only be dates or categories."),
        ("--order Fruit", "“Fruit” needs an equals sign"),
        ("--label =x", "There is no column “”"),
        ("--label Froot=a=b", "There is no column “Froot”"),
        ("--numbers Fruit", "No cell of “Fruit” is a number."),
        ("--numbers Size --categories size", "“Size” is in both --numbers and --categories."),
        ("--use Size --ignore Size", "“Size” is in both --use and --ignore."),
        ("--ordered Size --missing Size=0..9", "Every cell of “Size” counts as blank."),
        ("--points Fruit=1,2,3,4", "“Fruit” is not an ordered scale: give its levels with --order."),
        ("--reverse Fruit", "“Fruit” is not an ordered scale"),
        ("--ordered Fruit --points Fruit=1,2", "--points needs 4 numbers for “Fruit”"),
        ("--ordered Fruit --points Fruit=1,2,3,x", "“x” is not a number."),
        ("--value-label Fruit=fig", "“fig” needs a value and its label"),
        ("--value-label Fruit=plum=Prunus", "“Fruit” has no value “plum”."),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(fruit, capsys, options, words):
    assert main(["inspect", str(fruit), *options.split()]) == 2
    assert capsys.readouterr().err.startswith(words)


def test_too_many_values_make_no_scale(tmp_path, capsys):
    file = write_csv(tmp_path / "many.csv", [["x", "y"], *([row / 4, row % 7] for row in range(101))])

    assert main(["inspect", str(file), "--ordered", "x"]) == 2
    assert "“x” has 101 different values, too many" in capsys.readouterr().err


def test_questions_tell_the_dropouts(command, tmp_path):
    rows = [[row + 0.5, row % 7 + 0.5, row % 5 + 0.5] for row in range(20)]
    rows[4] = [4.5, "", ""]
    file = write_csv(tmp_path / "answers.csv", [["a", "b", "c"], *rows])

    assert command("run", file, "-k", 1, "--json")["clusters"][0]["size"] == 20
    assert command("run", file, "-k", 1, "--questions", "a,b,c", "--json")["clusters"][0]["size"] == 19


def test_the_rows_that_add_up_others_can_be_kept(command, tmp_path):
    countries = ["Austria", "Belgium", "Chile", "Denmark", "Egypt", "World", "France", "Ghana", "India", "Japan"]
    rows = zip(countries, readings(1, 9, rows=10), readings(1, 9, rows=10, seed=1), strict=True)
    file = write_csv(tmp_path / "countries.csv", [["Country", "a", "b"], *rows])

    assert command("run", file, "-k", 1, "--json")["clusters"][0]["size"] == 9
    assert command("run", file, "-k", 1, "--keep-aggregates", "--json")["clusters"][0]["size"] == 10


def test_inspect_prints_what_the_recipe_makes_of_each_column(command, fruit):
    printed = command("inspect", fruit, "--ordered", "Fruit", "--missing", "Size=5", "--label", "Size=Girth")

    lines = {line.split()[0]: line.split()[1:] for line in printed.splitlines() if line}
    assert lines["Column"][-3:] == ["Missing", "codes", "Label"]
    assert lines["Size"][:3] == ["number", "5", "2.6"]
    assert lines["Size"][-2:] == ["5", "Girth"]
    assert lines["Fruit"][:3] == ["scale", "0", "2.5"]
    assert "Label" not in command("inspect", fruit)


def test_inspect_loads_nothing_that_only_a_run_needs(fruit):
    script = "import sys; from rimegui.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"

    printed = subprocess.run([sys.executable, "-c", script, "inspect", fruit], capture_output=True, check=True).stdout

    assert b"core.prepare.inspection" in printed
    assert b"core.analysis" not in printed
    assert b"core.project" not in printed
