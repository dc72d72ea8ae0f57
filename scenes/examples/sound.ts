import { defineBehaviour, defineEvent, definePlugin, text, u8 } from "tickloom";
import { Position, Scale } from "tickloom/components/motion";

const Struck = defineEvent("Struck", { pad: text(), note: u8() });

/** Emits an event when its key is pressed or it is tapped. It knows nothing of sound. */
const Pad = defineBehaviour("Pad", {
  fields: { action: text(), note: u8() },
  onUpdate(engine, id, { action, note }) {
    const { input } = engine;
    const scale = engine.get(id, Scale);
    const isUnderPointer = Math.abs(input.pointer.x - engine.get(id, Position).x) < 70;
    if (input.pressed(action) || (input.pressed("tap") && isUnderPointer)) {
      engine.emit(Struck, { pad: action, note });
      scale.x = 0.8;
    }
    scale.x = scale.y = Math.min(1, scale.x + engine.deltaTime);
  },
});

export const pads = definePlugin({ name: "pads", components: [Pad], events: [Struck] });
