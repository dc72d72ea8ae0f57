import { choicesOf, type Spaces } from "./spaces.ts";

/** Says what is wrong with one row of `actions`, if anything. Rows of `masks` go with them. */
export type ActionCheck = (
  actions: Float32Array,
  masks: Uint8Array,
  row: number,
) => string | undefined;

export function actionCheck({ actions: space, actionSize, maskSize }: Spaces): ActionCheck {
  const nameOf = (part: number) => (actionSize === 1 ? "the action" : `the action's [${part}]`);
  if ("low" in space) {
    // An action is held in 32 bits, so one at a bound may have been rounded past it.
    const [low, high] = [space.low, space.high].map((bounds) => Float32Array.from(bounds));
    return (actions, _, row) => {
      for (let part = 0; part < actionSize; part++) {
        const value = actions[row * actionSize + part];
        if (value >= low[part] && value <= high[part]) continue;
        return `${nameOf(part)} is ${value}. Give a number from ${space.low[part]} to ${space.high[part]}.`;
      }
      return undefined;
    };
  }
  const choices = choicesOf(space);
  return (actions, masks, row) => {
    let start = row * maskSize;
    for (let part = 0; part < actionSize; start += choices[part++]) {
      const value = actions[row * actionSize + part];
      if (!Number.isInteger(value) || value < 0 || value >= choices[part]) {
        return `${nameOf(part)} is ${value}. Give a whole number from 0 to ${choices[part] - 1}.`;
      }
      if (masks[start + value] === 0) return `${nameOf(part)} is ${value}, which its mask forbids.`;
    }
    return undefined;
  };
}
