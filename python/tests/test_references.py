"""What the command writes, read or recomputed by other people's programs."""

import subprocess

import numpy as np
import pandas as pd
import pytest
from SALib.analyze import sobol

SCENARIO = """<SimulationScenario scenarioName="S"><SimulationParameters simulationSteps="3"/><SimulationModel>
<Globals>
  <GlobalVariable name="a" dataType="Float"/><GlobalVariable name="b" dataType="Float"/>
  <GlobalVariable name="c" dataType="Float"/>
</Globals>
<Statistics><Variable name="f" expr="Math.sin(Global.a) * (1 + 0.1 * Global.c ** 4) + 7 * Math.sin(Global.b) ** 2"/>
</Statistics>
<EntityTypes><ObjectType name="Thing">
  <Attribute name="count" type="Integer"/><Attribute name="size" type="Float" initialValue="0.1"/>
  <Attribute name="on" type="Boolean" initialValue="true"/><Attribute name="word" type="String" initialValue="=é"/>
  <ReferenceProperty name="friend" type="Thing"/>
</ObjectType></EntityTypes></SimulationModel>
<InitialState><Objects type="Thing" count="40000"/></InitialState></SimulationScenario>"""


def aorsim(folder, text, line):
    (folder / "s.xml").write_text(text)
    subprocess.run(["aorsim", *line.split()], cwd=folder, check=True)


def test_pandas_reads_typed_parquet_of_several_row_groups(tmp_path):
    aorsim(tmp_path, SCENARIO, "run s.xml --every 1 --table Thing=t.parquet --stats s.parquet")
    table = pd.read_parquet(tmp_path / "t.parquet")
    assert table.groupby("step").size().to_dict() == {1: 40000, 2: 40000, 3: 40000}
    assert [table[name].dtype.kind for name in ("id", "count", "size", "on")] == ["i", "i", "f", "b"]
    assert table.iloc[-1][["size", "on", "word"]].tolist() == [0.1, True, "=é"]
    assert table["friend"].isna().all()
    assert pd.read_parquet(tmp_path / "s.parquet")["step"].tolist() == [1, 2, 3]


def test_pandas_reads_a_table_with_no_rows(tmp_path):
    aorsim(tmp_path, SCENARIO.replace("40000", "0"), "run s.xml --table Thing=t.parquet")
    assert pd.read_parquet(tmp_path / "t.parquet").shape == (0, 10)


def test_salib_finds_the_same_indices_in_our_runs(tmp_path):
    ranges = " ".join(f"--vary {name}=-3.14159265:3.14159265" for name in "abc")
    aorsim(tmp_path, SCENARIO.replace("40000", "0"), f"sweep s.xml --sobol 1024 {ranges} -o out")
    # SALib has B last in each group.
    runs = pd.read_csv(tmp_path / "out/runs.csv")["f"].to_numpy().reshape(-1, 5)[:, [0, 2, 3, 4, 1]]
    problem = {"num_vars": 3, "names": np.array(list("abc")), "bounds": [[-np.pi, np.pi]] * 3}
    theirs = sobol.analyze(problem, runs.ravel(), calc_second_order=False, num_resamples=1000, seed=1)
    ours = pd.read_csv(tmp_path / "out/sensitivity.csv")
    for column, key in (("first", "S1"), ("total", "ST")):
        assert ours[column].to_numpy() == pytest.approx(theirs[key], abs=0.002)
        assert ours[f"{column}.ci95"].to_numpy() == pytest.approx(theirs[f"{key}_conf"], rel=0.15)
    assert ours["total"].to_numpy() == pytest.approx([0.5576, 0.4424, 0.2437], abs=0.04)
