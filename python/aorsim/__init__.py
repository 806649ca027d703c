"""Gymnasium environments from aorsim scenarios. They drive the `aorsim` command over a pipe."""

from .env import Env
from .parallel import ParallelEnv
from .process import ScenarioError
from .vector import VectorEnv

__all__ = ["Env", "ParallelEnv", "ScenarioError", "VectorEnv"]
