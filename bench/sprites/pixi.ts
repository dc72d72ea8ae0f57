import {
  Application,
  Assets,
  Container,
  Particle,
  ParticleContainer,
  Rectangle,
  Sprite,
  type Texture,
} from "pixi.js";
import { BACKGROUND, type Enter, HEIGHT, type Mover, move, movers, WIDTH } from "./workload.ts";

class MovingParticle extends Particle implements Mover {
  speedX: number;
  speedY: number;

  constructor(texture: Texture, { x, y, speedX, speedY }: Mover) {
    super({ texture, x, y, anchorX: 0.5, anchorY: 0.5 });
    this.speedX = speedX;
    this.speedY = speedY;
  }
}

class MovingSprite extends Sprite implements Mover {
  speedX: number;
  speedY: number;

  constructor(texture: Texture, { x, y, speedX, speedY }: Mover) {
    super({ texture, x, y, anchor: 0.5 });
    this.speedX = speedX;
    this.speedY = speedY;
  }
}

interface Crowd {
  readonly container: Container;
  readonly members: readonly Mover[];
  sort?(): void;
}

/** A `ParticleContainer` in which only position is dynamic, with its bounds given. */
function particlesOf(count: number, texture: Texture): Crowd {
  const particles = Array.from(movers(count), (mover) => new MovingParticle(texture, mover));
  const container = new ParticleContainer({
    texture,
    particles,
    dynamicProperties: { position: true, rotation: false, vertex: false, uvs: false, color: false },
    boundsArea: new Rectangle(0, 0, WIDTH, HEIGHT),
  });
  container.update();
  return { container, members: particles };
}

/** Sprites in a container with `sortableChildren`, each with its y as its `zIndex`. */
function sortedSpritesOf(count: number, texture: Texture): Crowd {
  const sprites = Array.from(movers(count), (mover) => new MovingSprite(texture, mover));
  const container = new Container({ sortableChildren: true });
  for (const sprite of sprites) container.addChild(sprite);
  // Less than any two heights differ by, so that ties go by index as Tickloom's do.
  const nudge = 0.01 / count;
  return {
    container,
    members: sprites,
    sort() {
      for (let index = 0; index < count; index++) {
        sprites[index].zIndex = sprites[index].y + index * nudge;
      }
    },
  };
}

export const enter: Enter = async (count, image, isSorted) => {
  const app = new Application();
  await app.init({
    width: WIDTH,
    height: HEIGHT,
    background: BACKGROUND,
    preference: "webgl",
    antialias: false,
    autoStart: false,
  });
  document.body.append(app.canvas);
  const texture = await Assets.load<Texture>(image);
  const { container, members, sort } = (isSorted ? sortedSpritesOf : particlesOf)(count, texture);
  app.stage.addChild(container);
  return {
    canvas: app.canvas,
    frame() {
      move(members);
      sort?.();
      app.render();
    },
    placeOf: (index) => [members[index].x, members[index].y],
  };
};
