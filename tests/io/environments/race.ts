// Two runners on a line. Whoever passes the goal ends the race, and each can leap once.
import {
  defineCommand,
  definePlugin,
  defineResource,
  defineSystem,
  f32,
  readScene,
  u8,
} from "tickloom";
import { type BatchOptions, createBatch, defineEnvironment } from "tickloom/io/environments";

export const Race = defineResource("Race", {
  goal: f32(),
  x1: f32(),
  x2: f32(),
  leapt1: u8(),
  leapt2: u8(),
});

const Leap = defineCommand({
  name: "Leap",
  run(world, _, player) {
    world.resource(Race)[`x${player}`] += 3;
    world.resource(Race)[`leapt${player}`] = 1;
  },
});

export const race = definePlugin({
  name: "race",
  resources: [Race],
  commands: [Leap],
  setup: [
    defineSystem({
      name: "placeGoal",
      run(world) {
        world.resource(Race).goal = 5 + world.random.integer(0, 4);
      },
    }),
  ],
  update: [
    defineSystem({
      name: "run",
      run(world) {
        for (const player of world.input.players) {
          world.resource(Race)[`x${player.number}`] += player.axis("run");
        }
      },
    }),
  ],
});

export const SCENE = { plugins: [race], players: 2, input: { run: ["KeyD"] }, entities: [] };
export const [STAND, RUN, LEAP] = [0, 1, 2];

export const RACE = {
  scene: "unused",
  agents: 2,
  observation: { size: 3 },
  observe: (world, into, player) =>
    into.set([world.read(Race)[`x${player}`], world.read(Race).goal, world.tick]),
  actions: { choices: 3 },
  mask(world, allowed, player) {
    if (world.read(Race)[`leapt${player}`]) allowed[LEAP] = 0;
  },
  act(agent, [action]) {
    agent.set("run", action === RUN ? 1 : 0);
    if (action === LEAP) agent.send(Leap);
  },
  score: (world, player) => world.read(Race)[`x${player}`],
  isOver: (world) => Math.max(world.read(Race).x1, world.read(Race).x2) >= world.read(Race).goal,
};

export async function raceBatch(changes = {}, options: BatchOptions = {}, scene: object = SCENE) {
  return createBatch(defineEnvironment({ ...RACE, ...changes }), await readScene(scene), options);
}
