import { Alive, Disabled, Joining, Name } from "../../ecs/core-components.ts";
import type { Component, Resource } from "../../ecs/definitions.ts";
import type { MemoryNeeds } from "../../ecs/memory.ts";
import type { Table } from "../../ecs/table.ts";
import type { Relation } from "../../relations/relation.ts";
import type { SceneKey } from "../../scene/scene-key.ts";
import { InputMap } from "../input/input-map.ts";
import type { List } from "../state/list.ts";
import type { StatePart } from "../state/state-part.ts";
import type { World } from "../world.ts";
import { type Behaviour, isBehaviour } from "./behaviour.ts";
import { type Command, CommandRefused } from "./commands.ts";
import type { EventType, Watcher } from "./events.ts";
import { definePlugin, type Plugin } from "./plugin.ts";
import { Destroying, Disabling, Enabling } from "./requests.ts";
import type { System } from "./system.ts";

export const core = definePlugin({
  name: "tickloom",
  components: [Alive, Name, Disabled, Joining, Enabling, Disabling, Destroying],
  tables: [InputMap],
  events: [CommandRefused],
});

export type Phase = "setup" | "early" | "update" | "late" | "present";

/** Everything that a scene's plugins define, by name, and their systems in running order. */
export class Catalogue {
  /** In running order, requirements first. */
  readonly plugins: readonly Plugin[];
  readonly components: ReadonlyMap<string, Component>;
  readonly resources: ReadonlyMap<string, Resource>;
  readonly lists: ReadonlyMap<string, List>;
  readonly relations: ReadonlyMap<string, Relation>;
  readonly tables: ReadonlyMap<string, Table>;
  readonly events: ReadonlyMap<string, EventType>;
  readonly commands: ReadonlyMap<string, Command>;
  readonly sceneKeys: ReadonlyMap<string, SceneKey>;
  /** @internal */
  readonly behaviours: readonly Behaviour[];
  /** @internal In order of name, so that no hash depends on the order of plugins. */
  readonly stateParts: readonly StatePart[];
  readonly systems: Readonly<Record<Phase, readonly System[]>>;
  /** @internal */
  readonly watchers: ReadonlyMap<EventType, readonly Watcher[]>;
  /** @internal */
  readonly memoryNeeds: readonly MemoryNeeds[];

  constructor(listed: readonly Plugin[]) {
    const plugins = withRequirements([core, ...listed]);
    this.plugins = plugins;
    const owners = new Map<string, Owned>();
    const byName = <Item extends Named>(of: (plugin: Plugin) => readonly Item[] | undefined) =>
      collect(plugins, of, owners);
    byName((plugin) => [{ kind: "plugin", name: `plugin ${plugin.name}` }]);
    this.components = byName((plugin) => plugin.components);
    this.resources = byName((plugin) => plugin.resources);
    this.lists = byName((plugin) => plugin.lists);
    this.relations = byName((plugin) => plugin.relations);
    this.tables = byName((plugin) => plugin.tables);
    this.events = byName((plugin) => plugin.events);
    this.commands = byName((plugin) => plugin.commands);
    const parts = [...byName((plugin) => plugin.stateParts).values()];
    for (const { part } of this.relations.values()) parts.push(part);
    this.stateParts = parts.sort((a, b) => (a.name < b.name ? -1 : 1));
    // A scene key is written where a table's name is not, so the two may share a name.
    this.sceneKeys = collect(plugins, (plugin) => plugin.sceneKeys, new Map());
    this.behaviours = [...this.components.values()].filter(isBehaviour);

    const inPhase = (phase: Phase) => plugins.flatMap((plugin) => plugin[phase] ?? []);
    this.systems = {
      setup: inPhase("setup"),
      early: inPhase("early"),
      update: inPhase("update"),
      late: inPhase("late"),
      present: inPhase("present"),
    };
    this.watchers = byEvent(plugins.flatMap((plugin) => plugin.watchers ?? []));
    this.memoryNeeds = Object.values(this.systems)
      .flat()
      .flatMap((system) => system.memoryNeeds?.(this) ?? []);
  }

  /** @internal The plugins' watchers, and then those that the world's scene asks for. */
  watchersIn(world: World): Catalogue["watchers"] {
    const asked = this.plugins.flatMap((plugin) => plugin.sceneWatchers?.(world) ?? []);
    return asked.length === 0 ? this.watchers : byEvent([...this.watchers.values(), asked].flat());
  }
}

function byEvent(watchers: readonly Watcher[]): Catalogue["watchers"] {
  const lists = new Map<EventType, Watcher[]>(watchers.map(({ event }) => [event, []]));
  for (const watcher of watchers) lists.get(watcher.event)?.push(watcher);
  return lists;
}

interface Named {
  readonly kind: string;
  readonly name: string;
}

interface Owned {
  readonly item: Named;
  readonly plugin: Plugin;
}

function withRequirements(listed: readonly Plugin[]): Plugin[] {
  const ordered = new Set<Plugin>();
  const visit = (plugin: Plugin) => {
    if (ordered.has(plugin)) return;
    for (const required of plugin.requires ?? []) visit(required);
    ordered.add(plugin);
  };
  for (const plugin of listed) visit(plugin);
  return [...ordered];
}

function collect<Item extends Named>(
  plugins: readonly Plugin[],
  of: (plugin: Plugin) => readonly Item[] | undefined,
  owners: Map<string, Owned>,
): Map<string, Item> {
  const items = new Map<string, Item>();
  for (const plugin of plugins) {
    for (const item of of(plugin) ?? []) {
      const first = owners.get(item.name) ?? { item, plugin };
      if (first.item !== item) {
        throw new Error(
          `"${item.name}" is defined twice: by the plugins "${first.plugin.name}" and "${plugin.name}". Rename one.`,
        );
      }
      owners.set(item.name, first);
      items.set(item.name, item);
    }
  }
  return items;
}
