import { defineScene } from "tickloom";
import { buildGrid, grid } from "tickloom/systems/grid";

const ghosts = ["hunter", "wanderer"];

export default defineScene({
  plugins: [grid],
  include: ["./prefabs.json"],
  grid: buildGrid({ width: 9, height: 6 }, (place) => {
    place.a("wall").from(0, 0).to(0, 5);
    place.a("dot").at(1, 1);
    place.spawnPointFor("hero").at(4, 4);
    place.spawnPointFor(ghosts).at(4, 1);
    place.the("hero");
    place.multiple(ghosts);
  }),
  entities: [],
});
