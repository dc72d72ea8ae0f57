import {
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshStandardMaterial,
  OctahedronGeometry,
  TorusKnotGeometry,
} from "three";
import { defineView } from "tickloom/io/browser";
import { defineObject, provideObjects } from "tickloom/io/render/three";

const GEM_COLOURS = ["#ff5d8f", "#5fe0c0", "#6fb4ff", "#c792ff"];

const cut = new OctahedronGeometry(22).scale(1, 1.4, 1);

const gem = defineObject({
  create: () => new Mesh(cut, new MeshStandardMaterial({ roughness: 0.3 })),
  update(mesh, { id, time }) {
    mesh.material.color.set(GEM_COLOURS[id % GEM_COLOURS.length]);
    mesh.rotation.y = 2 * time + id;
  },
});

const knot = defineObject({
  create() {
    const gold = new MeshStandardMaterial({ color: "#ffbe55", metalness: 0.4, roughness: 0.35 });
    return new Mesh(new TorusKnotGeometry(90, 26, 140, 20), gold);
  },
  update: (mesh, { time }) => mesh.rotation.set(0.3 * time, 0.5 * time, 0),
});

const lights = defineObject({
  create() {
    const sun = new DirectionalLight("#fff4e0", 3);
    sun.position.set(-1, 1.5, 2);
    return new Group().add(sun, new HemisphereLight("#b9c8ff", "#6a2f80", 1.4));
  },
});

export default defineView((stage) => provideObjects(stage.renderer, { gem, knot, lights }));
