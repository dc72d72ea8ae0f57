import type { WorldOptions } from "tickloom";

/** With id 0, which no entity has, these fill one word of a bitset. */
const FIRST_ROOM = 31;

/**
 * How much of the default capacity a shard's new worlds set aside. Columns cannot grow, so a world
 * that runs out is given up, and its episode is played again in a larger one.
 */
export class Room {
  /** Until `holds` has told of it. A game may catch the error, but cannot hide this. */
  isOutgrown = false;
  #ids = FIRST_ROOM;

  /** For a new engine. */
  get option(): WorldOptions["room"] {
    const ids = this.#ids;
    return { ids, outgrow: () => this.#outgrow(ids) };
  }

  /** Whether `play` ran with room to spare. If not, what it did and threw is void. */
  async holds(play: () => Promise<void>): Promise<boolean> {
    try {
      if (!this.isOutgrown) await play();
    } catch (thrown) {
      if (!this.isOutgrown) throw thrown;
    }
    const held = !this.isOutgrown;
    this.isOutgrown = false;
    return held;
  }

  #outgrow(ids: number): never {
    this.isOutgrown = true;
    this.#ids = Math.max(this.#ids, 2 * ids + 1);
    throw new Error("The batch must make this world larger.");
  }
}
