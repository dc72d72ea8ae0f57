import { Command } from "commander";
import { HIGHEST_PORT, wholeNumber } from "../options.ts";

export function devCommand(): Command {
  return new Command("dev")
    .description("serves the game in this folder in the workbench, which follows your edits")
    .option("--port <n>", "the default is 5173, or the next free one", wholeNumber(HIGHEST_PORT))
    .option("--host [name]", "lets other devices play, such as a phone; only this one can save")
    .option("--open", "opens it in your browser")
    .action(async (options) => {
      const { serveGame } = await import("../project/serve-game.ts");
      await serveGame(options);
    });
}
