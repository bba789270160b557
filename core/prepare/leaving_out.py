"""Which rows are not clustered, and why."""

from collections.abc import Iterable, Sequence

import numpy as np

from core.base.arrays import Indices
from core.base.text import Text
from core.prepare.places.missing import placeless_rows
from core.prepare.recipe import Preparation
from core.prepare.values import blank_used_rows
from core.table.table import Table

#: With fewer questions than this, two blanks would make a dropout.
FEWEST_QUESTIONS = 3
#: Where the questions are less than this share of the used columns, the others still tell a row's cluster.
LEAST_QUESTION_SHARE = 1 / 3

#: The reasons, as an export gives them.
HAS_A_BLANK = Text("It has a blank")
HAS_NO_PLACE = Text("It has no place")
IS_A_DROPOUT = Text("More than half of the questions are unanswered")
IS_AN_AGGREGATE = Text("It stands for a group of other rows")
IS_HIDDEN = Text("It is hidden in the workbook")
IS_EXCLUDED = Text("It was left out by choice")


def questions_of(preparation: Preparation) -> list[str]:
    """The used columns by which dropouts are told. There are none unless the table is mainly a survey."""
    questions = [name for name, choice in preparation.columns.items() if choice.is_question]
    # A tick box is never blank, so it does not show whether the person was still there.
    answerable = [choice for choice in preparation.columns.values() if not choice.is_tick_box]
    is_survey = len(questions) >= max(FEWEST_QUESTIONS, LEAST_QUESTION_SHARE * len(answerable))
    return questions if is_survey else []


def required_questions(preparation: Preparation) -> list[str]:
    """A row that leaves more than half of these blank is left out. There are none where dropouts are kept."""
    return questions_of(preparation) if preparation.dropouts == "drop" else []


def most_unanswered(questions: int) -> int:
    """Whoever leaves more than so many unanswered is a dropout."""
    return questions // 2


def dropouts_among(blanks: Iterable[Indices], rows: int) -> Indices:
    """The rows that left more than half of the questions unanswered, given the blank rows of each question."""
    unanswered = np.zeros(rows, np.int16)
    questions = 0
    for blank_rows in blanks:
        unanswered[blank_rows] += 1
        questions += 1
    return np.flatnonzero(unanswered > most_unanswered(questions))


def left_out(table: Table, preparation: Preparation) -> dict[Text, Sequence[int] | Indices]:
    """The source rows for each reason but a blank. For a row that has several, the last is the most telling."""
    questions = required_questions(preparation)
    blanks = (np.flatnonzero(blank_used_rows(table.named[name], preparation)) for name in questions)
    return {
        HAS_NO_PLACE: placeless_rows(table, preparation),
        IS_A_DROPOUT: dropouts_among(blanks, table.rows),
        IS_AN_AGGREGATE: preparation.aggregates,
        IS_HIDDEN: table.hidden_rows if preparation.hidden_rows == "drop" else (),
        IS_EXCLUDED: preparation.excluded,
    }
