// Rapier's bindings do not give a joint's impulses, but its snapshots hold them. So this takes a
// snapshot of the joints alone, and reads that. The layout is that of the pinned version.
import { type Rapier, rapier } from "./rapier.ts";

/** Where the joints start in the snapshot of a world that has nothing else. */
const START = 1549;
const RECORD = { size: 246, limits: 60, motors: 108, locks: 201, handle: 213 };
const STRIDE = { limits: 12, motors: 28, locks: 4 };

/** A joint's impulses in the last substep. Each has three: along its x, along its y, and turning. */
export type JointImpulses = Record<keyof typeof STRIDE, number[]>;

let empty: Rapier.World | undefined;

/** By handle, for the joints that are `wanted`. */
export function jointImpulses(
  { impulseJoints }: Rapier.World,
  wanted: { has(handle: number): boolean },
): Map<number, JointImpulses> {
  empty ??= new rapier.World({ x: 0, y: 0 });
  const { buffer } = empty.serializationPipeline.serializeAll(
    empty.gravity,
    empty.integrationParameters,
    empty.islands,
    empty.broadPhase,
    empty.narrowPhase,
    empty.bodies,
    empty.colliders,
    impulseJoints,
    empty.multibodyJoints,
  );
  const view = new DataView(buffer);
  const found = new Map<number, JointImpulses>();
  const first = firstRecordIn(view);
  for (let index = 0; index < impulseJoints.len(); index++) {
    const at = first + index * RECORD.size;
    const handle = view.getFloat64(at + RECORD.handle, true);
    if (!wanted.has(handle)) continue;
    const read = (key: keyof JointImpulses) =>
      [0, 1, 2].map((axis) => view.getFloat32(at + RECORD[key] + axis * STRIDE[key], true));
    found.set(handle, { limits: read("limits"), motors: read("motors"), locks: read("locks") });
  }
  return found;
}

/** Steps over the bodies' nodes, the arena of handles, and the nodes of the joints' graph. */
function firstRecordIn(view: DataView): number {
  let at = START;
  const skipList = (itemSize: number) => {
    const length = view.getUint32(at, true);
    at += 8 + length * itemSize;
    return length;
  };
  const skipOption = () => {
    at += view.getUint8(at) === 1 ? 5 : 1;
  };
  skipList(8);
  for (let slots = skipList(0); slots > 0; slots--) {
    const isTaken = view.getUint32(at, true) === 1;
    at += isTaken ? 12 : 4;
    if (!isTaken) skipOption();
  }
  // The arena's generation, its first free slot, and its length.
  at += 4;
  skipOption();
  at += 8;
  skipList(16);
  skipList(0);
  return at;
}
