import { originOf, type Scene, type World } from "tickloom";
import { serialIn } from "./serials.ts";

/**
 * One entity, followed through time and through edits to its scene, which change its id. A later
 * owner of its id is never mistaken for it.
 */
export class Identity {
  /** Its id where it was last found. */
  id: number;
  /** The latest version of its scene that has it. */
  #scene: Scene;
  /** In each version that has been looked at. 0 where it has none. */
  readonly #serials = new WeakMap<Scene, number>();
  /** What is known of a spawned entity, which no text stands for. */
  readonly #spawned: { readonly tick: number; readonly components: string } | undefined;

  constructor(world: World, id: number) {
    this.id = id;
    this.#scene = world.scene;
    this.#serials.set(world.scene, world.serials[id]);
    if (!originOf(world, id)) this.#spawned = { tick: world.tick, components: kindOf(world, id) };
  }

  /** 0 if it is not alive in this world. */
  idIn(world: World): number {
    const { scene, serials } = world;
    if (scene.path !== this.#scene.path) return 0;
    if (this.#spawned && !this.#serials.has(scene)) this.#lookForSpawned(world);
    const serial = this.#serialIn(scene);
    if (serial === 0) return 0;
    const id = serials[this.id] === serial ? this.id : serials.indexOf(serial);
    if (id <= 0 || !world.alive(id)) return 0;
    this.id = id;
    return id;
  }

  is(other: Identity): boolean {
    const scene = other.#scene;
    return scene.path === this.#scene.path && this.#serialIn(scene) === other.#serialIn(scene);
  }

  #serialIn(scene: Scene): number {
    if (!this.#spawned && !this.#serials.has(scene)) this.#note(scene, this.#expectedIn(scene));
    return this.#serials.get(scene) ?? 0;
  }

  /** New rules may spawn in another order, so a likely entity counts only if it is of the same kind. */
  #lookForSpawned(world: World): void {
    const likely = [world.serials.indexOf(this.#expectedIn(world.scene))];
    if (world.tick === this.#spawned?.tick) likely.push(this.id);
    const isLike = (id: number) =>
      id > 0 &&
      world.alive(id) &&
      !originOf(world, id) &&
      kindOf(world, id) === this.#spawned?.components;
    const id = likely.find(isLike);
    if (id) this.#note(world.scene, world.serials[id]);
  }

  #expectedIn(scene: Scene): number {
    return serialIn(scene, this.#scene, this.#serials.get(this.#scene) ?? 0);
  }

  #note(scene: Scene, serial: number): void {
    this.#serials.set(scene, serial);
    if (serial !== 0) this.#scene = scene;
  }
}

function kindOf(world: World, id: number): string {
  return `${world
    .componentsOf(id)
    .map(({ name }) => name)
    .sort()}`;
}
