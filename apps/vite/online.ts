import { relative, resolve, sep } from "node:path";
import type { HttpServer, Plugin, ResolvedConfig } from "vite";
import { createRelay, type Relay } from "../../io/relay/relay.ts";
import { identifier } from "./identity/index.ts";
import type { TickloomOptions } from "./options.ts";
import { literal } from "./project-module.ts";

/** From the site's base. */
const ROOMS = "rooms/";
const IDENTITY = "@tickloom/identity";

/** Gives the development server and `vite preview` rooms of their own, so that two tabs can play. */
export function onlineRooms(): Plugin {
  return {
    name: "tickloom:online-rooms",
    configurePreviewServer: ({ httpServer, config }) => serveRooms(httpServer, config),
    configureServer({ httpServer, config, middlewares }) {
      if (httpServer) serveRooms(httpServer, config);
      middlewares.use(config.base + IDENTITY, async ({ url = "" }, response) => {
        const scene = new URL(url, "http://localhost").searchParams.get("scene") ?? "";
        const isInside = relative(config.root, resolve(config.root, scene)).split(sep)[0] !== "..";
        const isScene = isInside && /\.(json|[jt]s)$/.test(scene);
        const identity = isScene ? await identifier(config)(scene).catch(() => "") : "";
        response.setHeader("Content-Type", "text/plain").setHeader("Cache-Control", "no-store");
        response.end(identity);
      });
    },
  };
}

function serveRooms(server: HttpServer, { base }: ResolvedConfig): void {
  const path = new URL(base + ROOMS, "http://localhost").pathname;
  let relay: Relay | undefined;
  server.on("upgrade", (request, socket, head) => {
    if (!request.url?.startsWith(path)) return;
    relay ??= createRelay();
    relay.upgrade(request, socket, head);
  });
  server.on("close", () => relay?.close());
}

type Settings = Exclude<TickloomOptions["online"], false>;

/** The code of a page's `LobbyOptions` in development, where it asks for each identity as it is now. */
export function servedOnline(settings: Settings = {}): string {
  const url = `import.meta.env.BASE_URL + ${literal(`${IDENTITY}?scene=`)} + encodeURIComponent(path)`;
  const own = { ...settings, server: undefined };
  return optionsCode(own, `async (path) => (await fetch(${url})).text()`);
}

/** The same for a build, which holds the identity of each of `scenes`. */
export async function builtOnline(
  config: ResolvedConfig,
  scenes: Iterable<string>,
  settings: Settings = {},
): Promise<string> {
  const identify = identifier(config);
  const pairs = [];
  for (const scene of [...scenes].sort()) pairs.push([scene, await identify(scene)]);
  return optionsCode(settings, `(path) => new Map(${JSON.stringify(pairs)}).get(path)`);
}

/** Makes such code a project's `online`. */
export function withLobby(options: string): string {
  return `{ ...${options}, load: () => import("tickloom/io/lobby") }`;
}

function optionsCode(settings: Settings, identify: string): string {
  const server = `import.meta.env.BASE_URL + ${literal(ROOMS)}`;
  return `{ server: ${server}, ...${JSON.stringify(settings)}, identify: ${identify} }`;
}
