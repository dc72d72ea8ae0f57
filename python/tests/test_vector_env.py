import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList

import tickloom

STAY, RIGHT, LEFT = range(3)


def test_an_ended_world_starts_again_in_the_same_step(envs):
    assert envs.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    first, _ = envs.reset(seed=10)
    for _ in range(3):
        seen, rewards, terminated, truncated, info = envs.step([STAY, RIGHT, STAY])
    assert seen in envs.observation_space
    assert (seen[1, 0], rewards.tolist(), info["seed"].tolist()) == (0, [0, 1, 0], [10, 14, 12])
    assert (terminated.tolist(), truncated.any()) == ([False, True, False], False)
    assert info["_final_obs"].tolist() == [False, True, False]
    assert info["final_obs"][1].tolist() == [3, first[1, 1]]

    assert "final_obs" not in envs.step([STAY, STAY, RIGHT])[-1]
    _, _, terminated, truncated, info = envs.step([STAY, STAY, RIGHT])
    assert (terminated.any(), truncated.tolist()) == (False, [True, False, True])
    assert [info["final_obs"][0][0], info["final_obs"][1], info["final_obs"][2][0]] == [0, None, 2]


def test_it_agrees_with_gymnasiums_own_vector_of_one_env(envs, game):
    env = tickloom.Env(game / "discrete.ts")
    theirs = SyncVectorEnv([lambda: env], autoreset_mode=AutoresetMode.SAME_STEP)
    assert np.array_equal(theirs.reset(seed=22)[0][0], envs.reset(seed=20)[0][2])
    for action in (LEFT, RIGHT, RIGHT, RIGHT, RIGHT):
        _, *expected, their_info = theirs.step([action])
        _, *found, info = envs.step([action] * 3)
        assert [(it[2], it.dtype.kind) for it in found] == [(*it, it.dtype.kind) for it in expected]
        assert np.array_equal(info["action_mask"][2], their_info["action_mask"][0])
    assert info.keys() == their_info.keys()
    assert np.array_equal(info["final_obs"][2], their_info["final_obs"][0])
    theirs.close()


def test_seeds_are_a_first_or_a_list_or_drawn(envs):
    def seeds(seed):
        return envs.reset(seed=seed)[1]["seed"].tolist()

    assert seeds(np.int64(5)) == [5, 6, 7]
    assert seeds(2**32 - 1) == [2**32 - 1, 0, 1]
    assert seeds(np.array([9, 2, 9])) == [9, 2, 9]
    assert [seeds(3), seeds(None)] == [seeds(3), seeds(None)]
    assert seeds(None) != seeds(None)
    with pytest.raises(ValueError, match="Expected 3 seeds"):
        seeds([1, 2])
    with pytest.raises(ValueError, match="reset_mask"):
        envs.reset(options={"reset_mask": np.array([True, False, False])})


def test_a_later_step_leaves_earlier_results_alone(envs):
    envs.reset(seed=1)
    seen, rewards, *_, info = envs.step([LEFT, RIGHT, STAY])
    envs.step([RIGHT, STAY, RIGHT])
    assert seen[:, 0].tolist() == rewards.tolist() == [-1, 1, 0]
    assert info["action_mask"][:, LEFT].tolist() == [0, 1, 1]


def test_any_worlds_episode_can_be_saved(envs, replay, tmp_path):
    envs.reset(seed=1)
    envs.step([STAY, RIGHT, LEFT])
    envs.save_recording(tmp_path / "left.recording", world=2)
    assert replay(tmp_path / "left.recording")["resources"]["Walk"]["x"] == [-1, 0]
    with pytest.raises(IndexError, match="no world 3"):
        envs.save_recording(tmp_path / "none.recording", world=3)


def test_each_agent_is_a_sub_environment(game):
    with tickloom.VectorEnv(game / "pair.ts", 2) as envs:
        assert (envs.num_envs, envs.agents, envs.single_action_space.shape) == (4, 2, (2,))
        assert envs.reset(seed=1)[1]["seed"].tolist() == [1, 1, 2, 2]
        # Column-major, as a transposed array is. The second row's stillness is masked.
        actions = np.asfortranarray([[0, 0], [1, 0], [1, 2], [0, 2]])
        with pytest.warns(UserWarning, match="masked action"):
            *_, (_, rewards, terminated, _, info) = [envs.step(actions) for _ in range(3)]
        assert rewards.tolist() == [0, 0.5, 1, -1]
        assert terminated.tolist() == [False, False, True, True]
        assert [final[0] for final in info["final_obs"][2:]] == [3, -3]


def test_make_vec_gives_a_batch_whose_info_gymnasiums_wrappers_can_read(game):
    envs = DictInfoToList(gymnasium.make_vec("Tickloom-v0", 2, file=game / "discrete.ts"))
    assert type(envs.unwrapped) is tickloom.VectorEnv
    envs.reset()
    for _ in range(3):
        *_, infos = envs.step([RIGHT, STAY])
    assert ["final_obs" in info for info in infos] == [True, False]
    envs.close()
