"""Small tables whose groups are not round, each with its true labels."""

import numpy as np

from core.base.tasks import finish
from core.engine.methods.running import survey_for


def labelled(*groups):
    return np.concatenate(groups), np.repeat(np.arange(len(groups)), [len(group) for group in groups])


def arc(rng, count, radius=1.0, turns=(0, 1), width=0.04):
    angles = 2 * np.pi * rng.uniform(*turns, count)
    return radius * np.column_stack([np.cos(angles), np.sin(angles)]) + rng.normal(0, width, (count, 2))


def three_rings(count=900, seed=0):
    rng = np.random.default_rng(seed)
    return labelled(*(arc(rng, count * radius // 6, radius) for radius in (1, 2, 3)))


def moons(count=600, seed=0):
    rng = np.random.default_rng(seed)
    lower = arc(rng, count // 2, turns=(0.5, 1), width=0.07) + np.array([1, 0.5])
    return labelled(arc(rng, count // 2, turns=(0, 0.5), width=0.07), lower)


def even_spirals():
    """Drawn as by hand, at even steps. The arms are nearer than a row's sixth neighbour along its own."""
    lengths = np.sqrt(np.linspace(0.04, 1.44, 100))
    angles = [2 * np.pi * (1.3 * lengths + arm / 3) for arm in range(3)]
    return labelled(*(lengths[:, None] * np.column_stack([np.cos(arm), np.sin(arm)]) for arm in angles))


def large_beside_small(seed=0):
    rng = np.random.default_rng(seed)
    small = [rng.normal([side, 2.9], 0.15, (60, 2)) for side in (-1, 1)]
    return labelled(rng.uniform(-2, 2, (800, 2)), *small)


def sparse_around_dense(seed=0):
    rng = np.random.default_rng(seed)
    directions = rng.normal(size=(400, 3))
    return labelled(5 * directions / np.linalg.norm(directions, axis=1, keepdims=True), rng.normal(0, 0.4, (400, 3)))


SHAPES = [three_rings, moons, even_spirals, large_beside_small, sparse_around_dense]


def surveyed(points, seed=0):
    return finish(survey_for(np.ascontiguousarray(points, float), seed))
