import { createEngine } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { createRenderer } from "tickloom/io/render";
import { builtInPlugins } from "tickloom/systems/built-in";
import { BACKGROUND, type Enter, HEIGHT, movers, SECONDS_A_FRAME, WIDTH } from "./workload.ts";

const FRAME = 1000 * SECONDS_A_FRAME;

/** A pool, moved by the ballistics kernel on one thread. Its y points up, so it is negated. */
export const enter: Enter = async (count, image, isSorted) => {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
  const renderer = createRenderer(canvas, { assetUrl: () => image });
  const readFile = async () => new Uint8Array(await (await fetch(image)).arrayBuffer());
  const components = { Position: {}, Velocity: {}, Ballistic: {}, Sprite: { frame: "disc" } };
  const scene = {
    plugins: isSorted ? ["ballistics", "layers"] : ["ballistics"],
    ...(isSorted && { layers: { 0: { sortBy: "y" } } }),
    images: { disc: "disc.png" },
    resources: {
      Bounds: { left: 0, right: WIDTH, bottom: -HEIGHT, top: 0 },
      Camera: { x: WIDTH / 2, y: -HEIGHT / 2, fit: "none", background: BACKGROUND },
    },
    entities: [{ count, pool: true, components }],
  };
  const engine = await createEngine(scene, { host: { ...builtInPlugins, readFile }, io: renderer });
  const ids = engine.world.query(Position).slice();
  const [position, velocity] = [engine.world.columns(Position), engine.world.columns(Velocity)];
  engine.edit(() => {
    let index = 0;
    for (const { x, y, speedX, speedY } of movers(count)) {
      const id = ids[index++];
      [position.x[id], position.y[id], velocity.x[id], velocity.y[id]] = [x, -y, speedX, -speedY];
    }
  });
  await renderer.whenReady();

  // Half a tick out of step with the frames, so that each is drawn between two ticks, as in a game.
  engine.frame(0);
  let now = FRAME / 2;
  engine.frame(now);
  let ticks = engine.tick;
  if (ticks !== 0) throw new Error(`${ticks} ticks ran before the first frame.`);
  return {
    canvas,
    frame() {
      now += FRAME;
      engine.frame(now);
      if (engine.tick !== ++ticks) throw new Error("A frame did not run exactly one tick.");
    },
    exactFrame: () => void engine.step(),
    placeOf: (index) => [position.x[ids[index]], -position.y[ids[index]]],
  };
};
