import { defineBehaviour, defineComponent, type Engine, oneOf, text, type World } from "tickloom";
import { Text } from "tickloom/components/graphics";
import { Best, Match, Phase } from "./match.ts";

/** Keeps its entity's Text up to date: `"Best {best}"`. */
export const Label = defineBehaviour("Label", {
  fields: { template: text() },
  onLateUpdate(engine, id, self) {
    const filled = self.template.replace(/{(\w+)}/g, (_, name) => `${valueNamed(engine, name)}`);
    engine.world.get(id, Text).value = filled;
  },
});

function valueNamed({ world, storage }: Engine, name: string): unknown {
  if (name === "best") return storage.getOption(Best) ?? 0;
  const match = world.read(Match);
  return name === "lives" ? "●".repeat(match.lives) : Reflect.get(match, name);
}

/** The entity is enabled in this phase alone. */
export const ShownIn = defineComponent("ShownIn", { phase: oneOf(Phase) });

export function enterPhase(world: World, phase: keyof typeof Phase): void {
  world.resource(Match).phase = phase;
  for (const id of world.find(ShownIn)) {
    if (world.get(id, ShownIn).phase === phase) world.enable(id);
    else world.disable(id);
  }
}
