import { defineSceneKey, type Expansion, type Fields, type Place, unknownName } from "tickloom";
import * as z from "zod/mini";
import { readConditions } from "../cues/conditions.ts";
import { type Cue, MUSIC_ROW, MusicLayers, SoundCues } from "./tables.ts";
import { eachSound, SourceReader, type WrittenSound, writtenSounds } from "./written.ts";

export const soundsKey = defineSceneKey(
  "sounds",
  z.record(z.string(), writtenSounds),
  async (sounds, scene) => {
    const { events } = scene.catalogue;
    const readCue = cueReader(scene);
    const rows = Object.entries(sounds).map(async ([name, written]) => {
      const at = scene.place.at(name);
      const event = events.get(name);
      if (!event) return at.reportKey(unknownName("event", name, events.keys()));
      const cues = eachSound(written, at).map(({ sound, place }) => {
        const problem = transposeProblem(sound.transposeBy, event.fields);
        if (problem) place.at("transposeBy").report(problem);
        return readCue(sound, event.fields, place);
      });
      return { name, at, cues: await Promise.all(cues) };
    });
    // Added in the order written, not in the order that files arrive.
    for (const row of await Promise.all(rows)) {
      if (row) scene.addRow(SoundCues, row.name, row.cues, row.at);
    }
  },
);

export const musicKey = defineSceneKey("music", writtenSounds, async (written, scene) => {
  const readCue = cueReader(scene);
  const fields = resourceFields(scene);
  const layers = eachSound(written, scene.place).map(({ sound, place }) => {
    if (sound.transposeBy !== undefined) {
      place.at("transposeBy").reportKey("only an event's sound can be transposed.");
    }
    return readCue(sound, fields, place);
  });
  scene.addRow(MusicLayers, MUSIC_ROW, await Promise.all(layers));
});

function cueReader(scene: Expansion) {
  const sources = new SourceReader(scene);
  return async (sound: WrittenSound, fields: Fields, place: Place): Promise<Cue> => ({
    source: await sources.read(sound, place),
    volume: sound.volume ?? 1,
    when: readConditions(sound.when, fields, place.at("when"), scene),
    ...(sound.transposeBy !== undefined && { transposeBy: sound.transposeBy }),
  });
}

function transposeProblem(name: string | undefined, fields: Fields): string | undefined {
  const numbers = Object.keys(fields).filter(
    (key) => fields[key].shape.kind === "number" && fields[key].length === undefined,
  );
  if (name === undefined || numbers.includes(name)) return undefined;
  return unknownName("number field", name, numbers);
}

/** Every field of every resource, named `Resource.field`. */
function resourceFields(scene: Expansion): Fields {
  const named = [...scene.catalogue.resources.values()].flatMap(({ name, fields }) =>
    Object.entries(fields).map(([key, field]) => [`${name}.${key}`, field]),
  );
  return Object.fromEntries(named);
}
