// Tweens name what they move by text, so a game's migrations must reach those names too.
import {
  type Json,
  type MigrationFollower,
  packColour,
  type SaveEditor,
  unpackColour,
} from "tickloom";
import { Tweens } from "tickloom/components/tweens";
import { ENDS } from "./plan.ts";
import { Runs, TrackStage, Tracks, Words } from "./state.ts";

type Named<Value> = Record<string, Value>;
type Targets = Named<Named<Json>>;
type Step = Partial<Record<(typeof ENDS)[number], Targets>>;
type Row = Step & { steps?: Step[]; emit?: string };
type Track = Record<keyof typeof Tracks.fields, number>;
type Convert = (value: unknown) => unknown;

/** Keeps the scene's tweens, and those in flight, on the fields and events that they meant. */
export function followMigrations(save: SaveEditor): MigrationFollower {
  /** With no `to`, they let go of it. */
  function rename(from: string, to?: string): void {
    editRows(save, (row) => {
      if (row.emit === from) row.emit = to;
      for (const [, targets] of endsOf(row)) moveKey(targets, from, to);
    });
    const [was, now] = codesOf(save, from, to);
    const recode = (code: number) => (code === was ? now : code);
    save.convertField(Tracks.name, "definition", recode);
    save.convertField(Runs.name, "emit", recode);
  }

  function renameField(owner: string, from: string, to?: string): void {
    editRows(save, (row) => {
      for (const [, targets] of endsOf(row)) moveKey(targets[owner] ?? {}, from, to);
    });
    const [, now] = codesOf(save, from, to);
    editTracks(save, owner, from, "field", () => now);
  }

  function convertField<Old>(owner: string, field: string, convert: (value: Old) => unknown): void {
    convertRows(save, owner, field, convert as Convert);
    convertTracks(save, owner, field, convert as Convert);
  }

  return { rename, remove: rename, renameField, removeField: renameField, convertField };
}

function convertRows(save: SaveEditor, owner: string, field: string, convert: Convert): void {
  editRows(save, (row) => {
    for (const [end, targets] of endsOf(row)) {
      const value = targets[owner]?.[field];
      if (value === undefined) continue;
      const each = (part: Json) =>
        (end === "by" ? distanceUnder(convert, part as number) : convert(asRead(part))) as Json;
      targets[owner][field] = Array.isArray(value) ? value.map(each) : each(value);
    }
  });
}

function convertTracks(save: SaveEditor, owner: string, field: string, convert: Convert): void {
  // A track holds a colour as a number, so only the field's own values tell which it is.
  let isColour = false;
  save.convertField(owner, field, (value) => {
    isColour = typeof value === "string";
    return value;
  });
  const converted = (value: number) => {
    if (Number.isNaN(value)) return value;
    const result = convert(isColour ? unpackColour(value) : value);
    return typeof result === "string" && result.startsWith("#")
      ? packColour(result)
      : Number(result);
  };
  editTracks(save, owner, field, "from", ({ from }) => converted(from));
  editTracks(save, owner, field, "to", ({ to, isRelative }) =>
    isRelative ? distanceUnder(convert, to) : converted(to),
  );
  editTracks(save, owner, field, "written", ({ written, stage }) =>
    stage === TrackStage.begun ? converted(written) : written,
  );
}

/** A migration meets a colour in one spelling, however the scene wrote it. */
function asRead(written: Json): Json {
  return typeof written === "string" ? unpackColour(packColour(written)) : written;
}

function distanceUnder(convert: Convert, distance: number): number {
  return Number(convert(distance)) - Number(convert(0));
}

function editRows(save: SaveEditor, edit: (row: Row) => void): void {
  save.convertTable(Tweens.name, (rows: Named<Row>) => {
    for (const row of Object.values(rows)) edit(row);
    return rows;
  });
}

function endsOf(row: Row): (readonly [keyof Step, Targets])[] {
  const steps = [row, ...(row.steps ?? [])];
  return steps.flatMap((step) => ENDS.map((end) => [end, step[end] ?? {}] as const));
}

function moveKey<Value>(named: Named<Value>, from: string, to: string | undefined): void {
  if (!Object.hasOwn(named, from)) return;
  const value = named[from];
  delete named[from];
  if (to !== undefined) named[to] = value;
}

/** Sets one value of each track that moves this field. */
function editTracks(
  save: SaveEditor,
  owner: string,
  field: string,
  key: keyof Track,
  edit: (track: Track) => number,
): void {
  const [[ownerCode], [fieldCode]] = [codesOf(save, owner), codesOf(save, field)];
  save.deriveField(Tracks.name, key, (track: Track) =>
    track.definition === ownerCode && track.field === fieldCode ? edit(track) : track[key],
  );
}

/** The code of a word, or -1, and of one to take its place. One word may serve several names, so it stays. */
function codesOf(save: SaveEditor, word: string, successor = ""): [number, number] {
  let codes: [number, number] = [-1, 0];
  save.convertPart(Words.name, (words: string[]) => {
    const all = words.includes(word) ? [...new Set([...words, successor])] : words;
    codes = [all.indexOf(word), all.indexOf(successor)];
    return all;
  });
  return codes;
}
