"""Gymnasium's spaces for a learner."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .process import Control, Row

Observation = NDArray[np.float32]


def observation_space_of(learner: Row) -> spaces.Box:
    return spaces.Box(-np.inf, np.inf, (len(learner[2]),), np.float32)


def action_space_of(controls: list[Control]) -> spaces.Space[Any]:
    low, high = np.array([[control["min"], control["max"]] for control in controls]).T
    if not controls[0]["isChoice"]:
        return spaces.Box(low.astype(np.float32), high.astype(np.float32))
    starts, counts = low.astype(np.int64), (high - low + 1).astype(np.int64)
    if len(controls) == 1:
        return spaces.Discrete(int(counts[0]), start=int(starts[0]))
    return spaces.MultiDiscrete(counts, start=starts)


def observation_in(learner: Row) -> Observation:
    return np.array(learner[2], np.float32)


def listed(action: Any) -> list[Any]:
    return list(np.asarray(action).reshape(-1).tolist())
