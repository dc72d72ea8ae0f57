import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onPath } from "../support/chromium.ts";

export type Desktop = Awaited<ReturnType<typeof openDesktop>>;

/** An X display that nobody sees, speakers that nobody hears, and an empty home folder. */
export async function openDesktop() {
  const home = mkdtempSync(join(tmpdir(), "tickloom-desktop-"));
  // Nothing else of the user's: no proxy, no session bus and no settings.
  const shared = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_RUNTIME_DIR: home,
    NO_AT_BRIDGE: "1",
    DISPLAY: "",
  };
  const running: ChildProcess[] = [];

  /** Each program leads a process group, so that its children can be ended with it. */
  function start(program: string, args: string[], env = {}) {
    const child = spawn(onPath(program), args, {
      env: { ...shared, ...env },
      stdio: ["ignore", "ignore", process.env.BROWSER_LOG ? "inherit" : "ignore", "pipe"],
      detached: true,
    });
    running.unshift(child);
    return child;
  }

  async function close() {
    for (const child of running) {
      if (child.exitCode !== null || child.signalCode !== null) continue;
      process.kill(-child.pid);
      await once(child, "exit");
    }
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }

  const server = start("Xvfb", [
    "-displayfd",
    "3",
    "-nolisten",
    "tcp",
    "-screen",
    "0",
    "1024x768x24",
  ]);
  const [display] = await once(server.stdio[3], "data");
  shared.DISPLAY = `:${String(display).trim()}`;
  // Without a device to play on, Firefox keeps every AudioContext suspended.
  const modules = ["--load=module-null-sink", "--load=module-native-protocol-unix"];
  start("pulseaudio", ["-n", "--exit-idle-time=-1", ...modules]);
  return { home, start, close };
}
