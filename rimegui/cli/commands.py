"""What each command of `rimecluster` does. They have the window's defaults and give its labels."""

import csv
import threading
from argparse import Namespace
from pathlib import Path

import core
from core.analysis.comparison import DEFAULT_METHODS, compare_methods
from core.analysis.findings import PARTS, Findings, first_findings, more_findings
from core.base.errors import UserError
from core.base.files import check_not_source, check_writable
from core.base.formatting import listing, readable
from core.base.names import name_key
from core.base.text import Text, tr
from core.engine.kernels import cache
from core.engine.methods.catalogue import params_for
from core.export import as_json, summaries
from core.export.grids import Cell, Grid, write_grid
from core.export.labelled import check_target, label_table, write_labelled
from core.export.sql import DIALECTS, as_sql
from core.model.apply import apply_model
from core.model.history import Run
from core.model.model import Model, model_of
from core.prepare.inspection import Inspection, inspect_table
from core.prepare.recipe import ROLES, Recipe
from core.project.loading import open_model
from core.project.project import Project
from core.project.saving import save_project
from core.readers.reading import read_table
from core.run.running import run_recipe
from core.table.table import KINDS, ReadOptions, Table
from rimegui.cli.main import method_settings
from rimegui.cli.terminal import drive, say, show_grid, show_json, show_notices


def _read(options: Namespace) -> Table:
    chosen = ReadOptions(options.sheet, options.encoding, options.separator, options.header_row, options.decimal)
    if (chosen.header_row or 0) < 0:
        raise UserError(Text("The header row counts from 1, and 0 means that there is none."))
    return drive(read_table(options.file, chosen))


def _column(table: Table, name: str) -> str:
    alike = [name] if name in table.named else [other for other in table.named if name_key(other) == name_key(name)]
    if len(alike) != 1:
        raise UserError(
            Text(
                "There is no column “{name}”. The columns are: {names}.",
                name=name,
                names=listing(list(table.named), 30),
            )
        )
    return alike[0]


def _columns(table: Table, names: str) -> list[str]:
    """A list with commas, in which a name that holds one goes in quotes."""
    return [names] if names in table.named else [_column(table, name) for name in next(csv.reader([names]), [])]


def _pairs(entries: list[str]) -> list[tuple[str, str]]:
    for entry in entries:
        if "=" not in entry:
            raise UserError(Text("“{entry}” needs an equals sign, with a column's name before it.", entry=entry))
    return [(name, value) for name, _, value in (entry.rpartition("=") for entry in entries)]


def _recipe(inspection: Inspection, options: Namespace) -> Recipe:
    table, given = inspection.table, vars(options)
    recipe = inspection.recipe.with_settings(**{name: given[name] for name in Recipe.settings() if name in given})
    recipe = recipe.with_settings(
        params=params_for(recipe.search.method, {name: given[name] for name in method_settings() if name in given})
    )
    if options.columns is not None:
        recipe = recipe.with_columns(recipe.names("use"), role="describe").with_columns(
            _columns(table, options.columns), role="use"
        )
    if options.categories:
        recipe = recipe.with_columns(_columns(table, options.categories), as_category=True)
    if options.truth:
        recipe = recipe.with_truth(_column(table, options.truth))
    for field, entries in (("weight", options.weight), ("missing_code", options.missing)):
        for name, value in _pairs(entries):
            try:
                number = float(value)
            except ValueError:
                raise UserError(Text("“{value}” is not a number.", value=value)) from None
            recipe = recipe.with_columns([_column(table, name)], **{field: number})
    return recipe


def _check_targets(source: Path, *targets: Path | None) -> None:
    """Refuse a bad place to write before the work rather than after it."""
    paths = [path for path in targets if path]
    if len({path.resolve() for path in paths}) < len(paths):
        raise UserError(Text("Two of the files have the same name: give each its own."))
    for path in paths:
        check_not_source(path, source)
        check_writable(path)


def _load_engine_meanwhile() -> None:
    """Reading mostly runs without the interpreter lock, which leaves time to load numba."""

    def load() -> None:
        if cache.is_warm("first"):
            core.cluster([[0.0], [1.0], [3.0]], 2, effort="quick")

    threading.Thread(target=load).start()


