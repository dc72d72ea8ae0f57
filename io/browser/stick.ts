import { sendLevel } from "../input/screen-buttons.ts";
import { el } from "./element.ts";
import type { Stage } from "./stage.ts";

/** An axis of the scene, or the two actions for its ends. */
type StickAxis = string | readonly [negative: string, positive: string];

/** With one axis, the stick slides along that one only. y points up. */
export interface StickAxes {
  readonly x?: StickAxis;
  readonly y?: StickAxis;
}

/** Shares of the knob's reach: a resting thumb does nothing, and a short push is full speed. */
const DEAD_ZONE = 0.2;
const FULL_TILT = 0.8;
/** Levels between rest and full. Few, since a recording holds every change. */
const STEPS = 8;

export function createStick(
  { root, signal }: Pick<Stage, "root" | "signal">,
  axes: StickAxes,
): HTMLElement {
  const knob = el("i");
  const stick = el("div", { className: "tl-stick", role: "img", ariaLabel: "Stick" }, knob);
  stick.classList.toggle("tl-across", axes.x !== undefined);
  stick.classList.toggle("tl-along", axes.y !== undefined);
  let thumb: number | undefined;

  function set(axis: StickAxis | undefined, exact: number): void {
    const level = Math.round(exact * STEPS) / STEPS;
    if (typeof axis === "string") sendLevel(root, { stick, control: axis, level });
    else if (axis) {
      sendLevel(root, { stick, control: axis[0], level: Math.max(0, -level) });
      sendLevel(root, { stick, control: axis[1], level: Math.max(0, level) });
    }
  }

  /** In CSS pixels from the middle. */
  function push(right: number, down: number): void {
    const reach = (Math.max(stick.offsetWidth, stick.offsetHeight) - knob.offsetWidth) / 2 || 1;
    const distance = Math.hypot(right, down) || 1;
    const [x, y] = [right / distance, down / distance];
    const shown = Math.min(distance, reach);
    const tilt = Math.max(0, Math.min(1, (shown / reach - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE)));
    knob.style.translate = `${x * shown}px ${y * shown}px`;
    stick.classList.toggle("tl-held", thumb !== undefined);
    set(axes.x, x * tilt);
    set(axes.y, -y * tilt);
  }

  function follow({ pointerId, clientX, clientY }: PointerEvent): void {
    if (pointerId !== thumb) return;
    const { x, y, width, height } = stick.getBoundingClientRect();
    // A stick that is hidden under the thumb has no middle to measure from.
    if (width === 0) push(0, 0);
    else push(axes.x ? clientX - x - width / 2 : 0, axes.y ? clientY - y - height / 2 : 0);
  }

  function letGo(): void {
    thumb = undefined;
    push(0, 0);
  }

  stick.onpointerdown = (event) => {
    thumb ??= event.pointerId;
    stick.setPointerCapture(event.pointerId);
    follow(event);
  };
  stick.onpointermove = follow;
  stick.onlostpointercapture = ({ pointerId }) => {
    if (pointerId === thumb) letGo();
  };
  // A long touch would open the menu.
  stick.oncontextmenu = (event) => event.preventDefault();
  signal.addEventListener("abort", letGo);
  return stick;
}
