"""Notices about what the columns were taken to mean, each with the one click that undoes it, or does it again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from core.base.arrays import Indices
from core.base.formatting import listing, quoted_listing, shorten
from core.base.notices import MOST_SHOWN_ROWS, Fix, Notice
from core.base.text import Text, plural
from core.prepare.advice import MOST_OF_A_KIND
from core.prepare.aggregate_rows import Aggregates
from core.prepare.blank_cells import BlankCells
from core.prepare.facts import ColumnFacts
from core.prepare.recipe import Recipe
from core.prepare.suspects import Suspect
from core.prepare.titles import Titles
from core.table.codes import are_coded_levels, code_text
from core.table.meaning import MissingCode

#: Columns that share no code get notices of their own, up to this many. The last has all the others.
MOST_CODE_NOTICES = 3
#: A single row with a value no farther from zero than this is not worth a warning.
_DIGITS = 9
_MOST_AGGREGATES_NAMED = 3

#: Some of the missing codes of each of some columns.
_Codes = dict[str, tuple[MissingCode, ...]]


def aggregate_notices(found: Aggregates, recipe: Recipe) -> list[Notice]:
    count = len(found.rows)
    if not count:
        return []
    names = quoted_listing(map(shorten, found.names), _MOST_AGGREGATES_NAMED)
    if recipe.preparation.aggregates:
        text = plural(
            "{n:,} row stands for a group of the others, and is left out: {names}.",
            "{n:,} rows stand for groups of the others, and are left out: {names}.",
            count,
            names=names,
        )
        public = plural(
            "{n:,} row stands for a group of the others, such as a region or the world, and is left out.",
            "{n:,} rows stand for groups of the others, such as regions or the world, and are left out.",
            count,
        )
        fix = Fix(Text("Bring them back"), partial(Recipe.with_settings, aggregates=()))
    else:
        text = plural(
            "{n:,} row stands for a group of the others, and is clustered with them: {names}.",
            "{n:,} rows stand for groups of the others, and are clustered with them: {names}.",
            count,
            names=names,
        )
        public = plural(
            "{n:,} row stands for a group of the others, and is clustered with them.",
            "{n:,} rows stand for groups of the others, and are clustered with them.",
            count,
        )
        fix = Fix(Text("Leave them out"), partial(Recipe.with_settings, aggregates=found.rows))
    return [Notice(text, fix=fix, rows=found.rows, public=public)]


def dropout_notices(dropouts: Indices, recipe: Recipe) -> list[Notice]:
    if not len(dropouts):
        return []
    rows = tuple(dropouts[:MOST_SHOWN_ROWS].tolist())
    if recipe.preparation.dropouts == "drop":
        text = plural(
            "{n:,} row has more than half of the questions unanswered or coded as missing, and is left out.",
            "{n:,} rows have more than half of the questions unanswered or coded as missing, and are left out.",
            len(dropouts),
        )
        fix = Fix(Text("Bring them back"), partial(Recipe.with_settings, dropouts="keep"))
        return [Notice(text, fix=fix, rows=rows, public=text)]
    text = plural(
        "{n:,} row has more than half of the questions unanswered, and is clustered with the rest.",
        "{n:,} rows have more than half of the questions unanswered, and may form a cluster of their own.",
        len(dropouts),
    )
    fix = Fix(Text("Leave them out"), partial(Recipe.with_settings, dropouts="drop"))
    return [Notice(text, warning=True, fix=fix, rows=rows, public=text)]


def scale_notices(default: Recipe, recipe: Recipe, titles: Titles) -> list[Notice]:
    """For the words that count as numbers without the user's having asked for it."""
    names = [
        name
        for name in recipe.names("use", "describe")
        if recipe.columns[name].kind != "category" and recipe.columns[name].points
        if recipe.columns[name].points == default.columns[name].points
    ]
    scales = [name for name in names if not recipe.columns[name].is_tick_box]
    boxes = [name for name in names if recipe.columns[name].is_tick_box]
    notices = []
    if scales:
        first, *_, last = recipe.columns[scales[0]].points
        text = Text(
            "Answers in words count as numbers, such as from “{lowest}” = {low:g} to “{highest}” = {high:g}: {names}.",
            lowest=shorten(first.level),
            low=first.value,
            highest=shorten(last.level),
            high=last.value,
            names=titles.quoted(scales),
        )
        public = Text("Answers in words count as numbers: {names}.", names=titles.quoted(scales))
        fix = Fix(Text("Treat as categories"), partial(Recipe.with_columns, names=scales, kind="category"))
        notices.append(Notice(text, fix=fix, public=public))
    if boxes:
        text = Text("A tick counts as 1, and a blank as 0: {names}.", names=titles.quoted(boxes))
        notices.append(Notice(text, public=text))
    return notices


