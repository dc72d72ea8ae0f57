import { bool, defineKey, definePlugin, defineResource, defineSystem, f32, u16 } from "tickloom";
import * as z from "zod/mini";

export const Best = defineKey("best", z.number(), { persistent: true });

export const Tally = defineResource("Tally", {
  jumps: u16(),
  jumping: bool(),
  move: f32(),
  clicks: u16(),
  clicking: bool(),
  rightSwipes: u16(),
  upSwipes: u16(),
  x: f32(),
  y: f32(),
});

const count = defineSystem({
  name: "count",
  run(world) {
    const { input, storage } = world;
    const tally = world.resource(Tally);
    Object.assign(tally, input.pointer);
    tally.jumping = input.held("jump");
    tally.clicking = input.held("click");
    tally.move = input.axis("move");
    if (input.pressed("click")) tally.clicks++;
    if (input.pressed("right")) tally.rightSwipes++;
    if (input.pressed("up")) tally.upSwipes++;
    if (input.pressed("jump") && ++tally.jumps > (storage.getOption(Best) ?? 0)) {
      storage.set(Best, tally.jumps);
    }
    if (input.pressed("quit")) world.stop({ jumps: tally.jumps });
    if (input.pressed("crash")) throw new Error("<b>The lever broke</b>");
  },
});

export const rules = definePlugin({ name: "rules", resources: [Tally], update: [count] });
