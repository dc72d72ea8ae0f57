import {
  OrthographicCamera,
  type RenderItem,
  type Scene,
  SRGBColorSpace,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { type Curtain, createCurtain } from "../../curtain.ts";
import { clipTo } from "../../frame.ts";
import { boxOf, type View } from "../../view.ts";

/** Units along z, each way, beyond which an object is cut off. */
const REACH = 5000;

/** three.js works in linear light, and the engine's picture is in sRGB. */
const LAY_OVER = /* glsl */ `
uniform sampler2D taken;

void main() {
  vec4 light = texelFetch(taken, ivec2(gl_FragCoord.xy), 0);
  vec3 plain = light.rgb / max(light.a, 1e-6);
  vec3 curved = 1.055 * pow(plain, vec3(1.0 / 2.4)) - 0.055;
  pixel = vec4(mix(curved, plain * 12.92, lessThan(plain, vec3(0.0031308))), 1.0) * light.a;
}
`;

/** Draws three.js scenes on a target with depth and smooth edges, which the canvas lacks. */
export class Studio {
  readonly #camera = new OrthographicCamera(-1, 1, 1, -1, 0, 2 * REACH);
  readonly #target = new WebGLRenderTarget(1, 1, {
    samples: 4,
    colorSpace: SRGBColorSpace,
    resolveDepthBuffer: false,
  });

  constructor(private readonly gl: WebGLRenderer) {
    // three.js would break ties by which was made first, and a rewind changes that.
    const byOrder = (a: RenderItem, b: RenderItem) =>
      a.groupOrder - b.groupOrder || a.renderOrder - b.renderOrder;
    gl.setOpaqueSort(byOrder);
    gl.setTransparentSort((a, b) => byOrder(a, b) || b.z - a.z);
  }

  /** It shows a scene, which is drawn only as the curtain's turn comes. So all can share one target. */
  curtainFor(scene: Scene, onScreen: boolean, viewNow: () => View): Curtain {
    const curtain = createCurtain(LAY_OVER, { taken: { value: this.#target.texture } });
    curtain.onBeforeRender = () => {
      this.#take(scene, onScreen ? screenOf(viewNow()) : viewNow());
    };
    return curtain;
  }

  dispose(): void {
    this.#target.dispose();
  }

  #take(scene: Scene, view: View): void {
    const { gl } = this;
    const before = gl.getRenderTarget();
    this.#aim(view);
    this.#target.setSize(view.width, view.height);
    gl.setRenderTarget(this.#target);
    // The drawables leave the depth buffer locked, and it would not be cleared.
    gl.state.buffers.depth.setMask(true);
    gl.state.buffers.color.setClear(0, 0, 0, 0, false);
    gl.clear();
    gl.sortObjects = gl.shadowMap.enabled = true;
    try {
      gl.render(scene, this.#camera);
    } finally {
      gl.sortObjects = gl.shadowMap.enabled = false;
      gl.setRenderTarget(before);
      clipTo(gl, boxOf(view));
    }
  }

  #aim({ x, y, angle, width, height, scale }: View): void {
    const camera = this.#camera;
    camera.right = width / scale / 2;
    camera.left = -camera.right;
    camera.top = height / scale / 2;
    camera.bottom = -camera.top;
    camera.position.set(x, y, REACH);
    camera.rotation.z = angle;
    camera.updateProjectionMatrix();
  }
}

function screenOf(view: View): View {
  return { ...view, x: 0, y: 0, angle: 0, scale: view.screenScale, viewport: undefined };
}
