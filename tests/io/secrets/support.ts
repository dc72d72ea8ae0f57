import { Random } from "tickloom";
import { SecretKeeper } from "tickloom/io/secrets";
import { onTestFinished, vi } from "vitest";
import { Room } from "../online/support.ts";

/** A room in which each machine has a `keeper`, a shelf that outlasts a reload, and all that it has `received`. */
export class SecretRoom extends Room {
  join(player, options = {}) {
    const items = new Map();
    const secrets = { getItem: (key) => items.get(key) ?? null, setItem: items.set.bind(items) };
    return this.#equipped({ secrets, ...options }, (all) => super.join(player, all));
  }

  reload(machine, secrets = machine.secrets) {
    return this.#equipped({ secrets }, (all) => super.reload(machine, all));
  }

  async #equipped(options, create) {
    const machine = await create(options);
    const received = [];
    machine.transport.listen({ onMessage: (_, bytes) => received.push(Buffer.from(bytes)) });
    return Object.assign(machine, {
      secrets: options.secrets,
      received,
      keeper: new SecretKeeper(machine),
    });
  }
}

/** Makes salts and the session's lots repeat from one run to the next. */
export function seedCrypto(seed: number): void {
  const random = new Random(seed);
  const spy = vi.spyOn(crypto, "getRandomValues").mockImplementation((words) => {
    for (const at of words.keys()) words[at] = random.integer(0, 0xffff_ffff);
    return words;
  });
  onTestFinished(() => spy.mockRestore());
}
