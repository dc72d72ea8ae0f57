import type { Component } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Animation, Circle, Line, Rectangle, Sprite, Text } from "tickloom/components/graphics";
import type { Described, Look, Point, Tile } from "../model.ts";
import { lookArt, type Stacked, tileArt } from "./art.ts";
import { colliderFields } from "./colliders.ts";
import { type Components, type Conversion, mergeComponents, type Values } from "./conversion.ts";
import { assignFields } from "./fields.ts";
import type { Stamp } from "./geometry.ts";
import { styleOf } from "./style.ts";
import { shapeData } from "./tile-data.ts";

const DRAWABLES: readonly Component[] = [Sprite, Rectangle, Circle, Line, Text];

/** An object or a classed tile on its way to being an entity. */
export class Thing {
  readonly prefab: string | undefined;
  /** Colliders beyond its first, which need entities of their own. */
  readonly parts: Values[] = [];
  #components: Components = {};
  /** Kept apart, so that a property which happens to be called `frame` or `width` does not set it. */
  #look: Components = {};
  readonly #inherited: readonly Component[];
  #tile: Tile | undefined;

  constructor(
    private readonly conversion: Conversion,
    private readonly source: Described,
    private readonly layer: Stacked,
  ) {
    this.prefab = conversion.prefabOf(source);
    this.#inherited = this.prefab ? conversion.scene.componentsOf(this.prefab) : [];
    this.#offer(styleOf(conversion, layer));
    if (layer.depth === 0 || conversion.layout) return;
    for (const drawable of DRAWABLES.filter((drawable) => this.inherits(drawable))) {
      this.#offer({ [drawable.name]: { layer: layer.depth } });
    }
  }

  inherits(component: Component): boolean {
    return this.#inherited.includes(component);
  }

  add(components: Components): void {
    this.#components = mergeComponents(this.#components, components);
  }

  /** If the prefab draws something, the tile only stood in for that in the editor. */
  show(stamp: Stamp, standing: Components, opacity = 1): void {
    const { tile, flipX, flipY, flipDiagonal } = stamp.oriented;
    this.#tile = tile;
    if (!this.#drawsItself()) {
      const art = this.layer.opacity > 0 && tileArt(this.conversion, stamp, this.layer, opacity);
      if (art) this.#offer(mergeComponents(art, standing));
    } else if (this.inherits(Sprite) && (flipX || flipY || flipDiagonal)) {
      this.add({ Sprite: { flipX, flipY, flipDiagonal } });
    }
  }

  /** As with `show`, a prefab that draws something keeps its own picture. */
  wear(look: Look): void {
    if (this.layer.opacity === 0 || this.#drawsItself()) return;
    const art = lookArt(this.conversion, look, this.layer);
    this.#look = this.#leftByPrefab(art);
  }

  /** It is static unless its prefab has a Collider, and so a say in the matter. */
  collide(colliders: readonly Values[]): void {
    if (colliders.length === 0) return;
    const { conversion, layer, source } = this;
    const shared = colliderFields(conversion, layer.properties);
    const own = colliderFields(conversion, source.properties);
    const [first, ...others] = colliders.map((collider) => ({ ...shared, ...collider }));
    this.add({ Collider: first, ...(!this.inherits(Collider) && { IsStatic: {} }) });
    this.parts.push(...others.map((collider) => ({ ...collider, ...own })));
  }

  /** Its components, with its properties laid over all else. `facts` are for the format's record. */
  finish(facts: Values = {}, points?: readonly Point[]): Components {
    const { conversion, source, prefab } = this;
    const added = Object.keys(this.#components).flatMap(
      (name) => conversion.scene.components.get(name) ?? [],
    );
    const owners = [...new Set([...this.#inherited, ...added])];
    const { components, kept } = assignFields(
      conversion,
      source.properties,
      owners,
      prefab !== undefined,
    );
    const data = conversion.dataRow(kept, {
      ...(points && { points }),
      ...shapeData(conversion, this.#tile),
    });
    const record = { class: source.class, ...facts, ...(data && { data }) };
    return mergeComponents(
      this.#look,
      this.#components,
      data || !conversion.layout ? { [conversion.format.record.name]: record } : {},
      components,
    );
  }

  /** Adds the further colliders as children of the entity named `owner`. */
  addParts(owner: string, position: Point): void {
    const { conversion } = this;
    const inherited = this.#setByPrefab(Collider);
    for (const part of this.parts) {
      const components = {
        Position: { ...position },
        Parent: { entity: owner },
        Collider: { ...inherited, ...part, partOf: owner },
        ...(!this.inherits(Collider) && { IsStatic: {} }),
      };
      conversion.scene.addEntity({ components }, this.source.place);
    }
  }

  /** Like `add`, but leaves the fields that the prefab sets. */
  #offer(components: Components): void {
    this.add(this.#leftByPrefab(components));
  }

  #leftByPrefab(components: Components): Components {
    const left = Object.entries(components).map(([name, values]) => {
      const taken = this.#setByPrefab(this.conversion.scene.components.get(name) as Component);
      return [name, Object.fromEntries(Object.entries(values).filter(([key]) => !(key in taken)))];
    });
    return Object.fromEntries(left);
  }

  #setByPrefab(component: Component): Readonly<Values> {
    return this.prefab ? this.conversion.scene.valuesOf(this.prefab, component) : {};
  }

  #drawsItself(): boolean {
    if (!this.inherits(Sprite)) return DRAWABLES.some((drawable) => this.inherits(drawable));
    return "frame" in this.#setByPrefab(Sprite) || this.inherits(Animation);
  }
}
