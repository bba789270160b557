"""Merging and splitting by hand, from the cards to what is saved, applied and exported."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from sklearn.cluster import KMeans
from support.engine import fitted_on_one_thread, groups_of
from support.models import applied_to, explanation_of, named, rows_of
from support.screen import cells
from support.tables import read_csv, said, write_csv

from core.analysis.cautions import cautions_for
from core.analysis.ground_rules import ground_rules
from core.base.errors import UserError
from core.base.tasks import finish
from core.engine.assigners.edited import Edited
from core.export.public_model import Refusal
from core.jobs.applying import refit_clusters
from core.jobs.editing import edit_clusters
from core.jobs.explaining import complete, explain_again
from core.jobs.exporting import model_to_pass_on, save_run
from core.model.editing import Merge, Split
from core.project.loading import open_project
from rimegui.dialogs.side_by_side.runs import RunsDialog
from rimegui.panels.card_menu import CardMenu, MergeDialog
from rimegui.widgets.marks import cell_mark, cluster_colour

#: Five groups on a line, from the largest. The last two are so close that four clusters have them as one.
SIZES = (70, 60, 50, 24, 16)
MIDDLES = (0, 30, 60, 100, 108)
GROUPS = np.repeat(np.arange(5), SIZES)


def table(shift=0.0, seed=0):
    rng = np.random.default_rng(seed)
    x = np.repeat(MIDDLES, SIZES) + shift + rng.normal(size=len(GROUPS))
    return rows_of(x=x.round(3), y=rng.normal(size=len(GROUPS)).round(3), w=rng.uniform(1, 1.1, len(GROUPS)).round(3))


def found(**settings):
    return explanation_of(table(), use=["x", "y"], **{"k": 4, **settings})


def edited(explanation, *edits):
    for edit in edits:
        explanation = finish(edit_clusters(explanation, edit))
    return explanation


def test_merging_leaves_the_others_their_rows_names_and_colours():
    before = named(found(), "Near", "Middle")

    after = edited(before, Merge((1, 0)))

    assert after.result.labels.tolist() == np.array([0, 0, 1, 2, 2])[GROUPS].tolist()
    assert after.model.names == ["Near + Middle", *before.model.names[2:]]
    assert after.model.marks == [0, 2, 3]
    assert after.labelled.cluster_name.text(len(GROUPS) - 1) == before.model.names[3]


def test_splitting_divides_only_that_cluster_and_gives_the_new_part_a_free_colour():
    before = named(found(), "A", "B", "C", "Far")

    after = edited(before, Merge((0, 1)), Split(2, 2))

    assert after.result.labels.tolist() == np.array([0, 0, 1, 2, 3])[GROUPS].tolist()
    assert after.model.names == ["A + B", "C", "Far 1", "Far 2"]
    assert after.model.marks == [0, 2, 3, 1]


def test_a_split_is_the_best_of_the_cluster_s_own_rows():
    before = found()
    members = before.result.fit.labels == 0

    after = edited(before, Split(0, 3)).result

    peer = fitted_on_one_thread(KMeans(3, n_init=50, random_state=0), before.result.points[members])
    assert groups_of(after.fit.labels[members]) == groups_of(peer.labels_)


def test_profiles_and_the_sse_are_those_of_the_new_clusters():
    after = edited(found(case_weight="w"), Merge((0, 2)))

    x, y, weights = np.array(table()[1:]).T
    labels = after.result.labels
    means = [np.bincount(labels, weights * values) / np.bincount(labels, weights) for values in (x, y)]
    assert after.findings.profiles[0].means == pytest.approx(means[0])
    assert after.result.fit.sse == pytest.approx(weights @ ((x - means[0][labels]) ** 2 + (y - means[1][labels]) ** 2))


def test_the_border_between_merged_clusters_makes_no_row_borderline():
    line = rows_of(x=[*range(100), *range(1_000, 1_020)])
    before = explanation_of(line, k=3)

    after = edited(before, Merge((0, 1)))

    assert before.findings.assignment.borderline.any()
    assert not after.findings.assignment.borderline.any()


def test_stability_is_that_of_the_same_edits_on_resamples():
    # No search for three or five clusters would join the two ends, and none would find a cut through a round cloud.
    after = finish(complete(edited(found(), Merge((0, 3)), Split(1, 5)), ["stability"])).findings.stability

    assert after.jaccard[[0, 2]].tolist() == [1, 1]
    assert after.jaccard[[1, 3, 4, 5, 6]].mean() < 0.8


def test_a_cluster_without_enough_different_rows_is_not_split():
    with pytest.raises(UserError, match="Cluster 1 has too few different rows to be split into 2"):
        edited(explanation_of(rows_of(x=[1] * 6 + [8, 9])), Split(0, 2))


def test_parts_that_are_merged_again_leave_nothing_behind():
    before = found()

    after = edited(before, Split(3, 2), Merge((3, 4)))

    assert after.result.labels.tolist() == before.result.labels.tolist()
    assert len(after.model.assigner.centres) == 4


SEARCHES = [{}, {"method": "mixture"}, {"method": "fuzzy"}, {"method": "ward"}, {"equal_sizes": True}]


@settings(max_examples=25)
@given(st.integers(0, 10_000))
def test_after_any_edits_the_saved_assigner_gives_the_rows_their_labels_and_no_other_cluster_has_changed(seed):
    rng = np.random.default_rng(seed)
    explanation = found(**SEARCHES[seed % len(SEARCHES)])
    for _ in range(4):
        before = explanation.result
        if rng.random() < 0.5 and before.fit.k > 2:
            edit = Merge(tuple(rng.choice(before.fit.k, 2, replace=False).tolist()))
            touched = edit.clusters
        else:
            edit = Split(int(rng.choice(np.flatnonzero(before.sizes > 9))), int(rng.integers(2, 4)))
            touched = (edit.cluster,)
        explanation = edited(explanation, edit)

        untouched = {
            frozenset(np.flatnonzero(before.labels == each).tolist())
            for each in range(before.fit.k)
            if each not in touched
        }
        assert untouched <= groups_of(explanation.result.labels)
        assert len(set(explanation.model.names)) == len(set(explanation.model.marks)) == explanation.model.k

    reopened = Edited.from_saved_form(explanation.model.assigner.saved_form(), columns=2)
    result = explanation.result
    assert np.array_equal(finish(reopened.label(result.points)), result.fit.labels)
    assert np.array_equal(finish(reopened.assign(result.points)).labels, result.fit.labels)


@pytest.mark.parametrize("outcomes", [[0, 1, 2, -2], [0, 1, 2, 3], [0, 1, 7, -1]])
def test_a_saved_form_that_leads_nowhere_is_refused(outcomes):
    saved = dict(edited(found(), Split(3, 2)).model.assigner.saved_form())
    saved["0.nearest-centre.outcomes"] = np.array(outcomes, np.int32)

    with pytest.raises(ValueError, match="Expected"):
        Edited.from_saved_form(saved, columns=2)


@pytest.mark.parametrize("search", SEARCHES[:4])
def test_apply_and_refit_keep_the_edits(search):
    model = edited(found(**search), Split(3, 2), Merge((0, 2))).model
    expected = np.array([0, 1, 0, 2, 3])[GROUPS].tolist()

    applied = applied_to(model, table(shift=0.5, seed=1))
    refitted = finish(refit_clusters(applied_to(model, table(shift=3, seed=1)))).explanation

    assert applied.assignment.labels.tolist() == expected
    assert refitted.result.labels.tolist() == expected
    assert (refitted.model.names, refitted.model.marks) == (model.names, model.marks)


@pytest.mark.parametrize(
    ("edits", "sentence"),
    [
        ([Merge((0, 1, 3))], "Cluster 1 was merged from 3 clusters."),
        ([Merge((1, 2)), Split(1, 2)], "Clusters 2, 4 were merged and split from 2 clusters."),
        ([Split(3, 2), Merge((0, 4))], "Clusters 1, 4 were merged and split from 2 clusters."),
        ([Split(0, 2), Split(4, 2)], "Clusters 1, 5, 6 were split from one."),
    ],
)
def test_edits_are_described_by_what_they_come_to(edits, sentence):
    assert said(ground_rules(edited(found(), *edits).result)[1:]) == sentence


def test_an_edit_that_breaks_the_size_limits_is_warned_of_and_one_that_keeps_them_is_not():
    within = found(min_size="5%", max_size="60%")

    kept = edited(within, Merge((2, 3))).result
    broken = edited(within, Merge((0, 1, 2))).result

    assert "at least 5%, at most 60%" in said(ground_rules(kept))
    assert "size limits" not in said(cautions_for(kept))
    assert "at least" not in said(ground_rules(broken))
    assert "no longer meet the size limits" in said(cautions_for(broken))


def test_a_project_keeps_the_edits_and_the_command_line_applies_them(command, tmp_path):
    before = edited(named(found(), "Near"), Split(3, 2), Merge((0, 1)))
    finish(save_run(before, tmp_path / "work.rime"))

    after = finish(explain_again(finish(open_project(tmp_path / "work.rime")).runs[0]))
    command("apply", tmp_path / "work.rime", write_csv(tmp_path / "in.csv", table()), "--out", tmp_path / "out.csv")

    header, *rows = read_csv(tmp_path / "out.csv")
    assert [int(row[header.index("Cluster")]) - 1 for row in rows] == before.result.labels.tolist()
    assert (after.model.names, after.model.marks) == (before.model.names, before.model.marks)
    assert said(ground_rules(after.result)) == (
        "Edited by hand, from the 4 clusters that were found. "
        "Cluster 1 was merged from 2 clusters. Clusters 3, 4 were split from one."
    )


@pytest.mark.parametrize("scale", ["auto", "minmax"])
def test_a_model_only_file_keeps_the_edits(scale):
    explanation = edited(found(scale=scale), Split(3, 2), Merge((0, 1)))

    public = finish(model_to_pass_on(explanation)).model

    assert applied_to(public, table()).assignment.labels.tolist() == explanation.result.labels.tolist()


def test_a_lone_row_that_was_merged_away_is_still_a_centre_and_so_stays_out_of_a_model_only_file():
    explanation = edited(explanation_of(rows_of(x=[*range(20), *range(100, 120), 9_000]), k=3), Merge((1, 2)))

    refusal = finish(model_to_pass_on(explanation))

    assert isinstance(refusal, Refusal)
    assert refusal.rows == (40,)


# The window


@pytest.fixture
def four_clusters(user, tmp_path):
    user.drop(write_csv(tmp_path / "line.csv", [row[:2] for row in table()]))
    user.set("scale", "None")
    user.set("method", "RIME-Kmeans")
    user.run(4)
    return user


def menu_of(user, cluster):
    """By a click on the card's dots."""
    cards = user.space.clusters.cards
    index = cards.model().index(cluster)
    cards.scrollTo(index)
    dots = QPoint(cards.viewport().width() - 18, cards.visualRect(index).top() + 16)
    QTest.mouseClick(cards.viewport(), Qt.MouseButton.LeftButton, pos=dots)
    return next(menu for menu in cards.findChildren(CardMenu) if menu.isVisible())


