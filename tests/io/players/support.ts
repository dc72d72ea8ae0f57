import { GAMEPAD_BUTTONS } from "tickloom";
import { Keyboard } from "../../../io/players/keyboard.ts";
import { Layouts } from "../../../io/players/layouts.ts";
import { Pads } from "../../../io/players/pads.ts";
import { Router } from "../../../io/players/router.ts";
import { play } from "../../support/play.ts";

export const INPUT = {
  steer: {
    negative: ["KeyA", "ArrowLeft"],
    positive: ["KeyD", "ArrowRight"],
    analog: ["GamepadLeftX"],
  },
  jump: ["KeyF", "KeyJ", "GamepadSouth"],
  duck: ["KeyG", "KeyK", "GamepadEast"],
};

export function pad(id: string, pressed = "", axes = [0, 0, 0, 0]) {
  const buttons = GAMEPAD_BUTTONS.map((name) => ({ value: Number(name === `Gamepad${pressed}`) }));
  return { id, axes, buttons };
}

/** A page's devices without the page. */
export async function sofa(players: number | undefined, { input = INPUT, storage = {} } = {}) {
  const router = new Router(new Layouts(storage));
  const keyboard = new Keyboard(router);
  const pads = new Pads(router);
  const machine = { pads: [], now: 0 };
  const io = {
    onReset(engine) {
      router.reset(engine);
      keyboard.arrange();
    },
    pollInput(engine) {
      pads.poll(machine.pads, machine.now);
      router.poll(engine, machine.now);
      keyboard.arrange();
    },
  };
  const engine = await play({ ...(players && { players }), input, entities: [] }, { io });

  /** Runs a tick, and gives what each player holds: "-" for one who is absent. */
  function tick() {
    engine.step();
    const { players } = engine.input;
    const actions = Object.keys(input);
    return players.map((player) => {
      const held = actions.filter((action) => player.axis(action) !== 0);
      const words = held.map((it) => (player.axis(it) === 1 ? it : `${it} ${player.axis(it)}`));
      return player.isPresent ? words.join() : "-";
    });
  }
  let down = [];
  /** Holds just these keys, for a tick. */
  function keys(...codes: string[]) {
    for (const code of down) if (!codes.includes(code)) keyboard.set(code, 0);
    for (const code of codes) keyboard.set(code, 1);
    down = codes;
    return tick();
  }
  function plug(...list) {
    machine.pads = list;
    return tick();
  }
  function rebind(name, key, control) {
    const slot = router.slots.find((it) => it.key === key);
    router.layouts.set(router.layouts.get(name).with(slot, control, router.slots));
  }
  return { engine, io, router, keyboard, machine, tick, keys, plug, rebind };
}
