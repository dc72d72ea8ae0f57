"""Tickloom games as Gymnasium environments. The worlds run in a Node process."""

import gymnasium

from ._env import Env
from ._process import NodeError
from ._vector_env import VectorEnv

__all__ = ["Env", "NodeError", "VectorEnv"]

gymnasium.register(
    id="Tickloom-v0",
    entry_point="tickloom:Env",
    vector_entry_point="tickloom._vector_env:make_vec",
)
