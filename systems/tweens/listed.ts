import { defineCheck, defineSystem, type ListColumn, type World } from "tickloom";
import { Tween, Tweens } from "tickloom/components/tweens";
import { nameOf } from "./ending.ts";
import { runsOf } from "./finding.ts";
import { planOf } from "./plan.ts";
import { lackOf, planNamed, start } from "./start.ts";
import { Runs } from "./state.ts";

/** Starts and cancels tweens, to match what each `Tween` lists. */
export const playListedTweens = defineSystem({
  name: "playListedTweens",
  readsPresentation: true,
  run(world) {
    const ids = world.query(Tween);
    if (ids.length === 0) return;
    const { play, started } = world.columns(Tween);
    for (let index = 0; index < ids.length; index++) {
      if (!areAlike(play, started, ids[index])) catchUp(world, ids[index]);
    }
  },
});

export const tweensNameRealFields = defineCheck(Tweens, (world, places) => {
  const rows = world.table(Tweens);
  for (const name of rows.names) {
    const place = places.row(Tweens, name);
    planOf(rows.get(name), world.scene.catalogue, (path, message) =>
      place.at(...path).report(message),
    );
  }
});

export const entitiesHaveTweenedFields = defineCheck(Tween, (world, places) => {
  for (const id of world.find(Tween)) {
    for (const name of world.read(id, Tween).play) {
      const lack = name !== null && lackOf(world, id, planNamed(world, name));
      if (lack) places.entity(id).report(`the tween "${name}" ${lack}`);
    }
  }
});

function areAlike(a: ListColumn, b: ListColumn, id: number): boolean {
  const length = a.length(id);
  if (length !== b.length(id)) return false;
  for (let index = 0; index < length; index++) {
    if (a.get(id, index) !== b.get(id, index)) return false;
  }
  return true;
}

function catchUp(world: World, id: number): void {
  const { play, delay, speed } = world.read(id, Tween);
  const started = [...world.get(id, Tween).started];
  const { handle, isListed } = world.list(Runs).columns;
  for (const run of runsOf(world, id)) {
    const name = nameOf(world, run);
    if (isListed[run] && !(play.includes(name) && started.includes(name))) handle[run] = 0;
  }
  for (const name of new Set(play)) {
    if (name === null || started.includes(name)) continue;
    start(world, id, planNamed(world, name), { name, delay, speed, isListed: true });
  }
  world.set(id, Tween, { started: play });
}
