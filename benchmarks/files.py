"""Reading, running and applying on large CSV files, against pandas and scikit-learn.

uv run --group benchmarks benchmarks/files.py
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from common import fastest, generated, heading, line
from processes import OURS, Cost, cost_of, our_cost

from core.base.tasks import finish
from core.readers.reading import read_table

#: What an analyst would write in place of `run` and `apply`. Each takes the table, the output and the model.
THEIR_RUN = """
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
THEIR_APPLY = """
import pickle, sys
import pandas as pd
scaler, model = pickle.load(open(sys.argv[3], "rb"))
table = pd.read_csv(sys.argv[1])
table["Cluster"] = model.predict(scaler.transform(table.select_dtypes("number")))
table.to_csv(sys.argv[2], index=False)
"""

MILLION = 1_000_000
#: The generated table has an ID, and this many columns of numbers in this many overlapping groups.
NUMBER_COLUMNS = 11
K = 6


def table_of(rows: int, id_prefix: str = "C") -> pd.DataFrame:
    """Its columns are in very different units, as those of a real table are."""
    spreads = np.geomspace(1, 3_000, NUMBER_COLUMNS)
    means = np.geomspace(10, 30_000, NUMBER_COLUMNS)
    points = generated("overlapping", rows, NUMBER_COLUMNS, K) * spreads + means
    table = pd.DataFrame(points.round(2), columns=[f"value {column}" for column in range(NUMBER_COLUMNS)])
    table.insert(0, "id", [f"{id_prefix}{row:08}" for row in range(rows)])
    return table


def measure_reading(folder: Path) -> None:
    path = folder / "reading.csv"
    heading("Reading and typing 1M × 12", "Seconds", "Time / pandas.read_csv")
    for name, id_prefix, style in [
        ("Semicolons and decimal commas", "C", {"sep": ";", "decimal": ","}),
        ("GBK", "客户", {"encoding": "gbk"}),
        ("Plain", "C", {}),
    ]:
        table_of(MILLION, id_prefix).to_csv(path, index=False, **style)
        _, theirs = fastest(3, pd.read_csv, path, **style)
        _, ours = fastest(3, lambda: finish(read_table(path)))
        line([name, f"{ours:.2f}", f"{ours / theirs:.2f}"])
    path.unlink()


def measure_commands(folder: Path) -> None:
    def plain_file(rows: int) -> Path:
        path = folder / f"{rows}.csv"
        table_of(rows).to_csv(path, index=False)
        return path

    tiny = plain_file(100)
    small = plain_file(100_000)
    big = plain_file(MILLION)
    out = folder / "out.csv"
    our_model = folder / "model.rime"
    their_model = folder / "model.pickle"

    saving = ["run", small, "-k", K, "--method", "rime", "--save", our_model, "--model-only"]
    cost_of(OURS, *saving)
    idle = our_cost(["run", tiny, "-k", K, "--method", "rime", "--out", out])
    small_run = our_cost(["run", small, "-k", K, "--method", "rime", "--out", out])
    big_run = our_cost(["run", big, "-k", K, "--method", "rime", "--out", out])
    big_apply = our_cost(["apply", our_model, big, "--out", out])
    their_run = cost_of(THEIR_RUN, big, out, their_model)
    their_apply = cost_of(THEIR_APPLY, big, out, their_model)

    def compared(ours: Cost, theirs: Cost) -> list[str]:
        file_megabytes = big.stat().st_size / 2**20
        memory = (ours.peak_megabytes - idle.peak_megabytes) / file_megabytes
        return [f"{ours.seconds:.2f}", f"{theirs.seconds / ours.seconds:.1f}×", f"{memory:.1f}"]

    heading("Whole process", "Seconds", "Speed / pandas and scikit-learn", "Peak memory above idle / file")
    line(["`run -k 6 --method rime --out`, 100 rows", f"{idle.seconds:.2f}", "", ""])
    line(["`run -k 6 --method rime --out`, 100k rows", f"{small_run.seconds:.2f}", "", ""])
    line(["`run -k 6 --method rime --out`, 1M rows", *compared(big_run, their_run)])
    line(["`apply --out`, 1M rows", *compared(big_apply, their_apply)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure_reading(Path(scratch))
        measure_commands(Path(scratch))
