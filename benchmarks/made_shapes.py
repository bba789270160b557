"""Made-up tables whose groups are not round. Each function gives the groups, for about so many rows in all."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

#: A curve is followed in this many straight steps.
STEPS = np.linspace(0, 1, 2_000)
ROW_COUNTS = (300, 500, 1_000, 2_000, 4_000)
#: One table in four has this share of its rows strewn over all of it.
STREWN_SHARE = 0.04


class Labelled(NamedTuple):
    points: np.ndarray
    #: -1 for a row that belongs to no group.
    labels: np.ndarray


def along(rng: Generator, x: np.ndarray, y: np.ndarray, count: int, width: float) -> np.ndarray:
    """Rows that are evenly likely anywhere along a curve."""
    lengths = np.cumsum(np.hypot(np.diff(x, prepend=x[0]), np.diff(y, prepend=y[0])))
    places = np.searchsorted(lengths, rng.uniform(0, lengths[-1], count))
    return np.column_stack([x[places], y[places]]) + rng.normal(0, width, (count, 2))


def arc(radius: float, first_turn: float = 0, last_turn: float = 1) -> tuple[np.ndarray, np.ndarray]:
    angles = 2 * np.pi * (first_turn + (last_turn - first_turn) * STEPS)
    return radius * np.cos(angles), radius * np.sin(angles)


def disc(rng: Generator, radius: float, count: int) -> np.ndarray:
    angles = rng.uniform(0, 2 * np.pi, count)
    return radius * np.sqrt(rng.random((count, 1))) * np.column_stack([np.cos(angles), np.sin(angles)])


def moons(rng: Generator, count: int) -> list[np.ndarray]:
    width = rng.uniform(0.04, 0.11)
    upper = along(rng, *arc(1, 0, 0.5), count // 2, width)
    return [upper, along(rng, *arc(1, 0.5, 1), count // 2, width) + np.array([1, 0.5])]


def rings(rng: Generator, count: int) -> list[np.ndarray]:
    k = rng.integers(2, 5)
    return [along(rng, *arc(radius), max(250, count // k), rng.uniform(0.03, 0.1)) for radius in range(1, k + 1)]


def spirals(rng: Generator, count: int) -> list[np.ndarray]:
    k = rng.integers(2, 4)
    turns = rng.uniform(1, 1.6)
    width = rng.uniform(0.005, 0.025)
    arms = [arc(0.2 + STEPS, arm / k, arm / k + turns) for arm in range(k)]
    return [along(rng, *arm, max(count, 1_000) // k, width) for arm in arms]


def bars(rng: Generator, count: int) -> list[np.ndarray]:
    k = rng.integers(2, 6)
    lines = [(rng.uniform(5, 10) * STEPS, np.full(len(STEPS), height)) for height in range(k)]
    return [along(rng, *line, count // k, rng.uniform(0.05, 0.14)) for line in lines]


def face(rng: Generator, count: int) -> list[np.ndarray]:
    eyes = [rng.normal([side, 1], 0.2, (count // 8, 2)) for side in (-1, 1)]
    return [along(rng, *arc(3), count // 2, 0.07), along(rng, *arc(1.7, 0.58, 0.92), count // 4, 0.08), *eyes]


def unequal_discs(rng: Generator, count: int) -> list[np.ndarray]:
    small = [disc(rng, 0.6, count // 10) + np.array([side, 2.2]) for side in (-2.2, 2.2)]
    return [disc(rng, 2, count * 8 // 10), *small]


def core_in_a_shell(rng: Generator, count: int) -> list[np.ndarray]:
    directions = rng.normal(size=(count // 2, 3))
    shell = rng.uniform(4, 6) * directions / np.linalg.norm(directions, axis=1, keepdims=True)
    return [shell + rng.normal(0, 0.2, shell.shape), rng.normal(0, 0.6, shell.shape)]


def moons_in_many_columns(rng: Generator, count: int) -> list[np.ndarray]:
    turn = rng.normal(size=(2, rng.integers(4, 12)))
    return [group @ turn + rng.normal(0, 0.03, (len(group), turn.shape[1])) for group in moons(rng, count)]


SHAPES = (moons, rings, spirals, bars, face, unequal_discs, core_in_a_shell, moons_in_many_columns)


def made_up(shape: Callable[[Generator, int], list[np.ndarray]], rng: Generator) -> Labelled:
    groups = shape(rng, rng.choice(ROW_COUNTS))
    points = np.concatenate(groups)
    labels = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    strewn = int(STREWN_SHARE * len(points)) if rng.random() < 0.25 else 0
    noise = rng.uniform(points.min(axis=0), points.max(axis=0), (strewn, points.shape[1]))
    return Labelled(np.concatenate([points, noise]), np.concatenate([labels, np.full(strewn, -1)]))
