"""The saved form of a run's iterations. Consecutive ones of the same layout make a stretch, which shares its arrays."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from core.engine.iteration import PHASES, Iteration
from core.project.archive import Json, Packer, Unpacker
from core.project.assigners import layout_of, pack_stack, unpack_stack

_PHASE_NAMES = {phase: name for name, phase in PHASES.items()}


class SavedFrame(NamedTuple):
    """An iteration but for its arrays. The document holds it as a list."""

    phase: str
    number: int
    objective: float
    mean: float | None
    sampled: bool
    particles: int


def pack_trace(trace: Sequence[Iteration], packer: Packer) -> list[Json]:
    stretches = groupby(trace, key=lambda iteration: layout_of(iteration.assigner))
    return [_pack_stretch(list(iterations), packer) for _, iterations in stretches]


def unpack_trace(saved: list[Json], columns: int, unpacker: Unpacker) -> tuple[Iteration, ...]:
    return tuple(iteration for stretch in saved for iteration in _unpack_stretch(stretch, columns, unpacker))


def _pack_stretch(iterations: list[Iteration], packer: Packer) -> Json:
    particles = [particle for iteration in iterations for particle in iteration.particles]
    shape = (len(particles), *iterations[0].assigner.centres.shape)
    return {
        "frames": [_saved_frame(iteration) for iteration in iterations],
        "assigners": pack_stack([iteration.assigner for iteration in iterations], packer),
        "particles": packer.array(np.reshape(particles, shape)),
    }


def _saved_frame(iteration: Iteration) -> SavedFrame:
    has_mean = iteration.mean is not None and math.isfinite(iteration.mean)
    return SavedFrame(
        phase=_PHASE_NAMES[iteration.phase],
        number=iteration.number,
        objective=iteration.objective,
        mean=iteration.mean if has_mean else None,
        sampled=iteration.sampled,
        particles=len(iteration.particles),
    )


def _unpack_stretch(saved: Json, columns: int, unpacker: Unpacker) -> list[Iteration]:
    frames = [SavedFrame(*frame) for frame in saved["frames"]]
    assigners = unpack_stack(saved["assigners"], len(frames), columns, unpacker)
    ends = np.cumsum([frame.particles for frame in frames])
    all_particles = unpacker.array(saved["particles"], np.float64, (ends[-1], *assigners[0].centres.shape))
    return [
        Iteration(
            phase=PHASES[frame.phase],
            fraction=0.0,
            assigner=assigner,
            objective=float(frame.objective),
            mean=frame.mean,
            particles=tuple(particles),
            sampled=frame.sampled,
            number=int(frame.number),
        )
        for frame, assigner, particles in zip(frames, assigners, np.split(all_particles, ends[:-1]), strict=True)
    ]
