"""Assigners in an archive. Each kind gives its own saved form, so a new one needs nothing here."""

from collections.abc import Sequence

import numpy as np

from core.engine.assigners.assigner import Assigner
from core.engine.assigners.kinds import ASSIGNERS
from core.project.archive import Json, Packer, Unpacker, require


def pack_assigner(assigner: Assigner, packer: Packer) -> Json:
    arrays = {name: packer.array(values) for name, values in assigner.saved_form().items()}
    return {"kind": assigner.kind, "arrays": arrays}


def unpack_assigner(saved: Json, columns: int, unpacker: Unpacker) -> Assigner:
    arrays = {name: unpacker.unchecked(entry) for name, entry in saved["arrays"].items()}
    return ASSIGNERS[saved["kind"]].from_saved_form(arrays, columns)


def layout_of(assigner: Assigner) -> tuple[object, ...]:
    """Assigners of equal layout can be packed as one stack."""
    shapes = {name: values.shape for name, values in assigner.saved_form().items()}
    return assigner.kind, shapes


def pack_stack(assigners: Sequence[Assigner], packer: Packer) -> Json:
    """Many assigners of one layout, in as few entries as one takes."""
    forms = [assigner.saved_form() for assigner in assigners]
    arrays = {name: packer.array(np.array([form[name] for form in forms])) for name in forms[0]}
    return {"kind": assigners[0].kind, "arrays": arrays}


def unpack_stack(saved: Json, count: int, columns: int, unpacker: Unpacker) -> list[Assigner]:
    stacks = {name: unpacker.unchecked(entry) for name, entry in saved["arrays"].items()}
    require(all(len(stack) == count for stack in stacks.values()))
    forms = ({name: stack[place, ...] for name, stack in stacks.items()} for place in range(count))
    return [ASSIGNERS[saved["kind"]].from_saved_form(form, columns) for form in forms]
