import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { test } from "vitest";

/** Loopback, and a local network with no other machine on it. */
const SET_UP = [
  "ip link set lo up",
  "ip link add lan type veth peer name far",
  "ip address add 10.0.0.1/24 dev lan",
  "ip link set lan up",
  "ip link set far up",
  "ip route add default via 10.0.0.2",
  'exec "$@"',
].join(" && ");

/** Runs a file's tests in a second Vitest, inside a network namespace that nothing can leave. */
export function inOwnNetwork(file: string, defineTests: () => void): void {
  if (process.env.TICKLOOM_OWN_NETWORK) {
    defineTests();
    return;
  }
  test("its tests pass, in a network of their own", { timeout: 600_000 }, async () => {
    const vitest = ["node_modules/vitest/vitest.mjs", "run", "--project", "other-browsers", file];
    const shell = ["sh", "-c", SET_UP, "sh", process.execPath, ...vitest];
    const env = { ...process.env, TICKLOOM_OWN_NETWORK: "1" };
    // If they fail, it rejects with their report.
    await promisify(execFile)("unshare", ["--map-root-user", "--net", ...shell], { env });
  });
}
