"""One world as a Gymnasium `Env`."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._batch import SEEDS, Batch, StrPath

Floats = NDArray[np.float32]


class Env(gymnasium.Env[Floats, ArrayLike]):
    """One copy of a game.

    With several agents, observations, actions and masks have a row for each. The reward is then
    the first agent's, and `info["rewards"]` has them all.

    Args:
        file: The module whose default export is the game's `defineEnvironment`.
        strict: Refuses a masked or out-of-bounds action, in place of mending it.
        command: What to run as `tickloom`. By default, the copy that the game has installed.
    """

    def __init__(
        self, file: StrPath, *, strict: bool = False, command: Sequence[str] | None = None
    ) -> None:
        self._batch = Batch(file, 1, 0, strict, command)
        spaces = self._batch.spaces
        self.agents = spaces.agents
        self.observation_space = self._for_each_agent(spaces.observation)
        self.action_space = self._for_each_agent(spaces.action)
        self._seed = 0
        self._has_ended = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """The world gets this very seed. With none, one is drawn, and `info["seed"]` tells it."""
        super().reset(seed=seed)
        drawn = int(self.np_random.integers(SEEDS)) if seed is None else seed
        state = self._batch.reset([drawn], options)
        self._seed = int(state.seeds[0])
        self._has_ended = False
        return self._unwrap(state.observations), self._info()

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        if self._has_ended:
            raise ResetNeeded("The episode has ended. Call reset() to start another.")
        state = self._batch.step(action, self.action_space.shape)
        terminated, truncated = bool(state.terminated[0]), bool(state.truncated[0])
        self._has_ended = terminated or truncated
        seen = state.final_observations if self._has_ended else state.observations
        info = self._info()
        if self.agents > 1:
            info["rewards"] = state.rewards
        return self._unwrap(seen), float(state.rewards[0]), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which choices the next step allows. Once the episode has ended, none is masked."""
        return self._unwrap(self._batch.masks.astype(np.bool_) | self._has_ended)

    def save_recording(self, path: StrPath) -> None:
        """Writes the episode so far, or the whole of one that has just ended."""
        self._batch.save_recording(path, 0)

    def close(self) -> None:
        self._batch.process.close()

    def _info(self) -> dict[str, Any]:
        info: dict[str, Any] = {"seed": self._seed}
        if self._batch.spaces.mask_size > 0:
            info["action_mask"] = self.action_masks().astype(np.int8)
        return info

    def _for_each_agent(self, space: gymnasium.Space[Any]) -> gymnasium.Space[Any]:
        return space if self.agents == 1 else batch_space(space, self.agents)

    def _unwrap(self, rows: NDArray[Any]) -> NDArray[Any]:
        return rows[0] if self.agents == 1 else rows
