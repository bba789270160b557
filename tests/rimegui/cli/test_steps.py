"""Steps and several files on the command line."""

import subprocess
import sys

import pytest
from support.replaying import LOG, SMALL_SPENDERS, daily_log, with_column, with_names
from support.tables import read_csv, sample_rows, write_csv
from support.workbooks import workbook

from core.base.tasks import finish
from core.project.loading import open_project
from core.steps import taking
from rimegui.cli.main import main

PAID = ("--where", 'Status = "paid"')
PER = ("--per", "Customer")
SPEND = ("--measure", "Spend = sum(Sales)")
RECENCY = ("--measure", "Recency = days_since(max([Day]))")
QUICKLY = ("-k", 2, "--effort", "quick")


@pytest.fixture
def log(tmp_path):
    return write_csv(tmp_path / "log.csv", LOG)


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        assert main([str(argument) for argument in arguments]) == 2
        return capsys.readouterr().err

    return run


@pytest.fixture
def columns(command, log):
    """What `inspect` says of each column, by name."""

    def inspect(*options, source=log):
        return {column["name"]: column for column in command("inspect", source, *options, "--json")["columns"]}

    return inspect


def measures_of_steps(found):
    return [[measure["name"] for measure in step.get("measures", ())] for step in found["steps"]]


def test_run_takes_the_steps_in_their_order_and_writes_both_files(command, log, tmp_path):
    steps = [*PAID, "--compute", "Net = Sales / 2", *PER, "--measure", "Spend = sum(Net)", "--where", "Spend > 10"]
    files = ["--out", tmp_path / "rows.csv", "--out-source", tmp_path / "lines.csv"]

    found = command("run", log, *steps, "--columns", "Spend", *QUICKLY, *files, "--json")

    assert [(step["kind"], step["rows_before"], step["rows_after"]) for step in found["steps"]] == [
        ("filter", 12, 11),
        ("compute", 11, 11),
        ("roll-up", 11, 6),
        ("filter", 6, 5),
    ]
    assert found["steps"][2]["without_key"] == 1
    header, *rows = read_csv(tmp_path / "rows.csv")
    cluster_of = {row[0]: row[header.index("Cluster")] for row in rows}
    assert {row[0]: row[header.index("Spend")] for row in rows}["Bob"] == "12.5"
    assert {name for name in cluster_of if cluster_of[name] == cluster_of["Ann"]} == SMALL_SPENDERS - {"Cy"}
    _, *lines = read_csv(tmp_path / "lines.csv")
    assert [line[7] for line in lines] == [cluster_of.get(row[2], "") for row in LOG[1:]]


def test_the_terminal_lists_the_steps_with_their_rows(command, log):
    expected = [
        "Step  What it does                Rows before  Rows after",
        '   1  Keep where Status = "paid"           12          11',
        "   2  One row for each Customer            11           6",
        "      Spend = sum(Sales)",
    ]

    for arguments in (["inspect"], ["run", *QUICKLY], ["compare", "-k", 2, "--runs", 2, "--methods", "kmeans"]):
        assert "\n".join(expected) in command(arguments[0], log, *arguments[1:], *PAID, *PER, *SPEND)


def test_a_table_without_steps_shows_none_and_loads_neither_library(log):
    code = "import sys; from rimegui.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"

    words = subprocess.check_output([sys.executable, "-c", code, "inspect", log], text=True).split()

    assert not {"Step", "sqlglot", "duckdb"} & set(words)


def test_per_alone_takes_the_suggested_measures(command, tmp_path):
    source = write_csv(tmp_path / "orders.csv", sample_rows("orders"))
    [offer] = [notice for notice in command("inspect", source, "--json")["notices"] if "--per" in notice]
    key = next(name for name in sample_rows("orders")[0] if f"--per {name}" in offer.replace('"', ""))

    [measures] = measures_of_steps(command("inspect", source, "--per", key, "--json"))

    assert measures[:3] == ["Recency", "Frequency", "Spend"]


def test_a_suggestion_is_made_for_the_table_that_enters_the_roll_up(command, tmp_path):
    source = write_csv(tmp_path / "log.csv", with_names(LOG, Sales="x"))

    found = command("inspect", source, "--compute", "Revenue = 2 * x", *PER, "--json")

    assert "[Revenue]" in {measure["name"]: measure["formula"] for measure in found["steps"][1]["measures"]}["Spend"]


