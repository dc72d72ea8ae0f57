import * as three from "three";
import { provideObjects } from "tickloom/io/render/three";

const { BoxGeometry, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial, PlaneGeometry } = three;

const counts = { made: 0, disposed: 0, sharedFreed: 0 };
const shared = new PlaneGeometry(20, 20);
shared.addEventListener("dispose", () => counts.sharedFreed++);

const flat = (color: string, more = {}) => ({
  create: () => new Mesh(shared, new MeshBasicMaterial({ color, ...more })),
});

const makers = {
  red: flat("#f00"),
  green: flat("#0f0"),
  tan: flat("#c08040"),
  glass: flat("#fff", { transparent: true, opacity: 0.5 }),
  /** The nearer square is drawn first, so only depth keeps it in front. */
  pair: {
    create: () =>
      new Group().add(
        makers.red.create().translateZ(5),
        makers.green.create().translateX(10).translateZ(-5),
      ),
  },
  sun: { create: () => new three.DirectionalLight("#fff", Math.PI).translateX(2).translateZ(1) },
  cube: {
    create() {
      counts.made++;
      const map = new three.DataTexture(new Uint8Array([255, 255, 255, 255]));
      map.needsUpdate = true;
      return new Mesh(new BoxGeometry(30, 30, 30), new MeshLambertMaterial({ map }));
    },
    update: (mesh: three.Object3D, { time }) => mesh.rotation.set(0, Math.PI / 4 + time, 0),
    dispose: () => counts.disposed++,
  },
  /** A square over a wall, lit from the right. Its shadow falls 30 units to its left. */
  shaded: {
    create() {
      const wall = new Mesh(new PlaneGeometry(200, 100), new MeshLambertMaterial());
      const block = new Mesh(new BoxGeometry(20, 20, 1), wall.material).translateZ(30);
      const lamp = new three.DirectionalLight("#fff", 3);
      lamp.position.set(100, 0, 100);
      Object.assign(lamp.shadow.camera, { left: -99, right: 99, bottom: -99, top: 99 });
      wall.receiveShadow = block.castShadow = lamp.castShadow = true;
      return new Group().add(wall, block, lamp, lamp.target);
    },
  },
  broken: {
    create(): three.Object3D {
      throw new Error("no clay");
    },
  },
};

const door = { counts, provide: () => provideObjects(bed.renderer, makers) };

declare global {
  var objects: typeof door;
}
Object.assign(globalThis, { objects: door });
