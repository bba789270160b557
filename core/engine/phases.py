"""The phases of a run that views tell apart."""

from core.base.text import Text

SEARCHING = Text("RIME search")
BREEDING = Text("Genetic search")
REFINING = Text("Final K-means")
FINAL_ROUNDS = Text("Final refinement")
KMEANS = Text("K-means")

#: By the names that project files use.
PHASES = {"search": SEARCHING, "genetic": BREEDING, "final": REFINING, "soft": FINAL_ROUNDS, "kmeans": KMEANS}