def stray_answer_notices(strays: Mapping[str, tuple[str, ...]], recipe: Recipe, titles: Titles) -> list[Notice]:
    """Until the user has given each a point, or made it a missing code."""
    notices = []
    for name, levels in strays.items():
        choice = recipe.columns[name]
        if choice.role == "ignore" or choice.kind == "category" or not choice.points:
            continue
        settled = {*(point.level for point in choice.points), *choice.missing_codes}
        if unsettled := [shorten(level) for level in levels if level not in settled]:
            text = Text(
                "Answers that are not on the scale of “{name}” count as blank: {answers}.",
                name=titles.short(name),
                answers=quoted_listing(unsettled),
            )
            notices.append(Notice(text, warning=True))
    return notices[:MOST_OF_A_KIND]


def blanked_code_notices(cells: BlankCells, default: Recipe, recipe: Recipe, titles: Titles) -> list[Notice]:
    """For the default's codes that some cell holds: those that count as blank, and those that were taken as real."""
    blanked: _Codes = {}
    real: _Codes = {}
    # Those of the used columns change the clusters, and so come first.
    for name in [*recipe.names("use"), *recipe.names("describe")]:
        choice = recipe.columns[name]
        # A code that the user has given a point is an answer, and the scale says so.
        on_the_scale = {point.level for point in choice.points if choice.kind != "category"}
        held = [code for code in default.columns[name].missing_codes if cells.coded(name, code)]
        chosen = choice.missing_codes
        if codes := tuple(code for code in held if code in chosen):
            blanked[name] = codes
        if codes := tuple(code for code in held if code not in chosen and code_text(code) not in on_the_scale):
            real[name] = codes
    notices = [_blanked_notice(group, cells, default=default, titles=titles) for group in _grouped(blanked)]
    return notices + [_real_notice(group, default=default, titles=titles) for group in _grouped(real)]


def _grouped(codes: _Codes) -> list[_Codes]:
    """Each column joins the first group with which it shares a code."""
    groups: list[_Codes] = []
    codes_of_group: list[set[MissingCode]] = []
    for name, own in codes.items():
        sharing = (place for place, known in enumerate(codes_of_group) if not known.isdisjoint(own))
        place = next(sharing, min(len(groups), MOST_CODE_NOTICES - 1))
        if place == len(groups):
            groups.append({})
            codes_of_group.append(set())
        groups[place][name] = own
        codes_of_group[place].update(own)
    return groups


def _blanked_notice(group: _Codes, cells: BlankCells, *, default: Recipe, titles: Titles) -> Notice:
    count = _count(group, cells)
    names = titles.quoted(group)
    text = plural(
        "{n:,} cell counts as blank, since it holds a code for “missing” ({codes}): {names}.",
        "{n:,} cells count as blank, since they hold codes for “missing” ({codes}): {names}.",
        count,
        codes=_codes_listing(group, titles),
        names=names,
    )
    public = plural(
        "{n:,} cell counts as blank, since it holds a code for “missing”: {names}.",
        "{n:,} cells count as blank, since they hold codes for “missing”: {names}.",
        count,
        names=names,
    )
    every_code = {name: default.columns[name].missing_codes for name in group}
    undo = Text("Take it as real") if count == 1 else Text("Take them as real")
    return Notice(text, fix=Fix(undo, partial(_without_codes, codes=every_code)), public=public)


