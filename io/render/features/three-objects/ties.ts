import { Group, type Object3D } from "three";
import { messageOf, unknownName } from "tickloom";
import { ThreeObject } from "tickloom/components/three-objects";
import type { FeatureContext } from "../../feature.ts";
import { type Makers, type ObjectMaker, providedMakers } from "../../three/makers.ts";
import { Resources } from "./resources.ts";

/** One entity's object. */
export interface Tie {
  readonly id: number;
  readonly serial: number;
  readonly name: string;
  readonly maker: ObjectMaker;
  readonly object: Object3D;
  /** It takes the entity's pose, which leaves the object's own to the game. */
  readonly holder: Group;
}

/**
 * Keeps an object for each entity that has a ThreeObject. It compares the world with what it holds, so
 * a tick, a rewind and a pool's reuse of an id are all alike. bitecs's observers would miss the pool.
 */
export class Ties {
  readonly byId = new Map<number, Tie>();
  readonly #resources = new Resources();
  /** Names that have been reported, and are left out from then on. */
  readonly #broken = new Set<string>();
  #makers: Makers | undefined;

  constructor(private readonly context: FeatureContext) {}

  get haveOtherMakers(): boolean {
    return providedMakers.get(this.context.gl) !== this.#makers;
  }

  catchUp(): void {
    const { world, gl } = this.context;
    if (this.haveOtherMakers) this.dispose();
    this.#makers = providedMakers.get(gl);
    // A view is mounted after the first frames, and may fetch its models first.
    if (!this.#makers) return;
    const gone = new Set(this.byId.values());
    const names = world.columns(ThreeObject).name;
    for (const id of world.query(ThreeObject)) {
      const name = world.textOf(names[id]);
      if (name === "" || this.#broken.has(name)) continue;
      const tie = this.byId.get(id);
      if (tie?.serial === world.serials[id] && tie.name === name) gone.delete(tie);
      else this.#tie(id, name, this.#makers);
    }
    // Last, so that what the old and the new share stays on the GPU.
    for (const tie of gone) this.#untie(tie);
  }

  update(time: number): void {
    const { world } = this.context;
    for (const { id, name, maker, object } of this.byId.values()) {
      if (this.#broken.has(name)) continue;
      try {
        maker.update?.(object, { world, id, time });
      } catch (cause) {
        this.#report(id, name, cause);
      }
    }
  }

  dispose(): void {
    for (const tie of this.byId.values()) this.#untie(tie);
    this.#broken.clear();
  }

  #tie(id: number, name: string, makers: Makers): void {
    const { world, gl } = this.context;
    try {
      const maker = makers.get(name);
      if (!maker) throw new Error(unknownName("name", name, [...makers.keys()]));
      const object = maker.create(gl);
      if (!object?.isObject3D) throw new Error('its "create" must return an Object3D.');
      if (object.parent) {
        throw new Error(
          'its "create" gave an object that is in use. Return a new one, or a clone.',
        );
      }
      const holder = new Group().add(object);
      this.#resources.hold(object);
      this.byId.set(id, { id, serial: world.serials[id], name, maker, object, holder });
    } catch (cause) {
      this.#report(id, name, cause);
    }
  }

  #untie(tie: Tie): void {
    const { id, name, maker, object, holder } = tie;
    if (this.byId.get(id) === tie) this.byId.delete(id);
    holder.clear();
    this.#resources.release(object);
    try {
      maker.dispose?.(object);
    } catch (cause) {
      this.#report(id, name, cause);
    }
  }

  #report(id: number, name: string, cause: unknown): void {
    const { world, options } = this.context;
    const { onError = reportError } = options;
    if (this.#broken.has(name)) return;
    this.#broken.add(name);
    const message = `The ThreeObject "${name}" of ${world.describe(id)}: ${messageOf(cause)}`;
    onError(new Error(message, { cause }));
  }
}
