import { messageOf, unknownName } from "tickloom";
import { el, type Game, installTheme, mountGame, type View } from "tickloom/io/browser";
import { type Demo, readCatalogue } from "./catalogue.ts";
import { host } from "./host.ts";
import { icon } from "./icons.ts";
import { createMenu } from "./menu.ts";
import { createTimeBar } from "./time-bar.ts";

declare global {
  interface Window {
    /** The game of a demo page, once it and its view are mounted: for tests and the console. */
    game?: Game;
  }
}

const START_PAGE = "swarm";
const TIME_KEYS = { Pause: ["P"], Step: [",", "."], Rewind: ["hold R"] };

const catalogue = readCatalogue(
  import.meta.glob<string>("/scenes/**/*.demo.json", {
    query: "?raw",
    import: "default",
    eager: true,
  }),
);
const query = new URLSearchParams(location.search);
const name = query.get("demo") ?? START_PAGE;
const problem = catalogue.broken.get(name);
const demo = problem ? undefined : catalogue.demos.find((demo) => demo.name === name);

const main = el("main");
const footer = el("footer");
installTheme();
document.body.append(createHeader(demo), main, footer, createMenu(catalogue, name));
if (demo) void play(demo);
else {
  const names = catalogue.demos.map((demo) => demo.name);
  const text = problem ?? unknownName("demo", name, names);
  const notice = { className: "tl-panel tl-notice tl-error tl-centre", role: "alert" };
  main.append(el("div", notice, el("p", {}, text)));
}

async function play(demo: Demo): Promise<void> {
  if (query.has("demo")) document.title = `${demo.title} · Tickloom`;
  const { view } = demo;
  footer.append(
    el("div", { className: "hints" }, createHints(demo.controls), createHints(TIME_KEYS)),
  );
  const game = await mountGame(main, demo.scene, {
    host,
    name: demo.name,
    paused: query.has("paused"),
    view: view ? async (stage) => (await importView(view))(stage) : undefined,
    // The page shows why a game could not start.
  }).catch(() => undefined);
  if (!game) return;
  footer.append(createTimeBar(game));
  window.game = game;
}

async function importView(path: string): Promise<View> {
  const module: { default?: View } = await host.importModule(path).catch((error) => {
    throw new Error(`${path}: ${messageOf(error)}`, { cause: error });
  });
  if (typeof module.default === "function") return module.default;
  throw new Error(`${path}: a view needs \`export default defineView(...)\`.`);
}

function createHeader(demo: Demo | undefined): HTMLElement {
  const toggle = el("button", { className: "tl-button" }, icon("menu"), "Demos");
  toggle.setAttribute("popovertarget", "menu");
  return el(
    "header",
    {},
    el("a", { className: "brand", href: "./", ariaLabel: "Tickloom" }, el("span", {}, "Tickloom")),
    el(
      "div",
      { className: "about" },
      el("h1", {}, demo?.title),
      el("p", { className: "tl-muted" }, demo?.description),
    ),
    toggle,
  );
}

function createHints(controls: Demo["controls"]): HTMLElement {
  const hints = Object.entries(controls).map(([action, keys]) =>
    el("li", {}, action, ...keys.map((key) => el("kbd", { className: "tl-key" }, key))),
  );
  return el("ul", {}, ...hints);
}
