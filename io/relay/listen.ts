import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { DEFAULT_LIMITS } from "./limits.ts";
import { createRelay, type Relay, type RelayOptions } from "./relay.ts";

/** Ms for a request to arrive whole. */
const REQUEST_TIMEOUT = 5000;
/** Beyond the relay's own, so that it can still say that it is full. */
const SPARE_CONNECTIONS = 100;
/** For whoever opens the address in a browser, or has a proxy that passes no upgrade on. */
const NO_PAGES =
  "This server has only rooms, which games reach by WebSocket. It serves no pages: see docs/hosting.md.\n";

export interface RelayServer {
  readonly relay: Relay;
  /** What a page gives to `joinRoom`. */
  readonly url: string;
  close(): Promise<void>;
}

/** A relay on an HTTP server of its own, which answers `/health` with its load. */
export async function listenForRooms(
  options: RelayOptions & { readonly host: string; readonly port: number },
): Promise<RelayServer> {
  const relay = createRelay(options);
  const timeouts = { requestTimeout: REQUEST_TIMEOUT, connectionsCheckingInterval: 1000 };
  const server = createServer(timeouts, ({ url }, response) => {
    if (url !== "/health") response.writeHead(404, { "Content-Type": "text/plain" }).end(NO_PAGES);
    else response.setHeader("Content-Type", "application/json").end(JSON.stringify(relay.load));
  });
  server.maxConnections =
    (options.limits?.connections ?? DEFAULT_LIMITS.connections) + SPARE_CONNECTIONS;
  server.on("upgrade", relay.upgrade).listen(options.port, options.host);
  await once(server, "listening").catch((error) => {
    relay.close();
    throw error;
  });
  const { address, family, port } = server.address() as AddressInfo;
  return {
    relay,
    url: `ws://${family === "IPv6" ? `[${address}]` : address}:${port}/rooms/`,
    async close() {
      relay.close();
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
