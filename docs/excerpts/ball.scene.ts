import { defineScene } from "tickloom";
import { ballistics } from "tickloom/systems/ballistics";

export default defineScene({
  plugins: [ballistics],
  entities: [{ name: "ball", components: { Position: { y: 100 }, Velocity: {}, Ballistic: {} } }],
});
