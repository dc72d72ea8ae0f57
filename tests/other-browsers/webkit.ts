import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { vi } from "vitest";
import type { Desktop } from "./desktop.ts";
import { type Command, type Send, TIMEOUTS } from "./webdriver.ts";

const ROUTES: Record<Command, [method: string, path: string]> = {
  Navigate: ["POST", "url"],
  ExecuteScript: ["POST", "execute/sync"],
  PerformActions: ["POST", "actions"],
  SetWindowRect: ["POST", "window/rect"],
  TakeScreenshot: ["GET", "screenshot"],
};

/** WebKitGTK's MiniBrowser, which has no telemetry, no updater and no page of its own to fetch. */
export async function launchWebKit(desktop: Desktop): Promise<Send> {
  const port = await freePort();
  desktop.start("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`]);

  async function request(method: string, path: string, parameters = {}) {
    const body = method === "POST" ? JSON.stringify(parameters) : undefined;
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  }
  await vi.waitFor(() => request("GET", "status"), { timeout: TIMEOUTS.pageLoad, interval: 200 });
  const capabilities = { alwaysMatch: { timeouts: TIMEOUTS, proxy: { proxyType: "direct" } } };
  const { sessionId } = await request("POST", "session", { capabilities });
  return (command, parameters) => {
    const [method, path] = ROUTES[command];
    return request(method, `session/${sessionId}/${path}`, parameters);
  };
}

/** The driver cannot choose one and say which. */
async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
