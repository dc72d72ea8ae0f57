"""An environment's spaces, as Node describes them and as Gymnasium does."""

import warnings
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray


class Spaces:
    """One agent's observations and actions."""

    def __init__(self, described: dict[str, Any]) -> None:
        self.agents: int = described["agents"]
        self.observation_size: int = described["observationSize"]
        self.action_size: int = described["actionSize"]
        self.mask_size: int = described["maskSize"]
        self.observation = _box(described["observationLow"], described["observationHigh"])
        self.action = _action_space(described["actions"])
        self._choices: list[int] = np.ravel(described["actions"].get("choices", [])).tolist()

    def make_legal(self, actions: NDArray[np.float32], masks: NDArray[np.int8]) -> None:
        """Gymnasium lets a learner take any action of the space, and a batch does not."""
        if isinstance(self.action, spaces.Box):
            np.clip(actions, self.action.low, self.action.high, out=actions)
        elif not masks.all():
            parts = np.split(masks, np.cumsum(self._choices[:-1], dtype=int), axis=1)
            for chosen, allowed in zip(actions.T, parts, strict=True):
                _replace_masked(chosen, allowed)


def _replace_masked(chosen: NDArray[np.float32], allowed: NDArray[np.int8]) -> None:
    is_chosen = chosen[:, None] == np.arange(allowed.shape[1])
    is_masked = (is_chosen & (allowed == 0)).any(axis=1)
    if not is_masked.any():
        return
    chosen[is_masked] = allowed[is_masked].argmax(axis=1)
    warnings.warn(
        "A masked action was replaced by the first that is allowed. "
        'Choose by info["action_mask"], or give strict=True to make this an error.',
        stacklevel=5,
    )


def _action_space(actions: dict[str, Any]) -> spaces.Space[Any]:
    if "choices" not in actions:
        return _box(actions["low"], actions["high"])
    choices = actions["choices"]
    return spaces.MultiDiscrete(choices) if isinstance(choices, list) else spaces.Discrete(choices)


def _box(low: list[float | None], high: list[float | None]) -> spaces.Box:
    """JSON has no infinity, so a missing bound is null."""
    return spaces.Box(
        np.array([-np.inf if it is None else it for it in low], np.float32),
        np.array([np.inf if it is None else it for it in high], np.float32),
    )
