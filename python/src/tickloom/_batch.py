"""A batch of worlds in Node, as arrays with a row for each agent of each world."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ._locate import find_command, game_folder
from ._process import NodeProcess
from ._spaces import Spaces

PROTOCOL = 1
SEEDS = 2**32

StrPath = str | os.PathLike[str]


@dataclass(frozen=True)
class State:
    """The worlds after a reset or a step. No later call writes to these arrays."""

    observations: NDArray[np.float32]
    rewards: NDArray[np.float32]
    masks: NDArray[np.int8]
    # By world.
    seeds: NDArray[np.uint32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    # Only the rows of the worlds that have just ended.
    final_observations: NDArray[np.float32]


class Batch:
    def __init__(
        self, file: StrPath, worlds: int, workers: int, strict: bool, command: Sequence[str] | None
    ) -> None:
        path = Path(os.path.abspath(file))  # noqa: PTH100 (a link's target may be in no game)
        path.stat()
        if path.is_dir():
            raise IsADirectoryError(f"{path} is a folder. Give the environment's file in it.")
        folder = game_folder(path)
        options = [f"--protocol={PROTOCOL}", f"--worlds={worlds}", f"--workers={workers}"]
        arguments = ["env", *options, "--", str(path.relative_to(folder))]
        self.process = NodeProcess([*(command or find_command(folder)), *arguments], folder)
        self.spaces = Spaces(json.loads(self.process.ask(None, b"", b"OPEN"))["spaces"])
        self.worlds = worlds
        self.rows = worlds * self.spaces.agents
        self._strict = strict
        self._masks: NDArray[np.int8] | None = None

    @property
    def masks(self) -> NDArray[np.int8]:
        if self._masks is None:
            raise ResetNeeded("Call reset() first.")
        return self._masks

    def reset(self, seeds: Sequence[int], options: dict[str, Any] | None) -> State:
        if options:
            raise ValueError(f"reset() has no options, and was given {', '.join(options)}.")
        body = np.array([seed % SEEDS for seed in seeds], "<u4").tobytes()
        return self._state_from(self.process.ask(b"SEED", body, b"STAT"))

    def step(self, actions: ArrayLike, shape: tuple[int, ...] | None) -> State:
        masks = self.masks
        given = np.array(actions, "<f4", order="C")
        if given.shape != shape:
            raise ValueError(f"Expected actions of shape {shape}, and got {given.shape}.")
        if not self._strict:
            self.spaces.make_legal(given.reshape(self.rows, -1), masks)
        return self._state_from(self.process.ask(b"STEP", given.tobytes(), b"STAT"))

    def save_recording(self, path: StrPath, world: int) -> None:
        if not 0 <= world < self.worlds:
            raise IndexError(f"There is no world {world}. They run from 0 to {self.worlds - 1}.")
        body = int(world).to_bytes(4, "little")
        Path(path).write_bytes(self.process.ask(b"SAVE", body, b"FILE"))

    def _state_from(self, body: bytearray) -> State:
        offset = 0

        def take(dtype: str, count: int = -1) -> NDArray[Any]:
            nonlocal offset
            array = np.frombuffer(body, dtype, count, offset)
            offset += array.nbytes
            return array.copy()

        size, mask_size = self.spaces.observation_size, self.spaces.mask_size
        state = State(
            observations=take("<f4", self.rows * size).reshape(self.rows, size),
            rewards=take("<f4", self.rows),
            seeds=take("<u4", self.worlds),
            terminated=take("?", self.worlds),
            truncated=take("?", self.worlds),
            masks=take("i1", self.rows * mask_size).reshape(self.rows, mask_size),
            final_observations=take("<f4").reshape(-1, size),
        )
        self._masks = state.masks.copy()
        return state
