"""Each command gathers its choices, calls the jobs that the window calls, and shows what they return."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from core.analysis.comparison import default_methods
from core.analysis.findings import PARTS
from core.analysis.summary import parts_for_summary
from core.base.errors import UserError
from core.base.files import check_writable
from core.base.formatting import paragraph
from core.base.notices import Notice
from core.base.text import Text
from core.engine.methods.catalogue import METHODS
from core.engine.methods.warming import load_kernels_meanwhile
from core.export import as_json, summaries
from core.export.comparing.grids import side_by_side_json
from core.export.grids import write_grid
from core.export.labelled import Labelled
from core.export.labelled_files import check_target, write_labelled
from core.export.merges import write_merges
from core.export.public_model import Refusal
from core.export.step_summaries import steps_json
from core.jobs.applying import labelled_rows
from core.jobs.explaining import Explanation, complete
from core.jobs.exporting import (
    check_grid_name,
    check_picture_name,
    check_project_name,
    check_report_name,
    check_targets,
    export_report,
    model_to_pass_on,
    save_model,
    save_run,
    write_lines,
)
from core.jobs.running import compare, find_clusters
from core.model.apply import Applied, apply_model
from core.model.latest_period import LatestPeriodNotice, OutOfPeriod
from core.model.model import Model
from core.prepare.inspection import Inspection
from core.project.loading import open_model
from core.steps.running import load_database_meanwhile
from core.steps.stepped_table import lines_of
from core.table.table import Table
from rimegui.cli.changes import changes_since, compare_saved_runs, last_run, show_changes, write_changes
from rimegui.cli.entries import pairs
from rimegui.cli.printing import PRINTED_FINDINGS, show_applied, show_explanation
from rimegui.cli.sources import NO_STEPS_TO_DATE, chosen_table, option_notices, reading, show_steps
from rimegui.cli.sql import print_sql
from rimegui.cli.terminal import drive, show_grid, show_json, show_notices


def _run(options: Namespace) -> None:
    check_targets(
        options.files, _given(options.out, options.out_source, options.out_merges, options.save, options.report)
    )
    if options.report:
        check_report_name(options.report)
    if options.save:
        check_project_name(options.save)
    load_kernels_meanwhile()
    chosen = chosen_table(options)
    inspection = chosen.inspection
    recipe = chosen.recipe
    _check_labelled_targets(options, inspection.table)
    if options.out_merges:
        _check_merges_target(options.out_merges, recipe.search.method)

    explanation = drive(find_clusters(inspection.table, recipe))
    wanted = PARTS if options.json or options.report else PRINTED_FINDINGS
    explanation = drive(complete(explanation, wanted))
    explanation = drive(complete(explanation, parts_for_summary(explanation.findings)))
    export_notices = _export(inspection, explanation, options)

    findings = explanation.findings
    notices = [*inspection.notices(recipe), *findings.cautions, *findings.failures.values()]
    notices += [*option_notices(options, inspection.table), *export_notices]
    if options.json:
        _show_json(as_json.findings_json(findings, explanation.model.names), notices)
    else:
        show_explanation(explanation)
        show_notices(notices)


def _export(inspection: Inspection, explanation: Explanation, options: Namespace) -> list[Notice]:
    notices = []
    # The model comes first, so that nothing has been written if it is refused.
    if options.save and options.model_only:
        notices += _save_model_only(explanation, options)
    elif options.save:
        drive(save_run(explanation, options.save))
    notices += _write_labelled(explanation.labelled, options)
    if options.out_merges:
        drive(write_merges(explanation.result, options.out_merges))
    if options.report:
        notices += _write_report(inspection, explanation, options)
    return notices


def _check_labelled_targets(options: Namespace, table: Table) -> None:
    if options.out:
        check_target(options.out, table)
    if options.out_source:
        check_target(options.out_source, lines_of(table))


def _check_merges_target(path: Path, method: str) -> None:
    check_grid_name(path)
    if not METHODS[method].builds_tree:
        raise UserError(Text("Only Ward's tree has merges: add --method ward, or leave out --out-merges."))


def _write_labelled(labelled: Labelled, options: Namespace) -> list[Notice]:
    notices = []
    if options.out:
        notices += drive(write_labelled(labelled, options.out))
    if options.out_source:
        notices += drive(write_lines(labelled, options.out_source))
    return notices


def _save_model_only(explanation: Explanation, options: Namespace) -> list[Notice]:
    if options.include_small_groups:
        drive(save_model(explanation.model, options.save))
        return []
    public = drive(model_to_pass_on(explanation))
    if isinstance(public, Refusal) and not public.rows:
        raise UserError(
            Text(
                "{causes} Nothing was written. If the rows are no secret, use --include-small-groups.",
                causes=paragraph(*public.sentences),
            )
        )
    if isinstance(public, Refusal):
        rows = explanation.result.recipe.leaving_out(public.rows).preparation.excluded
        raise UserError(
            Text(
                "{causes} Nothing was written. To leave those rows out, run again with --leave-out {rows}. "
                "If the rows are no secret, use --include-small-groups.",
                causes=paragraph(*public.sentences),
                rows=",".join(str(row + 1) for row in rows),
            )
        )
    drive(save_model(public.model, options.save))
    return _withholding_notices(options.save, public.withheld)


def _write_report(inspection: Inspection, explanation: Explanation, options: Namespace) -> list[Notice]:
    from rimegui.files.reports import windowless_painter

    painter = windowless_painter()
    lifted = options.include_small_groups
    withheld = drive(
        export_report(inspection, explanation, options.report, painter=painter, include_small_groups=lifted)
    )
    return _withholding_notices(options.report, withheld)


def _withholding_notices(path: Path, withheld: Sequence[Text]) -> list[Notice]:
    if not withheld:
        return []
    text = Text(
        "In “{name}”: {withheld} --include-small-groups withholds nothing.",
        name=path.name,
        withheld=" ".join(map(str, withheld)),
    )
    return [Notice(text)]


def _apply(options: Namespace) -> None:
    check_targets(options.files, _given(options.out, options.out_source, options.out_changes))
    model = open_model(options.project)
    run = last_run(options)
    if options.as_of and not model.replay:
        raise UserError(NO_STEPS_TO_DATE)
    if options.latest_period and not model.replay:
        raise UserError(Text("These clusters have no steps, so there is no period for --latest-period."))
    if options.as_of:
        model = model.counting_to(options.as_of)
    load_kernels_meanwhile()
    if model.replay:
        load_database_meanwhile()
    table = drive(reading(options))

    applied = _applied(model, table, options)
    _check_labelled_targets(options, applied.table)
    changes = changes_since(run, applied, options) if run else None
    notices = [_naming_the_option(notice, options) for notice in applied.notices]
    notices += option_notices(options, applied.table)
    if options.out or options.out_source:
        notices += _write_labelled(labelled_rows(applied), options)
    if changes:
        notices += write_changes(changes, options)

    if options.json:
        changes_json = {"changes": side_by_side_json(changes)} if changes else {}
        _show_json(as_json.applied_json(applied) | changes_json, notices)
    else:
        show_applied(applied)
        if changes:
            show_changes(changes)
        show_notices(notices)


def _applied(model: Model, table: Table, options: Namespace) -> Applied:
    try:
        return drive(apply_model(model, table, dict(pairs(options.map)), latest_period=options.latest_period))
    except OutOfPeriod as error:
        raise UserError(_with_the_option(error.text, error.label)) from error


def _naming_the_option(notice: Notice, options: Namespace) -> Notice:
    if isinstance(notice, LatestPeriodNotice) and not options.latest_period:
        return Notice(_with_the_option(notice.text, notice.label), warning=notice.warning)
    return notice


def _with_the_option(problem: Text, remedy: Text) -> Text:
    return Text("{problem} {remedy} with --latest-period.", problem=problem, remedy=remedy)


def _compare(options: Namespace) -> None:
    check_targets(options.files, _given(options.out))
    if options.out:
        check_grid_name(options.out)
    chosen = chosen_table(options)
    inspection = chosen.inspection
    recipe = chosen.recipe
    methods = [name.strip() for name in options.methods.split(",")] if options.methods else default_methods(recipe)

    comparison = drive(compare(inspection.table, recipe, methods=methods, runs=options.runs))
    if options.out:
        drive(write_grid(summaries.comparison_grid(comparison), options.out))

    notices = [*inspection.notices(recipe), *option_notices(options, inspection.table)]
    if options.json:
        _show_json(as_json.comparison_json(comparison) | steps_json(inspection.table), notices)
    else:
        show_steps(inspection.table)
        show_grid(summaries.comparison_grid(comparison))
        show_notices(notices)


def _self_test(options: Namespace) -> None:
    if options.screenshot:
        check_picture_name(options.screenshot)
        check_writable(options.screenshot)
    from rimegui.selftest.checks import run_self_test

    run_self_test(options.screenshot)


def _given(*paths: Path | None) -> list[Path]:
    return [path for path in paths if path]


def _show_json(content: as_json.Json, notices: Sequence[object]) -> None:
    show_json({**content, "notices": [str(notice) for notice in notices]})


COMMANDS: dict[str, Callable[[Namespace], None]] = {
    "run": _run,
    "apply": _apply,
    "compare": _compare,
    "compare-runs": compare_saved_runs,
    "sql": print_sql,
    "self-test": _self_test,
}
