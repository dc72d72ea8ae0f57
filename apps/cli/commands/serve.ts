import { once } from "node:events";
import { Command, InvalidArgumentError, Option } from "commander";
import { parseJsonFile } from "tickloom";
import { DEFAULT_LIMITS } from "../../../io/relay/limits.ts";
import { IceServers, MOST_MEMBERS } from "../../../io/rooms/protocol.ts";
import { readUserFile } from "../host.ts";
import { HIGHEST_PORT, wholeNumber } from "../options.ts";
import { print } from "../output.ts";

const DEFAULT_PORT = 8787;

interface ServeOptions {
  readonly port: number;
  readonly host: string;
  readonly origin?: string[];
  readonly ice?: string;
  readonly relayOnly?: boolean;
  readonly maxRooms: number;
  readonly maxMembers: number;
  readonly maxConnections: number;
}

export function serveCommand(): Command {
  const { rooms, members, connections } = DEFAULT_LIMITS;
  const count = wholeNumber(undefined, 1);
  return new Command("serve")
    .description("runs the rooms, signalling and relay that online games meet in")
    .option("--port <n>", "0 takes any free one", wholeNumber(HIGHEST_PORT), DEFAULT_PORT)
    .addOption(
      new Option("--host [name]", "the address to listen on; alone, every address")
        .default("127.0.0.1")
        .preset("0.0.0.0"),
    )
    .option("--origin <url>", "admits only this site's pages; repeat it for more", addOrigin)
    .option("--ice <file>", "a JSON list of your own STUN and TURN servers")
    .addOption(new Option("--relay-only", "allows no direct links").conflicts("ice"))
    .option("--max-rooms <n>", "rooms at once", count, rooms)
    .option("--max-members <n>", "people in one room", wholeNumber(MOST_MEMBERS, 1), members)
    .option("--max-connections <n>", "connections at once", count, connections)
    .action(serve);
}

function addOrigin(typed: string, earlier: string[] = []): string[] {
  if (/^https?:\/\//i.test(typed) && URL.canParse(typed)) return [...earlier, typed];
  throw new InvalidArgumentError("Give a site, such as https://example.com.");
}

async function serve(options: ServeOptions): Promise<void> {
  const { host, port, ice, relayOnly } = options;
  const { listenForRooms } = await import("../../../io/relay/listen.ts");
  const server = await listenForRooms({
    host,
    port,
    relayOnly,
    origins: options.origin,
    iceServers: ice ? parseJsonFile(ice, await readUserFile(ice), IceServers) : [],
    limits: {
      rooms: options.maxRooms,
      members: options.maxMembers,
      connections: options.maxConnections,
    },
  }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new Error(`Port ${port} is in use. Choose another with --port.`, { cause: error });
  });
  const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  print(`Rooms are served at ${server.url}. Stop with Ctrl+C.`);
  await stopped;
  await server.close();
}
