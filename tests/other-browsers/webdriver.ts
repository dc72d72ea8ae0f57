import { PNG } from "pngjs";
import { type Desktop, openDesktop } from "./desktop.ts";

/** The commands of WebDriver that the tests use, by the names that Firefox has for them. */
export type Command =
  "Navigate" | "ExecuteScript" | "PerformActions" | "SetWindowRect" | "TakeScreenshot";

export type Send = (command: Command, parameters?: object) => Promise<unknown>;

/** What a test does with a page, in any browser. Keys are named as in `KeyboardEvent.key`. */
export interface Tab {
  goto(url: string): Promise<unknown>;
  evaluate<Result, Argument>(
    run: (argument: Argument) => Result,
    argument?: Argument,
  ): Promise<Awaited<Result>>;
  keyDown(key: string): Promise<unknown>;
  keyUp(key: string): Promise<unknown>;
  click(x: number, y: number): Promise<unknown>;
  screenshot(): Promise<PNG>;
  close(): Promise<void>;
}

export const VIEWPORT = { width: 660, height: 460 };
/** Milliseconds for a script or a page load. */
export const TIMEOUTS = { script: 120_000, pageLoad: 120_000 };

const NAMED_KEYS = {
  Enter: "\uE006",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
};

/** Starts a browser on a desktop of its own. */
export async function openTab(launch: (desktop: Desktop) => Promise<Send>): Promise<Tab> {
  const desktop = await openDesktop();
  try {
    return await tabOf(await launch(desktop), desktop.close);
  } catch (error) {
    await desktop.close();
    throw error;
  }
}

async function tabOf(send: Send, close: Tab["close"]): Promise<Tab> {
  const perform = (source: object) => send("PerformActions", { actions: [source] });
  const key = (type: string) => (key: string) =>
    perform({ type: "key", id: "keyboard", actions: [{ type, value: NAMED_KEYS[key] ?? key }] });
  const tab: Tab = {
    goto: (url) => send("Navigate", { url }),
    evaluate: (run, argument) =>
      send("ExecuteScript", { script: `return (${run})(...arguments)`, args: [argument ?? null] }),
    keyDown: key("keyDown"),
    keyUp: key("keyUp"),
    click: (x, y) =>
      perform({
        type: "pointer",
        id: "mouse",
        actions: [
          { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ],
      }),
    screenshot: async () =>
      PNG.sync.read(Buffer.from(await send("TakeScreenshot", { full: false }), "base64")),
    close,
  };
  // Only the window can be given a size, and its toolbars take some of that.
  const frame = await tab.evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
  await send("SetWindowRect", {
    width: VIEWPORT.width + frame[0],
    height: VIEWPORT.height + frame[1],
  });
  return tab;
}
