"""Every feature through the window and the command line: time, peak memory and the event loop's longest stall.

Run it on a real or virtual screen: uv run benchmarks/window.py [features drawing start_up cycles]
"""

import gc
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.csv
from common import generated, heading, line, timed
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog

from core.base.tasks import finish
from core.engine.iteration import Iteration
from core.engine.methods.running import run_method
from core.engine.methods.settings import MixtureParams, RimeParams
from rimegui.charts.plot import pg
from rimegui.selftest.pilot import Pilot, piloted
from rimegui.window.warming import settle_in

SHAPES = {"1k": (1_000, 12), "100k": (100_000, 12), "1M": (1_000_000, 12), "5,000 × 1,000": (5_000, 1_000)}


def write_table(path: Path, count: int, columns: int) -> Path:
    points = generated("skewed", count, columns - 2, 7, seed=count).round(3)
    regions = np.array(["North", "South", "East", "West"])[(points[:, 0] * 1_000).astype(int) % 4]
    table = {
        "id": [f"R{row}" for row in range(count)],
        "region": regions,
        **{f"v{c}": x for c, x in enumerate(points.T)},
    }
    pyarrow.csv.write_csv(pa.table(table), path, pyarrow.csv.WriteOptions(quoting_style="none"))
    return path


def peak_memory(process: psutil.Process, busy: threading.Event, peaks: list[int]) -> None:
    while busy.is_set() and process.is_running():
        peaks.append(process.memory_info().rss)
        time.sleep(0.02)


def measured(pilot: Pilot, action: object, file: str | Path = "") -> str:
    """Seconds / longest stall in milliseconds / peak megabytes."""
    beats, peaks, busy = [time.perf_counter()], [0], threading.Event()
    timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    busy.set()
    threading.Thread(target=peak_memory, args=(psutil.Process(), busy, peaks)).start()
    timer.start()
    _, seconds = timed(pilot.do, action, file)
    pilot.pause(60)
    busy.clear()
    timer.stop()
    return f"{seconds:.2f} / {1_000 * max(b - a for a, b in pairwise(beats)):.0f} / {max(peaks) / 2**20:,.0f}"


def command(*arguments: object) -> str:
    start, peak = time.perf_counter(), 0
    child = psutil.Popen([sys.executable, "-m", "rimegui.cli.main", *map(str, arguments)], stdout=subprocess.DEVNULL)
    while child.poll() is None:
        peak = max(peak, child.memory_info().rss)
        time.sleep(0.01)
    assert child.returncode == 0
    return f"{time.perf_counter() - start:.2f} / – / {peak / 2**20:,.0f}"


