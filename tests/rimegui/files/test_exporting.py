"""Exporting from the window."""

from xml.etree import ElementTree

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication
from support.driver import Button
from support.shops import SHOPS
from support.tables import read_csv


def svg_texts(path):
    return [element.text for element in ElementTree.parse(path).findall(".//{*}text")]


def test_exporting_under_changed_settings_says_which_result_was_used(three_clusters):
    user = three_clusters
    user.press("Ctrl+E", "rows.csv")
    assert user.banner == "Exported 12 rows to “rows.csv”."

    user.set("k", 2)
    _, *rows = read_csv(user.press("Ctrl+E", "rows.csv"))

    assert user.banner.endswith(
        "“rows.csv”. They are labelled by the result on screen, which is from earlier settings."
    )
    assert {row[2] for row in rows} == {"1", "2", "3"}


def test_an_export_never_replaces_the_table_s_own_file(three_clusters):
    user = three_clusters

    source = user.press("Ctrl+E", "shops.csv")

    assert "“shops.csv”" in user.banner
    assert read_csv(source)[0] == SHOPS[0]


def test_a_name_without_a_suffix_gets_one_and_replaces_a_file_only_if_the_user_agrees(three_clusters):
    user = three_clusters
    existing = user.folder / "rows.csv"
    existing.write_text("mine")

    user.answer = Button.No
    user.press("Ctrl+E", "rows")
    assert user.questions == ["“rows.csv” exists already. Replace it?"]
    assert existing.read_text() == "mine"

    user.answer = Button.Yes
    user.press("Ctrl+E", "rows")
    assert len(read_csv(existing)) == 13


def test_from_a_tab_without_a_chart_the_map_is_exported(three_clusters):
    user = three_clusters
    user.tab(user.space.rows)

    figure = user.press("Ctrl+Shift+E", "figure.svg")

    assert user.space.map.chart.title in svg_texts(figure)
    assert user.banner == "Exported “figure.svg”."


def test_every_chart_exports_in_every_format(january):
    user = january
    space = user.space
    user.choose(user.commands.themes["dark"])
    user.rename(0, "高价值 <客户>")
    user.type_in(user.tab(space.compare).runs.widget, 3)
    user.click(space.compare.start_button)
    user.tab(space.choose_k)
    user.click(user.tab(space.profiles).buttons["silhouette"])
    user.tab(space.map)
    # The dendrogram and the lines of a series need other runs, and have tests of their own.
    buttons = [button for chart, button in space.figure_buttons.items() if chart.data]
    assert len(buttons) == 7

    for place, button in enumerate(buttons):
        save, _, copy = button.menu().actions()
        picture = QImage(str(user.choose(save, f"{place}.png")))
        assert picture.pixelColor(2, 2).name() == "#ffffff"
        assert round(picture.dotsPerMeterX() * 0.0254) == 300

        drawing = user.choose(save, f"{place}.svg")
        assert not ElementTree.parse(drawing).findall(".//{*}image")
        assert len(svg_texts(drawing)) > 5
        assert b"/Subtype /Image" not in user.choose(save, f"{place}.pdf").read_bytes()

        user.choose(copy)
        assert QApplication.clipboard().image().width() >= 1_800
        assert user.banner == "The figure is on the clipboard."
    assert "1 · 高价值 <客户>" in "".join(svg_texts(user.folder / "0.svg"))


def test_everything_is_exported_into_a_new_folder(january):
    user = january

    user.choose(user.commands.export_all, ".")

    written = {path.name for path in (user.folder / "january clusters").iterdir()}
    assert written >= {"rows.csv", "map.png", "choose-k.png", "report.pdf", "report.html", "report.xlsx"}
    assert user.banner == "Exported “january clusters”."
