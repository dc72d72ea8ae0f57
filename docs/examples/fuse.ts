import { defineBehaviour, f32 } from "tickloom";

export const Fuse = defineBehaviour("Fuse", {
  fields: { seconds: f32(2) },
  onUpdate(engine, id, self) {
    self.seconds -= engine.deltaTime;
    if (self.seconds <= 0) engine.destroy(id);
  },
});
