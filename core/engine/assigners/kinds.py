"""Every kind of assigner, by its name in project files."""

from core.engine.assigners.assigner import Assigner
from core.engine.assigners.edited import Edited
from core.engine.assigners.found import FOUND_KINDS

ASSIGNERS: dict[str, type[Assigner]] = {**FOUND_KINDS, Edited.kind: Edited}
