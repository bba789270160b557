"""What `--json` prints. Scripts rely on these keys: add to them, but do not rename or translate them."""

from collections.abc import Sequence
from dataclasses import asdict

from core.analysis.comparison import Comparison, is_ranked
from core.analysis.findings import Findings
from core.analysis.profiles import AmountProfile, Profile
from core.analysis.rules import Rule
from core.analysis.summary import summary_of
from core.analysis.truth import Agreement
from core.base.text import Text
from core.base.weights import effective_count
from core.export.area_summaries import areas_json
from core.export.series import series_json
from core.export.step_summaries import steps_json
from core.model.apply import Applied
from core.run.sweep import Sweep

#: Its values may be numpy's arrays and numbers, and NaN. Whoever prints it turns those into JSON's own.
Json = dict[str, object]


def findings_json(findings: Findings, names: Sequence[str]) -> Json:
    result = findings.result
    verdict = findings.verdict
    choice = result.fit.choice
    content: Json = {
        "k": result.fit.k,
        "rows": len(result.rows),
        "method": result.method,
        "method_reason": str(choice.sentence) if choice else None,
        "seed": result.recipe.search.seed,
        "sse": result.fit.sse,
        "objective": result.fit.objective,
        "verdict": verdict.level if verdict else None,
        "verdict_text": str(summary_of(findings).body) if verdict else None,
        "silhouette": findings.silhouette.mean if findings.silhouette else None,
        "borderline_rows": findings.assignment.borderline.sum(),
        "sampled": _samples_json(findings),
        "clusters": [_cluster_json(findings, cluster, name) for cluster, name in enumerate(names)],
        "profiles": [_profile_json(profile) for profile in findings.profiles],
    }
    if (weights := result.prepared.weights) is not None:
        content["case_weight"] = result.recipe.preparation.case_weight
        content["effective_rows"] = effective_count(weights)
        content["weightless_rows"] = len(result.prepared.weightless)
    if result.limits:
        content["size_limits"] = {
            **result.recipe.search.limits,
            "size_by": result.recipe.preparation.size_by,
            "sizes": result.limits.sizes(result.fit.labels, result.fit.k),
            "sse_without": result.fit.free_sse,
            "parted_rows": result.fit.parted,
        }
    if findings.series:
        content["series"] = [series_json(profile) for profile in findings.series]
    if findings.agreement:
        content |= _agreement_json(findings.agreement)
    if result.sweep:
        content["choose_k"] = _sweep_json(result.sweep, result.reason_for_k)
    return content | steps_json(result.table)


def _samples_json(findings: Findings) -> Json:
    """The rows behind each figure that did not come from all of them."""
    parts = {
        "verdict": findings.verdict,
        "silhouette": findings.silhouette,
        "stability": findings.stability,
        "choose_k": findings.result.sweep,
    }
    return {name: part.sample for name, part in parts.items() if part and part.sample}


def _cluster_json(findings: Findings, cluster: int, name: str) -> Json:
    result = findings.result
    stability = findings.stability
    profiles = {profile.name: profile for profile in findings.profiles}
    return {
        "number": cluster + 1,
        "name": name,
        "size": result.sizes[cluster],
        "weighted_size": None if result.cases is None else result.cases[cluster],
        "share": result.shares[cluster],
        "totals": {
            profile.name: profile.totals[cluster]
            for profile in findings.profiles
            if isinstance(profile, AmountProfile) and profile.totals is not None
        },
        "centre": {column: profiles[column].centre(cluster) for column in result.transform.named},
        "places": areas_json(findings.profiles, cluster),
        "traits": [str(trait.sentence) for trait in findings.traits[cluster]],
        "stability": stability.jaccard[cluster] if stability else None,
        "stability_level": stability.level(cluster) if stability else None,
        "rule": _rule_json(findings.rules[cluster]) if findings.rules else None,
        "typical_rows": findings.typical[cluster] + 1 if findings.typical else None,
    }


def _rule_json(rule: Rule) -> Json | None:
    if not rule.conditions:
        return None
    return {"if": str(rule), "right": rule.right, "covers": rule.covers}


def _profile_json(profile: Profile) -> Json:
    common = {"column": profile.name, "used": profile.used, "separation": profile.separation}
    label = profile.titles.full(profile.name)
    if label != profile.name:
        common["label"] = label
    if isinstance(profile, AmountProfile):
        return {**common, "mean": profile.mean, "means": profile.means}
    return {**common, "levels": profile.levels, "overall": profile.overall, "shares": profile.shares}


def _agreement_json(agreement: Agreement) -> Json:
    return {
        "accuracy": agreement.accuracy,
        "adjusted_rand": agreement.adjusted_rand,
        "nmi": agreement.nmi,
        "confusion": {"classes": agreement.classes, "counts": agreement.confusion},
    }


def _sweep_json(sweep: Sweep, reason: Text | None) -> Json:
    return {
        "recommended": sweep.recommended,
        "runners_up": sweep.runners_up,
        "reason": str(reason),
        "silhouette_sample": sweep.silhouette_sample,
        "scores": [asdict(scores) for scores in sweep.scores],
    }


def applied_json(applied: Applied) -> Json:
    counts = applied.counts
    clusters = [
        {
            "number": cluster + 1,
            "name": name,
            "size": applied.sizes[cluster],
            "weighted_size": None if counts.cases is None else counts.cases[cluster],
            "share": counts.shares[cluster],
            "share_before": counts.shares_then[cluster],
        }
        for cluster, name in enumerate(applied.model.names)
    ]
    return {
        "rows": applied.table.rows,
        "labelled": len(applied.rows),
        **({} if counts.meets_limits is None else {"meets_size_limits": counts.meets_limits}),
        "clusters": clusters,
        **steps_json(applied.table),
    }


def comparison_json(comparison: Comparison) -> Json:
    conclusions = comparison.conclusions()
    methods = {
        method: {
            **_trials_json(comparison, method),
            "ranked": is_ranked(method),
            "conclusion": str(conclusions[method]),
        }
        for method in comparison.trials
    }
    return {"k": comparison.recipe.search.k, "methods": methods}


def _trials_json(comparison: Comparison, method: str) -> Json:
    """A list of each figure, with an item for each run."""
    trials = comparison.trials[method]
    content: Json = {
        "sse": [trial.sse for trial in trials],
        "seconds": [trial.seconds for trial in trials],
        "silhouette": [trial.silhouette for trial in trials],
        "iterations": [trial.iterations for trial in trials],
    }
    if comparison.recipe.truth:
        content["accuracy"] = [trial.accuracy for trial in trials]
    content["seeds"] = [trial.recipe.search.seed for trial in trials]
    return content
