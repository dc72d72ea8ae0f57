export const SCENE = "dice.scene.json";

/**
 * A user's game. It rolls a die, sleeps for `Dice.wait` ms, and stops with the roll. `Dice.next` is a
 * scene to load first, and a roll of `Dice.fatal` ends the thread, as one of `Dice.bad` throws.
 * The run of seed 7 waits for as long as its folder has a file `hold-7`.
 */
export const diceGame = (bonus = 0) => ({
  "dice.ts": `import * as t from "tickloom";
const { existsSync } = process.getBuiltinModule("node:fs");
const sleep = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const Dice = t.defineResource("Dice", {
  sides: t.u32(6), wait: t.u32(), next: t.text(), fatal: t.u32(), bad: t.u32(),
});
const Loads = t.defineKey("loads", t.z.int());
function roll(world: t.World): void {
  const { sides, wait, next, fatal, bad } = world.read(Dice);
  if (next !== "" && !world.storage.getOption(Loads)) {
    world.storage.set(Loads, 1);
    return world.loadScene(next);
  }
  sleep(wait);
  while (existsSync("hold-" + world.givenSeed)) sleep(20);
  const pips = world.random.integer(1, sides);
  if (pips === fatal) process.exit(7);
  if (pips === bad) throw new Error("cocked");
  world.stop({ pips: pips + ${bonus}, sides, high: pips > sides / 2 });
}
export default t.definePlugin({ name: "dice", resources: [Dice], update: [t.defineSystem({ name: "roll", run: roll })] });`,
  [SCENE]: { plugins: ["./dice.ts"], entities: [] },
});
