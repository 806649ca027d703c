import re
import subprocess
import sys
from pathlib import Path


def test_the_script_of_the_manual_learns_to_balance():
    page = (Path(__file__).parents[2] / "docs/learning.md").read_text()
    (script,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert output.endswith("Balanced for 500 steps.\n")
