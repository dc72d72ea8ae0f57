"""Many worlds as one Gymnasium `VectorEnv`."""

import operator
from collections.abc import Sequence
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._batch import SEEDS, Batch, State, StrPath

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]


class VectorEnv(gymnasium.vector.VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """Steps many worlds together, and starts each again in the step that ends it.

    Every agent is a sub-environment: agent `a` of world `w` has the row `w * agents + a`.

    Args:
        file: The module whose default export is the game's `defineEnvironment`.
        worlds: How many copies of the game to run.
        workers: Threads to spread them over. With 0, Node's main thread runs them.
        strict: Refuses a masked or out-of-bounds action, in place of mending it.
        command: What to run as `tickloom`. By default, the copy that the game has installed.
    """

    def __init__(
        self,
        file: StrPath,
        worlds: int,
        *,
        workers: int = 0,
        strict: bool = False,
        command: Sequence[str] | None = None,
    ) -> None:
        self._batch = Batch(file, worlds, workers, strict, command)
        spaces = self._batch.spaces
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}
        self.worlds = worlds
        self.agents = spaces.agents
        self.num_envs = self._batch.rows
        self.single_observation_space = spaces.observation
        self.single_action_space = spaces.action
        self.observation_space = batch_space(spaces.observation, self.num_envs)
        self.action_space = batch_space(spaces.action, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """World `w` gets `seed + w`, or its own from a list. With no seed, one is drawn."""
        state = self._batch.reset(self._seeds_from(seed), options)
        return state.observations, self._info_of(state)

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        """Where an episode ends, the observation is the next one's first. See `final_obs`."""
        state = self._batch.step(actions, self.action_space.shape)
        terminated = state.terminated.repeat(self.agents)
        truncated = state.truncated.repeat(self.agents)
        info = self._info_of(state)
        if len(state.final_observations) > 0:
            ended = terminated | truncated
            final = np.full(self.num_envs, None, object)
            for row, observation in zip(ended.nonzero()[0], state.final_observations, strict=True):
                final[row] = observation
            info.update(final_obs=final, _final_obs=ended, final_info={}, _final_info=ended.copy())
        return state.observations, state.rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """For each row, which choices the next step allows."""
        return self._batch.masks.astype(np.bool_)

    def save_recording(self, path: StrPath, world: int = 0) -> None:
        """Writes the episode that the last step ended in that world, or else the one under way."""
        self._batch.save_recording(path, world)

    def close_extras(self, **kwargs: object) -> None:
        self._batch.process.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _seeds_from(self, seed: int | Sequence[int] | None) -> Sequence[int]:
        if seed is None:
            first = int(self.np_random.integers(SEEDS))
        elif isinstance(seed, int | np.integer):
            first = int(seed)
            super().reset(seed=first)
        elif len(seed) != self.worlds:
            raise ValueError(f"Expected {self.worlds} seeds, one a world, and got {len(seed)}.")
        else:
            seeds = [operator.index(it) for it in seed]
            super().reset(seed=seeds[0])
            return seeds
        return range(first, first + self.worlds)

    def _info_of(self, state: State) -> dict[str, Any]:
        info: dict[str, Any] = {"seed": state.seeds.repeat(self.agents)}
        if state.masks.size > 0:
            info["action_mask"] = state.masks
        # Gymnasium pairs each key with the rows that have it.
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


def make_vec(file: StrPath, num_envs: int, **options: Any) -> VectorEnv:  # noqa: ANN401
    """What `gymnasium.make_vec` calls."""
    envs = VectorEnv(file, num_envs, **options)
    if envs.agents > 1:
        envs.close()
        raise ValueError(f"{file} has several agents. Use tickloom.VectorEnv(file, worlds).")
    return envs
