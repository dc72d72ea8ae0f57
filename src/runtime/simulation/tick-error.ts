import { messageOf } from "../../text/message.ts";

/** A system, hook, watcher or command threw. What it threw is the `cause`. */
export class TickError extends Error {
  override readonly name = "TickError";
  readonly system: string;
  readonly tick: number;
  /** The entity whose hook was running, or 0. */
  readonly entity: number;

  /** @internal */
  constructor(cause: unknown, system: string, tick: number, entity: number, described: string) {
    const where = entity === 0 ? "" : ` on ${described}`;
    super(`${system} failed${where} at tick ${tick}: ${messageOf(cause)}`, { cause });
    this.system = system;
    this.tick = tick;
    this.entity = entity;
  }
}
