import { defineBehaviour, defineComponent, oneOf, text, type World } from "tickloom";
import { Text } from "tickloom/components/graphics";
import { Best, Match, Phase } from "./match.ts";

/** Keeps its entity's Text up to date: `"Best {best}"`. */
export const Label = defineBehaviour("Label", {
  fields: { template: text() },
  onLateUpdate({ world, storage }, id, self) {
    const match = world.read(Match);
    const values: Record<string, unknown> = {
      ...match,
      best: storage.getOption(Best) ?? 0,
      lives: "●".repeat(match.lives),
    };
    world.get(id, Text).value = self.template.replace(/{(\w+)}/g, (_, name) => `${values[name]}`);
  },
});

/** The entity is enabled in this phase alone. */
export const ShownIn = defineComponent("ShownIn", { phase: oneOf(Phase) });

export function enterPhase(world: World, phase: keyof typeof Phase): void {
  world.resource(Match).phase = phase;
  for (const id of world.find(ShownIn)) {
    if (world.get(id, ShownIn).phase === phase) world.enable(id);
    else world.disable(id);
  }
}
