"""Lines that are in two files count twice, which is said, unless chance alone would make them equal."""

import datetime

import numpy as np
from support.reading import sentences
from support.stacks import stack_of
from support.tables import as_csv

NAMES = ["Day", "Customer", "Sales"]


def lines(first, last):
    return [[datetime.date(2024, 1, day), f"C{day % 7}", 10.5 * day] for day in range(first, last + 1)]


def test_the_lines_that_two_exports_share_are_counted_and_can_be_shown(tmp_path):
    texts = [as_csv([NAMES, *lines(first, last)]) for first, last in [(1, 15), (13, 20), (21, 30)]]

    table = stack_of(tmp_path, a=texts[0], b=texts[1], c=texts[2])

    [notice] = table.notices
    assert str(notice) == (
        "3 lines in “b.csv” are the same as lines in an earlier file or sheet, and count twice. "
        "Check whether “a.csv”, “b.csv” overlap."
    )
    assert notice.rows == (15, 16, 17)
    assert notice.warning


def test_the_same_lines_are_found_however_they_are_written(tmp_path):
    german = [[f"{day:%d.%m.%Y}", name, f"{sales:.2f}".replace(".", ",")] for day, name, sales in lines(1, 20)]

    table = stack_of(tmp_path, a=[NAMES, *lines(1, 20)], b=as_csv([NAMES, *reversed(german)], delimiter=";"))

    assert sentences(table)[0].startswith("20 lines in “b.csv” are the same")


def test_lines_that_differ_in_one_cell_or_repeat_within_a_file_are_no_overlap(tmp_path):
    changed = [[day, name, sales + 1] for day, name, sales in lines(1, 20)]

    table = stack_of(tmp_path, a=as_csv([NAMES, *lines(1, 20), *lines(1, 5)]), b=as_csv([NAMES, *changed]))

    assert table.notices == ()


def test_lines_with_blanks_or_without_numbers_are_compared_too(tmp_path):
    def stacked(rows):
        return stack_of(tmp_path, a=as_csv([NAMES, *rows[:15]]), b=as_csv([NAMES, *rows[14:]]))

    with_blanks = [[day, name, sales if day.day % 5 else ""] for day, name, sales in lines(1, 28)]
    in_words = [[day, f"Customer {day.day}", f"Item {sales}"] for day, _, sales in lines(1, 28)]

    assert sentences(stacked(with_blanks))[0].startswith("1 line in “b.csv” is the same")
    assert sentences(stacked(in_words))[0].startswith("1 line in “b.csv” is the same")


def test_lines_whose_cells_are_all_in_the_other_file_but_not_together_are_no_overlap(tmp_path):
    days = [day for day, _, _ in lines(1, 20)]
    names = [f"Customer {day.day}" for day in days]
    first, second = (as_csv([NAMES[:2], *zip(days, each, strict=True)]) for each in (names, names[::-1]))

    assert stack_of(tmp_path, a=first, b=second).notices == ()


def test_lines_that_differ_only_in_stray_text_are_no_overlap(tmp_path):
    first = as_csv([NAMES, ["2024-02-01", "C1", "void"], *lines(1, 14)])
    second = as_csv([NAMES, ["2024-02-01", "C1", "refund"], *lines(15, 28)])

    assert not any("overlap" in sentence for sentence in sentences(stack_of(tmp_path, a=first, b=second)))


def test_lines_at_other_times_of_the_same_day_are_no_overlap(tmp_path):
    def at(time):
        return as_csv([NAMES, *([f"{day} {time}", name, sales] for day, name, sales in lines(1, 20))])

    assert stack_of(tmp_path, a=at("09:00"), b=at("15:00")).notices == ()


def test_answers_that_agree_by_chance_are_no_overlap(tmp_path):
    first, second = (
        as_csv([list("abcd"), *answers]) for answers in np.random.default_rng(0).integers(1, 6, (2, 200, 4))
    )

    assert stack_of(tmp_path, a=first, b=second).notices == ()
