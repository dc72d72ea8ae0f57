import Phaser from "phaser";
import {
  BACKGROUND,
  type Enter,
  HEIGHT,
  type Mover,
  move,
  movers,
  SECONDS_A_FRAME,
  WIDTH,
} from "./workload.ts";

const FRAME = 1000 * SECONDS_A_FRAME;

/**
 * A `Blitter`, which is Phaser's way to draw many images that game code moves. Its
 * `SpriteGPULayer` is for members that are left alone, and its manual advises against editing them.
 */
export const enter: Enter = async (count, image) => {
  const bobs: Mover[] = [];
  const game = await new Promise<Phaser.Game>((ready) => {
    class Crowd extends Phaser.Scene {
      preload(): void {
        this.load.image("disc", image);
      }

      create(): void {
        // Phaser repeats an image whose side is a power of two, which smears its far edge in.
        this.textures.get("disc").setWrap(Phaser.Textures.WrapMode.CLAMP_TO_EDGE);
        // A bob is placed by its corner.
        const { width, height } = this.textures.getFrame("disc");
        const blitter = this.add.blitter(-width / 2, -height / 2, "disc");
        // Not by `blitter.create`, which searches the whole list for each bob that it adds.
        for (const { x, y, speedX, speedY } of movers(count)) {
          // @ts-expect-error: the typings ask for a frame's name, but a bob needs the frame itself.
          const bob = new Phaser.GameObjects.Bob(blitter, x, y, blitter.frame, true);
          bobs.push(Object.assign(bob, { speedX, speedY }));
          blitter.children.list.push(bob);
        }
        blitter.dirty = true;
        ready(this.game);
      }
    }
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: WIDTH,
      height: HEIGHT,
      backgroundColor: BACKGROUND,
      // The others do without multisampling too.
      antialiasGL: false,
      banner: false,
      audio: { noAudio: true },
      scene: Crowd,
    });
  });
  game.loop.stop();
  let now = 0;
  return {
    canvas: game.canvas,
    frame() {
      move(bobs);
      now += FRAME;
      game.step(now, FRAME);
    },
    placeOf: (index) => [bobs[index].x, bobs[index].y],
  };
};
