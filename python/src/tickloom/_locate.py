"""Finds a game's folder, and the copy of Tickloom that the game has installed."""

import json
import shutil
from pathlib import Path

from ._process import NodeError

CLI = Path("dist", "cli.js")


def game_folder(file: Path) -> Path:
    """Where Node runs. A recording names the game's files from here, as the workbench does."""
    return next((it for it in file.parents if (it / "package.json").is_file()), file.parent)


def find_command(folder: Path) -> list[str]:
    """Not `npx tickloom`, which would download a package that is missing."""
    node = shutil.which("node")
    if node is None:
        raise NodeError("Tickloom runs in Node.js, and there is no `node` on the PATH.")
    for parent in (folder, *folder.parents):
        if (cli := parent / "node_modules" / "tickloom" / CLI).is_file():
            return [node, str(cli)]
    if not _is_tickloom_itself(folder):
        raise NodeError(f"Tickloom is not installed in {folder}. Run `npm install` there.")
    if not (folder / CLI).is_file():
        raise NodeError(f"Tickloom is not built. Run `npm run build` in {folder}.")
    return [node, str(folder / CLI)]


def _is_tickloom_itself(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / "package.json").read_bytes()).get("name") == "tickloom")
    except (OSError, ValueError):
        return False
