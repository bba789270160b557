"""A table is found in the same way when its figures have units, magnitudes or flags."""

import pytest
from support.reading import rows_of, sentences
from support.tables import table_of

SHAPES = ["{} kg", "${}.5 M", "{}.2 p", "{}万"]


def body(shape):
    people = [("Ada", 72, 66), ("Bo", 65, 83), ("Cy", 53, 68), ("Di", 58, 63), ("Ed", 61, 70)]
    return "".join(f"{name},{shape.format(x)},{shape.format(y)}\n" for name, x, y in people)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_without_names_keeps_its_first_row(shape):
    table = table_of(body(shape))

    assert table.rows == 5
    assert table.source.options.header_row == 0


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("label", ["Total", "Total (5 people)"])
def test_a_total_and_a_note_are_skipped(shape, label):
    table = table_of(
        f"Name,x,y\n{body(shape)}{label},{shape.format(309)},{shape.format(350)}\nAll were weighed at home.,,\n"
    )

    assert [row[0] for row in rows_of(table)] == ["Ada", "Bo", "Cy", "Di", "Ed"]
    assert "Skipped totals in line 7." in sentences(table)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_company_called_total_stays(shape):
    assert table_of(f"Name,x,y\n{body(shape)}Total,{shape.format(59)},{shape.format(60)}\n").rows == 6


@pytest.mark.parametrize("shape", SHAPES)
def test_a_last_row_with_one_figure_is_data(shape):
    wide = body(shape).replace("\n", ",a,b\n")

    assert table_of(f"Name,x,y,u,v\n{wide}\nNote: Flo,{shape.format(40)},,,z\n").rows == 6


@pytest.mark.parametrize("shape", ["{} kg", "{}.2 p"])
def test_one_column_is_not_split_before_its_units(shape):
    table = table_of("Weight\n" + "".join(shape.format(number) + "\n" for number in (40, 41, 47, 52)))

    assert list(table.named) == ["Weight"]
    assert table.columns[0].kind == "number"


def test_two_names_show_that_the_letters_are_a_column():
    assert list(table_of("Age Sex\n40 m\n41 m\n47 m\n52 m\n").named) == ["Age", "Sex"]


@pytest.mark.parametrize("names", [["100 m", "200 m"], ["2020 p", "2021 p"]])
def test_names_may_look_like_such_figures(names):
    assert list(table_of(f"Name,{','.join(names)}\n{body('{}')}").named) == ["Name", *names]
