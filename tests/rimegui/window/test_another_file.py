"""Nothing of the last file's scrolling or search stays for the next."""

import numpy as np
from PySide6.QtWidgets import QScrollArea, QToolButton
from support.tables import write_csv


def wide_table(user, name):
    """Each column has a typing error, and so a notice."""
    cells = np.random.default_rng(0).normal(50, 5, (60, 18)).round(1)
    np.fill_diagonal(cells, 1e9)
    return write_csv(user.folder / name, [[f"{name[0]}{place}" for place in range(18)], *cells.tolist()])


def test_notices_and_profiles_start_at_the_top(user):
    user.drop(wide_table(user, "a.csv"))
    user.run(1)
    user.tab(user.space.profiles)
    areas = [user.space.notices.findChild(QScrollArea), user.space.profiles.heat_map]
    bars = [area.verticalScrollBar() for area in areas]
    for bar in bars:
        bar.setValue(bar.maximum())
    assert all(bar.value() for bar in bars)

    user.drop(wide_table(user, "b.csv"))

    assert [bar.value() for bar in bars] == [0, 0]


def test_the_emptied_search_loses_its_clear_button(with_shops):
    search = with_shops.space.columns.search
    with_shops.type_in(search, "Sales")
    with_shops.until(search.findChild(QToolButton).isVisible)

    with_shops.drop(wide_table(with_shops, "a.csv"))

    assert search.text() == ""
    with_shops.qtbot.waitUntil(search.findChild(QToolButton).isHidden)
