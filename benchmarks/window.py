"""Every feature through the window and the command line: time, peak memory and the event loop's longest stall.

Run it on a real or virtual screen: uv run benchmarks/window.py [features log drawing start_up cycles]
"""

import gc
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.csv
import steps
from common import generated, heading, line, timed
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractScrollArea, QDialog

from core.base.tasks import Progress, finish
from core.base.text import Text
from core.engine.iteration import Iteration
from core.engine.methods.running import run_method
from core.engine.methods.settings import MixtureParams, RimeParams
from core.steps.steps import FormulaFilter
from rimegui.charts.plot import pg
from rimegui.selftest.pilot import Action, Pilot, piloted
from rimegui.window.warming import settle_in

#: Rows and columns.
SHAPES = {"1k": (1_000, 12), "100k": (100_000, 12), "1M": (1_000_000, 12), "5,000 × 1,000": (5_000, 1_000)}
GROUPS = 7
#: A larger table is not exported as a workbook.
MOST_XLSX_CELLS = 2_000_000
REPEATS = 5
MILLISECONDS_BEFORE_STOP = 300
MEGABYTE = 2**20


class Feature(NamedTuple):
    name: str
    action: Action
    #: The answer, if the action asks for a file.
    file: str | Path = ""


def write_table(path: Path, rows: int, columns: int) -> Path:
    """An ID, a category, and skewed amounts."""
    points = generated("skewed", rows, columns - 2, groups=GROUPS, seed=rows).round(3)
    regions = np.array(["North", "South", "East", "West"])
    last_digits = (points[:, 0] * 1_000).astype(int)
    table = {
        "id": [f"R{row}" for row in range(rows)],
        "region": regions[last_digits % len(regions)],
        **{f"v{place}": values for place, values in enumerate(points.T)},
    }
    pyarrow.csv.write_csv(pa.table(table), path, pyarrow.csv.WriteOptions(quoting_style="none"))
    return path


def measure_in_window(pilot: Pilot, feature: Feature) -> str:
    """Seconds / longest stall in milliseconds / peak megabytes."""
    heartbeats = [time.perf_counter()]
    timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: heartbeats.append(time.perf_counter()))
    memory = [0]
    ended = threading.Event()

    def watch_memory() -> None:
        process = psutil.Process()
        while not ended.is_set():
            memory.append(process.memory_info().rss)
            time.sleep(0.02)

    threading.Thread(target=watch_memory).start()
    timer.start()
    _, seconds = timed(pilot.do, feature.action, feature.file)
    # Painting the result may stall too.
    pilot.pause(60)
    ended.set()
    timer.stop()
    stall = max(later - earlier for earlier, later in pairwise(heartbeats))
    return f"{seconds:.2f} / {1_000 * stall:.0f} / {max(memory) / MEGABYTE:,.0f}"


def measure_command(arguments: list[object]) -> str:
    start = time.perf_counter()
    peak = 0
    child = psutil.Popen([sys.executable, "-m", "rimegui.cli.main", *map(str, arguments)], stdout=subprocess.DEVNULL)
    while child.poll() is None:
        peak = max(peak, child.memory_info().rss)
        time.sleep(0.01)
    assert child.returncode == 0
    return f"{time.perf_counter() - start:.2f} / – / {peak / MEGABYTE:,.0f}"


