import { type Fields, type Scene, unknownName } from "tickloom";

/** The keys that lead to a value in a scene's data. */
export type Keys = readonly (string | number)[];

/** A path with dots, read a name at a time. A name may have dots of its own. */
class Steps {
  constructor(private rest: string) {}

  get isDone(): boolean {
    return this.rest === "";
  }

  take(what: string, known: Iterable<string>): string {
    const names = [...known];
    if (this.isDone) throw new Error(`it ends too soon. Go on, as with ".${names[0] ?? what}".`);
    const fitting = names.filter((name) => `${this.rest}.`.startsWith(`${name}.`));
    const [name] = fitting.sort((a, b) => b.length - a.length);
    if (name === undefined) throw new Error(unknownName(what, this.rest.split(".")[0], names));
    this.rest = this.rest.slice(name.length + 1);
    return name;
  }

  /** A scene file has this level, and a report has not, so a path may be written either way. */
  skip(name: string): void {
    if (this.rest.startsWith(`${name}.`)) this.take(name, [name]);
  }

  takeField(fields: Fields): string {
    const visible = Object.keys(fields).filter((key) => !fields[key].hidden);
    const field = this.take("field", visible);
    if (this.isDone) return field;
    throw new Error(`it must end at the field "${field}". A list is given whole, as in [1,2].`);
  }
}

const ROOTS: Record<string, (steps: Steps, scene: Scene) => Keys> = {
  resources(steps, { catalogue: { resources } }) {
    const name = steps.take("resource", resources.keys());
    return ["resources", name, steps.takeField(resources.get(name)?.fields ?? {})];
  },

  named(steps, scene) {
    const { entities } = scene.data;
    const name = steps.take(
      "entity",
      entities.flatMap((entity) => entity.name ?? []),
    );
    const index = entities.findIndex((entity) => entity.name === name);
    const { prefab, components = {} } = entities[index];
    const held = new Set([...Object.keys(components), ...componentsOf(scene, prefab)]);
    return ["entities", index, ...componentField(steps, scene, name, held)];
  },

  prefabs(steps, scene) {
    const name = steps.take("prefab", scene.prefabs.keys());
    return ["prefabs", name, ...componentField(steps, scene, name, componentsOf(scene, name))];
  },

  tables(steps, { layout }) {
    const tables = new Map([...(layout.tables ?? [])].map(([{ name }, rows]) => [name, rows]));
    const table = steps.take("table", tables.keys());
    const row = steps.take("row", tables.get(table)?.names ?? []);
    const keys = ["tables", table, row];
    // As its schema gave it, so that a key which is left at its default is known too.
    let value = tables.get(table)?.get(row);
    while (!steps.isDone) {
      if (typeof value !== "object" || value === null || Array.isArray(value)) {
        throw new Error(`it must end at "${keys.at(-1)}". A list is given whole, as in [1,2].`);
      }
      const key = steps.take("key", Object.keys(value));
      keys.push(key);
      value = (value as Record<string, unknown>)[key];
    }
    return keys;
  },
};

/** Where a path such as `named.ball.Velocity.x` leads. Throws, with a suggestion, if nowhere. */
export function keysOf(path: string, scene: Scene): Keys {
  const steps = new Steps(path);
  return ROOTS[steps.take("start of a path", Object.keys(ROOTS))](steps, scene);
}

function componentsOf(scene: Scene, prefab: string | undefined): string[] {
  const blueprint = prefab === undefined ? undefined : scene.prefabs.get(prefab);
  return Array.from(blueprint?.keys() ?? [], ({ name }) => name);
}

/** Only of a component that the owner has, since a value for any other would add that component. */
function componentField(steps: Steps, scene: Scene, owner: string, held: Iterable<string>): Keys {
  steps.skip("components");
  const name = steps.take(`component of ${JSON.stringify(owner)},`, held);
  return ["components", name, steps.takeField(scene.catalogue.components.get(name)?.fields ?? {})];
}
