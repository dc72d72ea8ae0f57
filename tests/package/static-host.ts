import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const SUBPATH = "/games/my%20game/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves a folder from a subpath, under a strict policy and with no header that would help. */
export async function staticHost(folder: string) {
  const served = new Map<string, Buffer>();
  const server = createServer(async ({ url = "" }, response) => {
    const path = decodeURIComponent(url.split("?")[0].slice(SUBPATH.length)) || "index.html";
    const body = url.startsWith(SUBPATH) && (await readFile(join(folder, path)).catch(() => {}));
    if (body) served.set(path, body);
    response.writeHead(body ? 200 : 404, {
      "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
      "Content-Security-Policy": POLICY,
    });
    response.end(body || "");
  });
  await new Promise<void>((listening) => server.listen(0, "localhost", listening));
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}${SUBPATH}`,
    served,
    close: () => server.close().closeAllConnections(),
  };
}
