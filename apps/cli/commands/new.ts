import { Command } from "commander";

export function newCommand(): Command {
  return new Command("new")
    .description("starts a game: writes a small working one into a folder")
    .argument("<folder>", "made if it is missing; no file in it is overwritten")
    .action(async (folder: string) => {
      const { startGame } = await import("../project/start-game.ts");
      await startGame(folder);
    });
}
