import subprocess
import sys

from support.tables import write_csv

INSPECT = """
import sys
from rimegui.cli.main import {start}
{start}()
print("pandas" in sys.modules)
"""


def loads_pandas(start, path):
    command = [sys.executable, "-c", INSPECT.format(start=start), "inspect", str(path)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[-1] == "True"


def test_the_command_does_not_wait_for_a_pandas_that_is_installed(tmp_path):
    path = write_csv(tmp_path / "shops.csv", [["Shop", "Sales"], ["A", 1], ["B", 2], ["C", 4]])

    assert loads_pandas("main", path)
    assert not loads_pandas("process", path)
