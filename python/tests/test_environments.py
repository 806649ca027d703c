import os
import signal
import subprocess
import sys
import time

import aorsim
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env

SCENARIO = """<SimulationScenario scenarioName="Walk"><SimulationParameters simulationSteps="9"/>
<SimulationModel><EntityTypes><AgentType name="Walker">
  <Attribute name="move" type="Integer" minValue="-1" maxValue="2"/><Attribute name="place" type="Float"/>
  <Learner observe="[this.place]" act="move" reward="this.move" done="this.place >= 4"/>
  <ReactionRule name="Go" agentVariable="me"><ON-EACH-SIMULATION-STEP/><DO><Code>CODE</Code></DO></ReactionRule>
</AgentType></EntityTypes></SimulationModel><InitialState>AGENTS</InitialState></SimulationScenario>"""


@pytest.fixture
def walk(tmp_path):
    def write(count=1, code="me.place += me.move"):
        agents = "".join(f'<Agent type="Walker" id="{id + 1}"/>' for id in range(count))
        path = tmp_path / "a walk.xml"
        path.write_text(SCENARIO.replace("AGENTS", agents).replace("CODE", code))
        return path

    return write


def test_gymnasium_accepts_it(walk):
    check_env(aorsim.Env("cart-pole", render_mode="rgb_array"))
    check_env(aorsim.Env(walk()))


def test_a_frame_shows_the_orange_pole():
    env = aorsim.Env("cart-pole", render_mode="rgb_array")
    env.reset(seed=1)
    assert (env.render() == [0xEC, 0x6A, 0x3A]).all(axis=2).any()


def test_a_copy_is_reset_by_the_step_after_its_end(walk):
    env = aorsim.VectorEnv(walk(), 2)
    assert env.single_action_space == spaces.Discrete(4, start=-1)
    env.reset(seed=1)
    steps = [env.step([2, 1]) for _ in range(3)]
    assert [step[0].tolist() for step in steps] == [[[2], [1]], [[4], [2]], [[0], [3]]]
    assert [step[1].tolist() for step in steps] == [[2, 1], [2, 1], [0, 1]]
    assert [step[2].tolist() for step in steps] == [[False, False], [True, False], [False, False]]


def test_copies_are_single_environments_with_rising_seeds():
    single = aorsim.Env("cart-pole")
    observations, _ = aorsim.VectorEnv("cart-pole", 3).reset(seed=5)
    assert np.array_equal(observations, [single.reset(seed=seed)[0] for seed in (5, 6, 7)])


@pytest.mark.parametrize("processes", [1, 2, 3])
def test_copies_go_as_single_environments_do_in_any_number_of_processes(processes):
    env = aorsim.VectorEnv("cart-pole", 4, processes=processes, steps=20)
    env.reset(seed=5)
    actions = np.random.default_rng(1).uniform(-1, 1, (60, 4, 1))
    steps = [env.step(action) for action in actions]
    assert any(step[2].any() for step in steps) and any(step[3].any() for step in steps)
    single = aorsim.Env("cart-pole", steps=20)
    for copy in range(4):
        single.reset(seed=5 + copy)
        has_ended = False
        for action, step in zip(actions, steps, strict=True):
            expected = (single.reset()[0], 0, False, False) if has_ended else single.step(action[copy])
            assert all(np.array_equal(step[part][copy], expected[part]) for part in range(4))
            has_ended = expected[2] or expected[3]


@pytest.mark.parametrize("processes", [1, 2])
def test_a_wrong_action_moves_no_copy(walk, processes):
    env = aorsim.VectorEnv(walk(), 2, processes=processes)
    env.reset()
    for wrong, shown in ((3, "3"), (-2, "-2"), (0.5, "0.5"), (np.nan, "NaN")):
        with pytest.raises(ValueError, match=f"move must be a whole number from -1 to 2, but is {shown}"):
            env.step([1, wrong])
    with pytest.raises(ValueError, match=r"must be \[move\], but is a list of 2"):
        env.step([[1, 1], [1, 1]])
    assert env.step([1, 1])[0].tolist() == [[1], [1]]


def test_the_action_of_a_copy_that_has_ended_may_be_anything(walk):
    env = aorsim.VectorEnv(walk(), 2, processes=2)
    env.reset()
    for _ in range(2):
        env.step([2, 1])
    assert env.step([np.nan, 1])[0].tolist() == [[0], [3]]


def test_a_fault_in_one_process_names_its_line_and_a_reset_starts_all_anew(walk):
    env = aorsim.VectorEnv(walk(code="me.place += me.move === 2 ? Sim.get(99).place : me.move"), 2, processes=2)
    with pytest.raises(ValueError, match="Call reset first"):
        env.step([1, 1])
    env.reset()
    with pytest.raises(aorsim.ScenarioError, match=r"walk\.xml:5:"):
        env.step([2, 1])
    assert env.reset()[0].tolist() == [[0], [0]]
    assert env.step([1, -1])[0].tolist() == [[1], [-1]]


def test_it_goes_on_after_ctrl_c(walk, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    env = aorsim.VectorEnv(walk(), 2, processes=2)
    env.reset()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(aorsim.process.Process, "_read", interrupt)
        env.step([1, -1])
    # Half of an answer has been read, and half of a message written.
    env._processes[0]._child.stdout.read(5)
    env._processes[1]._child.stdin.write(b'{"act')
    assert env.step([1, -1])[0].tolist() == [[2], [-2]]


def test_a_vector_refuses_several_learners_and_more_processes_than_copies(walk):
    with pytest.raises(ValueError, match="exactly one learner"):
        aorsim.VectorEnv(walk(2), 2, processes=2)
    with pytest.raises(ValueError, match="processes must be from 1 to the number of copies"):
        aorsim.VectorEnv(walk(), 2, processes=3)


def test_agents_end_one_by_one(walk):
    env = aorsim.ParallelEnv(walk(2))
    env.reset(seed=1)
    for _ in range(2):
        _, rewards, terminated, _, _ = env.step({"Walker_1": 2, "Walker_2": 1})
    assert (rewards, terminated) == ({"Walker_1": 2, "Walker_2": 1}, {"Walker_1": True, "Walker_2": False})
    assert (env.agents, env.possible_agents) == (["Walker_2"], ["Walker_1", "Walker_2"])


def test_a_fault_names_its_line(walk):
    env = aorsim.Env(walk(code="Sim.get(99).place"))
    env.reset()
    with pytest.raises(aorsim.ScenarioError, match=r"walk\.xml:5:"):
        env.step(0)
    with pytest.raises(aorsim.ScenarioError, match=r"walk\.xml:5:"):
        aorsim.Env(walk(code="me.place +="))


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] not in ("", "Z")


def test_the_child_ends_with_a_killed_parent_even_in_an_endless_loop(walk):
    script = "import aorsim, sys; e = aorsim.Env(sys.argv[1]); e.reset(); print(e._process._child.pid); e.step(0)"
    parent = subprocess.Popen([sys.executable, "-uc", script, walk(code="for (;;);")], stdout=subprocess.PIPE)
    child = int(parent.stdout.readline())
    time.sleep(0.5)
    parent.kill()
    deadline = time.monotonic() + 30
    while is_running(child) and time.monotonic() < deadline:
        time.sleep(0.1)
    has_survived = is_running(child)
    if has_survived:
        os.kill(child, signal.SIGKILL)
    assert not has_survived