def _real_notice(group: _Codes, *, default: Recipe, titles: Titles) -> Notice:
    names = titles.quoted(group)
    text = Text(
        "What look like codes for “missing” ({codes}) are taken as real: {names}.",
        codes=_codes_listing(group, titles),
        names=names,
    )
    public = Text("What look like codes for “missing” are taken as real: {names}.", names=names)
    restore = partial(_with_default_codes, default=default, names=list(group))
    return Notice(text, fix=Fix(Text("Treat as blank"), restore), public=public)


def _count(group: _Codes, cells: BlankCells) -> int:
    return sum(cells.coded(name, code) for name, codes in group.items() for code in codes)


def _codes_listing(group: _Codes, titles: Titles) -> str:
    """Such as 98 = Don't know, 99."""
    texts: dict[str, str] = {}
    for name, codes in group.items():
        for code in codes:
            written = code_text(code)
            label = titles.values(name).level(written)
            texts.setdefault(written, shorten(f"{written} = {label}" if label != written else written))
    return listing(sorted(texts.values()))


def _without_codes(recipe: Recipe, codes: _Codes) -> Recipe:
    """An answer that has no point on its scale can be real only as a category."""
    choices = dict(recipe.columns)
    for name, taken in codes.items():
        choice = choices[name]
        kept = tuple(code for code in choice.missing_codes if code not in taken)
        choices[name] = replace(choice, missing_codes=kept, kind="category" if choice.points else choice.kind)
    return recipe.with_all_columns(choices, recipe.truth)


def _with_default_codes(recipe: Recipe, default: Recipe, names: Collection[str]) -> Recipe:
    choices = dict(recipe.columns)
    for name in names:
        choice = choices[name]
        codes = tuple(dict.fromkeys([*default.columns[name].missing_codes, *choice.missing_codes]))
        kind = default.columns[name].kind if choice.points else choice.kind
        choices[name] = replace(choice, missing_codes=codes, kind=kind)
    return recipe.with_all_columns(choices, recipe.truth)


def suspect_notices(facts: Mapping[str, ColumnFacts], recipe: Recipe, titles: Titles) -> list[Notice]:
    """For values that may be codes, but not plainly enough to count as blank without being asked."""
    notices = []
    for name in recipe.names("use", "describe"):
        choice = recipe.columns[name]
        if choice.kind == "category" or choice.points:
            continue
        limit = recipe.preparation.limit_of(choice)
        suspects = [
            suspect
            for suspect in facts[name].suspects.found
            if not are_coded_levels([code_text(suspect.value)], choice.missing_codes)[0]
            if limit is None or abs(suspect.value) <= limit
        ]
        if sum(suspect.rows for suspect in suspects) > 1 or any(abs(suspect.value) > _DIGITS for suspect in suspects):
            notices.append(_suspect_notice(name, suspects, recipe=recipe, title=titles.short(name)))
    return notices[:MOST_OF_A_KIND]


def _suspect_notice(name: str, suspects: Sequence[Suspect], *, recipe: Recipe, title: str) -> Notice:
    values = [suspect.value for suspect in suspects]
    rows = sum(suspect.rows for suspect in suspects)
    if values == [0]:
        text = Text(
            "“{name}” is 0 in {n:,} rows, far below all its other values: these may be blanks.", name=title, n=rows
        )
    else:
        text = plural(
            "“{name}” is {codes} in {n:,} row, which looks like a code for “missing”.",
            "“{name}” is {codes} in {n:,} rows, which looks like a code for “missing”.",
            rows,
            name=title,
            codes=listing([code_text(value) for value in values]),
        )
    public = plural(
        "“{name}” has a value in {n:,} row that looks like a code for “missing”.",
        "“{name}” has a value in {n:,} rows that looks like a code for “missing”.",
        rows,
        name=title,
    )
    codes = (*recipe.columns[name].missing_codes, *values)
    fix = Fix(Text("Treat as blank"), partial(Recipe.with_columns, names=[name], missing_codes=codes))
    return Notice(text, warning=True, fix=fix, public=public)
