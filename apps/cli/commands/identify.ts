import { Command } from "commander";
import { print } from "../output.ts";

export function identifyCommand(): Command {
  return new Command("identify")
    .description("prints the identity by which online peers know that they have the same game")
    .argument("<scene>", "the scene that a match starts in")
    .action(async (scene: string) => {
      const { identifyGame } = await import("../../vite/identity/index.ts");
      print(await identifyGame(scene));
    });
}
