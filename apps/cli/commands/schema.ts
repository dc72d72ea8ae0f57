import { Command } from "commander";
import { readSceneSchema } from "tickloom";
import { enginePath } from "../../../io/node/paths.ts";
import { demandNotAmong, demandNotSource, host, writeUserFile } from "../host.ts";
import { printJson } from "../output.ts";

export function schemaCommand(): Command {
  return new Command("schema")
    .description("prints the JSON Schema of scene files, for editors")
    .argument("[scene]", "covers this scene's plugins instead of the built-in ones")
    .option("-o, --output <file>", "writes it to a file")
    .action(schema);
}

async function schema(scene: string | undefined, { output }: { output?: string }): Promise<void> {
  const document = await readSceneSchema(host, scene === undefined ? scene : enginePath(scene));
  if (output === undefined) return printJson(document);
  await demandNotAmong(output);
  await demandNotSource(output, "schema", "json-schema.org");
  await writeUserFile(output, `${JSON.stringify(document)}\n`);
}
