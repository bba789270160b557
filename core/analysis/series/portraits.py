"""The words for each cluster's line: a phrase for its name, and sentences for its card."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.series.lines import LONGEST_PERIOD, SeriesProfile
from core.analysis.series.outlines import Outline, level_of, outlines_of
from core.base.arrays import Vector
from core.base.formatting import shorten
from core.base.text import Text, tr

#: A cluster is of medium size within this share of the table's level. Where all are, size goes unmentioned.
_MEDIUM = 0.15
#: Of two clusters with the same words, one is called steeper or larger only if it is so by this factor.
_TELLING_FACTOR = 1.25
#: And they are told apart by their lines only if those are this far apart somewhere, as a share of their level.
_TELLING_GAP = 0.1

_WITHOUT_A_LEVEL = ("blank", "zero", "mostly zero")


@dataclass(frozen=True, kw_only=True)
class Portrait:
    #: Such as "high, peaks in W22". Clusters whose lines differ get different ones.
    phrase: str
    #: What the line does, and how large the rows are.
    course: Text
    size: Text | None


@dataclass(frozen=True, kw_only=True)
class _Words:
    size: str = ""
    course: str
    detail: str = ""

    def __str__(self) -> str:
        return tr(", ").join(filter(None, (self.size, self.course, self.detail)))


def portraits_of(profile: SeriesProfile) -> list[Portrait]:
    """One for each cluster."""
    return _Wording(profile).portraits()


class _Wording:
    def __init__(self, profile: SeriesProfile) -> None:
        self._profile = profile
        self._outlines = outlines_of(profile)
        self._periods = [shorten(period, LONGEST_PERIOD) for period in profile.series.periods]
        sizes = self._size_words()
        self._words = [
            _Words(size=sizes.get(cluster, ""), course=self._course(outline))
            for cluster, outline in enumerate(self._outlines)
        ]

    def portraits(self) -> list[Portrait]:
        for reword in (self._by_level, self._by_strength, self._by_top, self._by_bottom, self._by_range):
            self._tell_apart(reword)
        return [
            Portrait(phrase=str(words), course=self._course_sentence(cluster), size=self._size_sentence(cluster))
            for cluster, words in enumerate(self._words)
        ]

    # The first words

    def _size_words(self) -> dict[int, str]:
        """By cluster. None by shape, where a cluster has rows of all sizes."""
        profile = self._profile
        levels = {
            cluster: float(profile.levels[cluster])
            for cluster, outline in enumerate(self._outlines)
            if outline.kind not in _WITHOUT_A_LEVEL
        }
        margin = _MEDIUM * abs(profile.level)
        high = sorted(
            (cluster for cluster in levels if levels[cluster] > profile.level + margin), key=levels.__getitem__
        )
        low = sorted(
            (cluster for cluster in levels if levels[cluster] < profile.level - margin), key=levels.__getitem__
        )
        if profile.by_shape or not (high or low):
            return {}
        words = dict.fromkeys(levels, tr("medium")) | dict.fromkeys(high, tr("high")) | dict.fromkeys(low, tr("low"))
        if high[1:] and _differ(levels[high[-1]], levels[high[-2]]):
            words[high[-1]] = tr("very high")
        if low[1:] and _differ(levels[low[0]], levels[low[1]]):
            words[low[0]] = tr("very low")
        return words

    def _course(self, outline: Outline) -> str:
        if not outline.turns:
            plain = {
                "blank": tr("blank"),
                "zero": tr("all zero"),
                "mostly zero": tr("mostly zero"),
                "flat": tr("flat"),
                "rising": tr("rising"),
                "falling": tr("falling"),
            }
            return plain[outline.kind]
        when = self._when(outline)
        if len(outline.turns) > 2:
            if outline.kind == "peak":
                return tr("peaks repeatedly, most in {period}", period=when)
            return tr("dips repeatedly, most in {period}", period=when)
        return tr("peaks in {period}", period=when) if outline.kind == "peak" else tr("dips in {period}", period=when)

    def _when(self, outline: Outline) -> str:
        if len(outline.turns) != 2:
            return self._periods[outline.turns[0]]
        first, last = sorted(outline.turns)
        return tr("{first} and {last}", first=self._periods[first], last=self._periods[last])

    # More words, for clusters that have the same

    def _tell_apart(self, reword: Callable[[Sequence[int]], dict[int, _Words]]) -> None:
        """New words for a set of alike clusters are taken only if they do tell some of them apart."""
        alike = defaultdict(list)
        for cluster, words in enumerate(self._words):
            if self._outlines[cluster].kind not in _WITHOUT_A_LEVEL:
                alike[words].append(cluster)
        for clusters in alike.values():
            reworded = reword(clusters) if clusters[1:] else {}
            if len(set(reworded.values())) > 1:
                for cluster, words in reworded.items():
                    self._words[cluster] = words

    def _by_level(self, clusters: Sequence[int]) -> dict[int, _Words]:
        profile = self._profile
        levels = profile.levels[list(clusters)]
        if profile.by_shape or not _differ(levels.min(), levels.max()):
            return {}
        return {
            cluster: replace(self._words[cluster], size=tr("around {amount}", amount=profile.amount(_roughly(level))))
            for cluster, level in zip(clusters, levels, strict=True)
        }

    def _by_strength(self, clusters: Sequence[int]) -> dict[int, _Words]:
        by_swing = sorted(clusters, key=lambda cluster: self._outlines[cluster].swing)
        mildest = self._outlines[by_swing[0]]
        strongest = self._outlines[by_swing[-1]]
        if strongest.kind == "flat" or len(strongest.turns) > 2 or not _differ(mildest.swing, strongest.swing):
            return {}
        when = self._when(strongest) if strongest.turns else ""
        courses = {
            "rising": (tr("rising gently"), tr("rising steeply")),
            "falling": (tr("falling gently"), tr("falling steeply")),
            "peak": (tr("peaks gently in {period}", period=when), tr("peaks sharply in {period}", period=when)),
            "dip": (tr("dips gently in {period}", period=when), tr("dips sharply in {period}", period=when)),
        }
        ends = zip((by_swing[0], by_swing[-1]), courses[strongest.kind], strict=True)
        return {cluster: replace(self._words[cluster], course=course) for cluster, course in ends}

    def _by_top(self, clusters: Sequence[int]) -> dict[int, _Words]:
        return self._with_details(
            clusters, lambda line: tr("highest in {period}", period=self._periods[np.nanargmax(line)])
        )

    def _by_bottom(self, clusters: Sequence[int]) -> dict[int, _Words]:
        return self._with_details(
            clusters, lambda line: tr("lowest in {period}", period=self._periods[np.nanargmin(line)])
        )

    def _by_range(self, clusters: Sequence[int]) -> dict[int, _Words]:
        height = self._profile.height
        return self._with_details(
            clusters, lambda line: tr("{first} to {last}", first=height(np.nanmin(line)), last=height(np.nanmax(line)))
        )

    def _with_details(self, clusters: Sequence[int], detail_of: Callable[[Vector], str]) -> dict[int, _Words]:
        lines = self._profile.lines[list(clusters)]
        gaps = np.fmax.reduce(lines, axis=0) - np.fmin.reduce(lines, axis=0)
        if np.nanmax(gaps) < _TELLING_GAP * level_of(lines):
            return {}
        return {
            cluster: replace(self._words[cluster], detail=detail_of(line))
            for cluster, line in zip(clusters, lines, strict=True)
        }

    # Sentences

    def _course_sentence(self, cluster: int) -> Text:
        outline = self._outlines[cluster]
        line = self._profile.lines[cluster]
        height = self._profile.height
        if outline.kind == "blank":
            return Text("Blank in every period")
        if outline.kind == "zero":
            return Text("Zero in every period")
        if outline.kind == "mostly zero":
            return Text("Zero in most periods")
        if outline.kind == "flat":
            return Text(
                "Stays between {low} and {high}", low=height(np.nanmin(line)), high=self._in_full(np.nanmax(line))
            )
        if outline.turns:
            place = outline.turns[0]
            turn = {"value": self._in_full(line[place]), "period": self._periods[place]}
            if outline.kind == "peak":
                return Text("Peaks in {period} at {value}", **turn)
            return Text("Dips in {period} to {value}", **turn)
        first, last = np.flatnonzero(~np.isnan(line))[[0, -1]]
        return Text(
            "Goes from {start} in {first} to {end} in {last}",
            start=self._in_full(line[first]),
            first=self._periods[first],
            end=height(line[last]),
            last=self._periods[last],
        )

    def _in_full(self, value: float) -> Text | str:
        """One figure of a sentence says what a share is of."""
        height = self._profile.height(value)
        return Text("{share} of its average", share=height) if self._profile.by_shape else height

    def _size_sentence(self, cluster: int) -> Text | None:
        profile = self._profile
        if self._outlines[cluster].kind in ("blank", "zero"):
            return None
        own = profile.amount(profile.levels[cluster])
        return Text("{own} a period, against {all} overall", own=own, all=profile.amount(profile.level))


def _differ(one: float, other: float) -> bool:
    smaller, larger = sorted((abs(one), abs(other)))
    return one * other < 0 or larger > _TELLING_FACTOR * smaller


def _roughly(level: float) -> float:
    return float(f"{level:.2g}")
