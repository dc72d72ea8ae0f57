import type { Component } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Animation, Circle, Line, Rectangle, Sprite, Text } from "tickloom/components/graphics";
import type { Described, Look, Point, Tile } from "../model.ts";
import { lookArt, type Stacked, tileArt } from "./art.ts";
import { colliderFields, collidersFor, type Solid } from "./colliders.ts";
import { type Components, type Conversion, mergeComponents, type Values } from "./conversion.ts";
import { assignFields } from "./fields.ts";
import type { Stamp } from "./geometry.ts";
import { physicsFields, physicsShapesFor } from "./physics-shapes.ts";
import { styleOf } from "./style.ts";
import { shapeData } from "./tile-data.ts";

const DRAWABLES: readonly Component[] = [Sprite, Rectangle, Circle, Line, Text];
/** The names of components, and of properties that set them. */
const RIGID = /^(RigidBody|PhysicsShape|Character)\b/;

/** An object or a classed tile on its way to being an entity. */
export class Thing {
  readonly prefab: string | undefined;
  /** Colliders beyond its first, which need entities of their own. */
  readonly parts: Components[] = [];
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

  /** Whether its prefab or its properties have the physics plugin move it. */
  get isRigid(): boolean {
    const names = [...this.#inherited.map(({ name }) => name), ...this.source.properties.keys()];
    return this.conversion.uses("physics") && names.some((name) => RIGID.test(name));
  }

  /** A thing that only one plugin moves gets shapes for that one. Call it once it has its Rotation. */
  collide(solids: readonly Solid[]): void {
    if (solids.length === 0) return;
    const moves = this.inherits(Collider) && !this.inherits(IsStatic);
    if (!this.isRigid || this.inherits(Collider)) this.#addColliders(solids, !moves);
    if (this.isRigid || !this.inherits(Collider)) this.#addPhysicsShapes(solids);
  }

  /** It is static unless its prefab has a Collider, and so a say in the matter. */
  #addColliders(solids: readonly Solid[], isStatic: boolean): void {
    const { conversion, layer, source } = this;
    const shared = colliderFields(conversion, layer.properties);
    const [first, ...others] = collidersFor(conversion, solids, shared, isStatic);
    if (!first) return;
    const own = colliderFields(conversion, source.properties);
    this.add({ ...first, ...(!this.inherits(Collider) && { IsStatic: {} }) });
    for (const part of others) {
      const stands = !this.inherits(Collider) || "Slope" in part;
      const fields = { ...this.#setByPrefab(Collider), ...part.Collider, ...own };
      this.parts.push({ ...part, Collider: fields, ...(stands && { IsStatic: {} }) });
    }
  }

  #addPhysicsShapes(solids: readonly Solid[]): void {
    const { conversion, layer, source } = this;
    const shared = physicsFields(conversion, layer.properties);
    const own = physicsFields(conversion, source.properties);
    const degrees = (-Number(this.#components.Rotation?.angle ?? 0) * 180) / Math.PI;
    const [first, ...others] = physicsShapesFor(conversion, solids, shared, degrees);
    if (!first) return;
    this.add({ PhysicsShape: { ...first.values, ...own } });
    // Without a body, contacts would name each shape by itself.
    if (others.length > 0 && !this.isRigid) this.add({ RigidBody: { type: "fixed" } });
    const inherited = this.#setByPrefab(
      conversion.scene.components.get("PhysicsShape") as Component,
    );
    for (const { values } of others) {
      this.parts.push({ PhysicsShape: { ...inherited, ...values, ...own } });
    }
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
    for (const part of this.parts) {
      const components = {
        Position: { ...position },
        Parent: { entity: owner },
        ...mergeComponents(part, part.Collider && { Collider: { partOf: owner } }),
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
