/** BullMQ is an optional peer, so all that imports it is loaded here, and only for `--queue`. */
export async function loadQueue(): Promise<typeof import("./index.ts")> {
  try {
    await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw thrown;
    throw new Error(
      "--queue needs two more packages. Install them with: npm install --save-dev bullmq@6 ioredis@6",
      { cause: thrown },
    );
  }
  return import("./index.ts");
}
