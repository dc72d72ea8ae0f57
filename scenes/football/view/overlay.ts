import type { World } from "tickloom";
import { Decision, type Intent, PitchPosition, Player } from "tickloom/components/football";
import { Position } from "tickloom/components/motion";
import { el, type Stage } from "tickloom/io/browser";
import type { Point } from "tickloom/io/render";
import { PLAYER_RADIUS } from "../look/style.ts";
import type { Focus } from "./scoreboard.ts";

const ON_THE_BALL = "#fff35c";
const TO_THE_BALL = "#ffb27a";
const IN_POSITION = "#e3f7ea";
const COLOURS: Record<keyof typeof Intent, string> = {
  shoot: ON_THE_BALL,
  pass: ON_THE_BALL,
  run: ON_THE_BALL,
  drive: ON_THE_BALL,
  distribute: ON_THE_BALL,
  receive: ON_THE_BALL,
  chase: TO_THE_BALL,
  tackle: TO_THE_BALL,
  intercept: TO_THE_BALL,
  press: TO_THE_BALL,
  save: TO_THE_BALL,
  mark: "#9be7ff",
  support: IN_POSITION,
  guard: IN_POSITION,
  wait: "#b9c2bd",
};
const LABEL_SIZE = 7.5;

/**
 * Each player's decision: its name, a line to where he is heading, and dashes to the man he marks.
 * It is drawn over the game and is no part of it, so it can be turned on in a pause or a replay.
 */
export class Overlay {
  isOn = false;
  readonly canvas = el("canvas", { className: "overlay", hidden: true });

  constructor(
    private readonly stage: Stage,
    focus: Focus,
  ) {
    stage.onFrame(() => {
      const match = this.isOn ? focus() : 0;
      this.canvas.hidden = match === 0;
      if (match) this.#draw(match);
    });
  }

  #draw(match: number): void {
    const { world } = this.stage.engine;
    const pen = this.#penAt(world.read(match, Position));
    if (!pen) return;
    const playsIn = world.columns(Player).match;
    for (const id of world.query(Player)) {
      if (playsIn.get(id) === match) drawDecision(pen, world, id);
    }
  }

  /** Clears the canvas, and measures in the pitch's units from its centre spot, with y down. */
  #penAt(centre: Point): CanvasRenderingContext2D | null {
    const { canvas } = this;
    const { renderer } = this.stage;
    const box = canvas.getBoundingClientRect();
    const origin = renderer.toScreen(centre.x, centre.y);
    const scale = (renderer.toScreen(centre.x + 1, centre.y).x - origin.x) * devicePixelRatio;
    canvas.width = box.width * devicePixelRatio;
    canvas.height = box.height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen?.translate(
      (origin.x - box.left) * devicePixelRatio,
      (origin.y - box.top) * devicePixelRatio,
    );
    pen?.scale(scale, scale);
    return pen;
  }
}

function drawDecision(pen: CanvasRenderingContext2D, world: World, id: number): void {
  const me = world.read(id, PitchPosition);
  const decision = world.read(id, Decision);
  pen.strokeStyle = pen.fillStyle = COLOURS[decision.intent];
  pen.lineWidth = 0.9;
  drawLine(pen, me, decision, []);
  if (decision.target) drawLine(pen, me, world.read(decision.target, PitchPosition), [2.5, 2.5]);
  pen.font = `600 ${LABEL_SIZE}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.fillText(decision.intent, me.x, -me.y + PLAYER_RADIUS + LABEL_SIZE + 1);
}

/** From the edge of a player's disc. A solid line ends in a dot, a dashed one at another player. */
function drawLine(pen: CanvasRenderingContext2D, from: Point, to: Point, dashes: number[]): void {
  const x = to.x - from.x;
  const y = to.y - from.y;
  const edge = (PLAYER_RADIUS + 1) / Math.sqrt(x * x + y * y);
  const end = dashes.length > 0 ? 1 - edge : 1;
  if (edge >= end) return;
  pen.setLineDash(dashes);
  pen.beginPath();
  pen.moveTo(from.x + x * edge, -(from.y + y * edge));
  pen.lineTo(from.x + x * end, -(from.y + y * end));
  pen.stroke();
  if (dashes.length > 0) return;
  pen.beginPath();
  pen.arc(to.x, -to.y, 1.5, 0, 2 * Math.PI);
  pen.fill();
}
