import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Redis } from "ioredis";

const HOST = "127.0.0.1";

/** A port on loopback that was ours a moment ago, and is closed now. */
export async function closedPort(): Promise<number> {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((done) => server.close(done));
  return port;
}

/** Debian's redis-server, on loopback. It writes its data only when told to SAVE. */
export async function startRedis(password?: string) {
  const port = await closedPort();
  const folder = mkdtempSync(join(tmpdir(), "tickloom-redis-"));
  const settings = ["--bind", HOST, "--port", `${port}`, "--dir", folder, "--save", ""];
  let server: ChildProcess;

  async function start(): Promise<void> {
    server = spawn("redis-server", [...settings, "--requirepass", password ?? ""]);
    let log = "";
    await new Promise<void>((ready, fail) => {
      server.stdout?.on("data", (text) => {
        log += text;
        if (log.includes("Ready to accept connections")) ready();
      });
      server.on("error", () => fail(new Error("redis-server is not on PATH. Install it.")));
      server.on("exit", () => fail(new Error(`redis-server ended:\n${log}`)));
    });
  }

  async function kill(): Promise<void> {
    if (server.kill("SIGKILL")) await once(server, "exit");
  }

  await start();
  const login = password === undefined ? "" : `:${encodeURIComponent(password)}@`;
  return {
    port,
    url: `redis://${login}${HOST}:${port}`,
    start,
    kill,
    /** With a connection that lasts only as long, so that none outlives the server. */
    async ask<Answer>(question: (redis: Redis) => Promise<Answer>): Promise<Answer> {
      const redis = new Redis({ host: HOST, port, password, retryStrategy: () => null });
      return question(redis).finally(() => redis.disconnect());
    },
    async stop(): Promise<void> {
      await kill();
      rmSync(folder, { recursive: true });
    },
  };
}

export type RedisServer = Awaited<ReturnType<typeof startRedis>>;
