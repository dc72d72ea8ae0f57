import { frozenJson, type Json } from "tickloom";

const ITEM = "tickloom:secrets";
const VERSION = 1;

/** The part of `sessionStorage` that secrets need. */
export type SecretShelf = Pick<Storage, "getItem" | "setItem">;

/** What only this machine knows of a match, such as a choice that it has yet to reveal. */
export class Secrets {
  readonly #shelf: SecretShelf | undefined;
  #values = new Map<string, Json>();
  #match = 0;

  /** @internal */
  constructor(shelf: SecretShelf | undefined) {
    this.#shelf = shelf;
  }

  get(name: string): Json | undefined {
    return this.#values.get(name);
  }

  /** Keeps a copy, which is never sent, hashed or recorded. */
  set(name: string, value: Json): void {
    this.#values.set(name, frozenJson(value, `The secret "${name}"`));
    this.#shelve();
  }

  delete(name: string): void {
    if (this.#values.delete(name)) this.#shelve();
  }

  /** @internal Forgets another match's secrets, and finds this one's from before a reload. */
  enter(match: number): void {
    if (match === this.#match) return;
    this.#match = match;
    this.#values = new Map();
    try {
      const kept = JSON.parse(this.#shelf?.getItem(ITEM) ?? "{}");
      if (kept.version === VERSION && kept.match === match) this.#values = new Map(kept.values);
    } catch {
      // A damaged item holds no secrets.
    }
  }

  #shelve(): void {
    const item = { version: VERSION, match: this.#match, values: [...this.#values] };
    try {
      this.#shelf?.setItem(ITEM, JSON.stringify(item));
    } catch {
      // It is full. Play goes on, and only a reload will miss the secret.
    }
  }
}
