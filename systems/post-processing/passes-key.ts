import {
  type Catalogue,
  defineSceneKey,
  type Expansion,
  type Fields,
  type Place,
  type Resource,
  type RowOf,
  unknownName,
  z,
} from "tickloom";
import { Bloom, ColourGrade, Passes, Vignette } from "tickloom/components/post-processing";
import { readShader } from "../shaders/source.ts";

type Pass = RowOf<typeof Passes>[number];

export const PASSES_ROW = "list";
const MOST_PASSES = 32;
const EFFECTS = [Bloom, Vignette, ColourGrade];

/** Enough for an editor to complete. The values are checked as the resource's. */
function settingsOf<F extends Fields>({ fields }: Resource<F>) {
  const value = z.optional(z.union([z.number(), z.string(), z.null()]));
  const shape = Object.fromEntries(Object.keys(fields).map((key) => [key, value]));
  return z.optional(z.strictObject(shape as Record<keyof F, typeof value>));
}

const entrySchema = z.strictObject({
  Bloom: settingsOf(Bloom),
  Vignette: settingsOf(Vignette),
  ColourGrade: settingsOf(ColourGrade),
  /** The path of a fragment shader. */
  shader: z.optional(z.string()),
  /** A resource's field, such as `"Ripple.strength"`. The shader is skipped while it is 0 or false. */
  while: z.optional(z.string()),
});

/** The passes in order. What is fixed to the screen is drawn at `"OnScreen"`, or else after them all. */
export const passesKey = defineSceneKey(
  "postProcessing",
  z
    .array(z.union([z.literal("OnScreen"), z.string(), entrySchema]))
    .check(z.maxLength(MOST_PASSES)),
  async (entries, scene) => {
    const passes: Pass[] = [];
    for (const [index, entry] of entries.entries()) {
      const place = scene.place.at(index);
      const pass =
        typeof entry === "string" ? readMarker(entry, place) : await readPass(entry, place, scene);
      if (typeof pass === "string" && passes.includes(pass)) {
        place.report(`"${pass}" is listed twice. Keep one.`);
      } else if (pass) passes.push(pass);
    }
    scene.addRow(Passes, PASSES_ROW, passes);
  },
);

function readMarker(entry: string, place: Place): Pass | undefined {
  if (entry === "OnScreen") return entry;
  return place.report(
    `expected "OnScreen", or a pass such as { "Bloom": {} }, not ${JSON.stringify(entry)}.`,
  );
}

async function readPass(
  entry: z.output<typeof entrySchema>,
  place: Place,
  scene: Expansion,
): Promise<Pass | undefined> {
  const effects = EFFECTS.filter(({ name }) => entry[name]);
  if (effects.length + Number(entry.shader !== undefined) !== 1) {
    return place.report(
      'a pass has one of "Bloom", "Vignette", "ColourGrade" and "shader". Give each its own entry.',
    );
  }
  if (entry.shader === undefined) {
    const [effect] = effects;
    if (entry.while !== undefined) {
      place.at("while").reportKey(`only a shader takes "while". Set ${effect.name}.strength to 0.`);
    }
    scene.addResource(effect, entry[effect.name] ?? {}, place.at(effect.name));
    return effect.name;
  }
  const shader = await readShader(scene, entry.shader, place.at("shader"), "pass");
  if (entry.while === undefined) return shader && { shader };
  const switches = switchesIn(scene.catalogue);
  if (switches.has(entry.while)) return shader && { shader, while: entry.while };
  return place
    .at("while")
    .report(unknownName("number or bool field", entry.while, switches.keys()));
}

/** The fields that can turn a pass on and off, by names such as `Ripple.strength`. */
export function switchesIn({ resources }: Catalogue): Map<string, [Resource, string]> {
  const switches = new Map<string, [Resource, string]>();
  for (const resource of resources.values()) {
    for (const [key, { shape, length }] of Object.entries(resource.fields)) {
      const fits = length === undefined && (shape.kind === "number" || shape.kind === "bool");
      if (fits) switches.set(`${resource.name}.${key}`, [resource, key]);
    }
  }
  return switches;
}
