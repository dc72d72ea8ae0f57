import json
import shutil
import subprocess
from pathlib import Path

import pytest

import tickloom

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    """The sources of a user's game, in a folder that has Tickloom installed."""
    folder = tmp_path_factory.mktemp("user") / "my gäme"
    shutil.copytree(Path(__file__).parent / "game", folder / "src")
    (folder / "package.json").write_text('{ "type": "module" }')
    (folder / "node_modules").mkdir()
    (folder / "node_modules" / "tickloom").symlink_to(ROOT)
    return folder / "src"


@pytest.fixture(scope="session")
def replay(game):
    """Gives the report of `tickloom replay`, which also checks the recorded hashes."""

    def run(recording):
        command = ["node", ROOT / "dist/cli.js", "replay", recording, "--json"]
        return json.loads(subprocess.check_output(command, cwd=game.parent))

    return run


@pytest.fixture(scope="session")
def env(game):
    with tickloom.Env(game / "discrete.ts") as opened:
        yield opened


@pytest.fixture(scope="session")
def envs(game):
    with tickloom.VectorEnv(game / "discrete.ts", 3, workers=2) as opened:
        yield opened
