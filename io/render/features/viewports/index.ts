import { packColour, type Values } from "tickloom";
import { Anchor } from "tickloom/components/graphics";
import { MainViewport, Viewport } from "tickloom/components/viewports";
import { createCurtain, disposeCurtain } from "../../curtain.ts";
import type { Feature, FeatureContext } from "../../feature.ts";
import { channelsOf } from "../../frame.ts";
import {
  type Box,
  boxOf,
  cameraBetween,
  fitCamera,
  turned,
  type View,
  type Viewer,
} from "../../view.ts";

export { viewports as plugin } from "tickloom/systems/viewports";

type Settings = Values<typeof Viewport.fields>;

/** Each draws the world again, so a runaway spawn would stop the page. Later ones are left out. */
const MOST_VIEWPORTS = 64;
const UNMOVED: Viewer = { x: 0, y: 0, zoom: 1 };
const NO_LAYERS = { lowestLayer: 1, highestLayer: 0 };

/** Paints all of a box but its `hole`: a background or an outline. */
const FILL = /* glsl */ `
uniform vec4 colour, hole;

void main() {
  vec2 inHole = gl_FragCoord.xy - hole.xy;
  if (min(inHole.x, inHole.y) > 0.0 && all(lessThan(inHole, hole.zw))) discard;
  pixel = vec4(colour.rgb * colour.a, colour.a);
}
`;

export function create({ world }: FeatureContext): Feature {
  const [backdrop, frame] = [-Infinity, Infinity].map((layer) => {
    const uniforms = { colour: { value: [0, 0, 0, 0] }, hole: { value: [0, 0, 0, 0] } };
    return { object: createCurtain(FILL, uniforms), layer, onScreen: false, ...uniforms };
  });
  let now = new Map<number, Settings>();
  let before = now;

  return {
    beginTick() {
      before = now;
    },
    markStale() {
      const ids = [...world.query(Viewport).slice(0, MOST_VIEWPORTS)];
      const viewports = ids.map((id) => [id, world.read(id, Viewport)] as const);
      now = new Map(viewports.sort(([, a], [, b]) => a.order - b.order));
    },
    views(main, alpha, viewer) {
      const { visible, ...layers } = world.read(MainViewport);
      const others = [...now].flatMap(([id, settings]) => {
        const camera = cameraBetween(before.get(id) ?? settings, settings, alpha);
        return viewThrough(id, camera, main, visible ? UNMOVED : viewer) ?? [];
      });
      if (!visible && others.length > 0) return others;
      const viewport = {
        id: 0,
        shakes: true,
        shift: UNMOVED,
        ...boxOf(main),
        ...(visible ? layers : NO_LAYERS),
      };
      return [{ ...main, viewport }, ...others];
    },
    objects(view) {
      const settings = now.get(view.viewport?.id ?? 0);
      if (!settings) return [];
      backdrop.colour.value = channelsOf(packColour(settings.background));
      if (settings.outline === 0) return [backdrop];
      const thickness = Math.max(1, Math.round(settings.outline * view.screenScale));
      const { x, y, width, height } = inset(boxOf(view), thickness);
      frame.colour.value = channelsOf(packColour(settings.outlineColour));
      frame.hole.value = [x, y, width, height];
      return [backdrop, frame];
    },
    dispose() {
      for (const { object } of [backdrop, frame]) disposeCurtain(object);
    },
  };
}

/** It is a view of the whole canvas, moved so that the camera's middle falls on the viewport's. */
function viewThrough(id: number, camera: Settings, main: View, viewer: Viewer): View | undefined {
  const area = areaOf(camera, main);
  if (!(area.width > 0 && area.height > 0)) return undefined;
  const fitted = fitCamera(camera, viewer, area.width, area.height, main.pixelRatio);
  const { barX, barY, angle, scale, snaps } = fitted;
  // Anchors are listed row by row from the top left.
  const anchor = Anchor[camera.anchor];
  const box = {
    x: area.x + barX * (anchor % 3),
    y: area.y + barY * (2 - Math.floor(anchor / 3)),
    width: area.width - 2 * barX,
    height: area.height - 2 * barY,
  };
  const shift = turned(
    ((main.width - box.width) / 2 - box.x) / scale,
    ((main.height - box.height) / 2 - box.y) / scale,
    angle,
  );
  const { lowestLayer, highestLayer, shakes } = camera;
  return {
    ...main,
    x: fitted.x + shift.x,
    y: fitted.y + shift.y,
    angle,
    scale,
    snaps,
    viewport: { id, ...box, lowestLayer, highestLayer, shakes, shift },
  };
}

/** Each edge is rounded by itself, so that neighbours meet. */
function areaOf(camera: Settings, main: View): Box {
  const screen = boxOf(main);
  const edge = (share: number, size: number) => Math.round(Math.min(Math.max(share, 0), 1) * size);
  const left = edge(camera.screenX, screen.width);
  const bottom = edge(camera.screenY, screen.height);
  const area = {
    x: screen.x + left,
    y: screen.y + bottom,
    width: edge(camera.screenX + camera.screenWidth, screen.width) - left,
    height: edge(camera.screenY + camera.screenHeight, screen.height) - bottom,
  };
  return inset(area, Math.round(camera.margin * main.screenScale));
}

function inset({ x, y, width, height }: Box, by: number): Box {
  return { x: x + by, y: y + by, width: width - 2 * by, height: height - 2 * by };
}
