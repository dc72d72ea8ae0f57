import json
import shutil
import subprocess
import sys


def test_pip_installs_the_copy_that_comes_in_the_npm_package(root, tmp_path):
    manifest = json.loads((root / "package.json").read_bytes())
    for shipped in (it for it in manifest["files"] if it.startswith("python/")):
        (tmp_path / shipped).parent.mkdir(exist_ok=True)
        copy = shutil.copytree if (root / shipped).is_dir() else shutil.copy
        copy(root / shipped, tmp_path / shipped)
    site = tmp_path / "site"
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    pip = [sys.executable, "-m", "pip", "install", *offline, "--target", site]
    subprocess.run([*pip, tmp_path / "python"], check=True)
    assert (site / "tickloom/py.typed").is_file()
    assert (site / "tickloom/_env.py").is_file()
    assert (site / f"tickloom-{manifest['version']}.dist-info").is_dir()
