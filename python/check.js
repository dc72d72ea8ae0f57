// npm run test:python [-- PYTEST OPTIONS] runs ruff, mypy and pytest. The first time, micromamba
// installs them from conda-forge into .build/python.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const here = import.meta.dirname;
const prefix = join(here, "../.build/python");
const stamp = join(prefix, "environment.yml");

function run(program, ...args) {
  const env = { ...process.env, PYTHONPYCACHEPREFIX: join(here, "../.build/pycache") };
  const { status, error } = spawnSync(program, args, { cwd: here, env, stdio: "inherit" });
  if (error) console.error(`${program} cannot be started: ${error.message}`);
  if (status !== 0) process.exit(1);
}

const wanted = readFileSync(join(here, "environment.yml"), "utf8");
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== wanted) {
  run("micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--file", "environment.yml");
  writeFileSync(stamp, wanted);
}

const tool = (name, ...args) => run(join(prefix, "bin", name), ...args);
const sources = ["--config", "pyproject.toml", ".", "../bench/python"];
tool("ruff", "check", ...sources);
tool("ruff", "format", "--check", ...sources);
tool("mypy");
tool("pytest", "--quiet", ...process.argv.slice(2));
