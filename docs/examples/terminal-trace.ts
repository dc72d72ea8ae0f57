import { type Io, Name } from "tickloom";
import { Position } from "tickloom/components/motion";

/** Prints where every named entity is, every `interval` ticks. */
export function terminalTrace(interval: number, print = console.log): Io {
  return {
    onFrameEnd({ world }) {
      if (world.tick % interval !== 0) return;
      const { x, y } = world.columns(Position);
      for (const id of world.query(Name, Position)) {
        const name = world.get(id, Name).value;
        print(`${world.tick} ${name} ${x[id].toFixed(2)} ${y[id].toFixed(2)}`);
      }
    },
    onEngineStop({ outcome }) {
      print(`stopped: ${JSON.stringify(outcome)}`);
    },
  };
}
