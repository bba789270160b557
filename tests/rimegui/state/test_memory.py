"""What the undo stack keeps alive, and what it lets go."""

import gc
import weakref

from support.shops import SHOPS
from support.tables import write_csv


def check_let_go(user, references):
    """It may take until the threads that worked on them have ended."""

    def check():
        gc.collect()
        assert sum(reference() is not None for reference in references) == 0

    user.qtbot.waitUntil(check, timeout=20_000)


def test_only_the_run_on_screen_keeps_its_matrix(three_clusters):
    user = three_clusters
    matrices = [weakref.ref(user.state.result.points)]
    for scale in ("Z-scores", "Minimum to maximum", "Auto"):
        user.set("scale", scale)
        user.run()
        matrices.append(weakref.ref(user.state.result.points))

    user.undo()

    check_let_go(user, matrices)


def test_opening_another_table_lets_go_of_the_last_and_of_its_edits(with_shops):
    user = with_shops
    tables = []
    for cycle in range(3):
        user.run(3)
        user.rename(0, f"Group {cycle}")
        user.run(2)
        user.undo()
        tables.append(weakref.ref(user.state.inspection.table))
        user.drop(write_csv(user.folder / f"{cycle}.csv", SHOPS))

    check_let_go(user, tables)


def test_a_run_that_can_no_longer_be_redone_is_let_go(three_clusters):
    user = three_clusters
    user.run(2)
    undone = weakref.ref(user.state.document.current_run)
    user.undo()

    user.set("k", 4)

    check_let_go(user, [undone])
