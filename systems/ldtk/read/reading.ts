import type { Expansion, Place } from "tickloom";
import type { Files, Part } from "../../maps/files.ts";
import { Budget } from "../../maps/limits.ts";
import type { Described, Inherited, Point, Property, Size } from "../../maps/model.ts";
import type { LayerOptions, LdtkSettings } from "../options.ts";
import type { EntityDefinition, LayerData, LayerDefinition } from "./format.ts";
import type { Level, Project } from "./project.ts";
import { Tilesets } from "./tilesets.ts";

/** One layer of one level, on its way to being the model's. */
export interface LayerSource {
  readonly level: Level;
  readonly data: LayerData;
  readonly part: Part;
  readonly definition: LayerDefinition;
  readonly options: LayerOptions;
  readonly optionsPlace: Place;
  /** What its layers in the model share. */
  readonly base: Inherited & Described & { readonly name: string };
  /** Where its own origin is on the map. */
  readonly corner: Point;
  /** Below 1 for a layer that its parallax shrinks. */
  readonly scale: number;
}

/** What the parts of one reading share. The map's origin is the top left corner of `level`. */
export class Reading {
  readonly scene: Expansion;
  /** For cells, tiles and objects. */
  readonly budget = new Budget();
  readonly tilesets: Tilesets;
  readonly entityDefinitions: ReadonlyMap<number, EntityDefinition>;
  readonly levelsByIid: ReadonlyMap<string | undefined, Level>;
  /** The box around `levels`. */
  readonly area: Point & Size;
  /** In pixels. It is set once the layers are known. */
  cellSize = 16;
  readonly #prefabs: ReadonlyMap<string, string>;

  constructor(
    readonly files: Files,
    readonly project: Project,
    readonly settings: LdtkSettings,
    /** Where the settings were written. */
    readonly optionsPlace: Place,
    readonly level: Level,
    /** All that are being read, `level` among them. */
    readonly levels: ReadonlySet<Level>,
    prefabs: readonly string[],
  ) {
    this.scene = files.scene;
    this.tilesets = new Tilesets(files, project);
    this.entityDefinitions = new Map(project.data.defs.entities.map((one) => [one.uid, one]));
    this.levelsByIid = new Map(project.levels.map((one) => [one.head.iid, one]));
    const span = (start: "x" | "y", length: keyof Size) =>
      [...levels].reduce(
        ([low, high], one) => {
          const from = one[start] - level[start];
          return [Math.min(low, from), Math.max(high, from + one[length])];
        },
        [0, 0],
      );
    const [[left, right], [top, bottom]] = [span("x", "width"), span("y", "height")];
    this.area = { x: left, y: top, width: right - left, height: bottom - top };
    this.#prefabs = new Map([
      ...prefabs.map((name) => [`~${loosely(name)}`, name] as const),
      ...prefabs.map((name) => [`=${name}`, name] as const),
    ]);
  }

  /** The prefab of exactly this name, or else one that is spelt in another style. */
  prefabFor(identifier: string): string | undefined {
    return this.#prefabs.get(`=${identifier}`) ?? this.#prefabs.get(`~${loosely(identifier)}`);
  }

  cornerOf({ x, y }: Level): Point {
    return { x: x - this.level.x, y: y - this.level.y };
  }

  /** A point of the map as a Position. */
  position({ x, y }: Point): Point {
    const { left, top, scale } = this.settings;
    return { x: left + x * scale, y: top - y * scale };
  }
}

/** LDtk capitalises identifiers and allows no dashes, so `Big_key` has to match `bigKey`. */
export function loosely(name: string): string {
  return name.replace(/[-_ ]/g, "").toLowerCase();
}

export function plain(value: unknown, place: Place): Property {
  return { type: "plain", value, place };
}

/** A point of a layer, on the map. */
export function onMap({ corner, scale }: LayerSource, x: number, y: number): Point {
  return { x: corner.x + x * scale, y: corner.y + y * scale };
}
