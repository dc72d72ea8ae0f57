import { Name, type World } from "tickloom";

/** Lists the entities that match a search. It reuses its arrays, since a million may match. */
export class EntitySearch {
  #ids = new Uint32Array();
  /** By id, how many of the words have matched. */
  #hits = new Uint8Array();

  /** Each word must be the entity's id, or part of its name or of one of its components' names. */
  find(world: World, text: string): Uint32Array {
    const { serials, idLimit } = world;
    if (this.#ids.length !== idLimit) {
      this.#ids = new Uint32Array(idLimit);
      this.#hits = new Uint8Array(idLimit);
    }
    const [ids, hits] = [this.#ids, this.#hits.fill(0)];
    const words = (plain(text).match(/\S+/g) ?? []).slice(0, 255);
    for (const [index, word] of words.entries()) {
      for (const list of holdersOf(world, word)) {
        for (const id of list) if (hits[id] === index) hits[id]++;
      }
    }
    let found = 0;
    for (let id = 1; id < idLimit; id++) {
      if (serials[id] !== 0 && hits[id] === words.length) ids[found++] = id;
    }
    return ids.subarray(0, found);
  }
}

function holdersOf(world: World, word: string): Readonly<Uint32Array>[] {
  const lists = [...world.scene.catalogue.components.values()]
    .filter(({ name }) => !name.startsWith("$") && name !== Name.name && plain(name).includes(word))
    .map((component) => world.find(component));
  const { value } = world.columns(Name);
  lists.push(world.find(Name).filter((id) => plain(world.textOf(value[id])).includes(word)));
  const id = Number(/^#?(\d+)$/.exec(word)?.[1]);
  return id < world.idLimit ? [...lists, Uint32Array.of(id)] : lists;
}

function plain(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}
