import { dirname } from "node:path";
import type { Plugin } from "vite";

const THREE = /\/three\/build\/three\.module\.js$/;
/** three.js writes all its other strings in single quotes. */
const SHADER = /^((?:var|const) [\w$]+ = )(".*");$/gm;
/** What its renderer makes only for environment maps, lighting, post-processing and headsets. */
const HELPER =
  /(?<=new )(?:PMREMGenerator|BackgroundBlurGenerator|CubeMapGenerator|WebGLCubeRenderTarget|WebGLOutput|WebXRController)(?=\()|(?<== )getDFGLUT(?=\()/g;
const KEEP = "__KEEP_ALL_OF_THREE__";

/**
 * Leaves three.js's own materials out of a build, unless something besides Tickloom imports three.js.
 * No bundler can tell that they are unused, and they are a sixth of a small game.
 */
export function slimThree(): Plugin {
  let ownFolder = "";
  let three = "";
  return {
    name: "tickloom:slim-three",
    apply: "build",
    transform: {
      filter: { id: THREE },
      async handler(code, id) {
        three = id;
        ownFolder = `${dirname((await this.resolve("tickloom"))?.id ?? id)}/`;
        // Who imports it is known only at the end. The minifier then drops the unused branch.
        const marked = code
          .replace(SHADER, `$1${KEEP} ? $2 : "";`)
          .replace(HELPER, `(${KEEP} ? $& : undefined)`);
        return { code: marked, map: null };
      },
    },
    renderChunk(code) {
      if (!code.includes(KEEP)) return null;
      const { importers = [], dynamicImporters = [] } = this.getModuleInfo(three) ?? {};
      const isShared = [...importers, ...dynamicImporters].some((id) => !id.startsWith(ownFolder));
      return { code: code.replaceAll(KEEP, `${isShared}`.padEnd(KEEP.length)), map: null };
    },
  };
}
