import { Engine, readScene, resolvePath, saveRecording, Timeline } from "tickloom";
import { createBatch, type Environment } from "tickloom/io/environments";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import battle from "../../scenes/battle/environment.ts";
import football from "../../scenes/football/environment.ts";
import maze from "../../scenes/maze/environment.ts";
import pingpong from "../../scenes/pingpong/environment.ts";
import { button, logOf, SLOWLY } from "./battle-support.ts";
import { tickOf, useBrowser } from "./support.ts";

const open = useBrowser();
const SMALL = { viewport: { width: 1100, height: 800 }, deviceScaleFactor: 0.25 };

/** Of the first steps of an episode, in which each agent makes its first allowed choice. */
async function recordingOf(game: string, environment: Environment, steps: number) {
  const path = resolvePath(`scenes/${game}/environment.ts`, environment.scene);
  const batch = await createBatch(environment, await readScene(path, nodeHost), { seed: 3 });
  for (let step = 0; step < steps; step++) {
    await batch.step(batch.actions.fill(Math.max(0, batch.masks.indexOf(1))));
  }
  return batch.recording(0);
}

async function openOn(demo: string, recording: Uint8Array) {
  const page = await open(`/?demo=${demo}&paused&tools=timeline`, SMALL);
  const buffer = Buffer.from(recording);
  const file = { name: "episode.recording", mimeType: "application/octet-stream", buffer };
  await page.getByLabel("Recording", { exact: true }).setInputFiles(file);
  await page.getByRole("region", { name: "Open recording" }).waitFor();
  const scrubTo = async (tick: number) => {
    await page.locator("input[type=range]").first().fill(String(tick));
    await expect.poll(() => tickOf(page), SLOWLY).toBe(tick);
  };
  return { page, scrubTo };
}

test.each([
  ["pingpong", "pingpong", pingpong, 30],
  ["maze", "maze", maze, 6],
  ["football", "football-friendly", football, 30],
  ["battle", "battle", battle, 2],
] as const)(
  "an episode of %s opens, and is drawn as it is scrubbed",
  async (game, demo, environment, steps) => {
    const { page, scrubTo } = await openOn(demo, await recordingOf(game, environment, steps));
    const picture = async () =>
      (await page.getByLabel("Game", { exact: true }).screenshot()).toString("hex");
    if (game === "battle") await expect.poll(() => logOf(page), SLOWLY).toContain("Turn 2");
    const last = await picture();
    await scrubTo(2);
    await expect.poll(picture, SLOWLY).not.toBe(last);
    expect((await page.getByRole("alert").allInnerTexts()).join("")).toBe("");
  },
);

test("a battle with no arena opens as a list of both teams", async () => {
  const engine = new Engine(await readScene("scenes/battle/training.scene.json", nodeHost));
  const timeline = new Timeline(engine);
  engine.step(5);
  const { page } = await openOn("battle", saveRecording(timeline));
  await page.getByRole("heading", { name: "Turn 1" }).waitFor();
  expect(await page.locator(".bare li").count()).toBe(12);
  await button(page, "Back to the game").click();
  await button(page, "Battle!").waitFor();
  expect(await page.locator(".bare").isHidden()).toBe(true);
});
