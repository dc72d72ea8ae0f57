import { Command } from "commander";

export function buildCommand(): Command {
  return new Command("build")
    .description("builds the game in this folder into dist/, for any static host")
    .argument("[demo]", "the game's *.demo.json, if the folder has several")
    .action(async (demo?: string) => {
      // Vite takes long to load, and the other commands do without it.
      const { buildGame } = await import("../project/build-game.ts");
      await buildGame(demo);
    });
}
