import { Application, Assets, Particle, ParticleContainer, Rectangle, type Texture } from "pixi.js";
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

/** A `ParticleContainer` in which only position is dynamic, with its bounds given. */
export const enter: Enter = async (count, image) => {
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
  const particles = Array.from(movers(count), (mover) => new MovingParticle(texture, mover));
  const container = new ParticleContainer({
    texture,
    particles,
    dynamicProperties: { position: true, rotation: false, vertex: false, uvs: false, color: false },
    boundsArea: new Rectangle(0, 0, WIDTH, HEIGHT),
  });
  container.update();
  app.stage.addChild(container);
  return {
    canvas: app.canvas,
    frame() {
      move(particles);
      app.render();
    },
    placeOf: (index) => [particles[index].x, particles[index].y],
  };
};
