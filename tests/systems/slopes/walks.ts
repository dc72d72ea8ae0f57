import { Random } from "tickloom";
import { Body } from "tickloom/components/collision";
import { Position, Velocity } from "tickloom/components/motion";
import { expect } from "vitest";
import { body } from "../collision/support.ts";
import { hills, land, type Point, restingHeight } from "./support.ts";

/** Walks a random body over random hills and back, with a rest on the way, and checks each tick. */
export async function walkOverHills(seed: number): Promise<void> {
  const random = new Random(seed);
  const pick = <Item>(...items: Item[]) => random.pick(items);
  const tile = pick(1, 1.1, 16, 16, 50.3);
  const isTiled = pick(true, false);
  const maxSlope = isTiled ? pick(Math.PI / 4, 0.8727) : random.between(0.2, 1.25);
  const line: Point[] = [[pick(0, -10, 130, 1000.7) * tile, pick(0, -20.3, 60) * tile]];
  while (line.length < 40) {
    const angle = pick(0, maxSlope, random.between(0, maxSlope));
    const rise = (isTiled ? pick(0, 0.25, 0.5, 1) : Math.tan(angle)) * pick(1, -1);
    const width = isTiled ? tile : random.between(0.1, 2) * tile;
    for (let repeats = pick(1, 1, 2, 5); repeats > 0; repeats--) {
      const [x, y] = line[line.length - 1];
      line.push([x + width, y + width * rise]);
    }
  }
  const size = pick(0.5, 1, random.between(0.2, 2)) * tile;
  const shape = pick({ radius: size / 2 }, { width: size, height: size * pick(1, 1.5) });
  const step = pick(1 / 8, random.between(0.05, 0.5), random.between(0.5, 4)) * tile;
  const [left, right] = [line[0][0] + 2 * tile, line[line.length - 1][0] - 2 * tile];
  const start = [left, restingHeight(line, shape, left) + tile / 4];
  const gravity = pick(20, 60, 400) * tile;
  const hero = body("hero", start, [0, 0], shape, { gravity, maxSlope });
  const { engine, log, get } = await hills([hero, ...land(line, tile)]);
  const id = engine.find("hero");
  const slack = (Math.max(...line.flat().map(Math.abs)) + size) * 2e-6;
  const where = `seed ${seed}`;

  function tick(speed: number): void {
    const from = { ...get("hero", Position) };
    engine.edit((world) => world.set(id, Velocity, { x: speed }));
    engine.step();
    const { x, y } = get("hero", Position);
    const { onFloor, onLeftWall, onRightWall, onCeiling } = get("hero", Body);
    const velocity = get("hero", Velocity);
    const faults = {
      snagged: Math.abs(x - from.x - speed / 60) > slack || velocity.x !== Math.fround(speed),
      crept: speed === 0 && x !== from.x,
      offGround: Math.abs(y - restingHeight(line, shape, x)) > slack * (1 + Math.tan(maxSlope)),
      wrongSides: !onFloor || onLeftWall || onRightWall || onCeiling,
      falling: velocity.y !== 0,
    };
    const found = Object.entries(faults).flatMap(([name, isSo]) => (isSo ? [name] : []));
    if (found.length > 0) expect(found, `${where}, tick ${engine.tick}`).toEqual([]);
  }

  engine.step(15);
  expect(get("hero", Position).x, where).toBe(Math.fround(left));
  for (const way of [1, -1]) {
    const end = way > 0 ? right : left;
    while (way * (end - get("hero", Position).x) > step) {
      tick(way * step * 60);
      if (random.chance(0.03)) for (let rest = 0; rest < 5; rest++) tick(0);
    }
  }
  expect(log, where).toEqual(["start hero land"]);
  engine.dispose();
}
