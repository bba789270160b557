"""The quick ways through columns of text give what the slow ones would."""

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st
from support.reading import text_cells

from core.table.cells import bytes_of, is_blank, matches, rows_holding, take

CELLS = st.sampled_from(
    ["", " ", "total", " Total ", "TOTAL", "\u3000合计", "Итого", "totals", "t", "12", "T-1", "total\u2003", "\u2003"]
)
CHUNKS = st.lists(st.lists(CELLS, max_size=5), max_size=4)


@given(CHUNKS, st.sets(st.integers(0, 19)))
def test_taking_rows_is_indexing_wherever_the_chunks_end(chunks, chosen):
    cells = [cell for chunk in chunks for cell in chunk]
    rows = sorted(row for row in chosen if row < len(cells))

    taken = take(text_cells(*chunks), np.array(rows, np.int64))

    assert taken.to_pylist() == [cells[row] for row in rows]


@given(CHUNKS, st.sampled_from([["total"], [""], ["合计", "итого"]]))
def test_a_word_is_found_whatever_its_case_and_outer_spaces(chunks, words):
    cells = [cell for chunk in chunks for cell in chunk]

    rows = rows_holding(text_cells(*chunks), words)

    assert rows.tolist() == [row for row, cell in enumerate(cells) if cell.strip().lower() in words]


def test_the_bytes_of_a_slice_are_only_its_own():
    text, starts = bytes_of(pa.array(["ab", "é", "", "cd", "e"]).slice(1, 3))

    assert text.tobytes() == "écd".encode()
    assert starts.tolist() == [0, 2, 2]


def test_a_null_matches_nothing():
    assert matches(text_cells(["a1", None, "b"]), r"\d").tolist() == [True, False, False]


def test_spaces_alone_are_blank():
    assert is_blank(text_cells(["", " \t", " a"])).tolist() == [True, True, False]


def test_empty_cells_are_found_beside_any_other_text():
    assert rows_holding(text_cells(["", "a", ""], [""]), [""]).tolist() == [0, 2, 3]
