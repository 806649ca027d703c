"""Many runs with one learner each, which step in one message to each of a few processes."""

import binascii
import itertools
import json
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import vector
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .process import File, Process, only, refuse_options, reset_order
from .spaces import Observation, action_space_of, observation_space_of

_Step = tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]

# Fewer copies than this gain less from a process of their own than its message costs.
_COPIES_PER_PROCESS = 8


def _default_processes(copies: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, copies // _COPIES_PER_PROCESS))


def _shares(copies: int, processes: int) -> list[slice]:
    if copies < 1:
        raise ValueError(f"There must be at least one copy, not {copies}.")
    if not 1 <= processes <= copies:
        raise ValueError(f"processes must be from 1 to the number of copies, {copies}, but is {processes}.")
    bounds = [copies * index // processes for index in range(processes + 1)]
    return [slice(start, end) for start, end in itertools.pairwise(bounds)]


class VectorEnv(vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """A copy that has ended is reset by the next step, which leaves its action unused.

    The copies are shared out among `processes`, by default one for each core. No result depends on their number.
    """

    def __init__(
        self,
        file: File,
        n: int,
        *,
        processes: int | None = None,
        command: File | Sequence[str] = "aorsim",
        steps: int | None = None,
        set: Mapping[str, float | bool | str] | None = None,
    ) -> None:
        self._processes: list[Process] = []
        self._shares = _shares(n, _default_processes(n) if processes is None else processes)
        try:
            for share in self._shares:
                self._processes.append(Process(file, share.stop - share.start, command, steps, set, share.start > 0))
            first, *_ = [process.greet() for process in self._processes]
            learner = only(first.learners)
        except BaseException:
            self.close()
            raise
        self._controls = first.controls[learner[1]]
        self._low = np.array([[control["min"] for control in self._controls]] * n, np.float64)
        self._high = np.array([[control["max"] for control in self._controls]] * n, np.float64)
        self.num_envs = n
        self.metadata = {"autoreset_mode": vector.AutoresetMode.NEXT_STEP}
        self.single_observation_space = observation_space_of(learner)
        self.single_action_space = action_space_of(self._controls)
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
        orders = [reset_order(each) for each in seeds]
        for process, share in zip(self._processes, self._shares, strict=True):
            process.send(json.dumps(orders[share]).encode())
        answers = [process.receive() for process in self._processes]
        return np.array([only(rows)[2] for answer in answers for rows in answer], np.float32), {}

    def step(self, actions: Any) -> _Step:
        if len(actions) != self.num_envs:
            raise ValueError(f"There are {len(actions)} actions for {self.num_envs} copies.")
        table = np.ascontiguousarray(actions, np.float64).reshape(self.num_envs, -1)
        # No process may move if another is going to refuse its actions.
        if len(self._processes) > 1 and not self._is_plainly_allowed(table):
            self._send_actions(table, b'{"actions":"%b","checkOnly":true}')
            for process in self._processes:
                process.receive()
        self._send_actions(table, b'{"actions":"%b"}')
        data = b"".join([process.receive_table() for process in self._processes])
        rows = np.frombuffer(data, np.float64).reshape(self.num_envs, -1)
        return rows[:, :-3].astype(np.float32), rows[:, -3].copy(), rows[:, -2] > 0, rows[:, -1] > 0, {}

    def close_extras(self, **kwargs: Any) -> None:
        for process in self._processes:
            process.close()

    def _seeds_from(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if isinstance(seed, Sequence):
            return seed
        if seed is None and self._is_seeded:
            return [None] * self.num_envs
        # Left to themselves, all copies would take the scenario's own randomSeed.
        super().reset(seed=None if seed is None else int(seed))
        first = int(self.np_random.integers(2**48)) if seed is None else seed
        return range(first, first + self.num_envs)

    def _is_plainly_allowed(self, table: NDArray[np.float64]) -> bool:
        """The processes have the last word on all other actions, and name what is wrong with one."""
        if table.shape != self._low.shape:
            return False
        nearest = np.rint(table) if self._controls[0]["isChoice"] else table
        # These two replace NaN by the bound.
        return bool(np.fmin(np.fmax(nearest, self._low), self._high).tobytes() == table.tobytes())

    def _send_actions(self, table: NDArray[np.float64], form: bytes) -> None:
        for process, share in zip(self._processes, self._shares, strict=True):
            process.send(form % binascii.b2a_base64(table[share].data, newline=False))