def test_keys_are_a_list_unless_that_is_a_column_s_name(command, log, tmp_path):
    source = write_csv(tmp_path / "odd.csv", with_names(LOG, Region="Customer, Kind"))

    assert command("inspect", log, "--per", "customer, kind", *SPEND, "--json")["rows"] == 11
    assert command("inspect", source, "--per", "Customer, Kind", *SPEND, "--json")["rows"] == 2


def test_a_computed_column_may_be_the_key(command, log):
    assert command("inspect", log, "--compute", "Big = Sales > 100", "--per", "big", *SPEND, "--json")["rows"] == 2


@pytest.mark.parametrize("order", ["PMS", "PSM", "SPM", "MSP"])
def test_a_spread_takes_every_measure_wherever_it_stands(columns, order):
    options = {"P": PER, "M": (*SPEND, "--measure", "N = count()"), "S": ("--spread", "kind")}

    found = columns(*PAID, *(word for letter in order for word in options[letter]))

    assert list(found)[-4:] == ["Spend: Cake", "Spend: Tea", "N: Cake", "N: Tea"]
    assert found["Spend: Cake"]["mean"] == pytest.approx((5 + 450.5 + 12 + 20 + 600) / 6)


def test_a_spread_alone_takes_a_suggested_measure_and_may_be_a_formula(columns):
    assert sum(name.endswith((": Cake", ": Tea")) for name in columns(*PER, "--spread", "Kind")) == 2
    assert "Spend: 2024-03" in columns(*PER, *SPEND, "--spread", "YEARMONTH([Day])")


def test_one_measure_may_be_spread_beside_plain_ones(columns):
    found = columns(*PER, *SPEND, "--measure-by", "Kind", "Share = share(Sales)")

    assert list(found)[-3:] == ["Spend", "Share: Cake", "Share: Tea"]


VALUE = ("--measure", "Value = sum(Sales)")
MEAN = ("--measure", "Mean = avg(Value)")
PER_ORDER = ("--per", "Order")


@pytest.mark.parametrize(
    "options",
    [
        (*PER_ORDER, *VALUE, *PER, *MEAN),
        (*VALUE, *PER_ORDER, *MEAN, *PER),
        (*VALUE, *PER_ORDER, *PER, *MEAN),
        (*PER_ORDER, *VALUE, "--where", "Value > 0", *MEAN, *PER),
    ],
)
def test_each_measure_goes_to_its_own_roll_up(command, log, options):
    assert list(filter(None, measures_of_steps(command("inspect", log, *options, "--json")))) == [["Value"], ["Mean"]]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (SPEND, "--measure needs --per"),
        (("--spread", "Kind"), "--spread needs --per"),
        (("--per", "Client"), "There is no column “Client”. The columns are: Order,"),
        ((*PER, "--spread", "Sort"), "There is no column “Sort”"),
        ((*PER, "--measure", "sum(Sales)"), "--measure needs a name, an equals sign and a formula"),
        (("--compute", 'IF(Kind = "Tea", 1, 0)'), "--compute needs a name"),
        (("--compute", "Sales >= 5"), "--compute needs a name"),
        ((*PER, *SPEND, "--where", "Kind = 'Tea'"), "did not keep “Kind”. Add a measure such as countd([Kind])"),
        (("--as-of", "2024-04-01"), "there is no step"),
        (("--where", "Sales < 0"), "The filter keeps no row."),
        ((*PER, *SPEND, "--use", "Sales"), "There is no column “Sales”. The columns are: Customer,"),
    ],
)
def test_a_wrong_option_is_refused_with_its_cause(refusal, log, options, words):
    assert words in refusal("inspect", log, *options)


def test_a_date_must_be_written_from_the_year_down(log, capsys):
    with pytest.raises(SystemExit):
        main(["inspect", str(log), "--as-of", "01/02/2024"])

    assert "write it as 2024-01-31" in capsys.readouterr().err


def test_a_name_may_hold_brackets_or_an_equals_sign(columns):
    found = columns("--compute", "Net (€) = Sales", "--compute", "[Sales >= 20] = Sales >= 20")

    assert found["Net (€)"]["mean"] == found["Sales"]["mean"]
    assert found["Sales >= 20"]["mean"] == pytest.approx(8 / 12)


def test_a_mistake_is_shown_in_its_formula(refusal, log):
    shown = refusal("inspect", log, *PAID, *PER, *SPEND, "--measure", 'N = count(Kind = "茶") + sum(Salse)')

    assert "Step 2" in shown
    assert shown.splitlines()[1:] == [
        '  count(Kind = "茶") + sum(Salse)',
        "                           ^^^^^",
    ]


