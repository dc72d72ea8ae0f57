import { createHash } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Plugin } from "vite";
import { FILES_URL, type ProjectInfo } from "../workbench/reload/protocol.ts";
import { Refusal, saveSceneFile } from "./project-files-save.ts";

/** Bytes. The engine reads no larger scene. */
const LARGEST_FILE = 32 * 1024 * 1024;
const LOOPBACK = /^(::1|(::ffff:)?127\.[\d.]+)$/;
const LOCAL_HOST = /^(([\w-]+\.)*localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/** Lets the workbench save the project's scene files through the development server. */
export function projectFiles(): Plugin {
  return {
    name: "tickloom:project-files",
    apply: "serve",
    configureServer({ middlewares, config }) {
      middlewares.use(FILES_URL, async (request, response) => {
        response.setHeader("Content-Type", "text/plain; charset=utf-8");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Cache-Control", "no-store");
        try {
          response.end(await answer(request, config.root));
        } catch (error) {
          response.statusCode = error instanceof Refusal ? error.status : 500;
          response.end((error as Error).message);
        }
      });
    },
  };
}

async function answer(request: IncomingMessage, root: string): Promise<string> {
  const { method, headers, socket, url = "" } = request;
  const { host = "", origin, "if-match": expected } = headers;
  if (!LOOPBACK.test(socket.remoteAddress ?? "") || !LOCAL_HOST.test(host)) {
    throw new Refusal(403, "Files are saved only from this computer, at localhost.");
  }
  if (method === "GET") {
    const info: ProjectInfo = { id: createHash("sha256").update(root).digest("hex").slice(0, 16) };
    return JSON.stringify(info);
  }
  if (method !== "PUT") throw new Refusal(405, "Use GET or PUT.");
  if (origin !== `http://${host}` && origin !== `https://${host}`) {
    throw new Refusal(403, "Files are saved only by this server's own pages.");
  }
  const query = new URL(url, origin).searchParams;
  const [scene, path] = [query.get("scene"), query.get("path")];
  if (!scene || !path || !expected) {
    throw new Refusal(400, "A save needs a scene, a path and If-Match.");
  }
  const bytes = await bodyOf(request);
  saveSceneFile({ root, scene, path, bytes, expectedHash: expected.replaceAll('"', "") });
  return "Saved.";
}

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const length = request.headers["content-length"];
  if (length === undefined) throw new Refusal(411, "A save needs a Content-Length.");
  if (Number(length) > LARGEST_FILE) {
    throw new Refusal(413, `The file is larger than the limit of ${LARGEST_FILE / 2 ** 20} MiB.`);
  }
  return Buffer.concat(await request.toArray());
}
