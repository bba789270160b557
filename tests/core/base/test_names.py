"""Finding a name, and making a free one."""

import pytest

from core.base.names import file_stem, find_name, unused_name


def test_a_name_is_found_whatever_its_case_spaces_and_width():
    assert find_name(" order  DATE", ["Id", "Order date"]) == "Order date"
    assert find_name("ＩＤ", ["Id", "Order date"]) == "Id"


def test_the_exact_spelling_wins_and_two_near_ones_are_no_answer():
    assert find_name("age", ["Age", "age"]) == "age"
    assert find_name("AGE", ["Age", "age"]) is None
    assert find_name("height", ["Age"]) is None


def test_a_taken_name_gets_the_first_free_number():
    taken = {"Cluster", "Cluster (3)"}

    assert [unused_name("Cluster", taken) for _ in range(2)] == ["Cluster (2)", "Cluster (4)"]
    assert unused_name("Other", taken) == "Other"


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("sales.csv", "sales"),
        ("sales.csv.gz", "sales"),
        ("Sales.TAR.GZ", "Sales"),
        ("sales.zip", "sales"),
        ("sales.2024.zip", "sales.2024"),
        ("sales.final.csv", "sales.final"),
        ("Pasted table", "Pasted table"),
    ],
)
def test_exports_are_named_without_the_endings_of_the_format_and_its_packing(name, stem):
    assert file_stem(name) == stem