def exploring(pilot: Pilot, source: Path) -> Iterator[Feature]:
    """Each feature is used before the next is asked for, so the lines between them set the scene, untimed."""
    state = pilot.state
    space = pilot.space
    yield Feature("Open", pilot.commands.open, source)
    yield Feature("Run on Auto, with every analysis", pilot.commands.run)
    yield Feature("Run with another K", lambda: state.run(state.recipe.with_settings(k=GROUPS)))
    yield Feature("Select a cluster", lambda: space.clusters.cards.toggle(1))
    yield Feature("Zoom the map", lambda: space.map.chart.view.scaleBy((0.5, 0.5)))
    yield Feature("Replay one step", lambda: space.map.slider.setValue(1))
    yield Feature("Rename", lambda: state.rename(0, "First"))
    for name, view in {"profiles": space.profiles, "choose K": space.choose_k, "rows": space.rows}.items():
        yield Feature(f"Show {name}", partial(space.tabs.setCurrentWidget, view))
    table = space.rows.table
    yield Feature("Sort the rows", lambda: table.horizontalHeader().setSortIndicator(6, Qt.SortOrder.DescendingOrder))
    yield Feature("Scroll the rows", lambda: table.verticalScrollBar().setValue(space.rows.model.rowCount() // 2))
    space.tabs.setCurrentWidget(space.compare)
    yield Feature("Compare three methods, 3 runs", lambda: state.compare(["rime", "rime-classic", "kmeans++"], runs=3))
    space.tabs.setCurrentWidget(space.map)


def handing_on(pilot: Pilot, source: Path) -> Iterator[Feature]:
    state = pilot.state
    commands = pilot.commands
    yield Feature("Export CSV", commands.export_rows, "out.csv")
    if state.inspection.table.rows * len(state.recipe.columns) < MOST_XLSX_CELLS:
        yield Feature("Export XLSX", commands.export_rows, "out.xlsx")
    yield Feature("Export the map", commands.export_figure, "map.png")
    yield Feature("Export a PDF report", commands.export_report, "report.pdf")
    yield Feature("Save", commands.save_as, "work.rime")
    yield Feature("Reopen", commands.open, "work.rime")
    yield Feature("Apply", commands.apply, source)
    pilot.dialog(QDialog).close()


def trying_and_undoing(pilot: Pilot, source: Path) -> Iterator[Feature]:
    """It ends on the work as it was saved, which leaves recovery nothing to write while something else is timed."""
    state = pilot.state
    mixture = state.recipe.with_settings(method="mixture", params=MixtureParams(covariance="diagonal"))
    yield Feature("Run a diagonal mixture", lambda: state.run(mixture))
    yield Feature("Undo a run, with every analysis", pilot.commands.undo)


def measure_features(pilot: Pilot, source: Path) -> dict[str, str]:
    measured = {}
    for part in (exploring, handing_on, trying_and_undoing):
        for feature in part(pilot, source):
            measured[feature.name] = measure_in_window(pilot, feature)
    out = pilot.folder / "cli.csv"
    commands = {
        "`inspect`": ["inspect", source],
        "`run --out`": ["run", source, "--out", out],
        "`run -k 7 --json`": ["run", source, "-k", GROUPS, "--json"],
        "`apply --out`": ["apply", pilot.folder / "work.rime", source, "--out", out],
    }
    for name, arguments in commands.items():
        measured[name] = measure_command(arguments)
    return measured


def features(pilot: Pilot) -> None:
    by_shape = [measure_features(pilot, write_table(pilot.folder / "in.csv", *shape)) for shape in SHAPES.values()]
    heading("Seconds / longest stall (ms) / peak MB", *SHAPES)
    for name in by_shape[0]:
        line([name, *(measured.get(name, "") for measured in by_shape)])


def segmenting(pilot: Pilot, source: Path) -> Iterator[Feature]:
    state = pilot.state
    commands = pilot.commands
    yield Feature("Open", commands.open, source)
    yield Feature("Roll up", pilot.space.offer.take_button)
    yield Feature("Run on Auto", commands.run)
    yield Feature("Export the customers", commands.export_rows, "customers.csv")
    yield Feature("Export the lines", commands.export_lines, "lines.csv")
    yield Feature("Apply", commands.apply, source)
    pilot.dialog(QDialog).close()
    yield Feature("Open the roll-up's editor", partial(pilot.space.steps.edit_wanted.emit, 0))
    pilot.dialog(QDialog).close()
    stepping = state.recipe.stepping
    filtered = replace(stepping, steps=(FormulaFilter("Sales > 0"), *stepping.steps))
    add_a_filter = partial(state.set_stepping, filtered, Text("filtering"))

    def start_and_stop() -> None:
        add_a_filter()
        pilot.pause(MILLISECONDS_BEFORE_STOP)
        state.stop()

    yield Feature(f"Put a filter first, and stop after {MILLISECONDS_BEFORE_STOP / 1_000} s", start_and_stop)
    yield Feature("Put a filter first", add_a_filter)
    yield Feature("Save", commands.save_as, "work.rime")
    yield Feature("Reopen", commands.open, "work.rime")


def log(pilot: Pilot) -> None:
    shape = steps.SHAPES[0]
    source = pilot.folder / "log.csv"
    # In another process, so that its memory does not count.
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as writer:
        writer.submit(steps.write_log, shape, source).result()
    heading(shape.name, "Seconds / longest stall (ms) / peak MB")
    for feature in segmenting(pilot, source):
        line([feature.name, measure_in_window(pilot, feature)])


def drawing(pilot: Pilot) -> None:
    state = pilot.state
    # Its copy of a million rows would be written while frames are timed.
    pilot.window.recovery.close()
    pilot.do(pilot.commands.open, write_table(pilot.folder / "in.csv", *SHAPES["1M"]))
    pilot.do(lambda: state.run(state.recipe.with_settings(k=GROUPS)))
    compare_with_scatter_plot_item(pilot)
    measure_cost_of_live_views(pilot)


def compare_with_scatter_plot_item(pilot: Pilot) -> None:
    chart = pilot.space.map.chart
    cloud = chart.data.cloud
    brushes = np.array([pg.mkBrush(pg.intColor(cluster)) for cluster in range(GROUPS)])
    item = pg.ScatterPlotItem(pen=None, size=2)
    peer = pg.PlotWidget()
    peer.resize(chart.size())
    peer.addItem(item)
    peer.show()
    item.setData(cloud.xs, cloud.ys, brush=brushes[cloud.labels])
    pilot.pause(300)

    def compare(name: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
        our_seconds = seconds_for_a_frame(chart, ours)
        their_seconds = seconds_for_a_frame(peer, theirs)
        line([name, f"{1_000 * our_seconds:.0f}", f"{their_seconds / our_seconds:.0f}×"])

    heading("At 1M rows", "Milliseconds", "Speed / ScatterPlotItem")
    compare(
        "Recolour",
        ours=lambda: chart.show_data(replace(chart.data, cloud=replace(cloud))),
        theirs=lambda: item.setBrush(brushes[cloud.labels]),
    )
    compare("Pan", ours=lambda: chart.view.translateBy(x=0.05), theirs=lambda: peer.getViewBox().translateBy(x=0.05))
    closer = (0.95, 0.95)
    compare("Zoom", ours=lambda: chart.view.scaleBy(closer), theirs=lambda: peer.getViewBox().scaleBy(closer))
    peer.close()


def seconds_for_a_frame(plot: QAbstractScrollArea, change: Callable[[], object]) -> float:
    def change_and_paint() -> None:
        change()
        plot.viewport().repaint()

    return float(np.median([timed(change_and_paint)[1] for _ in range(REPEATS)]))


def measure_cost_of_live_views(pilot: Pilot) -> None:
    state = pilot.state
    recipe = state.recipe.with_settings(k=20, method="rime", params=RimeParams(iterations=150))
    search = recipe.search
    iteration_times: list[float] = []

    def note_drawn_iteration() -> None:
        if state.live and state.live.frames:
            iteration_times.append(time.perf_counter())

    def note_iteration(event: Progress) -> None:
        if isinstance(event, Iteration):
            iteration_times.append(time.perf_counter())

    def run_watched() -> None:
        pilot.do(lambda: state.run(recipe))

    def run_alone() -> None:
        task = run_method(state.result.points, search.k, method=search.method, params=search.params, seed=search.seed)
        finish(task, note_iteration)

    def from_first_iteration_to_last(run: Callable[[], None]) -> float:
        iteration_times.clear()
        run()
        return iteration_times[-1] - iteration_times[0]

    state.live_changed.connect(note_drawn_iteration)
    in_turns = [[from_first_iteration_to_last(run) for run in (run_watched, run_alone)] for _ in range(REPEATS)]
    watched, alone = np.median(in_turns, axis=0)
    print(f"\nThe engine takes {watched / alone - 1:.0%} longer with the live views.")


def start_up(pilot: Pilot) -> None:
    ours = seconds_until_shown(
        "import rimegui.app, rimegui.window.errors, rimegui.window.warming",
        "window = rimegui.window.main_window.MainWindow()",
    )
    theirs = seconds_until_shown("import pyqtgraph", "window = pyqtgraph.PlotWidget()")
    print(f"\nThe first window is up in {ours:.2f} s, {ours / theirs:.2f} times an empty pyqtgraph window.")


def seconds_until_shown(*making_a_window: str) -> float:
    before = ["import os", "from PySide6.QtWidgets import QApplication", "app = QApplication([])"]
    after = ["window.show()", "app.processEvents()", "os._exit(0)"]
    script = "\n".join([*before, *making_a_window, *after])
    return min(timed(subprocess.run, [sys.executable, "-c", script], check=True)[1] for _ in range(REPEATS))


def cycles(pilot: Pilot) -> None:
    source = write_table(pilot.folder / "in.csv", rows=30_000, columns=12)
    tabs = pilot.space.tabs
    megabytes = []
    for cycle in range(60):
        pilot.do(pilot.commands.open, source)
        pilot.do(pilot.commands.run)
        tabs.setCurrentIndex(cycle % tabs.count())
        gc.collect()
        megabytes.append(psutil.Process().memory_info().rss / MEGABYTE)
    early = np.median(megabytes[5:15])
    late = np.median(megabytes[-10:])
    print(f"\nMemory after 10 cycles of open and run: {early:.0f} MB. After 50 more: {late:.0f} MB.")


def main() -> None:
    benchmarks = {benchmark.__name__: benchmark for benchmark in (start_up, cycles, features, log, drawing)}
    for name in sys.argv[1:] or benchmarks:
        with piloted() as pilot:
            pilot.do(partial(settle_in, pilot.window))
            benchmarks[name](pilot)


if __name__ == "__main__":
    main()
