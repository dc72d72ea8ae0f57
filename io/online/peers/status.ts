import type { MessageOf } from "../wire/messages.ts";
import type { Credentials } from "./door.ts";
import type { Mesh } from "./mesh.ts";

const MOST_SHUNS = 64;
/** A roster is replaced and never changed, so `===` compares each of these. */
const FIELDS = ["life", "roster", "holds", "isReady"] as const;

type Status = MessageOf<"status">;
type News = Pick<Status, (typeof FIELDS)[number]>;

/** Keeps every peer told of this machine's status, which it writes anew only when that has changed. */
export class StatusSender {
  #latest: { readonly status: Status; readonly text: string; readonly shunned: number } | undefined;

  constructor(
    private readonly mesh: Mesh,
    private readonly credentials: Credentials,
  ) {}

  send(news: News): void {
    const { mesh } = this;
    const { status, text } = this.#written(news);
    for (const peer of mesh.peers) {
      if (peer.toldStatus === text || !mesh.transport.isConnected(peer.id)) continue;
      peer.toldStatus = text;
      mesh.send([peer], status);
    }
  }

  #written(news: News) {
    const { shunned } = this.mesh;
    const latest = this.#latest;
    if (latest?.shunned === shunned.size && FIELDS.every((it) => news[it] === latest.status[it]))
      return latest;
    const shuns = [...shunned.keys()].slice(-MOST_SHUNS);
    const status: Status = { type: "status", ...this.credentials, ...news, shuns };
    this.#latest = { status, text: JSON.stringify(status), shunned: shunned.size };
    return this.#latest;
  }
}
