"""Size limits, from a file to what is shown, saved, applied and exported."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from support.models import applied_to, explanation_of, notices_with, recipe_for, rows_of
from support.places import by_default, rows_at, scattered
from support.tables import blobs, inspection_of, read_csv, said, write_csv

from core.analysis.ground_rules import ground_rules
from core.base.errors import UserError
from core.base.tasks import finish
from core.jobs.applying import refit_clusters
from core.jobs.explaining import complete, explain_again
from core.jobs.exporting import model_to_pass_on, save_run
from core.project.loading import open_project
from core.run.recorder import Recorder
from core.run.running import run_recipe
from rimegui.cli.main import main


def shops(sizes=(150, 30, 20), seed=0):
    points, _ = blobs(list(sizes), seed=seed)
    work = np.random.default_rng(seed).integers(1, 40, len(points))
    return rows_of(x=points[:, 0].round(4), y=points[:, 1].round(4), Work=work)


def limited(rows=None, **settings):
    return explanation_of(rows or shops(), use=["x", "y"], **{"k": 3, **settings})


def totals_of(rows, labels):
    return np.bincount(labels, [row[2] for row in rows[1:]])


@pytest.fixture
def file(tmp_path):
    return write_csv(tmp_path / "shops.csv", shops())


def test_the_cost_is_against_the_run_without_limits():
    free = limited().result.fit.sse

    result = limited(min_size="25%").result

    assert result.fit.free_sse == free < result.fit.sse
    assert f"{result.fit.sse / free:.1f} times as loose" in said(ground_rules(result))


def test_a_small_cost_is_given_as_a_percentage():
    # The best split is 0 to 3 against 5 and 6, with an SSE of 5.5. Equal halves have 2 and 14/3.
    result = explanation_of(rows_of(x=[0, 1, 2, 3, 5, 6]), equal_sizes=True).result

    assert "21% looser: the SSE rises from 5.5 to 6.6667" in said(ground_rules(result))


def test_limits_that_cost_nothing_say_so_and_give_the_same_clusters():
    result = limited(min_size="5%").result

    assert result.labels.tolist() == limited().result.labels.tolist()
    assert said(ground_rules(result)) == (
        "Sizes in rows: at least 5%. The limits cost nothing: the best clusters meet them anyway."
    )


@pytest.mark.parametrize(
    ("limits", "ks"),
    [
        ({"min_size": "20%"}, range(2, 6)),
        ({"min_size": "20", "max_size": "45"}, range(5, 11)),
        ({"max_size": "10"}, range(20, 25)),
    ],
)
def test_auto_tries_only_the_ks_that_can_meet_the_limits_and_scores_clusters_that_do(limits, ks):
    result = limited(k=None, **limits).result

    assert [scores.k for scores in result.sweep.scores] == list(ks)
    assert result.fit.k in ks
    assert min(scores.smallest for scores in result.sweep.scores) >= result.limits.low / 200


@pytest.mark.parametrize(("limits", "k"), [({"min_size": "50", "max_size": "50"}, 4), ({"max_size": "3"}, 67)])
def test_auto_takes_the_fewest_clusters_where_the_limits_leave_no_choice_or_call_for_many(limits, k):
    result = limited(k=None, **limits).result

    assert result.fit.k == k
    assert "fewest" in str(result.reason_for_k)


def test_limits_that_no_k_can_meet_are_refused_before_any_search():
    inspection = inspection_of(shops())
    recipe = recipe_for(inspection, k=None, min_size="70", max_size="90")
    events = []

    with pytest.raises(UserError, match="200 rows need at least 3 clusters, and are enough for at most 2"):
        finish(run_recipe(inspection.table, recipe), events.append)

    assert {str(event.phase) for event in events} <= {"Preparing the columns"}


def test_a_run_that_is_stopped_keeps_the_limits():
    inspection = inspection_of(shops())
    recipe = recipe_for(inspection, use=["x", "y"], k=4, equal_sizes=True)
    recorder = Recorder(inspection.table, recipe)
    running = run_recipe(inspection.table, recipe)
    while not recorder.best:
        recorder.note(next(running))
    running.close()

    assert finish(recorder.keep_best()).sizes.tolist() == [50] * 4


def test_groups_that_the_limits_cut_through_are_not_called_clear_but_may_be_stable():
    rows = shops((100, 100, 100))
    free = finish(complete(limited(rows), ["verdict"])).findings

    cut = finish(complete(limited(shops(), equal_sizes=True), ["verdict"])).findings
    halves = finish(complete(limited(rows_of(x=np.arange(300.0) ** 2, y=[0] * 300), equal_sizes=True), ["stability"]))

    assert free.verdict.level == "clear"
    assert cut.verdict.level != "clear"
    # Free clusters of these rows have quite other borders.
    assert halves.findings.stability.jaccard.min() > 0.85


def test_places_get_equal_territories_that_apply_gives_again():
    rows = rows_at(*scattered(25, 49, -125, -70, count=240))

    explanation = by_default(rows, 6, method="auto", equal_sizes=True)

    assert explanation.result.sizes.tolist() == [40] * 6
    assert applied_to(explanation.model, rows).assignment.labels.tolist() == explanation.result.labels.tolist()


def test_parted_rows_are_reported():
    explanation = explanation_of(rows_of(x=[0] * 7 + [5] * 3), equal_sizes=True)

    assert notices_with("parted from identical ones", explanation.findings.cautions)
    assert not notices_with("parted", limited(equal_sizes=True).findings.cautions)


@pytest.mark.parametrize("settings", [{"min_size": "25%"}, {"equal_sizes": True, "size_by": "Work"}])
def test_apply_gives_the_same_table_its_labels_and_reports_another_s_sizes_until_it_is_refitted(settings):
    explanation = limited(**settings)
    later = shops((40, 120, 40), seed=0)

    same = applied_to(explanation.model, shops())
    other = applied_to(explanation.model, later)
    refitted = finish(refit_clusters(other)).explanation

    assert same.assignment.labels.tolist() == explanation.result.labels.tolist()
    assert notices_with("within their limits", same.notices)
    assert notices_with("outside their limits. Refit restores", other.notices)
    if "size_by" in settings:
        assert other.counts.totals.tolist() == totals_of(later, other.assignment.labels).tolist()
        totals = totals_of(later, refitted.result.labels)
        assert np.abs(totals - totals.mean()).max() < 40
    else:
        assert refitted.result.sizes.min() == 50
    assert applied_to(refitted.model, later).counts.meets_limits


def test_rows_without_a_weight_count_in_no_size_of_another_table_either():
    rows = shops()
    for row in rows[1::4]:
        row[2] = 0
    explanation = limited(rows, case_weight="Work", max_size="55")

    assert applied_to(explanation.model, rows).counts.meets_limits


def test_auto_says_so_where_the_rows_are_too_alike_for_the_clusters_that_the_limits_need():
    with pytest.raises(UserError, match="only 3 distinct rows, too few for 10 clusters"):
        explanation_of(rows_of(x=[0, 1, 2] * 30), k=None, max_size="10%")


def test_a_table_without_the_amounts_is_labelled_all_the_same():
    explanation = limited(equal_sizes=True, size_by="Work")

    applied = applied_to(explanation.model, [row[:2] for row in shops()])

    assert applied.assignment.labels.tolist() == explanation.result.labels.tolist()
    assert notices_with("cannot be checked", applied.notices)


def test_a_negative_amount_is_refused_with_its_row():
    rows = shops()
    rows[5][2] = -3

    with pytest.raises(UserError, match="“Work” is -3 in row 5"):
        limited(rows, equal_sizes=True, size_by="Work")


def test_a_project_keeps_the_limits_the_prices_and_the_cost(tmp_path):
    before = limited(max_size="40%", size_by="Work")
    finish(save_run(before, tmp_path / "work.rime"))

    project = finish(open_project(tmp_path / "work.rime"))

    after = finish(explain_again(project.runs[0])).result
    assert project.recipe == before.result.recipe
    assert said(ground_rules(after)) == said(ground_rules(before.result))
    assert after.size_totals.tolist() == before.result.size_totals.tolist()
    assert applied_to(project.model, shops()).assignment.labels.tolist() == before.result.labels.tolist()


@pytest.mark.parametrize("scale", ["auto", "minmax"])
def test_a_model_only_file_keeps_the_borders(scale):
    explanation = limited(equal_sizes=True, scale=scale)

    public = finish(model_to_pass_on(explanation)).model

    assert applied_to(public, shops()).assignment.labels.tolist() == explanation.result.labels.tolist()


def test_the_command_line_gives_equal_totals_and_says_what_they_cost(command, file, tmp_path):
    options = ("--columns", "x,y", "-k", 4, "--equal-sizes", "--size-by", "work")

    found = command("run", file, *options, "--out", tmp_path / "out.csv", "--json")
    printed = command("run", file, *options, "--report", tmp_path / "report.html")

    header, *rows = read_csv(tmp_path / "out.csv")
    totals = totals_of(shops(), [int(row[header.index("Cluster")]) - 1 for row in rows])
    assert np.abs(totals - totals.mean()).max() < 40
    assert found["size_limits"]["sizes"] == totals.tolist()
    assert found["size_limits"]["sse_without"] < found["sse"]
    for text in (printed, (tmp_path / "report.html").read_text("utf-8")):
        assert "Totals of “Work”: all equal" in text
        assert "the SSE rises from" in text
        assert f"{totals[0]:,.0f}" in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-k", "5", "--min-size", "25%"], "5 clusters of at least 50 rows need 250 rows"),
        (["--size-by", "Work"], "have no limit"),
        (["--min-size", "few"], "“few” is not a size"),
        (["--equal-sizes", "--method", "mixture"], "cannot keep size limits"),
    ],
)
def test_the_command_line_refuses_what_cannot_be_done(file, capsys, options, message):
    assert main(["run", str(file), *options]) != 0
    assert message in capsys.readouterr().err


def test_the_window_shows_the_limits_only_when_they_are_chosen_and_runs_with_one_that_is_still_being_typed(user, file):
    user.drop(file)
    settings = user.space.settings
    smallest = settings.control("min_size")
    user.set("k", 3)
    assert not smallest.isVisible()

    user.pick(settings.sizes.sizing, "Within limits")
    smallest.setFocus()
    QTest.keyClicks(smallest, "30%")
    user.run()

    assert user.state.result.sizes.min() == 60
    assert "Sizes in rows: at least 30%." in user.space.clusters.ground_rules.text()

    user.pick(settings.sizes.sizing, "Any")
    assert not user.state.recipe.search.has_limits
    user.undo()
    assert (settings.sizes.sizing.currentText(), smallest.text()) == ("Within limits", "30%")


def test_the_settings_make_room_for_the_limits(user, file):
    user.drop(file)
    settings = user.space.settings

    user.pick(settings.sizes.sizing, "Within limits")

    last = settings.control("size_by")
    user.qtbot.waitUntil(lambda: last.visibleRegion().boundingRect() == last.rect(), timeout=2_000)


def test_the_cards_give_the_totals_that_are_to_be_equal(user, file):
    user.drop(file)
    user.pick(user.space.settings.sizes.sizing, "Equal")
    user.set("size_by", "Work")
    user.run(4)

    totals = totals_of(shops(), user.state.result.labels)
    assert user.space.clusters.cards.cards.traits(2).startswith(f"Work: {totals[2]:,.0f} in all (25%)")


def test_the_window_does_not_run_without_a_limit_that_it_cannot_read(user, file):
    user.drop(file)
    user.pick(user.space.settings.sizes.sizing, "Within limits")
    user.set("max_size", "5o")

    user.run(3)

    assert user.state.result is None
    assert "“5o” is not a size" in user.banner
