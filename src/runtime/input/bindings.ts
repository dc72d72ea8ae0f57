import type { RowOf, Rows } from "../../ecs/table.ts";
import { FINGER_PLACES, FINGERS, POINTER_BUTTONS, POINTER_X, POINTER_Y } from "./control-names.ts";
import type { InputMap } from "./input-map.ts";
import { AWAY, controlOf } from "./players.ts";

/** The controls that work one action or axis. */
export interface Binding {
  readonly negative: readonly string[];
  readonly positive: readonly string[];
  readonly analog: readonly string[];
}

/** What a scene listens to. It never changes, so the scene's worlds share it. */
export interface Bindings {
  /** For each player, by action, under the names of that player's controls. */
  readonly byPlayer: readonly ReadonlyMap<string, Binding>[];
  /** Every player's actions and controls. */
  readonly bound: ReadonlySet<string>;
  readonly players: number | undefined;
}

export type InputRows = Rows<RowOf<typeof InputMap>>;

const known = new WeakMap<InputRows, Bindings>();

export function bindingsOf(map: InputRows, players: number | undefined): Bindings {
  const kept = known.get(map);
  if (kept && kept.players === players) return kept;
  const actions = map.names.map((name) => [name, bindingOf(name, map.get(name))] as const);
  const controls = actions.flatMap(([, binding]) => Object.values(binding).flat());
  if (POINTER_BUTTONS.some((name) => controls.includes(name))) controls.push(POINTER_X, POINTER_Y);
  if (FINGERS.some((name) => controls.includes(name))) controls.push(...FINGERS, ...FINGER_PLACES);
  if (players !== undefined) controls.push(AWAY);

  const bound = new Set<string>();
  const byPlayer = Array.from({ length: players ?? 1 }, (_, index) => {
    const own = (names: readonly string[]) => names.map((name) => controlOf(index + 1, name));
    for (const control of own(controls)) bound.add(control);
    return new Map(
      actions.map(([name, { negative, positive, analog }]) => [
        name,
        { negative: own(negative), positive: own(positive), analog: own(analog) },
      ]),
    );
  });
  const bindings = { byPlayer, bound, players };
  known.set(map, bindings);
  return bindings;
}

function bindingOf(name: string, row: RowOf<typeof InputMap>): Binding {
  const {
    negative = [],
    positive = [],
    analog = [],
  } = Array.isArray(row) ? { positive: row } : row;
  // An action's own name is a control too, for scripts and on-screen buttons.
  return { negative, positive, analog: [...analog, name] };
}
