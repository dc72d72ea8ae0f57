import { createStorage } from "tickloom/io/browser";
import { expect, test } from "vitest";
import { controlLabel, slotLabel } from "../../../io/players/labels.ts";
import { pad, sofa } from "./support.ts";

function browserStorage() {
  const items = new Map<string, string>();
  const shelf = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
    key: (index) => [...items.keys()][index],
    get length() {
      return items.size;
    },
  };
  const visit = () => createStorage({ name: "game", warn() {}, shelf: () => shelf });
  return { items, visit };
}

test("a chosen key takes the place of the scene's, and is there at the next visit", async () => {
  const { visit } = browserStorage();
  (await sofa(undefined, { storage: visit() })).rebind("keyboard", "-steer", "KeyQ");
  const { keys } = await sofa(undefined, { storage: visit() });
  expect([keys("KeyQ"), keys("KeyA", "ArrowLeft"), keys("KeyD", "KeyF")]).toEqual([
    ["steer -1"],
    [""],
    ["steer,jump"],
  ]);
});

test("an action that loses its only key gets the other's in return", async () => {
  const { keys, rebind } = await sofa(2);
  keys("KeyA", "ArrowLeft");
  rebind("left keys", "+jump", "KeyG");
  expect([keys("KeyG", "KeyK"), keys("KeyF")]).toEqual([
    ["jump", "duck"],
    ["duck", ""],
  ]);
});

test("a half may choose a key that lies in the other", async () => {
  const { keys, rebind } = await sofa(2);
  keys("KeyA", "ArrowLeft");
  keys();
  rebind("right keys", "+jump", "Space");
  expect(keys("Space")).toEqual(["", "jump"]);
});

test("an arrow that a lone player has chosen brings in nobody else", async () => {
  const { keys, rebind } = await sofa(2);
  rebind("keyboard", "+jump", "ArrowLeft");
  keys("KeyD");
  expect(keys("ArrowLeft")).toEqual(["jump", "-"]);
});

test("each player's gamepad has its own buttons, and a stick can be moved or turned round", async () => {
  const { plug, rebind } = await sofa(2);
  plug(pad("a", "Start"), pad("b", "Start"));
  rebind("gamepad 2", "+jump", "GamepadNorth");
  rebind("gamepad 2", "-steer", "GamepadRightX+");
  expect(plug(pad("a", "North"), pad("b", "North", [0, 0, 0.6, 0]))).toEqual([
    "",
    "steer -0.5,jump",
  ]);
});

test("kept controls that make no sense are left out, and copied before they are replaced", async () => {
  const { items, visit } = browserStorage();
  const text = JSON.stringify({ version: 1, value: { "+jump": ["NoSuchKey"] } });
  items.set("tickloom:game:keyboard", text);
  const { keys, rebind } = await sofa(undefined, { storage: visit() });
  expect(keys("KeyF")).toEqual(["jump"]);
  rebind("keyboard", "+jump", "KeyQ");
  expect(items.get("backup-1:tickloom:game:keyboard")).toBe(text);
});

test("controls and actions are put into words", async () => {
  const { router } = await sofa(2);
  const controls = ["KeyF", "ShiftLeft", "F1", "Numpad0", "GamepadLeftY-", "GamepadLeftBumper"];
  expect(controls.map(controlLabel)).toEqual([
    "F",
    "Shift left",
    "F1",
    "Numpad 0",
    "Left stick ↓",
    "Left bumper",
  ]);
  expect(router.slots.map((slot) => slotLabel(slot, { duck: "Crouch" }))).toEqual([
    "Crouch",
    "Jump",
    "Steer ←",
    "Steer →",
  ]);
});
