"""--per alone takes the steps that the window offers, and they hold for the next log."""

import pytest
from support.offers import length, lines_at, order_lines, without
from support.tables import read_csv, write_csv

from rimegui.cli.main import main

LOG = without(order_lines(), "Customer Name", "Shop ID")
PER = ("--per", "Customer ID")
SPEND = ("--measure", "Spend = sum(Sales)")
QUICKLY = ("-k", 2, "--effort", "quick")


@pytest.fixture
def written(tmp_path):
    def write(columns):
        return write_csv(tmp_path / "log.csv", [list(columns), *zip(*columns.values(), strict=True)])

    return write


def only_on_first_lines(*names):
    orders = LOG["Order ID"]
    lines = range(length(LOG))
    return LOG | {name: [LOG[name][n] if n == 0 or orders[n] != orders[n - 1] else "" for n in lines] for name in names}


def total_of(path, *names):
    header, *rows = read_csv(path)
    return sum(float(row[header.index(name)]) for row in rows for name in names)


CONTINUED = only_on_first_lines("Order ID", "Order Date", "Customer ID")


@pytest.mark.parametrize("log", [CONTINUED, only_on_first_lines("Customer ID")])
def test_no_spend_is_lost_in_a_run_or_in_apply(command, written, tmp_path, log):
    source = written(log)

    command("run", source, *PER, *QUICKLY, "--out", tmp_path / "run.csv", "--save", tmp_path / "p.rime")
    command("apply", tmp_path / "p.rime", source, "--out", tmp_path / "applied.csv")

    assert total_of(tmp_path / "run.csv", "Spend") == pytest.approx(sum(LOG["Sales"]))
    assert read_csv(tmp_path / "applied.csv") == read_csv(tmp_path / "run.csv")


def test_a_spread_has_the_continued_lines_too(command, written, tmp_path):
    source = written(CONTINUED | {"Kind": [("Tea", "Cake")[line % 2] for line in range(length(LOG))]})

    command("run", source, *PER, "--spread", "Kind", *QUICKLY, "--out", tmp_path / "run.csv")

    assert total_of(tmp_path / "run.csv", "Spend: Tea", "Spend: Cake") == pytest.approx(sum(LOG["Sales"]))


def test_sql_is_refused_for_lines_that_are_filled_down(command, written, tmp_path, capsys):
    command("run", written(CONTINUED), *PER, *QUICKLY, "--save", tmp_path / "p.rime")

    assert main(["sql", str(tmp_path / "p.rime")]) == 2
    assert "keeps its lines in no order" in capsys.readouterr().err


def test_unix_time_gives_a_recency(command, written):
    times = [1_700_000_000_000 + 86_400_000 * int(order[3:]) for order in LOG["Order ID"]]

    found = command("inspect", written(without(LOG, "Order Date") | {"ts": times}), *PER, "--json")

    assert "Recency" in [column["name"] for column in found["columns"]]


@pytest.mark.parametrize("options", [(), PER])
@pytest.mark.parametrize(("last_day", "is_said"), [(12, True), (28, False)])
def test_dates_that_cannot_be_read_are_named_as_why_there_is_no_recency(command, written, options, last_day, is_said):
    numbers = [int(order[3:]) for order in LOG["Order ID"]]
    dates = [f"{1 + number % last_day:02}/{1 + number % 11:02}/2024" for number in numbers]

    notices = command("inspect", written(LOG | {"Order Date": dates}), *options, "--json")["notices"]

    assert any("There is no recency. “Order Date”" in notice for notice in notices) == is_said


def test_a_spread_column_with_one_value_is_no_tick_box_next_month(command, written, tmp_path):
    """Each rare kind has one rating in the first log, which is 1, and others in the next."""
    kinds = ["Gift", "Sample", *(("Tea", "Cake")[line % 2] for line in range(2, length(LOG)))]
    ratings = [1, 1, *(1 + line % 5 for line in range(2, length(LOG)))]
    log = LOG | {"Kind": kinds, "Rating": ratings}
    rated = ("--measure", "Rated = avg([Rating])", "--spread", "Kind")
    command("run", written(log), *PER, *rated, *QUICKLY, "--save", tmp_path / "p.rime")

    next_log = log | {"Kind": [("Gift", "Sample", "Tea", "Cake")[line % 4] for line in range(length(LOG))]}
    command("apply", tmp_path / "p.rime", written(next_log), "--out", tmp_path / "applied.csv")

    header, *rows = read_csv(tmp_path / "applied.csv")
    assert all(row[header.index("Cluster")] for row in rows)


@pytest.mark.parametrize("log", [CONTINUED, only_on_first_lines("Customer ID", "Order Date")])
def test_the_latest_period_has_its_orders_undated_lines_too(command, written, tmp_path, log):
    later = [line for line, day in enumerate(LOG["Order Date"]) if day >= "2023-07-01"]
    command("run", written(lines_at(log, later)), *PER, *QUICKLY, "--save", tmp_path / "p.rime")

    command("apply", tmp_path / "p.rime", written(log), "--latest-period", "--out", tmp_path / "applied.csv")

    assert total_of(tmp_path / "applied.csv", "Spend") == pytest.approx(sum(LOG["Sales"][line] for line in later))


@pytest.mark.parametrize(
    ("log", "options", "is_said"),
    [
        (CONTINUED, SPEND, True),
        (only_on_first_lines("Customer ID"), SPEND, True),
        (only_on_first_lines("Customer ID"), ("--spread", "Quantity"), True),
        (CONTINUED, (), False),
        (CONTINUED, ("--spread", "Quantity"), False),
        (LOG, SPEND, False),
    ],
)
def test_a_roll_up_of_one_s_own_is_told_what_it_misses(command, written, log, options, is_said):
    notices = command("inspect", written(log), *PER, *options, "--json")["notices"]

    assert any("“Customer ID” stands only on each order’s first line" in notice for notice in notices) == is_said
