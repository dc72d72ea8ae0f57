// Never run: tests/src/scene/typed.test.ts has TypeScript check it.
import * as T from "tickloom";

const Mood = T.defineEnum(["idle", "chase"]);
const Unit = T.defineComponent("Unit", {
  x: T.f32(),
  mood: T.oneOf(Mood),
  tint: T.colour(),
  friend: T.entity(),
  slots: T.array(T.u8(), 3),
  label: T.text(),
});
const Rules = T.defineResource("Rules", { steps: T.array(T.f32(), 2) });
const Said = T.defineEvent("Said", { words: T.text(), tint: T.colour() });

const first = (numbers: ArrayLike<number>) => numbers[0];

function slow(unit: T.EachValues<typeof Unit.fields>, { deltaTime }: T.EachContext): void {
  unit.x -= deltaTime;
}

const Spot = T.defineComponent("Spot", { x: T.f32(), y: T.f32() });
const moodOf = (other: T.Neighbour<{ unit: typeof Unit }>) => other.unit.mood;

export const looking = T.defineEach({
  name: "looking",
  components: { unit: Unit },
  neighbours: { at: Spot, within: (world) => world.tick, components: { unit: Unit } },
  run({ unit }, context) {
    slow(unit, context);
    for (const other of context.neighbours) {
      unit.x += other.id + other.dx + other.dy + other.distanceSquared + other.unit.slots[0];
      unit.mood = moodOf(other);
      // @ts-expect-error A neighbour has only the components that were asked for.
      other.spot;
      // @ts-expect-error It is read-only.
      other.unit.x = 1;
    }
  },
});

export const system = T.defineEach({
  name: "typed",
  components: { unit: Unit },
  resources: { rules: Rules },
  prepare: (world) => ({ base: world.tick, costs: new Float32Array(2) }),
  run({ unit, rules }, context, { base, costs }) {
    unit.slots[0] = base + unit.tint + unit.friend + first(unit.slots) + first(costs);
    unit.mood = "chase";
    slow(unit, context);
    context.emit(Said, { words: "Hello", tint: unit.tint });
    // @ts-expect-error The enum lacks this name.
    unit.mood = "flee";
    // @ts-expect-error Text is for ordinary systems.
    unit.label;
    // @ts-expect-error An array is assigned element by element.
    unit.slots = [1, 2, 3];
    // @ts-expect-error A resource is read-only.
    rules.steps[0] = 1;
    // @ts-expect-error So is another entity.
    context.read(1, Unit).slots[0] = 1;
    // @ts-expect-error So is what was prepared.
    costs[0] = 1;
  },
});
