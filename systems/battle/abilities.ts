import type { EventType } from "tickloom";
import { AbilityFired, Fainted, Hit } from "tickloom/components/battle";
import type { AbilityRule, Fight, Triggers } from "./fight.ts";
import { NO_MOVE } from "./rules.ts";

type EventValues = Readonly<Record<string, unknown>>;

interface Trigger {
  readonly event: EventType;
  readonly values: EventValues;
  /** By side: whether its ability led to this event, and so may not answer it. */
  readonly causedBy: readonly boolean[];
}

const NEITHER = [false, false];

/**
 * The events that abilities have yet to answer. The world's watchers would hear them only after the
 * whole stage, too late for an ability that changes the second move.
 */
export class TriggerQueue implements Triggers {
  readonly #queue: Trigger[] = [];
  #causedBy: readonly boolean[] = NEITHER;
  /** The creature whose ability is running but has yet to show, since it may change nothing. */
  #unshown = 0;

  constructor(private readonly fight: Fight) {}

  announce(event: EventType, values: EventValues): void {
    if (this.#unshown !== 0) this.#show();
    this.fight.world.emit(event, values);
    if (this.#abilityOn(0)?.event === event || this.#abilityOn(1)?.event === event) {
      this.#queue.push({ event, values, causedBy: this.#causedBy });
    }
  }

  fire(): void {
    // While an ability runs, the loop that is further up the stack will get to the rest.
    if (this.#queue.length === 0 || this.#causedBy !== NEITHER) return;
    for (const trigger of this.#queue) {
      const answers = [this.#answers(0, trigger), this.#answers(1, trigger)];
      const first = answers[0] && answers[1] ? this.fight.fasterSide() : 0;
      if (answers[first]) this.#run(first, trigger);
      if (answers[1 - first] && this.#answers(1 - first, trigger)) this.#run(1 - first, trigger);
    }
    this.#queue.length = 0;
  }

  #abilityOn(side: number): AbilityRule | undefined {
    return this.fight.speciesOf(this.fight.active[side]).ability;
  }

  #answers(side: number, { event, values, causedBy }: Trigger): boolean {
    const ability = this.#abilityOn(side);
    if (ability?.event !== event || causedBy[side]) return false;
    const creature = this.fight.active[side];
    const isOwn = values.creature === creature;
    const isLastGasp = isOwn && (event === Hit || event === Fainted);
    if (this.fight.creatures.hp[creature] === 0 && !isLastGasp) return false;
    if (ability.whose !== "any" && isOwn !== (ability.whose === "own")) return false;
    for (const [field, value] of ability.where) if (values[field] !== value) return false;
    return true;
  }

  #run(side: number, { causedBy }: Trigger): void {
    const { fight } = this;
    const { condition, chance, effect } = this.#abilityOn(side) as AbilityRule;
    const user = fight.active[side];
    const cast = { fight, user, target: user, move: NO_MOVE, dealt: 0 };
    if (condition?.(cast) === false || (chance < 1 && !fight.random.chance(chance))) return;
    this.#causedBy = causedBy.with(side, true);
    this.#unshown = user;
    if (effect.run(cast) && this.#unshown !== 0) this.#show();
    this.#unshown = 0;
    this.#causedBy = NEITHER;
  }

  #show(): void {
    const creature = this.#unshown;
    const { name } = this.fight.speciesOf(creature).ability as AbilityRule;
    this.#unshown = 0;
    this.announce(AbilityFired, { battle: this.fight.id, creature, ability: name });
  }
}
