"""Reading, running and applying on large CSV files, against pandas and scikit-learn.

uv run --group benchmarks benchmarks/files.py
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from common import fastest, generated, heading, line

from core.base.tasks import finish
from core.readers.reading import read_table

FIT = """
import pickle, sys
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler
table = pd.read_csv(sys.argv[1])
scaler = StandardScaler()
model = KMeans(6, n_init=10, random_state=0)
table["Cluster"] = model.fit_predict(scaler.fit_transform(table.select_dtypes("number")))
table.to_csv(sys.argv[2], index=False)
pickle.dump((scaler, model), open(sys.argv[3], "wb"))
"""
PREDICT = """
import pickle, sys
import pandas as pd
scaler, model = pickle.load(open(sys.argv[3], "rb"))
table = pd.read_csv(sys.argv[1])
table["Cluster"] = model.predict(scaler.transform(table.select_dtypes("number")))
table.to_csv(sys.argv[2], index=False)
"""
OURS = "import sys; from rimegui.cli.main import process; sys.exit(process())"
#: A child inherits its parent's peak memory, so a small process starts the one that is measured.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def table_of(count: int, prefix: str = "C") -> pd.DataFrame:
    points = generated("overlapping", count, 11, 6) * np.geomspace(1, 3_000, 11) + np.geomspace(10, 30_000, 11)
    table = pd.DataFrame(points.round(2), columns=[f"value {c}" for c in range(11)])
    table.insert(0, "id", [f"{prefix}{row:08}" for row in range(count)])
    return table


def process(script: str, *arguments: object) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    command = [sys.executable, "-c", MEASURE, sys.executable, "-c", script, *map(str, arguments)]
    peak = int(subprocess.run(command, check=True, capture_output=True).stdout)
    return time.perf_counter() - start, peak / 1024


def main(folder: Path) -> None:
    heading("Reading and typing 1M × 12", "Seconds", "Time / pandas.read_csv")
    for name, prefix, style in [
        ("Semicolons and decimal commas", "C", {"sep": ";", "decimal": ","}),
        ("GBK", "客户", {"encoding": "gbk"}),
        ("Plain", "C", {}),
    ]:
        table_of(1_000_000, prefix).to_csv(folder / "big.csv", index=False, **style)
        theirs = fastest(3, pd.read_csv, folder / "big.csv", **style)[1]
        ours = fastest(3, lambda: finish(read_table(folder / "big.csv")))[1]
        line([name, f"{ours:.2f}", f"{ours / theirs:.2f}"])

    for name, count in (("tiny", 100), ("small", 100_000)):
        table_of(count).to_csv(folder / f"{name}.csv", index=False)
    big, out = folder / "big.csv", folder / "out.csv"
    process(OURS, "run", folder / "small.csv", "-k", 6, "--save", folder / "a.rime", "--model-only")
    idle, small, run = (
        min(process(OURS, "run", folder / f"{x}.csv", "-k", 6, "--out", out) for _ in range(2))
        for x in ("tiny", "small", "big")
    )
    apply = min(process(OURS, "apply", folder / "a.rime", big, "--out", out) for _ in range(2))
    fit, predict = (process(script, big, out, folder / "model") for script in (FIT, PREDICT))
    size = big.stat().st_size / 2**20
    heading("Whole process", "Seconds", "Speed / pandas and scikit-learn", "Peak memory above idle / file")
    line(["`run -k 6 --out`, 100 rows", f"{idle[0]:.2f}", "", ""])
    line(["`run -k 6 --out`, 100k rows", f"{small[0]:.2f}", "", ""])
    line(["`run -k 6 --out`, 1M rows", f"{run[0]:.2f}", f"{fit[0] / run[0]:.1f}×", f"{(run[1] - idle[1]) / size:.1f}"])
    line(
        [
            "`apply --out`, 1M rows",
            f"{apply[0]:.2f}",
            f"{predict[0] / apply[0]:.1f}×",
            f"{(apply[1] - idle[1]) / size:.1f}",
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
