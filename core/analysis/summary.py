"""The verdict in words. Of one cloud, it says first whether its segments hold and how they differ."""

from dataclasses import dataclass

from core.analysis.findings import Findings, Part
from core.analysis.stability import Stability
from core.analysis.verdict import Verdict
from core.base.formatting import listing, paragraph
from core.base.text import Text, plural, tr

#: At most so many columns are named. Each has at least this share of its variation between the segments.
MOST_COLUMNS = 3
NOTABLE_SEPARATION = 0.1


@dataclass(frozen=True)
class Summary:
    headline: Text
    sentences: tuple[Text, ...]

    def __str__(self) -> str:
        return tr("{headline}. {sentence}", headline=self.headline, sentence=self.body)

    @property
    def body(self) -> str:
        return paragraph(*self.sentences)


def parts_for_summary(findings: Findings) -> list[Part]:
    """The slow parts that the summary speaks of, beside the verdict. Of clear groups it needs none."""
    is_of_segments = findings.verdict and findings.verdict.level != "clear" and findings.result.fit.k > 1
    return ["stability"] if is_of_segments else []


def summary_of(findings: Findings) -> Summary:
    """The verdict must be known. Stability is spoken of once that is known too."""
    verdict = findings.verdict
    assert verdict
    if findings.result.fit.k == 1:
        return Summary(Text("One cluster"), (Text("The rows were not divided, so there are no groups to judge."),))
    if verdict.level == "clear":
        return Summary(Text("Clear groups"), (_why_clear(verdict),))

    stability = findings.stability
    sentences = (
        _on_stability(stability) if stability else None,
        _on_differences(findings),
        _on_borders(verdict),
    )
    return Summary(_headline_of_segments(stability), tuple(filter(None, sentences)))


def _why_clear(verdict: Verdict) -> Text:
    if verdict.advantage is None or verdict.advantage <= 0:
        return Text("Gaps set these clusters apart: few rows lie between them.")
    return Text("These clusters are tighter than any found in structureless data, and few rows lie between them.")


def _not_stable(stability: Stability) -> list[int]:
    """The clusters' numbers, as the cards show them."""
    return [cluster + 1 for cluster in range(len(stability.jaccard)) if stability.level(cluster) != "stable"]


def _headline_of_segments(stability: Stability | None) -> Text:
    if not stability:
        return Text("Segments")
    not_stable = _not_stable(stability)
    if not not_stable:
        return Text("Stable segments")
    if len(not_stable) < len(stability.jaccard):
        return Text("Partly stable segments")
    return Text("No stable segments")


def _on_stability(stability: Stability) -> Text:
    not_stable = _not_stable(stability)
    if not not_stable:
        return Text("Each comes back when the rows are resampled.")
    if len(not_stable) == len(stability.jaccard):
        return Text("Another sample of such rows would be divided differently, so do not build on these.")
    return plural(
        "Segment {numbers} changes when the rows are resampled, so rely on it less than on the rest.",
        "Segments {numbers} change when the rows are resampled, so rely on them less than on the rest.",
        len(not_stable),
        numbers=listing(not_stable),
    )


def _on_differences(findings: Findings) -> Text | None:
    notable = [profile for profile in findings.profiles if profile.used and profile.separation >= NOTABLE_SEPARATION]
    if not notable:
        return None
    names = [profile.name for profile in notable[:MOST_COLUMNS]]
    return Text("The segments differ most in {names}.", names=findings.titles.quoted(names))


def _on_borders(verdict: Verdict) -> Text:
    if verdict.separated == 1:
        return Text("There are gaps between them, but these may be due to chance.")
    if verdict.level == "weak":
        return Text("They are more distinct than chance would make them, but some shade into each other.")
    return Text("They shade into each other, so they are a way to divide the rows rather than separate groups.")
