import { type ChildProcess, fork } from "node:child_process";
import { MILLION } from "../bodies.ts";
import { collectGarbage } from "../harness.ts";
import { type Entrant, LIBRARIES } from "./libraries.ts";
import type { Workload } from "./workloads.ts";

type Work = Workload | "bodies";
type Request = { readonly ticks: number } | "results";

/** One library in a process of its own, which runs ticks when asked and is idle otherwise. */
export class Runner {
  /** Run so far. */
  ticks = 0;

  private constructor(
    readonly entrant: Entrant,
    private readonly child: ChildProcess,
  ) {}

  /** Starts this same program again, which is then to call `serve`. */
  static async start(entrant: Entrant, work: Work): Promise<Runner> {
    const child = fork(process.argv[1], [entrant, work], { serialization: "advanced" });
    const runner = new Runner(entrant, child);
    await runner.#answer();
    return runner;
  }

  /** Milliseconds a tick. */
  async time(ticks: number): Promise<number> {
    this.ticks += ticks;
    this.child.send({ ticks });
    return (await this.#answer<number>()) / ticks;
  }

  results(): Promise<number[]> {
    this.child.send("results");
    return this.#answer();
  }

  end(): void {
    this.child.kill();
  }

  #answer<Answer>(): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const fail = () => reject(new Error(`The process of ${this.entrant} has ended.`));
      this.child.once("exit", fail).once("message", (answer) => {
        this.child.off("exit", fail);
        resolve(answer as Answer);
      });
    });
  }
}

/** The other end of a `Runner`. */
export async function serve(): Promise<void> {
  const [entrant, work] = process.argv.slice(2) as [Entrant, Work];
  const library = await LIBRARIES[entrant]();
  const { tick, results } = await (work === "bodies"
    ? library.bodies(MILLION)
    : library.workload(work));
  collectGarbage();

  async function time(ticks: number): Promise<number> {
    const start = performance.now();
    for (let done = 0; done < ticks; done++) {
      const outcome = tick();
      if (outcome instanceof Promise) await outcome;
    }
    return performance.now() - start;
  }

  process.on("message", async (request: Request) => {
    process.send?.(request === "results" ? results() : await time(request.ticks));
  });
  process.send?.("ready");
}
