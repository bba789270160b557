"""The role that each column gets by default, and why. Start reading at `choosing.py`."""

from core.prepare.roles.choosing import default_roles
from core.prepare.roles.default import Default
from core.prepare.roles.outcomes import default_truth
from core.prepare.roles.weights import survey_weights

__all__ = ["Default", "default_roles", "default_truth", "survey_weights"]
