"""Several learners in one run, in the shape of PettingZoo's parallel interface."""

from collections.abc import Mapping, Sequence
from typing import Any

from gymnasium import spaces

from .process import File, Process, Row, reset_order
from .spaces import Observation, action_space_of, listed, observation_in, observation_space_of

_Infos = dict[str, dict[str, Any]]


class ParallelEnv:
    """An agent is named by its type and id, as in `Robot_3`. One that is born later joins `possible_agents` then."""

    def __init__(
        self,
        file: File,
        *,
        command: File | Sequence[str] = "aorsim",
        steps: int | None = None,
        set: Mapping[str, float | bool | str] | None = None,
    ) -> None:
        self._process = Process(file, 1, command, steps, set).greet()
        self._ids: dict[str, int] = {}
        self.metadata: dict[str, Any] = {"name": "aorsim", "render_modes": []}
        self.agents: list[str] = []
        self.possible_agents: list[str] = []
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self._named(self._process.learners)

    @property
    def unwrapped(self) -> "ParallelEnv":
        return self

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], _Infos]:
        """PettingZoo requires that any `options` are accepted. None has a meaning here."""
        learners = self._exchange(reset_order(seed))
        return {name: observation_in(row) for name, row in learners.items()}, {name: {} for name in learners}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        for name in actions.keys() - self._ids.keys():
            raise ValueError(f"There is an action for {name!r}, which is no agent.")
        learners = self._exchange({"step": {self._ids[name]: listed(action) for name, action in actions.items()}})
        return (
            {name: observation_in(row) for name, row in learners.items()},
            {name: float(row[3]) for name, row in learners.items()},
            {name: row[4] for name, row in learners.items()},
            {name: row[5] for name, row in learners.items()},
            {name: {} for name in learners},
        )

    def close(self) -> None:
        self._process.close()

    def _exchange(self, order: object) -> dict[str, Row]:
        learners = self._named(self._process.ask([order])[0])
        self.agents = [name for name, row in learners.items() if not (row[4] or row[5])]
        return learners

    def _named(self, rows: list[Row]) -> dict[str, Row]:
        learners = {f"{row[1]}_{row[0]}": row for row in rows}
        for name, row in learners.items():
            if name not in self._ids:
                self._ids[name] = row[0]
                self.possible_agents.append(name)
                self.observation_spaces[name] = observation_space_of(row)
                self.action_spaces[name] = action_space_of(self._process.controls[row[1]])
        return learners
