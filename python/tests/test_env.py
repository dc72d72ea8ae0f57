import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import tickloom

STAY, RIGHT, LEFT = range(3)


@pytest.mark.filterwarnings("ignore:.*Box observation space m..imum value is -?infinity")
@pytest.mark.filterwarnings("ignore:A masked action was replaced")
@pytest.mark.parametrize("name", ["pingpong", "maze", "football", "battle"])
def test_each_game_passes_gymnasiums_check(root, name):
    with gymnasium.make("Tickloom-v0", file=root / "scenes" / name / "environment.ts") as env:
        check_env(env.unwrapped, skip_close_check=name != "pingpong")


def test_the_spaces_are_those_of_the_definition(env):
    assert env.action_space == spaces.Discrete(6)
    assert env.observation_space == spaces.Box(np.float32([-10, 0]), np.float32([10, 1]))


def test_a_won_game_is_terminated_and_shows_its_last_state(env):
    env.reset(seed=1)
    steps = [env.step(RIGHT) for _ in range(3)]
    assert [(seen[0], *rest) for seen, *rest, _ in steps] == [
        (1, 1, False, False),
        (2, 1, False, False),
        (3, 1, True, False),
    ]
    assert steps[-1][-1]["seed"] == 1
    with pytest.raises(ResetNeeded):
        env.step(STAY)


def test_a_game_that_runs_out_of_steps_is_truncated(env):
    env.reset(seed=1)
    assert [env.step(STAY)[2:4] for _ in range(5)] == [(False, False)] * 4 + [(False, True)]


def test_a_seed_decides_its_episode_and_those_that_follow(env):
    def lucks(seed):
        return [env.reset(seed=it)[0][1] for it in (seed, None, None)]

    assert lucks(7) == lucks(7)
    assert len({*lucks(7), *lucks(8)}) == 6
    seen, info = env.reset()
    assert env.reset(seed=info["seed"])[0][1] == seen[1]
    assert env.reset(seed=2**32 + 7)[1]["seed"] == 7


def test_a_masked_action_is_replaced_with_a_warning(env):
    assert env.reset(seed=1)[1]["action_mask"].all()
    *_, info = env.step(LEFT)
    assert info["action_mask"].tolist() == [1, 1, 0, 1, 1, 1]
    assert not env.action_masks()[LEFT]
    assert LEFT not in {env.action_space.sample(info["action_mask"]) for _ in range(100)}
    with pytest.warns(UserWarning, match="masked action") as caught:
        assert env.step(LEFT)[0][0] == -1
    assert caught[0].filename == __file__


def test_strict_refuses_a_masked_action_and_a_step_needs_a_reset(game):
    with tickloom.Env(game / "discrete.ts", strict=True) as env:
        with pytest.raises(ResetNeeded):
            env.step(STAY)
        env.reset(seed=1)
        env.step(LEFT)
        with pytest.raises(ValueError, match="its mask forbids"):
            env.step(LEFT)


@pytest.mark.parametrize("action", [6, -1, 0.5, np.nan, None, [1, 1], "left"])
def test_a_wrong_action_is_refused_and_loses_nothing(env, action):
    env.reset(seed=1)
    env.step(RIGHT)
    with pytest.raises(ValueError, match=r"action|convert"):
        env.step(action)
    assert env.step(RIGHT)[0][0] == 2


def test_a_continuous_action_is_clipped_and_left_as_it_was_given(game):
    with tickloom.Env(game / "continuous.ts") as env:
        assert env.action_space == spaces.Box(-0.5, 0.5, (1,))
        assert env.observation_space == spaces.Box(-np.inf, np.inf, (2,))
        assert "action_mask" not in env.reset(seed=1)[1]
        action = np.float32([9])
        assert [env.step(action)[1], env.step([-0.25])[1], action[0]] == [0.5, -0.25, 9]


def test_several_agents_have_a_row_each(game):
    with tickloom.Env(game / "pair.ts") as env:
        seen, info = env.reset(seed=1)
        assert seen in env.observation_space
        assert info["action_mask"].tolist() == [[1, 1, 1, 1, 1], [1, 1, 0, 1, 1]]
        seen, reward, *_, info = env.step([[1, 2], [0, 1]])
        assert (seen[:, 0].tolist(), reward, info["rewards"].tolist()) == ([1, -0.5], 1, [1, -0.5])


def test_an_ended_episode_is_saved_as_a_recording_that_replays(env, replay, tmp_path):
    env.reset(seed=5)
    for action in (RIGHT, STAY, RIGHT, RIGHT):
        seen, *_ = env.step(action)
    env.save_recording(tmp_path / "won.recording")
    report = replay(tmp_path / "won.recording")
    walk = report["resources"]["Walk"]
    assert (report["tick"], walk["x"][0], walk["luck"]) == (4, 3, pytest.approx(seen[1]))
