import { createEngine, hashWorld, restore, Snapshot } from "tickloom";
import { collision } from "tickloom/systems/collision";
import { race, report } from "./harness.ts";

const between = (low: number, high: number) => ({ between: [low, high] });

/** 20 bodies that bounce among 5,000 static boxes. */
function level(pool: boolean) {
  const Position = { x: between(0, 300), y: between(0, 300) };
  const Velocity = { x: between(-6, 6), y: between(-6, 6) };
  const body = { Position, Velocity, Collider: { radius: 0.5 }, Body: { response: "bounce" } };
  const entities = [
    { count: 5000, pool, components: { Position, Collider: {}, IsStatic: {} } },
    { count: 20, pool, components: body },
  ];
  return createEngine({ plugins: [collision], entities });
}

for (const [kind, pool] of Object.entries({ unpooled: false, pooled: true })) {
  const [played, rewound] = [await level(pool), await level(pool)];
  played.step(60);
  rewound.step(60);
  const snapshot = new Snapshot(rewound.world);
  played.step();
  const expected = hashWorld(played.world);

  const taken = race(
    {
      tick: () => played.step(),
      restoreAndTick: () => {
        restore(rewound, snapshot);
        rewound.step();
      },
    },
    // A restore runs its code once, so that takes thousands of them to be compiled.
    { warmUp: 1000, rounds: 101, calls: 10 },
  );
  if (hashWorld(rewound.world) !== expected) throw new Error("The restored run went another way.");
  report(`a tick of 20 bodies among 5,000 static boxes: ${kind}`, taken.tick, "ms");
  report(`a restore and a tick: ${kind}`, taken.restoreAndTick, "ms");
  report(`a restore and a tick, in ticks: ${kind}`, taken.restoreAndTick / taken.tick, "×", {
    atMost: 3,
  });
}
