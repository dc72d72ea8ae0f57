import { createEngine, type Engine } from "tickloom";
import { Lighting, Shadows } from "tickloom/components/lights";
import { createRenderer } from "tickloom/io/render";
import { builtInPlugins } from "tickloom/systems/built-in";

/** A square hall of pillars, of which the camera sees about 140. */
export interface Hall {
  readonly lights: number;
  /** Along each side. */
  readonly pillars: number;
  readonly madeOf: "colliders" | "walls";
}

const [WIDTH, HEIGHT] = [960, 540];
const CELL = 20;
/** Cells from one pillar to the next. */
const SPACING = 3;
const WARM_UP = 60;

const canvas = document.body.appendChild(document.createElement("canvas"));
Object.assign(canvas.style, { width: `${WIDTH}px`, height: `${HEIGHT}px` });
const renderer = createRenderer(canvas);
const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
let engine: Engine;

function sceneOf({ lights, pillars, madeOf }: Hall) {
  const each = (valueAt: (index: number) => number) => ({
    each: Array.from({ length: pillars ** 2 }, (_, index) => valueAt(index) * SPACING),
  });
  const column = each((index) => index % pillars);
  const row = each((index) => Math.floor(index / pillars));
  const side = pillars * SPACING;
  const placeOf = (cell: number) => (cell + 0.5 - side / 2) * CELL;
  const solid =
    madeOf === "walls"
      ? { Cell: { column, row }, Wall: {} }
      : {
          Position: { x: { each: column.each.map(placeOf) }, y: { each: row.each.map(placeOf) } },
          Collider: { width: CELL, height: CELL },
          IsStatic: {},
        };
  const flame = {
    Position: { x: { between: [-300, 300] }, y: { between: [-120, 120] } },
    Velocity: { x: { between: [-80, 80] }, y: { between: [-80, 80] } },
    Ballistic: {},
    Light: { radius: 150, strength: 0.5, flicker: 0.2 },
  };
  const corner = (side * CELL) / 2;
  return {
    plugins: ["ballistics", "grid", "lights"],
    grid: { width: side, height: side, cellSize: CELL, left: -corner, top: corner },
    resources: {
      Bounds: { left: -450, right: 450, bottom: -250, top: 250 },
      Camera: { background: "#fff" },
      Lighting: { ambient: "#000" },
    },
    entities: [
      { count: lights, components: flame },
      { count: pillars ** 2, components: solid },
    ],
  };
}

function lightOnCanvas(): number {
  gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  let sum = 0;
  for (let at = 0; at < pixels.length; at += 4) sum += pixels[at];
  return sum;
}

function setResolution(resolution: number): void {
  engine.edit((world) => Object.assign(world.resource(Lighting), { resolution }));
}

const hall = {
  async load(settings: Hall): Promise<void> {
    engine = await createEngine(sceneOf(settings), { host: builtInPlugins });
    renderer.onReset(engine);
    await renderer.whenReady();
    // The JavaScript is optimised after many frames, which a coarse light map gets through sooner.
    const { resolution } = engine.world.read(Lighting);
    setResolution(16);
    for (let frame = 0; frame < WARM_UP; frame++) await hall.frame();
    setResolution(resolution);
  },

  /** Milliseconds of one tick, of its drawing on the main thread, and until the picture is there. */
  async frame(): Promise<{ tick: number; drawing: number; whole: number }> {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    renderer.onTickStart();
    const tickStart = performance.now();
    engine.step();
    const tick = performance.now() - tickStart;
    renderer.onTickEnd(engine);
    // Between two ticks, as in a game.
    renderer.onFrameEnd(engine, { alpha: 0.5, ticks: 1 });
    const drawing = performance.now() - start - tick;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return { tick, drawing, whole: performance.now() - start };
  },

  /** The draw calls, counted at the context, and the light on the canvas with shadows and without. */
  prove() {
    const redraw = () => {
      renderer.onReset(engine);
      renderer.draw();
      return lightOnCanvas();
    };
    let calls = 0;
    gl.drawArrays = (...values) => {
      calls++;
      WebGL2RenderingContext.prototype.drawArrays.apply(gl, values);
    };
    const shadowed = redraw();
    const drawCalls = calls;
    engine.edit((world) => {
      world.resource(Shadows).opacity = 0;
    });
    return { drawCalls, shadowed, unshadowed: redraw() };
  },
};

declare global {
  interface Window {
    hall: typeof hall;
  }
}
window.hall = hall;
