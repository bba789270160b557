"""Scores, the choice of K, the verdict, and what is said about each cluster."""

import numpy as np
import pytest
from sklearn import metrics
from support.tables import blobs, distances, findings_of, inspection_of, numbers, read, result_of, sample_rows, table_of

from core.analysis import findings as findings_module
from core.analysis.comparison import compare_methods
from core.analysis.truth import agreement_of
from core.base.tasks import Progress, finish
from core.base.text import Text
from core.engine.iteration import Iteration
from core.export.summaries import comparison_grid
from core.model.history import carried_names
from core.model.model import model_of
from core.prepare.inspection import inspect_table
from core.run.recorder import Recorder
from core.run.running import run_recipe
from core.run.scores import silhouettes, spread_scores

RNG = np.random.default_rng(0)


def test_scores_agree_with_scikit_learn():
    points, labels = blobs([300, 150, 1, 60], 5, apart=3)
    (found,) = finish(silhouettes(points + 1e6, [labels], Progress(Text(""), 0)))
    assert found == pytest.approx(metrics.silhouette_samples(points, labels), abs=1e-6)
    spread = spread_scores(points, labels, 4)
    assert spread.calinski_harabasz == pytest.approx(metrics.calinski_harabasz_score(points, labels))
    assert spread.davies_bouldin == pytest.approx(metrics.davies_bouldin_score(points, labels))


def test_agreement_with_true_labels():
    truth, labels = list("aaaabbbcc") + [""], np.array([1, 1, 1, 0, 0, 0, 0, 1, 2, 2])  # noqa: RUF005
    column = table_of([["t", "x"], *zip(truth, range(10), strict=True)]).named["t"]
    found = agreement_of(column, np.arange(10), labels, 3)
    assert found.classes == ("b", "a", "c") and found.confusion.tolist() == [[3, 1, 0], [0, 3, 1], [0, 0, 1]]
    assert found.accuracy == pytest.approx(7 / 9)
    assert found.adjusted_rand == pytest.approx(metrics.adjusted_rand_score(truth[:9], labels[:9]))
    assert found.nmi == pytest.approx(metrics.normalized_mutual_info_score(truth[:9], labels[:9]))


@pytest.mark.parametrize(
    ("sizes", "columns"), [([900, 60], 2), ([500, 200, 80, 40, 300], 20), ([40, 400] * 4, 6), ([60, 120] * 11, 3)]
)
def test_auto_finds_separated_groups_of_uneven_size(sizes, columns):
    findings = findings_of(inspection_of(numbers(blobs(sizes, columns)[0])), "verdict", "stability")
    assert sorted(findings.result.sizes) == sorted(sizes) and findings.verdict.level == "clear"
    assert findings.stability.jaccard.min() > 0.9 and len(findings.result.sweep.runners_up) == 2


@pytest.mark.parametrize(("name", "k"), [("wine", 3), ("r15", 15), ("s1", 15), ("a1", 20)])
def test_auto_finds_k_on_public_sets(reference, name, k):
    assert result_of(finish(inspect_table(read(reference / "benchmarks" / f"{name}.csv")))).fit.k == k


NOISE = {
    "cloud": RNG.normal(size=(800, 5)),
    "stretched": RNG.normal(size=(800, 3)) @ [[9, 8, 1], [0, 1, 0], [0, 1, 1]],
    "uniform": RNG.random((800, 2)),
    "flags": RNG.integers(0, 2, (800, 5)),
}


@pytest.mark.parametrize("kind", NOISE)
def test_noise_has_no_groups_but_still_gets_a_partition(kind):
    findings = findings_of(inspection_of(numbers(NOISE[kind])), "verdict")
    assert findings.verdict.level == "none" and findings.result.fit.k > 1


def test_an_arbitrary_split_is_unstable_and_touching_groups_are_weak():
    points, groups = blobs([600, 300], 6, apart=30)
    findings = findings_of(inspection_of(numbers(points)), "stability", k=4, scale="none")
    intact = findings.result.labels[groups == 1][0]
    assert [findings.stability.level(j) == "stable" for j in range(4)] == [j == intact for j in range(4)]
    assert findings_of(inspection_of(sample_rows("wine")), "verdict").verdict.level == "weak"


@pytest.mark.parametrize("method", ["fuzzy", "mixture"])
def test_soft_methods_choose_k_and_give_their_membership_as_confidence(method):
    findings = findings_of(inspection_of(sample_rows("three")), *findings_module.PARTS, method=method)
    assert findings.result.fit.k == 3 and not findings.failures and findings.agreement.accuracy > 0.98
    assert np.array_equal(findings.assignment.confidence, findings.result.fit.memberships.max(axis=1))


