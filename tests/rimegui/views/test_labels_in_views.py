"""The tabs of a survey that is stored in codes."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication
from support.coded_survey import AGREEMENT, LIKELY, SURVEY, survey
from support.drawings import on_paper
from support.tabs import columns_of, entries_of, figure_button

from core.table.meaning import Wording
from rimegui.views.map_view import MapView
from rimegui.views.profiles_view import ProfilesView
from rimegui.views.rows_view import RowsView

TIP = Qt.ItemDataRole.ToolTipRole


@pytest.fixture
def rows(tabs):
    tabs.open(*survey(["kg"]))
    return tabs.show(RowsView(tabs.state))


@pytest.fixture
def clustered(tabs):
    tabs.open(*survey(["kg", "q1", "area"]))
    tabs.run()
    return tabs


def test_rows_show_labels_with_the_name_and_the_code_in_their_tips(rows):
    columns = columns_of(rows.table)

    assert list(columns) == ["Staff are kind", "Parachuting", "Skiing", "Tea", "Weight", "Region", "band"]
    assert columns["Parachuting"][:2] == ["Always", "Often"]
    assert rows.model.headerData(1, Qt.Orientation.Horizontal, TIP) == f"<qt>{LIKELY} - Parachuting<br>Column: q1</qt>"
    assert rows.model.index(1, 1).data(TIP) == "<qt>Often<br>Code: 2</qt>"
    assert rows.model.index(1, 4).data(TIP) is None


def test_rows_follow_a_new_label_which_stays_text(tabs, rows):
    tabs.state.set_recipe(
        tabs.state.recipe.with_wordings({"area": Wording(label="<b>Area", value_labels={"1": "<i>Up"})})
    )

    assert columns_of(rows.table)["<b>Area"][8:10] == ["<i>Up", "2"]
    assert rows.model.index(0, 5).data(TIP) == "<qt>&lt;i&gt;Up<br>Code: 1</qt>"


@pytest.mark.parametrize(
    ("heading", "order"),
    [
        ("Staff are kind", ["Strongly disagree", "Disagree", "Agree", "Strongly agree"]),
        ("Parachuting", ["Always", "Often", "Rarely", "Never"]),
        ("Region", ["Coast", "Hills"]),
        ("band", ["Under 25", "25-34", "65+"]),
    ],
)
def test_rows_sort_by_a_scale_an_order_or_the_labels_alphabet(tabs, rows, heading, order):
    place = list(columns_of(rows.table)).index(heading)

    rows.table.horizontalHeader().setSortIndicator(place, Qt.SortOrder.AscendingOrder)
    tabs.wait()

    assert list(dict.fromkeys(columns_of(rows.table)[heading])) == order


def test_copied_rows_keep_the_source_s_names_and_cells(tabs, rows):
    rows.table.selectRow(0)
    rows.activateWindow()
    rows.table.setFocus()
    tabs.qtbot.waitUntil(rows.table.hasFocus)

    tabs.qtbot.keyClick(rows.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    tabs.wait()

    assert QApplication.clipboard().text().splitlines() == ["\t".join(SURVEY), "Agree\t1\t2\tTea\t59\t1\tUnder 25"]


def test_the_map_offers_scales_but_not_coded_categories_and_writes_their_words(clustered):
    view = clustered.show(MapView(clustered.state, figure_button))

    clustered.pick(view.across, "Staff are kind")

    drawing = on_paper(view.chart)
    assert entries_of(view.across)[3:] == ["Staff are kind", "Parachuting", "Skiing", "Tea", "Weight"]
    assert list(drawing.panel.x_ticks) == list(AGREEMENT)
    assert any(text.startswith("PC2") and "Region" in text for text in drawing.texts)


def test_the_map_follows_a_run_that_changed_only_a_label(clustered):
    view = clustered.show(MapView(clustered.state, figure_button))

    clustered.state.run(clustered.state.recipe.with_wordings({"kg": Wording(label="Mass")}))
    clustered.wait()

    assert entries_of(view.across)[-1] == "Mass"
    assert view.chart.data.across.title.endswith("Mass")


def test_a_row_on_the_map_is_described_in_labels(clustered):
    view = clustered.show(MapView(clustered.state, figure_button))

    descriptions = [view.describe_row(place) for place in range(21)]

    first = next(text for text in descriptions if text.startswith("Row 1,"))
    assert first.splitlines()[2:] == ["Staff are kind: Agree", "Parachuting: Always", "Weight: 59", "Region: Hills"]


def test_profiles_have_labels_and_a_scale_s_words(clustered):
    view = clustered.show(ProfilesView(clustered.state, figure_button))
    names = [profile.name for profile in view.heat_map.data.profiles]

    for _ in range(names.index("kind")):
        clustered.qtbot.keyClick(view.heat_map, Qt.Key.Key_Down)

    assert {"Parachuting", "Weight (kg)", "4.25", "Agree", "Hills 75%"} <= set(on_paper(view.heat_map).texts)
    assert list(on_paper(view.distribution).panel.x_ticks) == list(AGREEMENT)


@pytest.mark.parametrize(
    ("name", "levels"), [("Tea", ["Not ticked", "Ticked"]), ("band", ["Under 25", "25-34", "65+"])]
)
def test_a_tick_box_and_an_order_have_a_bar_for_each_level_in_turn(clustered, name, levels):
    view = clustered.show(ProfilesView(clustered.state, figure_button))
    names = [profile.name for profile in view.heat_map.data.profiles]

    for _ in range(names.index(name)):
        clustered.qtbot.keyClick(view.heat_map, Qt.Key.Key_Down)

    drawing = on_paper(view.distribution)
    assert list(drawing.panel.x_ticks) == levels
    assert [text for text in drawing.texts if text.endswith("%")][:2] == ["25%", "75%"]


def test_words_that_start_alike_are_cut_so_that_they_still_differ(tabs):
    words = {
        "1": "Never",
        "2": "I would most probably in the end not",
        "4": "I would most probably in the end go",
        "5": "Yes",
    }
    tabs.open(*survey(["q1"], wordings={"q1": Wording(value_labels=words)}))
    tabs.run(k=4)
    view = tabs.show(ProfilesView(tabs.state, figure_button))

    texts = on_paper(view.heat_map, size=QSize(500, 500)).texts

    assert len({text for text in texts if text.startswith("prob") and "…" in text}) == 2


@pytest.mark.parametrize(("width", "lines"), [(500, {"Once every six", "months"}), (1_400, {"Once every six months"})])
def test_a_scale_s_word_takes_two_lines_only_where_it_needs_them(tabs, width, lines):
    words = {"1": "Never", "2": "Once every six months", "4": "Often", "5": "Yes"}
    tabs.open(*survey(["q1"], wordings={"q1": Wording(value_labels=words)}))
    tabs.run(k=4)
    view = tabs.show(ProfilesView(tabs.state, figure_button))
    for cluster in range(4):
        tabs.state.rename(cluster, f"Group {cluster}")

    assert lines <= set(on_paper(view.heat_map, size=QSize(width, 500)).texts)


def test_an_axis_of_durations_has_round_times(tabs):
    laps = [f"0:{minutes:02}:10" for minutes in range(10, 52, 2)]
    tabs.open(*survey(["lap"], columns={"lap": laps}))
    tabs.run()
    view = tabs.show(MapView(tabs.state, figure_button))

    tabs.pick(view.across, "lap")

    ticks = list(on_paper(view.chart).panel.x_ticks)
    assert "30:00" in ticks
    assert all(tick.endswith(":00") for tick in ticks)


def test_labels_stand_to_the_left_and_amounts_to_the_right(rows):
    is_right = [rows.model.index(0, place).data(Qt.ItemDataRole.TextAlignmentRole) is not None for place in (1, 4, 5)]

    assert is_right == [False, True, False]


def test_a_crowded_scale_has_whole_words_at_some_of_its_steps(tabs):
    words = {str(step): f"Answer{step}" for step in range(11)}
    tabs.open(*survey(["q2"], choices={"q2": {"missing_codes": ()}}, wordings={"q2": Wording(value_labels=words)}))
    tabs.run()
    view = tabs.show(MapView(tabs.state, figure_button))
    tabs.pick(view.across, "q2")

    ticks = [text for text in on_paper(view.chart, size=QSize(700, 400)).panel.x_ticks if text]

    assert {"Answer2", "Answer4"} <= set(ticks)
    assert "Answer3" not in ticks
