"""One learner in one run."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np

from .process import File, Process, only, refuse_options, reset_order
from .spaces import Observation, action_space_of, listed, observation_in, observation_space_of


class Env(gymnasium.Env[Observation, Any]):
    """`file` is a scenario or a shipped name. `steps` and `set` are as for `aorsim run`."""

    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(
        self,
        file: File,
        render_mode: str | None = None,
        *,
        command: File | Sequence[str] = "aorsim",
        steps: int | None = None,
        set: Mapping[str, float | bool | str] | None = None,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f'render_mode must be None or "rgb_array", not {render_mode!r}.')
        self._process = Process(file, 1, command, steps, set).greet()
        learner = only(self._process.learners)
        self._id = learner[0]
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": self._process.steps_per_second}
        self.observation_space = observation_space_of(learner)
        self.action_space = action_space_of(self._process.controls[learner[1]])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        refuse_options(options)
        super().reset(seed=seed)
        learner = only(self._process.ask([reset_order(seed)])[0])
        self._id = learner[0]
        return observation_in(learner), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        learner = only(self._process.ask([{"step": {self._id: listed(action)}}])[0])
        return observation_in(learner), float(learner[3]), learner[4], learner[5], {}

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        frame = self._process.ask("render")
        pixels = np.frombuffer(base64.b64decode(frame["rgba"]), np.uint8)
        return pixels.reshape(frame["height"], frame["width"], 4)[:, :, :3].copy()

    def close(self) -> None:
        self._process.close()
