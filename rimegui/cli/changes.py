"""Who changed cluster: between two saved runs, or since the table that a project clustered."""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path

from core.base.errors import UserError
from core.base.formatting import quoted_listing
from core.base.names import find_name
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text, plural, tr
from core.export.comparing import words
from core.export.comparing.grids import differences_grid, flows_grid, paired_profiles_grid, side_by_side_json
from core.export.comparing.moved_rows import write_moved_rows
from core.export.grids import Grid
from core.jobs.applying import under_own_names
from core.jobs.comparing_runs import NO_ROWS_OF_LAST_TIME, NoIdFound, compare_runs, compare_with_last_time, new_names
from core.jobs.exporting import check_grid_name, check_targets
from core.model.apply import Applied
from core.model.comparing.id_columns import IdColumns
from core.model.comparing.side_by_side import SideBySide
from core.model.history import HistoryEntry
from core.project.loading import open_project
from core.project.project import Project
from core.table.table import Table
from rimegui.cli.entries import column_named, columns_named, pairs
from rimegui.cli.terminal import drive, say, show_grid, show_json, show_notices

#: A terminal has room for the clusters, their sizes and a few of the columns.
_PRINTED_PROFILE_COLUMNS = 11
#: The largest. Thirty clusters can make hundreds.
_PRINTED_FLOWS = 40


def last_run(options: Namespace) -> HistoryEntry | None:
    """For `apply`: the run whose model labels the new table, or None unless the options ask who changed."""
    if not (options.changes or options.id or options.out_changes):
        return None
    if options.out_changes:
        check_grid_name(options.out_changes)
    project = _with_runs(options.project)
    return project.runs[_place(project, None, options.project)]


def changes_since(run: HistoryEntry, applied: Applied, options: Namespace) -> SideBySide:
    ids = _ids(options.id, run.result.table, under_own_names(applied), new_names(applied))
    return _compared(compare_with_last_time(run, applied, ids))


def write_changes(compared: SideBySide, options: Namespace) -> list[Notice]:
    """If that is asked for. Returns the notices of the matching too."""
    notices = list(compared.pairing.notices)
    if options.out_changes:
        notices += drive(write_moved_rows(compared, compared.flows.changed, options.out_changes))
    return notices


def show_changes(compared: SideBySide) -> None:
    print()
    say(words.headline(compared))
    say(words.details(compared))
    if explanation := words.explanation(compared):
        say(explanation)
    if compared.ids:
        say(tr("The rows are matched by {columns}.", columns=quoted_listing(compared.ids.after)))
    flows = flows_grid(compared)
    show_grid(Grid(flows.title, flows.header, flows.rows[:_PRINTED_FLOWS]))
    if len(flows.rows) > _PRINTED_FLOWS:
        say(tr("and {n:,} more", n=len(flows.rows) - _PRINTED_FLOWS))


def compare_saved_runs(options: Namespace) -> None:
    if options.out_changes:
        check_grid_name(options.out_changes)
        check_targets([], [options.out_changes])
    before, after, titles = _chosen_runs(options)
    ids = _ids(options.id, before.result.table, after.result.table, renamed={})
    compared = _compared(compare_runs(before, after, titles, ids))
    notices = write_changes(compared, options)
    if options.json:
        show_json(side_by_side_json(compared) | {"notices": [str(notice) for notice in notices]})
        return
    say(" → ".join(titles))
    if compared.differences:
        show_grid(differences_grid(compared))
    show_changes(compared)
    profiles = paired_profiles_grid(compared)
    header, *rows = (row[:_PRINTED_PROFILE_COLUMNS] for row in (profiles.header, *profiles.rows))
    show_grid(Grid(profiles.title, [str(heading) for heading in header], rows))
    show_notices(notices)


def _chosen_runs(options: Namespace) -> tuple[HistoryEntry, HistoryEntry, tuple[str, str]]:
    """Of two projects, those that were on screen. Of one, that run and the one before it, as in the window."""
    project = _with_runs(options.project)
    if options.other:
        other = _with_runs(options.other)
        first = _place(project, options.first, options.project)
        second = _place(other, options.second, options.other)
        titles = (_title(options.project, first), _title(options.other, second))
        return project.runs[first], other.runs[second], titles
    if len(project.runs) == 1:
        raise UserError(Text("“{name}” has only one run: give a second project too.", name=options.project.name))
    second = _place(project, options.second, options.project)
    first = (second - 1) % len(project.runs)
    if options.first is not None:
        first = _place(project, options.first, options.project)
    return project.runs[first], project.runs[second], (tr("Run {n}", n=first + 1), tr("Run {n}", n=second + 1))


def _title(path: Path, place: int) -> str:
    return tr("{name}, run {n}", name=path.name, n=place + 1)


def _with_runs(path: Path) -> Project:
    project = drive(open_project(path))
    if project.table is None:
        raise UserError(NO_ROWS_OF_LAST_TIME)
    if not project.runs:
        raise UserError(Text("“{name}” has no run: open it, press Run and save it.", name=path.name))
    return project


def _place(project: Project, number: int | None, path: Path) -> int:
    """With no number, that of the run that was on screen, or else the last."""
    count = len(project.runs)
    if number is None:
        return count - 1 if project.current is None else project.current
    if not 1 <= number <= count:
        raise UserError(
            plural(
                "There is no run {number}: “{name}” has {n:,} run.",
                "There is no run {number}: “{name}” has {n:,} runs.",
                count,
                number=number,
                name=path.name,
            )
        )
    return number - 1


def _ids(typed: str | None, before: Table, after: Table, renamed: Mapping[str, str]) -> IdColumns | None:
    if not typed:
        return None
    if "=" in typed and not find_name(typed, before.named):
        [(old, new)] = pairs([typed])
        return IdColumns(_named(before, old), _named(after, new))
    names = _named(before, typed)
    return IdColumns(names, tuple(column_named(after, renamed.get(name, name)) for name in names))


def _named(table: Table, typed: str) -> tuple[str, ...]:
    return tuple(columns_named(table, typed) or [column_named(table, typed)])


def _compared(task: Task[SideBySide]) -> SideBySide:
    try:
        return drive(task)
    except NoIdFound as error:
        raise UserError(Text("No column looks like an ID in both tables. Name it with --id.")) from error
