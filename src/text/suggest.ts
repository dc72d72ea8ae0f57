const MOST_LISTED = 12;
const LONGEST_QUOTE = 60;

/** A value as it would be typed, cut short if it is long. */
export function quote(value: unknown): string {
  const typed = typeof value === "number" ? String(value) : (JSON.stringify(value) ?? "nothing");
  return typed.length > LONGEST_QUOTE ? `${typed.slice(0, LONGEST_QUOTE)}…` : typed;
}

/** The message for a name that is not among `known`: the nearest one, or else the choices. */
export function unknownName(what: string, name: string, known: Iterable<string>): string {
  const choices = [...known];
  const start = `unknown ${what} ${quote(name)}.`;
  const plain = name.normalize("NFKC");
  const lookalike = choices.find((choice) => choice !== name && choice.normalize("NFKC") === plain);
  if (lookalike !== undefined) {
    return `${start} ${quote(lookalike)} looks like it but has other characters. Copy that one.`;
  }
  const nearest = nearestName(name, choices);
  if (nearest !== undefined) return `${start} Did you mean ${quote(nearest)}?`;
  return choices.length === 0 ? `${start} None is defined.` : `${start} Use ${listOf(choices)}.`;
}

/** For a name of a kind that plugins define. With none like it, the likeliest cause is a forgotten plugin. */
export function unknownInScene(what: string, name: string, known: Iterable<string>): string {
  const choices = [...known];
  const isTypo = nearestName(name, choices, 2) !== undefined;
  const hint = isTypo ? "" : ' If a plugin defines it, list that under "plugins".';
  return unknownName(what, name, choices) + hint;
}

/**
 * For options, which JavaScript does not check: warns of a key that is nearly one of `known`, and
 * stands in its place. Any other is taken to be the caller's own, as is a short one such as "date".
 * It does not throw, since even a near miss may be meant.
 */
export function warnOfMisspelling(owner: string, options: object, known: readonly string[]): void {
  for (const key of Object.keys(options)) {
    if (known.includes(key)) continue;
    const absent = known.filter((name) => !(name in options));
    const meant = nearestName(key, absent, Math.floor(key.length / 5));
    if (meant) globalThis.console?.warn(`${owner}: ${unknownName("key", key, [meant])}`);
  }
}

export function listOf(choices: readonly unknown[]): string {
  const listed = choices.slice(0, MOST_LISTED).map(quote).join(", ");
  const more = choices.length - MOST_LISTED;
  if (more > 0) return `one of ${listed} or ${more} more`;
  return choices.length === 1 ? listed : `one of ${listed}`;
}

function nearestName(
  name: string,
  choices: readonly string[],
  mostEdits = Math.floor(name.length / 3) + 1,
): string | undefined {
  if (name.length > LONGEST_QUOTE) return undefined;
  let nearest: string | undefined;
  let least = mostEdits + 1;
  for (const choice of choices) {
    if (Math.abs(choice.length - name.length) >= least) continue;
    const distance = editDistance(name.toLowerCase(), choice.toLowerCase());
    // A guess that keeps no letter of the name would be no help.
    if (distance < least && distance < Math.max(name.length, choice.length)) {
      nearest = choice;
      least = distance;
    }
  }
  return nearest;
}

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + (a[i] === b[j] ? 0 : 1)));
    }
    above = row;
  }
  return above[b.length];
}
