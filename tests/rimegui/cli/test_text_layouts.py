"""Tables that are split in the less usual ways, through a run, its export and Apply."""

import pytest
from support.reading import rows_of
from support.tables import read, read_csv

NAMES = ["Area", "Homes", "Rate"]
ROWS = [[f"Ash, part {number}", str(500 * (number % 2) + number), f"{number}.5"] for number in range(1, 13)]
SUMMARY = "# Summary\nUsers,Sessions\n100,250\n\n# Areas\n"


def written(template, rows):
    return "".join(template.format(*row) + "\n" for row in rows)


def escaped(rows):
    return [[cell.replace(",", "\\,") for cell in row] for row in rows]


LAYOUTS = {
    "row names": "Homes,Rate\n" + written('"{}",{},{}', ROWS),
    "fixed width": written("{:14}{:>5} {:>5}", [NAMES, *ROWS]),
    "Markdown": written("| {} | {} | {} |", [NAMES, ["---"] * 3, *ROWS]),
    "tabs and spaces": written("{}\t{}\t{}", [NAMES, *ROWS[:6]]) + written("{}\t\t{} \t{}", ROWS[6:]),
    "escapes": written("{},{},{}", escaped([NAMES, *ROWS])),
    "several tables": SUMMARY + "Area,Homes,Rate\n,3078,7.0,Grand total\n" + written('"{}",{},{}', ROWS),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_export_is_a_plain_csv_that_reads_and_is_labelled_alike(command, tmp_path, layout):
    source = tmp_path / "homes.txt"
    source.write_text(LAYOUTS[layout])
    project = tmp_path / "homes.rime"
    export = tmp_path / "run.csv"

    command("run", source, "-k", 2, "--method", "kmeans", "--out", export, "--save", project)
    command("apply", project, source, "--out", tmp_path / "source.csv")
    command("apply", project, export, "--out", tmp_path / "export.csv")

    names, *rows = read_csv(export)
    assert names[1:4] == ["Homes", "Rate", "Cluster"]
    assert [row[:3] for row in rows] == ROWS
    assert rows_of(read(export)) == rows
    assert read_csv(tmp_path / "source.csv") == [names, *rows]
    assert [row[len(names)] for row in read_csv(tmp_path / "export.csv")[1:]] == [row[3] for row in rows]


def test_a_table_and_fixed_width_can_be_chosen(command, tmp_path):
    source = tmp_path / "homes.txt"
    source.write_text(LAYOUTS["several tables"])
    assert command("inspect", source, "--sheet", 1, "--json")["rows"] == 1

    source.write_text("a b c\n1 2 3\n4 6\n7 8 9\n")
    assert command("inspect", source, "--separator", "fixed", "--json")["rows"] == 3