def inspect(options: Namespace) -> None:
    inspection = drive(inspect_table(_read(options)))
    if options.json:
        return show_json(as_json.inspection_json(inspection))
    recipe, rows = inspection.recipe, list[list[Cell]]()
    for column in inspection.table.columns:
        facts, role = inspection.facts[column.name], str(ROLES[recipe.role(column.name)])
        reason = str(inspection.reason(recipe, column.name))
        rows.append(
            [
                column.name,
                str(KINDS[column.kind]),
                summaries.count(facts.missing),
                summaries.amount(facts.mean, 4),
                role,
                reason,
            ]
        )
    say(
        tr(
            "{name}: {rows:,} rows, {columns:,} columns",
            name=options.file.name,
            rows=inspection.table.rows,
            columns=len(rows),
        )
    )
    show_grid(Grid("", [tr("Column"), tr("Kind"), tr("Blanks"), tr("Mean"), tr("Role"), tr("Why")], rows))
    show_notices(inspection.notices(recipe))


def run(options: Namespace) -> None:
    _check_targets(options.file, options.out, options.save, options.report)
    if options.report and options.report.suffix.lower() not in (".pdf", ".html", ".htm", ".xlsx"):
        raise UserError(Text("A report's name must end with .pdf, .html or .xlsx."))
    _load_engine_meanwhile()
    inspection = drive(inspect_table(_read(options)))
    table, recipe = inspection.table, _recipe(inspection, options)
    if options.out:
        check_target(options.out, table)
    result = drive(run_recipe(table, recipe))
    parts = PARTS if options.json or options.report else ["verdict", "silhouette", "agreement"]
    findings = drive(more_findings(drive(first_findings(result)), parts))
    model = model_of(findings)
    notices = [*inspection.notices(recipe), *findings.cautions, *findings.failures.values()]
    if options.out:
        notices += drive(write_labelled(label_table(table, result.rows, findings.assignment, model.names), options.out))
    if options.save:
        project = Project(model) if options.model_only else Project(model, table, recipe, [Run(result, model)], 0)
        drive(save_project(project, options.save))
    if options.report:
        from rimegui.files.reports import write_report_alone

        write_report_alone(inspection, findings, model, options.report)
    if options.json:
        return show_json({**as_json.findings_json(findings, model.names), "notices": [str(x) for x in notices]})
    _show_findings(findings, model)
    show_notices(notices)


def _show_findings(findings: Findings, model: Model) -> None:
    result, silhouette = findings.result, findings.silhouette
    say(
        tr(
            "{rows:,} rows · K = {k} · SSE {sse} · seed {seed}",
            rows=len(result.rows),
            k=result.fit.k,
            sse=readable(result.fit.sse, 7),
            seed=result.recipe.search.seed,
        )
    )
    if result.sweep:
        say(result.sweep.reason)
    if findings.verdict:
        say(findings.verdict)
    if silhouette:
        say(
            tr(
                "Mean silhouette {value:.3f}{sample}.",
                value=silhouette.mean,
                sample=summaries.from_sample(silhouette.sample),
            )
        )
    if findings.agreement:
        say(summaries.agreement_sentence(findings.agreement))
    show_grid(summaries.clusters_grid(findings, model.names))
    show_grid(summaries.profiles_grid([profile for profile in findings.profiles if profile.used][:40], result.fit.k))


def apply(options: Namespace) -> None:
    _check_targets(options.file, options.out)
    model = open_model(options.project)
    _load_engine_meanwhile()
    table = _read(options)
    if options.out:
        check_target(options.out, table)
    applied = drive(apply_model(model, table, dict(_pairs(options.map))))
    notices = list(applied.notices)
    if options.out:
        notices += drive(write_labelled(label_table(table, applied.rows, applied.assignment, model.names), options.out))
    if options.json:
        return show_json({**as_json.applied_json(applied), "notices": [str(notice) for notice in notices]})
    say(tr("Labelled {n:,} of {rows:,} rows.", n=len(applied.rows), rows=table.rows))
    show_grid(summaries.applied_grid(applied))
    show_notices(notices)


def compare(options: Namespace) -> None:
    _check_targets(options.file, options.out)
    inspection = drive(inspect_table(_read(options)))
    recipe = _recipe(inspection, options)
    methods = [name.strip() for name in options.methods.split(",")] if options.methods else DEFAULT_METHODS
    comparison = drive(compare_methods(inspection.table, recipe, methods, options.runs))
    if options.out:
        drive(write_grid(summaries.comparison_grid(comparison), options.out))
    if options.json:
        return show_json(
            {**as_json.comparison_json(comparison), "notices": [str(x) for x in inspection.notices(recipe)]}
        )
    show_grid(summaries.comparison_grid(comparison))
    show_notices(inspection.notices(recipe))


def sql(options: Namespace) -> None:
    if options.dialect not in DIALECTS:
        raise UserError(Text("The dialect must be one of: {choices}.", choices=listing(list(DIALECTS), 10)))
    print(as_sql(open_model(options.project), options.table, options.dialect), end="")


def self_test(options: Namespace) -> None:
    from rimegui.selftest.checks import run_self_test

    run_self_test(options.screenshot)
