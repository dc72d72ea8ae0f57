import { Engine, type Io, readScene, type World } from "tickloom";
import { Position } from "tickloom/components/motion";
import { nodeHost } from "tickloom/io/node";
import { Hero, heroOf } from "../../../scenes/survivor/hero.ts";
import { Foe } from "../../../scenes/survivor/horde.ts";
import { Night } from "../../../scenes/survivor/night.ts";
import { Upgrade } from "../../../scenes/survivor/upgrades.ts";
import { Wave } from "../../../scenes/survivor/waves.ts";

const game = await readScene("scenes/survivor/game.scene.json", nodeHost);

/** The game with pools that are quick to make. */
export const small = await game.with({
  entities: game.data.entities.map((entry) =>
    typeof entry.pool === "number" ? { ...entry, pool: Math.min(entry.pool, 256) } : entry,
  ),
});

interface Setup {
  /** Ranks by name. The hero has no other weapon. */
  readonly weapons?: Record<string, number>;
  readonly hasWaves?: boolean;
  readonly io?: Io;
}

/** A night that has just begun, on an empty moor. */
export function night({ weapons = {}, hasWaves = false, io = {} }: Setup = {}) {
  const engine = new Engine(small, { io });
  const { world } = engine;
  engine.edit(() => {
    world.despawnMany(world.query(Foe));
    if (!hasWaves) world.despawnMany(world.query(Wave));
    for (const [name, rank] of Object.entries({ darts: 0, ...weapons })) {
      world.set(world.named(name), Upgrade, { rank });
    }
    world.resource(Night).phase = "playing";
  });

  function spawn(...recipe: Parameters<World["spawn"]>): number {
    let id = 0;
    engine.edit(() => {
      id = world.spawn(...recipe);
    });
    return id;
  }

  return {
    engine,
    world,
    spawn,
    state: world.resource(Night),
    hero: world.get(heroOf(world), Hero),
    /** A mite that nothing moves. */
    post: (x: number, y: number, health = 1000) =>
      spawn("mite", Position({ x, y }), Foe({ health, speed: 0, lightness: 0 })),
    tap(control: string) {
      engine.controls.tap(control);
      engine.step(2);
    },
  };
}
