import { Random } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { Caught, Ghost, Walker } from "tickloom/components/maze";
import type { Placer } from "tickloom/systems/grid";
import { expect, test } from "vitest";
import { carve } from "../../../scenes/maze/labyrinth.ts";
import { arena, ghost, heroAt } from "./support.ts";

const HEADINGS = ["up", "right", "down", "left"];

function randomMaze(seed: number) {
  const random = new Random(seed);
  const [width, height] = [2 * random.integer(2, 7) + 1, 2 * random.integer(2, 7) + 1];
  const isPath = carve(width, height, random.pick([0, 0.2, 0.5, 0.9]), random);
  const cells = [...isPath.keys()];
  const open = random.shuffle(cells.filter((cell) => isPath[cell]));
  const at = (cell: number) => [cell % width, Math.floor(cell / width)] as const;
  const build = (place: Placer) => {
    for (const cell of cells) if (!isPath[cell]) place.a("wall").at(...at(cell));
    place.spawnPointFor("home").at(...at(open[2]));
  };
  return { random, width, height, isPath, open, at, build };
}

/** Tries every walk, a step at a time, sharing no code with the game. */
function fewestSteps(isPath: Uint8Array, width: number, from: number, heading: number, to: number) {
  const strides = [-width, 1, width, -1];
  let walks = [[from, strides[heading]]];
  for (let steps = 0; ; steps++) {
    if (walks.some(([cell]) => cell === to)) return steps;
    const next = walks.flatMap(([cell, last]) => {
      const open = strides.filter((stride) => isPath[cell + stride]);
      const onward = open.filter((stride) => stride !== -last);
      return (onward.length > 0 ? onward : open).map((stride) => [cell + stride, stride]);
    });
    walks = [...new Map(next.map((walk) => [String(walk), walk])).values()];
  }
}

test("a hunter reaches a still hero in the fewest steps that not reversing allows", async () => {
  let lengthened = 0;
  for (let seed = 1; seed <= 150; seed++) {
    const { random, width, height, isPath, open, at, build } = randomMaze(seed);
    const heading = random.integer(0, 3);
    const write = (place: Placer) => {
      build(place);
      heroAt(place, ...at(open[0]));
      place.the(ghost("Hunter", HEADINGS[heading])).at(...at(open[1]));
    };
    const game = await arena(width, height, write, { rules: { ghostStep: 0 } });
    const catches = game.heard(Caught);
    while (catches.length === 0 && game.engine.tick < 1000) game.step();
    const byHeading = [0, 1, 2, 3].map((way) => fewestSteps(isPath, width, open[1], way, open[0]));
    expect(game.engine.tick, `seed ${seed}`).toBe(byHeading[heading]);
    if (byHeading[heading] > Math.min(...byHeading)) lengthened++;
  }
  expect(lengthened).toBeGreaterThan(15);
});

test("under random play nobody stands in a wall, and no ghost reverses without cause", async () => {
  const modes = new Set<string>();
  const faults: string[] = [];
  for (let seed = 1; seed <= 25; seed++) {
    const { random, width, height, isPath, open, at, build } = randomMaze(seed);
    const write = (place: Placer) => {
      build(place);
      heroAt(place, ...at(open[0]), { Lives: { count: 999 } });
      place.a("power").at(...at(open[1]));
      for (const name of ["Hunter", "Ambusher", "Wanderer", "Shy"]) {
        place.the(ghost(name, random.pick(HEADINGS), {}, name)).at(...at(random.pick(open)));
      }
    };
    const rules = { scatterSeconds: 3, huntSeconds: 7 };
    const game = await arena(width, height, write, { seed, tickRate: 5, rules });
    const { world } = game.engine;
    const look = (id: number) => {
      const { column, row } = world.read(id, Cell);
      return { cell: row * width + column, heading: world.columns(Walker).heading[id] };
    };
    const ghosts = [...world.query(Ghost)].map((id) => ({
      id,
      mode: "hunting",
      changed: false,
      ...look(id),
    }));
    for (let tick = 1; tick <= 300; tick++) {
      game.tap(random.pick(HEADINGS));
      if ([...world.query(Walker)].some((id) => !isPath[look(id).cell]))
        faults.push(`${seed}/${tick} wall`);
      for (const was of ghosts) {
        const now = { ...look(was.id), mode: world.read(was.id, Ghost).mode };
        const changed = was.changed || now.mode !== was.mode;
        const exits = [-width, 1, width, -1].filter((stride) => isPath[was.cell + stride]).length;
        const reversed = Math.abs(now.heading - was.heading) === 2;
        if (reversed && exits > 1 && !changed) faults.push(`${seed}/${tick} reversed`);
        const isSpent =
          now.cell !== was.cell && !(now.mode === "returning" && was.mode !== now.mode);
        Object.assign(was, now, { changed: changed && !isSpent });
        modes.add(now.mode);
      }
    }
  }
  expect(faults).toEqual([]);
  expect([...modes].sort().join(" ")).toBe(
    "fleeing hunting retreating returning roaming scattering waiting",
  );
});