def test_profiles_traits_rules_and_confidence_are_true_of_the_rows():
    inspection = inspection_of(sample_rows("customers"))
    findings = findings_of(inspection, "rules", "typical")
    result, income = findings.result, inspection.table.named["Income"].values
    profiles = {profile.name: profile for profile in findings.profiles}
    assert result.fit.k == 4 and len(set(findings.suggested)) == 4 and findings.profiles[-1].name == "Region"
    assert profiles["Income"].means == pytest.approx([np.nanmean(income[result.labels == j]) for j in range(4)])
    rich = int(profiles["Income"].means.argmax())
    sentence = f"Income {np.nanmean(income[result.labels == rich]):,.0f}, against {np.nanmean(income):,.0f} overall"
    assert sentence in [str(trait.sentence) for trait in findings.traits[rich]]
    assert "high income" in findings.suggested[rich].lower()
    for j, rule in enumerate(findings.rules):
        meets = np.ones(len(income), bool)
        for condition in rule.conditions:
            values = inspection.table.named[condition.values["name"]].values
            above = np.where(np.isnan(values), np.nanmedian(values), values) > float(
                condition.values["value"].replace(",", "")
            )
            meets &= above == (">" in condition.template)
        assert rule.right == pytest.approx((result.labels[meets] == j).mean()) and rule.right > 0.9
    nearest = np.sqrt(np.sort(distances(result.points, result.fit.assigner.centres)))
    assert findings.assignment.confidence == pytest.approx(1 - nearest[:, 0] / nearest[:, 1], abs=1e-5)
    assert result.rows[nearest[:, 0].argmin()] in [rows[0] for rows in findings.typical]


def test_an_analysis_that_fails_says_why_and_the_others_go_on(monkeypatch):
    def broken(findings):
        raise np.linalg.LinAlgError("no convergence")

    monkeypatch.setitem(findings_module.PARTS, "verdict", broken)
    findings = findings_of(inspection_of(sample_rows("iris")), *findings_module.PARTS, k=1)
    assert "no convergence" in str(findings.failures["verdict"]) and "two clusters" in str(
        findings.failures["silhouette"]
    )
    assert findings.rules and findings.stability and findings.suggested == ["All rows"]


@pytest.mark.parametrize("text", ["a\n1\n", "a\n1\n2\n", "a,b\n1,x\n1,y\n1,x\n2,y\n", "a,b\n" + "0,1\n1,0\n" * 20])
def test_tiny_and_degenerate_tables_get_an_answer(text):
    inspection = inspection_of(text)
    findings = findings_of(
        inspection, *findings_module.PARTS, recipe=inspection.recipe.with_columns(inspection.table.named, role="use")
    )
    assert findings.result.sizes.all() and set(findings.failures) <= {"silhouette"}


def test_names_follow_their_groups_and_only_those():
    header, *rows = sample_rows("customers")
    first = findings_of(inspection_of([header, *rows]), k=4)
    model = model_of(first, dict(enumerate("ABCD")))
    again = result_of(inspection_of([header, *rows[::-1]]), k=4, seed=5, method="ga")
    names = finish(carried_names(again, [model]))
    assert [names[j] for j in again.labels[::-1]] == ["ABCD"[j] for j in first.result.labels]
    assert len(finish(carried_names(result_of(inspection_of([header, *rows]), k=5), [model]))) in (3, 4)
    assert finish(carried_names(result_of(inspection_of([header, *rows]), k=1), [model])) == {}


def test_a_long_run_is_thinned_and_a_stopped_one_keeps_its_best():
    inspection = inspection_of(sample_rows("iris"))
    trace = result_of(inspection, k=3, params={"iterations": 2_000}).trace
    assert len(trace) <= 600 and trace[0].number == 0 and trace[-1].number > 2_000
    for method in ("rime-2023", "mixture"):
        recipe = inspection.recipe.with_method(method).with_settings(k=3)
        recorder, task = Recorder(inspection.table, recipe), run_recipe(inspection.table, recipe)
        step = next(step for step in map(recorder.note, task) if isinstance(step, Iteration))
        task.close()
        result = finish(recorder.keep_best())
        assert (
            result.stopped
            and result.sizes.all()
            and (result.fit.objective or result.fit.sse) <= step.objective * 1.0001
        )


def test_comparing_methods():
    inspection = inspection_of(sample_rows("uneven"))
    comparison = finish(
        compare_methods(inspection.table, inspection.recipe.with_settings(k=16), ["kmeans", "rime", "fuzzy"], 6)
    )
    conclusions = {name: str(text) for name, text in comparison.conclusions().items()}
    assert comparison.order == ["rime", "kmeans", "fuzzy"] and comparison.reached_best("rime") == 6
    assert conclusions["kmeans"].startswith("Worse than RIME-Kmeans") and "not ranked" in conclusions["fuzzy"]
    trial = comparison.trials["kmeans"][3]
    assert finish(run_recipe(inspection.table, trial.recipe)).fit.sse == trial.sse
    grid = comparison_grid(comparison)
    assert "| RIME-Kmeans |" in grid.markdown() and r"\%" in grid.latex() and "p $<$" not in grid.markdown()

    easy = inspection_of(sample_rows("three"))
    comparison = finish(compare_methods(easy.table, easy.recipe.with_settings(k=3), ["rime", "ga"], 6))
    assert "No difference on this table" in str(comparison.conclusions()["ga"])