def test_a_long_formula_is_cut_around_its_mistake(refusal, log):
    _, formula, pointer = refusal("inspect", log, "--where", 40 * "1 + " + "Salse" + 40 * " + 1").splitlines()

    assert len(formula) < 80
    assert formula[pointer.index("^") :].startswith("Salse + 1")


def test_as_of_is_what_days_are_counted_to(command, log):
    found = command("inspect", log, *PAID, *PER, *RECENCY, "--as-of", "2024-04-10", "--json")
    unused = command("inspect", log, *PER, *SPEND, "--as-of", "2024-04-10", "--json")

    assert found["as_of"] == "2024-04-10"
    assert found["counted_to"] == [{"column": "Day", "date": "2024-04-10"}]
    assert found["columns"][-1]["mean"] == 10 + (10 + 28 + 20 + 0 + 5 + 3) / 6
    assert [any("changed nothing" in notice for notice in each["notices"]) for each in (found, unused)] == [False, True]


def test_a_missing_code_of_the_source_reaches_the_formulas_and_one_of_a_measure_its_column(columns):
    found = columns(*PER, *SPEND, "--missing", "Sales,Spend=9000,1100,1000")

    assert found["Spend"]["missing"] == 1
    assert found["Spend"]["mean"] == pytest.approx((30 + 25 + 12 + 0 + 950) / 5)


@pytest.mark.parametrize(
    ("options", "mean"),
    [
        (("--order", "Size=S,M,L"), 1.5),
        (("--order", "Size=S,M,L", "--reverse", "Size"), 2.5),
        (("--order", "Size=S,M,L", "--points", "Size=0,6,60"), 11),
    ],
)
def test_a_scale_of_the_source_reaches_the_formulas_and_is_turned_only_once(columns, tmp_path, options, mean):
    size_of = {"Ann": "L", "Bob": "M"}
    rows = with_column(LOG, "Size", [size_of.get(row[2], "S") for row in LOG[1:]])
    source = write_csv(tmp_path / "sizes.csv", rows)

    found = columns(*PER, "--measure", "Mean = avg(Size)", *options, source=source)

    assert found["Mean"]["mean"] == pytest.approx(mean)
    assert found["Size"]["mean"] == found["Mean"]["mean"]


def test_a_column_that_is_rolled_away_may_still_be_called_a_category(columns, tmp_path):
    source = write_csv(tmp_path / "sizes.csv", with_column(LOG, "Size", 4 * ["S", "M", "L"]))
    options = ["--categories", "Size,Orders", "--order", "Size=S,M,L", "--measure", "Orders = countd(Order)"]

    found = columns(*PER, "--measure-by", "Size", "N = count()", *options, source=source)

    assert "N: M" in found
    assert found["Orders"]["kind"] == "category"


def test_codes_of_the_source_may_be_taken_for_numbers(columns, tmp_path):
    source = write_csv(tmp_path / "codes.csv", with_column(LOG, "Code", 12 * ["002"]))

    assert columns(*PER, "--measure", "Top = max(Code)", "--numbers", "Code", source=source)["Top"]["mean"] == 2


def test_column_options_name_the_columns_that_the_steps_make(columns):
    found = columns(*PER, *SPEND, *RECENCY, "--ignore", "Spend", "--label", "Recency=Days away")

    assert found["Spend"]["role"] == "ignore"
    assert found["Recency"]["label"] == "Days away"


def test_with_its_measures_given_the_steps_are_taken_once(command, log, monkeypatch):
    calls = []
    take = taking.take_each_step
    monkeypatch.setattr(taking, "take_each_step", lambda *arguments: calls.append(1) or take(*arguments))

    command("run", log, *PAID, "--compute", "Net = Sales", *PER, *SPEND, "--spread", "Kind", *QUICKLY)

    assert len(calls) == 1


# Several files


@pytest.fixture
def halves(tmp_path):
    return [write_csv(tmp_path / "early.csv", LOG[:7]), write_csv(tmp_path / "late.csv", [LOG[0], *LOG[7:]])]


def test_several_files_give_what_one_with_all_their_lines_does(command, log, halves):
    options = [*PAID, *PER, *SPEND, *RECENCY, "--columns", "Spend,Recency", *QUICKLY, "--json"]

    assert command("run", *halves, *options)["sse"] == command("run", log, *options)["sse"]


def test_none_of_the_files_is_overwritten(refusal, halves):
    assert "the file that the table came from" in refusal("run", *halves, "--out-source", halves[1])


