import contextlib
import gc
import io
import os
import signal
import struct
import subprocess
import sys
import threading
import time

import pytest
from gymnasium.error import ClosedEnvironmentError

import tickloom

STAY, RIGHT, LEFT, LOG, THROW, HANG = range(6)


def pid_of(env):
    return env._batch.process.pid


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def eventually(holds):
    deadline = time.monotonic() + 20
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds()


def once_stuck(env, act, *args):
    """Calls `act` on another thread, when the game has said that it hangs."""
    log = env._batch.process._log

    def wait_and_act():
        eventually(lambda: "stuck\n" in log.copy())
        act(*args)

    threading.Thread(target=wait_and_act).start()


def test_what_a_game_logs_reaches_stderr_and_spoils_no_reply(env, envs, monkeypatch):
    # Not capsys, which can lose a line that another thread writes while it is being read.
    log = io.StringIO()
    monkeypatch.setattr(sys, "stderr", log)
    env.reset(seed=1)
    envs.reset(seed=1)
    env.step(LOG)
    envs.step([LOG] * 3)
    assert env.step(RIGHT)[0][0] == 1
    assert envs.step([RIGHT] * 3)[0][:, 0].tolist() == [1, 1, 1]
    assert eventually(lambda: log.getvalue().count("straight to the stream") == 4)
    assert "Grüße" in log.getvalue()


def test_a_game_that_throws_is_an_exception_with_its_place(game):
    with tickloom.Env(game / "discrete.ts") as env:
        env.reset(seed=4)
        for _ in range(2):
            with pytest.raises(tickloom.NodeError, match=r"walk.ts:\d+.*seed 4.*floor gave way"):
                env.step(THROW)
        assert not is_running(pid_of(env))


def test_a_killed_node_is_an_exception_and_not_a_hang(game):
    with tickloom.Env(game / "discrete.ts") as env:
        env.reset(seed=1)
        once_stuck(env, os.kill, pid_of(env), signal.SIGKILL)
        with pytest.raises(tickloom.NodeError, match="signal 9"):
            env.step(HANG)


def test_ctrl_c_ends_a_stuck_game(game):
    with tickloom.Env(game / "discrete.ts") as env:
        env.reset(seed=1)
        main = threading.main_thread().ident
        once_stuck(env, signal.pthread_kill, main, signal.SIGINT)
        with pytest.raises(KeyboardInterrupt):
            env.step(HANG)
        assert not is_running(pid_of(env))
        with pytest.raises(tickloom.NodeError, match="interrupted"):
            env.reset()


def test_a_stuck_node_does_not_outlive_a_killed_python(game, root):
    script = f"""
import sys, tickloom
env = tickloom.Env(sys.argv[1])
env.reset()
print(env._batch.process.pid, file=sys.stderr)
env.step({HANG})"""
    command = [sys.executable, "-c", script, game / "discrete.ts"]
    with subprocess.Popen(command, cwd=root / "python/src", stderr=subprocess.PIPE) as python:
        node = next(int(line) for line in python.stderr if line.strip().isdigit())
        assert b"stuck\n" in python.stderr
        assert is_running(node)
        python.kill()
    assert eventually(lambda: not is_running(node))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_closing_ends_node_cleanly_though_a_fork_holds_its_pipes(game):
    env = tickloom.Env(game / "discrete.ts")
    if (fork := os.fork()) == 0:
        time.sleep(30)
        os._exit(0)
    try:
        env.close()
        env.close()
    finally:
        os.kill(fork, signal.SIGKILL)
        os.waitpid(fork, 0)
    assert env._batch.process._child.returncode == 0
    with pytest.raises(ClosedEnvironmentError):
        env.reset()


def test_the_manuals_example_saves_a_game_that_replays(root, tmp_path):
    example = (root / "docs/python.md").read_text().split("```python\n")[1].split("```")[0]
    recording = tmp_path / "lost.recording"
    with contextlib.chdir(root):
        exec(example.replace('"lost.recording"', repr(str(recording))))
    report = subprocess.check_output(["node", "dist/cli.js", "replay", recording], cwd=root)
    assert b"over" in report


def test_a_forgotten_environment_ends_its_node(game):
    pid = pid_of(tickloom.Env(game / "discrete.ts"))
    gc.collect()
    assert not is_running(pid)


def test_a_file_that_is_no_environment_says_so(game):
    with pytest.raises(FileNotFoundError, match=r"nowhere\.ts"):
        tickloom.Env(game / "nowhere.ts")
    with pytest.raises(tickloom.NodeError, match=r"walk.ts: .*must come from defineEnvironment"):
        tickloom.Env(game / "walk.ts")
    with pytest.raises(tickloom.NodeError, match=r"walk.scene.json: it is a scene, not an env"):
        tickloom.Env(game / "walk.scene.json")
    with pytest.raises(IsADirectoryError, match="is a folder"):
        tickloom.Env(game)


def test_what_is_missing_is_named(game, tmp_path, monkeypatch):
    (tmp_path / "lone.ts").touch()
    with pytest.raises(tickloom.NodeError, match=r"not installed in .* Run `npm install`"):
        tickloom.Env(tmp_path / "lone.ts")
    with pytest.raises(tickloom.NodeError, match="nothing-here cannot be started"):
        tickloom.Env(game / "discrete.ts", command=["./nothing-here"])
    with pytest.raises(tickloom.NodeError, match="in place of a reply"):
        tickloom.Env(game / "discrete.ts", command=["echo", "A banner from a wrapper"])
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(tickloom.NodeError, match="no `node` on the PATH"):
        tickloom.Env(game / "discrete.ts")


@pytest.mark.parametrize(
    ("protocol", "sent", "status", "message"),
    [
        (2, b"", 2, "speaks version 1"),
        (1, b"STEP" + struct.pack("<I", 2**31), 1, "STEP takes 4 bytes, not 2147483648"),
        (1, b"STEP" + struct.pack("<I", 4) + b"\0", 1, "in the middle of a message"),
    ],
)
def test_the_command_refuses_what_is_not_its_protocol(game, root, protocol, sent, status, message):
    command = ["node", root / "dist/cli.js", "env", "discrete.ts", f"--protocol={protocol}"]
    ended = subprocess.run(command, cwd=game, input=sent, capture_output=True)
    assert (ended.returncode, message in ended.stderr.decode()) == (status, True)