def time_features(pilot: Pilot, source: Path) -> dict[str, str]:
    state, commands, found = pilot.state, pilot.commands, {}

    def note(name: str, action: object, file: str | Path = "") -> None:
        found[name] = measured(pilot, action, file)

    note("Open", commands.open, source)
    space = pilot.space
    note("Run on Auto, with every analysis", commands.run)
    note("Run with another K", lambda: state.run(state.recipe.with_settings(k=7)))
    note("Select a cluster", lambda: pilot.space.clusters.cards.toggle(1))
    note("Zoom the map", lambda: space.map.chart.view.scaleBy((0.5, 0.5)))
    note("Replay one step", lambda: space.map.slider.setValue(1))
    note("Rename", lambda: state.rename(0, "First"))
    for view in ("profiles", "choose_k", "rows"):
        note(f"Show {view.replace('_k', ' K')}", partial(space.tabs.setCurrentWidget, getattr(space, view)))
    note("Sort the rows", lambda: space.rows.table.horizontalHeader().setSortIndicator(6, Qt.SortOrder.DescendingOrder))
    note("Scroll the rows", lambda: space.rows.table.verticalScrollBar().setValue(space.rows.model.rowCount() // 2))
    space.tabs.setCurrentWidget(space.compare)
    note("Compare three methods, 3 runs", lambda: state.compare(["rime", "rime-classic", "kmeans++"], 3))
    space.tabs.setCurrentWidget(space.map)
    note("Export CSV", commands.export_rows, "out.csv")
    if state.inspection.table.rows * len(state.recipe.columns) < 2e6:
        note("Export XLSX", commands.export_rows, "out.xlsx")
    note("Export the map", commands.export_figure, "map.png")
    note("Export a PDF report", commands.export_report, "report.pdf")
    note("Save", commands.save_as, "work.rime")
    note("Reopen", commands.open, "work.rime")
    note("Apply", commands.apply, source)
    pilot.dialog(QDialog).close()
    mixture = state.recipe.with_settings(method="mixture", params=MixtureParams(covariance="diagonal"))
    note("Run a diagonal mixture", lambda: state.run(mixture))
    pilot.do(commands.save)
    out = pilot.folder / "cli.csv"
    found["`inspect`"] = command("inspect", source)
    found["`run --out`"] = command("run", source, "--out", out)
    found["`run -k 7 --json`"] = command("run", source, "-k", 7, "--json")
    found["`apply --out`"] = command("apply", pilot.folder / "work.rime", source, "--out", out)
    return found


def features(pilot: Pilot) -> None:
    results = [time_features(pilot, write_table(pilot.folder / "in.csv", *shape)) for shape in SHAPES.values()]
    heading("Seconds / longest stall (ms) / peak MB", *SHAPES)
    for name in results[0]:
        line([name, *(each.get(name, "") for each in results)])


def drawing(pilot: Pilot) -> None:
    """The map at a million rows against a ScatterPlotItem, and what the live views cost the engine."""
    state = pilot.state
    pilot.do(pilot.commands.open, write_table(pilot.folder / "in.csv", 1_000_000, 12))
    pilot.do(lambda: state.run(state.recipe.with_settings(k=7)))
    pilot.window.recovery.close()
    chart = pilot.space.map.chart
    cloud, peer, item = chart.data.cloud, pg.PlotWidget(), pg.ScatterPlotItem(pen=None, size=2)
    brushes = np.array([pg.mkBrush(pg.intColor(j)) for j in range(7)])
    peer.resize(chart.size())
    peer.addItem(item)
    peer.show()
    item.setData(cloud.xs, cloud.ys, brush=brushes[cloud.labels])
    pilot.pause(300)

    def frame(widget: object, change: object) -> float:
        return float(np.median([timed(lambda: (change(), widget.viewport().repaint()))[1] for _ in range(5)]))

    heading("At 1M rows", "Milliseconds", "Speed / ScatterPlotItem")
    for name, ours, theirs in (
        (
            "Recolour",
            lambda: chart.show_data(replace(chart.data, cloud=replace(cloud))),
            lambda: item.setBrush(brushes[cloud.labels]),
        ),
        ("Pan", lambda: chart.view.translateBy(x=0.05), lambda: peer.getViewBox().translateBy(x=0.05)),
        ("Zoom", lambda: chart.view.scaleBy((0.95, 0.95)), lambda: peer.getViewBox().scaleBy((0.95, 0.95))),
    ):
        fast, slow = frame(chart, ours), frame(peer, theirs)
        line([name, f"{1_000 * fast:.0f}", f"{slow / fast:.0f}×"])
    peer.close()

    recipe, times = state.recipe.with_settings(k=20, params=RimeParams(iterations=150)), []
    state.live_changed.connect(lambda: state.live and state.live.frames and times.append(time.perf_counter()))

    def watched() -> None:
        pilot.do(lambda: state.run(recipe))

    def alone() -> None:
        task = run_method(state.result.points, 20, "rime", recipe.search.params, 0)
        finish(task, lambda step: isinstance(step, Iteration) and times.append(time.perf_counter()))

    def from_first_iteration_to_last(run: Callable[[], None]) -> float:
        times.clear()
        run()
        return times[-1] - times[0]

    slow, fast = np.median([[from_first_iteration_to_last(run) for run in (watched, alone)] for _ in range(5)], axis=0)
    print(f"\nThe engine takes {slow / fast - 1:.0%} longer with the live views.")


def start_up(pilot: Pilot) -> None:
    def until_shown(make: str) -> float:
        lines = ["import os", "from PySide6.QtWidgets import QApplication", "app = QApplication([])", make]
        script = "\n".join([*lines, "window.show()", "app.processEvents()", "os._exit(0)"])
        return min(timed(subprocess.run, [sys.executable, "-c", script], check=True)[1] for _ in range(5))

    ours = until_shown("import rimegui.app\nfrom rimegui.window.main_window import MainWindow\nwindow = MainWindow()")
    theirs = until_shown("import pyqtgraph\nwindow = pyqtgraph.PlotWidget()")
    print(f"\nThe first window is up in {ours:.2f} s, {ours / theirs:.2f} times an empty pyqtgraph window.")


def cycles(pilot: Pilot) -> None:
    source, sizes = write_table(pilot.folder / "in.csv", 30_000, 12), []
    for cycle in range(60):
        pilot.do(pilot.commands.open, source)
        pilot.do(pilot.commands.run)
        pilot.space.tabs.setCurrentIndex(cycle % 5)
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss / 2**20)
    early, late = np.median(sizes[5:15]), np.median(sizes[-10:])
    print(f"\nMemory after 10 cycles of open and run: {early:.0f} MB. After 50 more: {late:.0f} MB.")


if __name__ == "__main__":
    for part in (start_up, cycles, features, drawing):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            with piloted() as window:
                window.do(partial(settle_in, window.window))
                part(window)
