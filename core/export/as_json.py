"""What `--json` prints. Scripts rely on these keys: add to them, but do not rename or translate them."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from core.analysis.comparison import Comparison
from core.analysis.findings import Findings
from core.analysis.profiles import AmountProfile, Profile
from core.engine.methods.catalogue import METHODS
from core.model.apply import Applied
from core.model.model import shares
from core.prepare.inspection import Inspection

Json = dict[str, Any]


def inspection_json(inspection: Inspection) -> Json:
    table, recipe = inspection.table, inspection.recipe
    columns = [
        {
            "name": column.name,
            "kind": column.kind,
            "role": recipe.role(column.name),
            "reason": str(inspection.reason(recipe, column.name)),
            "missing": column.missing,
            **({"mean": inspection.facts[column.name].mean} if column.kind == "number" else {}),
        }
        for column in table.columns
    ]
    notices = [str(notice) for notice in inspection.notices(recipe)]
    return {
        "rows": table.rows,
        "columns": columns,
        "notices": notices,
        "read_as": asdict(table.source.options),
        "sheets": table.source.sheets,
    }


def _profile_json(profile: Profile) -> Json:
    common = {"column": profile.name, "used": profile.used, "separation": profile.separation}
    if isinstance(profile, AmountProfile):
        return {**common, "mean": profile.mean, "means": profile.means}
    return {**common, "levels": profile.levels, "overall": profile.overall, "shares": profile.shares}


def _cluster_json(findings: Findings, j: int, name: str) -> Json:
    result, stability, rule = findings.result, findings.stability, findings.rules and findings.rules[j]
    profiles = {profile.name: profile for profile in findings.profiles}
    return {
        "number": j + 1,
        "name": name,
        "size": result.sizes[j],
        "share": shares(result.sizes)[j],
        "centre": {column: profiles[column].centre(j) for column in result.transform.named},
        "traits": [str(trait.sentence) for trait in findings.traits[j]],
        "stability": stability and stability.jaccard[j],
        "stability_level": stability and stability.level(j),
        "rule": {"if": str(rule), "right": rule.right, "covers": rule.covers} if rule and rule.conditions else None,
        "typical_rows": findings.typical and findings.typical[j] + 1,
    }


def findings_json(findings: Findings, names: Sequence[str]) -> Json:
    result, verdict, agreement, sweep = findings.result, findings.verdict, findings.agreement, findings.result.sweep
    sampled = {
        "verdict": verdict,
        "silhouette": findings.silhouette,
        "stability": findings.stability,
        "choose_k": sweep,
    }
    content = {
        "k": result.fit.k,
        "rows": len(result.rows),
        "method": result.recipe.search.method,
        "seed": result.recipe.search.seed,
        "sse": result.fit.sse,
        "objective": result.fit.objective,
        "verdict": verdict and verdict.level,
        "verdict_text": verdict and str(verdict.sentence),
        "silhouette": findings.silhouette and findings.silhouette.mean,
        "borderline_rows": findings.assignment.borderline.sum(),
        "sampled": {name: part.sample for name, part in sampled.items() if part and part.sample},
        "clusters": [_cluster_json(findings, j, name) for j, name in enumerate(names)],
        "profiles": [_profile_json(profile) for profile in findings.profiles],
    }
    if agreement:
        content |= {"accuracy": agreement.accuracy, "adjusted_rand": agreement.adjusted_rand, "nmi": agreement.nmi}
        content["confusion"] = {"classes": agreement.classes, "counts": agreement.confusion}
    if sweep:
        content["choose_k"] = {
            "recommended": sweep.recommended,
            "runners_up": sweep.runners_up,
            "reason": str(sweep.reason),
            "silhouette_sample": sweep.silhouette_sample,
            "scores": [asdict(scores) for scores in sweep.scores],
        }
    return content


def applied_json(applied: Applied) -> Json:
    then, now = shares(applied.model.sizes), shares(applied.sizes)
    clusters = [
        {"number": j + 1, "name": name, "size": applied.sizes[j], "share": now[j], "share_before": then[j]}
        for j, name in enumerate(applied.model.names)
    ]
    return {"rows": applied.table.rows, "labelled": len(applied.rows), "clusters": clusters}


def comparison_json(comparison: Comparison) -> Json:
    conclusions = comparison.conclusions()
    fields = ["sse", "seconds", "silhouette", "iterations", *["accuracy"] * bool(comparison.recipe.truth)]
    methods = {
        name: {
            **{field: [getattr(trial, field) for trial in trials] for field in fields},
            "seeds": [trial.recipe.search.seed for trial in trials],
            "ranked": METHODS[name].minimises_sse,
            "conclusion": str(conclusions[name]),
        }
        for name, trials in comparison.trials.items()
    }
    return {"k": comparison.recipe.search.k, "methods": methods}
