import type { Batch } from "tickloom/io/environments";
import { type Message, messagesOf, type Send } from "./pipes.ts";

/** The version of the messages, which docs/python.md describes. */
export const PROTOCOL = 1;

/** Answers the requests on standard input, until it ends or says QUIT. */
export async function serveBatch(batch: Batch, send: Send): Promise<void> {
  const { worlds, spaces, actions, seeds } = batch;
  const lengths = new Map([
    ["SEED", seeds.byteLength],
    ["STEP", actions.byteLength],
    ["SAVE", Uint32Array.BYTES_PER_ELEMENT],
    ["QUIT", 0],
  ]);
  const actionBytes = new Uint8Array(actions.buffer, actions.byteOffset, actions.byteLength);

  async function answer({ tag, body }: Message): Promise<void> {
    if (tag === "SAVE") return send("FILE", [await batch.recording(body.readUInt32LE())]);
    if (tag === "SEED") await batch.reset(new Uint32Array(Uint8Array.from(body).buffer));
    else {
      actionBytes.set(body);
      await batch.step();
    }
    send("STAT", stateOf(batch));
  }

  send("OPEN", [Buffer.from(JSON.stringify({ protocol: PROTOCOL, worlds, spaces }))]);
  for await (const request of messagesOf(process.stdin, lengths)) {
    if (request.tag === "QUIT") return;
    await answer(request).catch((thrown) => {
      // The batch refuses a wrong number with a RangeError, before any world has moved.
      if (!(thrown instanceof RangeError)) throw thrown;
      send("DENY", [Buffer.from(thrown.message)]);
    });
  }
}

function stateOf(batch: Batch): ArrayBufferView[] {
  const { observations, rewards, seeds, terminated, truncated, masks, finalObservations } = batch;
  const parts = [observations, rewards, seeds, terminated, truncated, masks];
  const size = observations.length / batch.worlds;
  for (let world = 0; world < batch.worlds; world++) {
    if (!terminated[world] && !truncated[world]) continue;
    parts.push(finalObservations.subarray(world * size, (world + 1) * size));
  }
  return parts;
}
