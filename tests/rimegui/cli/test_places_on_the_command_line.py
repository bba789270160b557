"""Places on the command line."""

import pytest
from support.places import stores
from support.tables import write_csv

from rimegui.cli.main import main

QUICKLY = ("-k", "4", "--effort", "quick")


@pytest.fixture
def unnamed(tmp_path):
    _, *rows = stores()
    return write_csv(tmp_path / "points.csv", [["Y", "X", "State"], *rows])


@pytest.fixture
def printed(capsys):
    def run(*arguments, status=0):
        assert main([str(argument) for argument in arguments]) == status
        return "".join(capsys.readouterr())

    return run


def test_the_notice_s_option_groups_by_location(printed, tmp_path):
    source = write_csv(tmp_path / "stores.csv", stores(with_sales=True))
    assert 'add: --columns "lat,lon"' in printed("inspect", source)

    summary = printed("run", source, *QUICKLY, "--columns", "lat,lon")

    assert "Group by location?" not in summary
    assert all(words in summary for words in ("North-west (WA)", "Reach", "°N 122."))


def test_a_place_can_be_named_or_denied(printed, unnamed, tmp_path):
    named = write_csv(tmp_path / "stores.csv", stores())

    assert "on the globe" not in printed("inspect", unnamed)
    assert "on the globe" in printed("inspect", unnamed, "--place", "Y,X")
    assert "on the globe" not in printed("inspect", named, "--not-place", "lat")


@pytest.mark.parametrize(
    ("entry", "reason"), [("X,Y", "comes first"), ("Y,State", "not a place"), ("Y", "two columns")]
)
def test_what_cannot_be_a_place_is_refused(printed, unnamed, entry, reason):
    assert reason in printed("inspect", unnamed, "--place", entry, status=2)


def test_a_report_has_the_areas_and_a_map_of_neighbours(printed, tmp_path):
    report = tmp_path / "report.html"

    printed("run", write_csv(tmp_path / "stores.csv", stores()), *QUICKLY, "--report", report)

    text = report.read_text("utf-8")
    assert all(words in text for words in ("Reach", "at most", "°N 122.", "three to five neighbouring rows"))
