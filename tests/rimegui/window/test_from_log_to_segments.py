"""From a log of orders to named segments and both exports, through the real controls."""

import pytest
from PySide6.QtWidgets import QFileDialog
from support.driver import Button
from support.order_log import PER_CUSTOMER, figures_by_customer, kind_of, order_log
from support.stepping_window import NOT_THE_WEST, entries, entry, give_steps
from support.tables import read_csv, write_csv

LOG = order_log()
CUSTOMERS = "A row for each Customer ID…"
LINES = "The source's lines with their cluster…"
MOST_ACTIONS = 10


def records(path):
    header, *rows = read_csv(path)
    return [dict(zip(header, row, strict=True)) for row in rows]


def export(user, text, file):
    return user.choose(entry(user.window.menus.export, text), file)


def test_a_log_becomes_named_segments_and_both_exports_in_ten_actions(user):
    user.drop(write_csv(user.folder / "orders.csv", LOG))
    user.click(user.space.offer.take_button)
    user.press("Ctrl+R")
    # The cards come largest first.
    for cluster, name in enumerate(["Loyal", "New", "Lapsed"]):
        user.rename(cluster, name)
    customers = records(export(user, CUSTOMERS, "customers.csv"))
    lines = export(user, LINES, "lines.csv")

    assert user.actions <= MOST_ACTIONS
    assert user.questions == []
    exported = {
        row["Customer ID"]: (int(row["Recency"]), int(row["Frequency"]), float(row["Spend"])) for row in customers
    }
    assert exported == figures_by_customer(LOG)
    assert all(row["Cluster name"] == kind_of(row["Customer ID"]).title() for row in customers)
    assert [line[: len(LOG[0])] for line in read_csv(lines)] == LOG
    assert all(line["Cluster name"] == kind_of(line["Customer ID"]).title() for line in records(lines))
    assert user.banner == f"Exported {len(LOG) - 1} lines to “lines.csv”."


def test_exporting_the_customers_offers_their_lines_too(segments):
    user = segments
    export(user, CUSTOMERS, "customers.csv")

    assert user.window.banner.offer.text() == "Export the lines too…"
    lines = user.click(user.window.banner.offer, "lines.csv")

    clusters = {row["Customer ID"]: row["Cluster"] for row in records(user.folder / "customers.csv")}
    assert [line["Cluster"] for line in records(lines)] == [clusters[line["Customer ID"]] for line in records(lines)]
    assert not user.window.banner.offer.isVisible()


def test_a_line_that_a_filter_left_out_stays_with_the_reason(with_log):
    user = with_log
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER)
    user.run(3)

    lines = records(export(user, LINES, "lines.csv"))

    assert len(lines) == len(LOG) - 1
    for line in lines:
        is_left_out = line["Region"] == "West"
        assert (line["Cluster"] == "") == is_left_out
        assert ("Region" in line["Not clustered because"]) == is_left_out


def test_the_exports_are_worded_for_the_table_in_hand(with_log):
    user = with_log
    menu = user.window.menus.export

    give_steps(user, PER_CUSTOMER)
    assert entries(menu)[:2] == [CUSTOMERS, LINES]
    give_steps(user, NOT_THE_WEST)
    assert entries(menu)[:2] == ["The rows after the steps…", "All the source's rows with their cluster…"]
    give_steps(user)
    assert entries(menu)[:2] == ["Labelled rows…", "Figure in view…"]


def test_the_two_exports_suggest_different_names(segments, monkeypatch):
    user = segments
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda parent, title, name, kinds: (name, ""))

    export(user, CUSTOMERS, "")
    export(user, LINES, "")

    assert len(read_csv(user.folder / "orders clusters by Customer ID.csv")) == 61
    assert len(read_csv(user.folder / "orders lines with clusters.csv")) == len(LOG)


def test_everything_has_all_the_lines_even_where_only_some_rows_are_exported(segments):
    user = segments
    user.pick(user.tab(user.space.rows).filter, "1")
    (user.folder / "out").mkdir()
    user.answer = Button.Yes

    (folder,) = user.choose(user.commands.export_all, "out").iterdir()

    assert len(records(folder / "rows.csv")) == 24
    assert len(records(folder / "lines.csv")) == len(LOG) - 1


@pytest.mark.parametrize("text", [CUSTOMERS, LINES])
def test_no_export_replaces_any_file_of_a_stack(user, text):
    header, *lines = LOG
    early = write_csv(user.folder / "early.csv", [header, *lines[:100]])
    late = write_csv(user.folder / "late.csv", [header, *lines[100:]])
    user.drop([early, late])
    give_steps(user, PER_CUSTOMER)
    user.run(3)

    export(user, text, "late.csv")

    assert "came from" in user.banner
    assert read_csv(late) == [header, *lines[100:]]


def test_the_rows_tab_starts_with_the_key_for_as_long_as_there_is_one(segments):
    def first_headings():
        rows = segments.tab(segments.space.rows)
        return [rows.model.heading(rows.table.horizontalHeader().logicalIndex(place)) for place in range(2)]

    assert first_headings() == ["Customer ID", "Cluster"]
    give_steps(segments)
    assert first_headings() == LOG[0][:2]


@pytest.mark.parametrize(("k", "is_lost"), [(3, False), (1, True)])
def test_a_name_that_no_cluster_has_after_other_steps_is_not_lost_in_silence(segments, k, is_lost):
    user = segments
    user.rename(2, "Lapsed")
    give_steps(user, NOT_THE_WEST, PER_CUSTOMER)

    user.run(k)

    assert ("Lapsed" not in user.state.model.names) == is_lost
    said = "No new cluster has mostly the same rows as “Lapsed”, so that name stays with run 1."
    assert user.banner == (said if is_lost else "")