def choose(user, menu, submenu, start):
    action = next(action for action in submenu.actions() if action.text().startswith(start))
    action.trigger()
    menu.hide()
    user.focus()
    user.wait()


def colours_in(widget):
    picture = widget.grab().toImage()
    pixels = np.frombuffer(picture.constBits(), np.uint32)
    return {mark for mark in range(6) if (pixels == cluster_colour(mark).rgb()).any()}


def test_a_card_s_menu_merges_and_undo_takes_it_back(four_clusters):
    user = four_clusters
    names = user.names

    menu = menu_of(user, 0)
    choose(user, menu, menu.merging, "2 ")

    assert user.state.result.sizes.tolist() == [130, 50, 40]
    assert user.names[1:] == names[2:]
    assert "Edited by hand" in user.space.clusters.ground_rules.text()
    assert not user.space.clusters.outdated.isVisible()
    assert colours_in(user.space.map.chart) == colours_in(user.space.clusters.cards) == {0, 2, 3}

    user.undo()
    assert user.names == names
    user.redo()
    assert user.state.result.sizes.tolist() == [130, 50, 40]


def test_a_card_s_menu_splits_and_the_report_says_so(four_clusters, tmp_path):
    user = four_clusters

    menu = menu_of(user, 3)
    choose(user, menu, menu.splitting, "2 ")
    user.choose(user.window.commands.export_report, file=tmp_path / "report.html")

    assert user.state.result.sizes.tolist() == list(SIZES)
    assert "Clusters 4, 5 were split from one." in (tmp_path / "report.html").read_text("utf-8")


def test_several_clusters_are_merged_at_once(four_clusters):
    user = four_clusters
    menu = menu_of(user, 1)
    choose(user, menu, menu.merging, "Several")
    dialog = user.dialog(MergeDialog)
    assert not dialog.merge_button.isEnabled()

    for place in (2, 3):
        dialog.list.item(place).setCheckState(Qt.CheckState.Checked)
    user.click(dialog.merge_button)

    assert user.state.result.sizes.tolist() == [70, 150]


def test_an_edited_run_is_compared_in_its_own_colours_and_by_its_edits(four_clusters):
    user = four_clusters
    menu = menu_of(user, 0)
    choose(user, menu, menu.merging, "2 ")

    user.choose(user.commands.compare_runs)

    dialog = user.dialog(RunsDialog)
    assert ["Merged or split by hand", "None", "1, 2 → 1"] in cells(dialog.settings)
    model = dialog.profiles.model()
    before, after = (model.index(row, 0).data(Qt.ItemDataRole.DecorationRole) for row in (6, 7))
    assert [row[0][:3] for row in cells(dialog.profiles)[7:9]] == ["4 ·", "3 ·"]
    assert before.toImage() == after.toImage() == cell_mark(3).toImage()