def test_sheets_are_stacked_by_name_or_all_at_once(command, tmp_path):
    source = tmp_path / "months.xlsx"
    workbook(Jan=LOG[:6], Feb=[LOG[0], *LOG[6:10]], Mar=[LOG[0], *LOG[10:]]).save(source)

    one = command("inspect", source, "--json")
    every = command("inspect", source, "--all-sheets", "--json")

    assert [one["rows"], every["rows"]] == [5, 12]
    assert command("inspect", source, "--sheet", "Feb", "--sheet", "Mar", "--json")["rows"] == 7
    assert [any("--all-sheets" in notice for notice in each["notices"]) for each in (one, every)] == [True, False]


# Apply


@pytest.fixture
def project(command, log, tmp_path):
    files = ["--save", tmp_path / "a.rime", "--out", tmp_path / "rows.csv", "--out-source", tmp_path / "lines.csv"]
    command("run", log, *PAID, *PER, *SPEND, *RECENCY, "--columns", "Spend,Recency", *QUICKLY, *files)
    return tmp_path / "a.rime"


def test_apply_to_the_same_log_writes_the_same_files(command, project, log, tmp_path):
    command("apply", project, log, "--out", tmp_path / "rows2.csv", "--out-source", tmp_path / "lines2.csv")

    for name in ("rows", "lines"):
        assert (tmp_path / f"{name}2.csv").read_bytes() == (tmp_path / f"{name}.csv").read_bytes()


def test_apply_stacks_its_files_and_says_the_steps_and_the_date(command, project, halves):
    found = command("apply", project, *halves, "--json")
    printed = command("apply", project, *halves, "--as-of", "2024-04-02")

    assert (found["lines"], found["rows"], found["as_of"]) == (12, 6, "2024-03-31")
    assert [step["rows_after"] for step in found["steps"]] == [11, 6]
    assert "counted to 2024-04-02" in printed
    assert "One row for each Customer" in printed


def test_apply_names_the_option_that_moves_a_filter_on_dates_and_takes_it(command, refusal, tmp_path):
    year = write_csv(tmp_path / "year.csv", daily_log("2023-01-01", "2023-12-31"))
    january = write_csv(tmp_path / "january.csv", daily_log("2024-01-01", "2024-01-31"))
    saved = tmp_path / "year.rime"
    command("run", year, "--where", "YEAR(Day) = 2023", *PER, *SPEND, *RECENCY, *QUICKLY, "--save", saved)
    advice = "Move the dates to 2023-02-01 – 2024-01-31 with --latest-period."

    assert command("apply", saved, year, january, "--json")["notices"][0].endswith(advice)
    assert advice in refusal("apply", saved, january)
    moved = command("apply", saved, year, january, "--latest-period", "--json")
    assert moved["as_of"] == "2024-01-31"
    assert moved["steps"][0]["rows_after"] == 2 * 365
    assert "--latest-period" not in " ".join(moved["notices"])


def test_apply_maps_a_renamed_column_of_the_log(command, refusal, project, tmp_path):
    renamed = write_csv(tmp_path / "renamed.csv", with_names(LOG, Sales="Amount"))

    assert "no column “Sales”" in refusal("apply", project, renamed)
    assert command("apply", project, renamed, "--map", "Sales=Amount", "--json")["labelled"] == 6


def test_without_steps_the_source_s_lines_are_the_labelled_rows_and_a_date_is_refused(command, refusal, log, tmp_path):
    files = ["--save", tmp_path / "a.rime", "--out", tmp_path / "rows.csv", "--out-source", tmp_path / "lines.csv"]

    assert "steps" not in command("run", log, "--columns", "Sales", *QUICKLY, *files, "--json")
    assert (tmp_path / "lines.csv").read_bytes() == (tmp_path / "rows.csv").read_bytes()
    assert "there is no step" in refusal("apply", tmp_path / "a.rime", log, "--as-of", "2024-04-01")


def test_the_date_order_is_kept_by_the_project_and_its_model(command, refusal, tmp_path):
    rows = [["Customer", "Day", "Sales"], *([f"C{day % 6}", f"{day:02}/02/2024", day] for day in range(1, 13))]
    log = write_csv(tmp_path / "log.csv", rows)
    run = ("run", log, *PER, *SPEND, *RECENCY, *QUICKLY)
    assert "--date-order" in refusal(*run)

    command(*run, "--date-order", "dmy", "--save", tmp_path / "a.rime")

    project = finish(open_project(tmp_path / "a.rime"))
    assert project.table.source.given.date_order == "dmy"
    assert project.table.lines.named["Day"].day_first
    assert "2024-02-12" in command("apply", tmp_path / "a.rime", log, "--out", tmp_path / "out.csv")
