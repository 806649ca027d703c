"""Many runs with one learner each, which step in one message."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import vector
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .process import File, Process, only, refuse_options, reset_order
from .spaces import Observation, action_space_of, observation_space_of

_Step = tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]


class VectorEnv(vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """A copy that has ended is reset by the next step, which leaves its action unused."""

    def __init__(
        self,
        file: File,
        n: int,
        *,
        command: File | Sequence[str] = "aorsim",
        steps: int | None = None,
        set: Mapping[str, float | bool | str] | None = None,
    ) -> None:
        self._process = Process(file, n, command, steps, set)
        learner = only(self._process.learners)
        self._ids = [learner[0]] * n
        self._has_ended = [False] * n
        self.num_envs = n
        self.metadata = {"autoreset_mode": vector.AutoresetMode.NEXT_STEP}
        self.single_observation_space = observation_space_of(learner)
        self.single_action_space = action_space_of(self._process.controls[learner[1]])
        self.observation_space = batch_space(self.single_observation_space, n)
        self.action_space = batch_space(self.single_action_space, n)
        self._is_seeded = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """One seed stands for seed, seed + 1 and so on."""
        refuse_options(options)
        seeds = self._seeds_from(seed)
        if len(seeds) != self.num_envs:
            raise ValueError(f"There are {len(seeds)} seeds for {self.num_envs} copies.")
        self._is_seeded = True
        return self._exchange([reset_order(each) for each in seeds])[0], {}

    def step(self, actions: Any) -> _Step:
        if len(actions) != self.num_envs:
            raise ValueError(f"There are {len(actions)} actions for {self.num_envs} copies.")
        rows = np.asarray(actions).reshape(self.num_envs, -1).tolist()
        copies = zip(self._ids, self._has_ended, rows, strict=True)
        return self._exchange([{"reset": None} if ended else {"step": {id: row}} for id, ended, row in copies])

    def close_extras(self, **kwargs: Any) -> None:
        self._process.close()

    def _seeds_from(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if isinstance(seed, Sequence):
            return seed
        if seed is None and self._is_seeded:
            return [None] * self.num_envs
        # Left to themselves, all copies would take the scenario's own randomSeed.
        super().reset(seed=None if seed is None else int(seed))
        first = int(self.np_random.integers(2**48)) if seed is None else seed
        return range(first, first + self.num_envs)

    def _exchange(self, orders: Sequence[object]) -> _Step:
        ids, _, observations, rewards, terminated, truncated = zip(*map(only, self._process.ask(orders)), strict=True)
        ends = np.array(terminated), np.array(truncated)
        self._ids = list(ids)
        self._has_ended = (ends[0] | ends[1]).tolist()
        return np.array(observations, np.float32), np.array(rewards, np.float64), *ends, {}
