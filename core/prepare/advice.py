"""What can be said about a recipe before it is run, each notice with its fix."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from core.base.errors import UserError
from core.base.formatting import listing
from core.base.notices import Fix, Notice
from core.base.sizes import read_size
from core.base.text import Text, plural
from core.prepare.facts import ColumnFacts
from core.prepare.recipe import ColumnChoice, Recipe
from core.prepare.roles.stepped import made_columns
from core.prepare.titles import Titles
from core.prepare.typing_errors import rows_past, typing_error_text
from core.prepare.values import is_amount
from core.table.meaning import Kind
from core.table.table import Table

#: A wide table could have a notice for every column, which nobody would read.
MOST_OF_A_KIND = 8
MOST_BLANK_COLUMNS_NAMED = 4

#: A column of 1, 2, 3 and so on may number categories if it has this many values, each in several rows.
FEWEST_NUMBERED_LEVELS = 3
MOST_NUMBERED_LEVELS = 8
ROWS_FOR_A_LEVEL = 5


def blanks_notices(table: Table, counts: Mapping[str, int], recipe: Recipe, titles: Titles) -> list[Notice]:
    """`counts` has the number of blanks in each used column that has any."""
    if not counts:
        return []
    if len(counts) == 1:
        where = titles.quoted(counts)
    else:
        where = listing(
            [f"“{titles.short(name)}” ({count:,})" for name, count in counts.items()], MOST_BLANK_COLUMNS_NAMED
        )

    if recipe.preparation.blanks == "drop":
        text = Text("Rows with a blank are left out: {where}.", where=where)
        fix = Fix(Text("Estimate the blanks"), partial(Recipe.with_settings, blanks="estimate"))
        return [Notice(text, fix=fix, public=text)]
    if recipe.preparation.blanks == "estimate":
        text = _about_estimates(table, counts, recipe, where)
    elif all(is_amount(table.named[name], recipe.columns[name]) for name in counts):
        text = plural(
            "{n:,} blank is filled with the median: {where}.",
            "{n:,} blanks are filled with the median: {where}.",
            sum(counts.values()),
            where=where,
        )
    else:
        text = Text(
            "Blank numbers are filled with the median, and blank categories are a category: {where}.", where=where
        )
    fix = Fix(Text("Leave those rows out"), partial(Recipe.with_settings, blanks="drop"))
    return [Notice(text, fix=fix, public=text)]


def _about_estimates(table: Table, counts: Mapping[str, int], recipe: Recipe, where: str) -> Text:
    if all(is_amount(table.named[name], recipe.columns[name]) for name in counts):
        return plural(
            "{n:,} blank is estimated from the rest of its row, for clustering only: {where}.",
            "{n:,} blanks are estimated from the rest of their rows, for clustering only: {where}.",
            sum(counts.values()),
            where=where,
        )
    return Text(
        "Blanks are estimated from the rest of their rows, unless a category's blank is an answer: {where}.",
        where=where,
    )


def typing_error_notices(table: Table, recipe: Recipe, titles: Titles) -> list[Notice]:
    """One for every column that has any, since each changes a value without being asked."""
    notices = []
    for name in recipe.names("use", "describe"):
        choice = recipe.columns[name]
        limit = recipe.preparation.limit_of(choice)
        if limit is None:
            continue
        column = table.named[name]
        rows = rows_past(column, limit, choice.missing_codes)
        if not rows:
            continue
        fix = Fix(Text("Take it as real"), partial(Recipe.with_columns, names=[name], limit=None))
        public = plural(
            "{n:,} value of “{name}” looks like a typing error, and counts as blank.",
            "{n:,} values of “{name}” look like typing errors, and count as blank.",
            len(rows),
            name=titles.short(name),
        )
        text = typing_error_text(column, rows, titles.short(name))
        notices.append(Notice(text, warning=True, fix=fix, rows=rows, public=public))
    return notices


def real_extreme_notices(facts: Mapping[str, ColumnFacts], recipe: Recipe, titles: Titles) -> list[Notice]:
    """The way back, for what looks like a typing error and was taken as real."""
    notices = []
    for name in recipe.names("use", "describe"):
        choice = recipe.columns[name]
        suggested = replace(choice, limit=facts[name].limit)
        if choice.limit is not None or recipe.preparation.limit_of(suggested) is None:
            continue
        text = Text("What looks like a typing error in “{name}” is taken as real.", name=titles.short(name))
        fix = Fix(Text("Treat as blank"), partial(Recipe.with_columns, names=[name], limit=suggested.limit))
        notices.append(Notice(text, fix=fix, public=text))
    return notices


def described_category_notices(kinds: Mapping[str, Kind], recipe: Recipe, titles: Titles) -> list[Notice]:
    """For number columns that are taken for categories, and so are not clustered on."""
    names = [
        name
        for name in recipe.names("describe")
        if kinds[name] == "number" and _is_numbered_category(recipe.columns[name]) and name != recipe.truth
    ]
    if not names:
        return []
    text = Text(
        "Whole numbers that look like categories only describe the clusters: {names}.", names=titles.quoted(names)
    )
    fix = Fix(Text("Cluster on them too"), partial(Recipe.with_columns, names=names, role="use"))
    return [Notice(text, fix=fix, public=text)]


def _is_numbered_category(choice: ColumnChoice) -> bool:
    return choice.kind == "category" and not choice.points


def doubtful_amount_notices(
    facts: Mapping[str, ColumnFacts], table: Table, recipe: Recipe, titles: Titles
) -> list[Notice]:
    """For number columns that are clustered on as amounts, but may stand for categories."""
    names = [
        name
        for name in recipe.names("use")
        if name not in made_columns(table)
        if _is_plain_amount(recipe, name) and _counts_up_from_one(facts[name], table.rows)
    ]
    if not names:
        return []
    text = Text(
        "These hold a few whole numbers, which may be categories but count as amounts: {names}.",
        names=titles.quoted(names),
    )
    as_categories = partial(Recipe.with_columns, names=names, kind="category")
    fix = Fix(Text("Treat as categories"), as_categories)
    return [Notice(text, fix=fix, public=text)]


def _is_plain_amount(recipe: Recipe, name: str) -> bool:
    """Nothing has said what its numbers are: not the file, the user, or other questions that share them."""
    choice = recipe.columns[name]
    return not (choice.kind or choice.points or choice.is_question or recipe.wording(name).value_labels)


def _counts_up_from_one(facts: ColumnFacts, rows: int) -> bool:
    levels = facts.distinct or 0
    most_levels = min(MOST_NUMBERED_LEVELS, rows / ROWS_FOR_A_LEVEL)
    has_no_gaps = facts.is_integer and facts.low == 1 and facts.high == levels
    return has_no_gaps and FEWEST_NUMBERED_LEVELS <= levels <= most_levels


def hidden_row_notices(table: Table, recipe: Recipe) -> list[Notice]:
    rows = table.hidden_rows
    if not rows:
        return []
    if recipe.preparation.hidden_rows == "drop":
        text = plural(
            "{n:,} row that is hidden in the workbook is left out.",
            "{n:,} rows that are hidden in the workbook are left out.",
            len(rows),
        )
        keep = partial(Recipe.with_settings, hidden_rows="keep")
        fix = Fix(Text("Bring them back"), keep)
        return [Notice(text, fix=fix, rows=rows, public=text)]
    text = plural(
        "{n:,} row is hidden or filtered out in the workbook, and is clustered with the rest.",
        "{n:,} rows are hidden or filtered out in the workbook, and are clustered with the rest.",
        len(rows),
    )
    drop = partial(Recipe.with_settings, hidden_rows="drop")
    fix = Fix(Text("Leave them out"), drop)
    return [Notice(text, warning=True, fix=fix, rows=rows, public=text)]


def method_notices(recipe: Recipe) -> list[Notice]:
    reason = recipe.against(recipe.search.method)
    if not reason:
        return []
    fix = Fix(Text("Use RIME-Kmeans"), partial(Recipe.with_method, method="rime"))
    return [Notice(reason, warning=True, fix=fix)]


def unreadable_size_notices(recipe: Recipe) -> list[Notice]:
    notices = []
    for typed in filter(None, (recipe.search.min_size, recipe.search.max_size)):
        try:
            read_size(typed)
        except UserError as error:
            notices.append(Notice(error.text, warning=True))
    return notices


def excluded_notices(recipe: Recipe) -> list[Notice]:
    rows = recipe.preparation.excluded
    if not rows:
        return []
    text = plural("{n:,} row is left out, as you chose.", "{n:,} rows are left out, as you chose.", len(rows))
    fix = Fix(Text("Bring them back"), partial(Recipe.with_settings, excluded=()))
    return [Notice(text, fix=fix, rows=rows, public=text)]
