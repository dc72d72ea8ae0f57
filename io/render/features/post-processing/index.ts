import { Passes } from "tickloom/components/post-processing";
import { PASSES_ROW } from "../../../../systems/post-processing/passes-key.ts";
import type { Feature, FeatureContext } from "../../feature.ts";
import { clear } from "../../frame.ts";
import { createBloom } from "./bloom.ts";
import { createColourGrade, createVignette } from "./effects.ts";
import { createShaderPass, createTarget, type Pass } from "./pass.ts";

export { postProcessing as plugin } from "tickloom/systems/post-processing";

const EFFECTS = { Bloom: createBloom, Vignette: createVignette, ColourGrade: createColourGrade };

export function create(context: FeatureContext): Feature {
  const { world, gl } = context;
  const table = world.table(Passes);
  const listed = table.has(PASSES_ROW) ? table.get(PASSES_ROW) : [];
  const passesIn = (entries: typeof listed): Pass[] =>
    entries.flatMap((entry) => {
      if (typeof entry !== "string") return createShaderPass(context, entry) ?? [];
      return entry === "OnScreen" ? [] : (EFFECTS[entry](context) ?? []);
    });
  const split = listed.includes("OnScreen") ? listed.indexOf("OnScreen") : listed.length;
  const [underScreen, overScreen] = [listed.slice(0, split), listed.slice(split)].map(passesIn);
  // Each pass reads one and writes the other, and the last writes to the canvas.
  const targets = [createTarget(), createTarget()];

  return {
    compose({ view, alpha, drawWorld, drawScreen }) {
      const [under, over] = [underScreen, overScreen].map((all) => all.filter((it) => it.isOn()));
      const passes = [...under, ...over];
      if (passes.length === 0) return false;
      for (const target of targets) target.setSize(view.width, view.height);
      gl.setRenderTarget(targets[0]);
      drawWorld();
      if (under.length === 0) drawScreen();
      for (const [index, pass] of passes.entries()) {
        const picture = targets[index % 2].texture;
        pass.prepare?.(picture, view);
        gl.setRenderTarget(index === passes.length - 1 ? null : targets[(index + 1) % 2]);
        clear(gl, view);
        pass.draw(picture, view, alpha);
        if (index === under.length - 1) drawScreen();
      }
      return true;
    },
    dispose() {
      for (const part of [...underScreen, ...overScreen, ...targets]) part.dispose();
    },
  };
}
