import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { COLOURS } from "../tools/colours.ts";
import { brief, count } from "../tools/format.ts";
import { IconButton } from "../tools/icon-button.tsx";
import { Plot } from "../tools/plot.tsx";
import { roundStep } from "../tools/sketches.ts";
import type { Track } from "./chronicle.ts";
import { describeValue } from "./probe.ts";

/** The ticks that every lane runs over. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly now: number;
  readonly version: number;
  seek(tick: number): void;
}

export function shareOf({ start, end }: Span, tick: number): number {
  return Math.min(1, (tick - start) / (end - start));
}

/** The right side of a lane. The scrubber under the view is its twin for the keyboard. */
function Strip({ span, children }: { span: Span; children: ComponentChildren }) {
  function scrub(event: PointerEvent & { currentTarget: HTMLElement }): void {
    const strip = event.currentTarget;
    if (event.type === "pointerdown") strip.setPointerCapture(event.pointerId);
    if (!strip.hasPointerCapture(event.pointerId)) return;
    const { left, width } = strip.getBoundingClientRect();
    span.seek(span.start + ((event.clientX - left) / width) * (span.end - span.start));
  }
  return (
    <div class="wb-strip" onPointerDown={scrub} onPointerMove={scrub}>
      {children}
    </div>
  );
}

export function Ruler({ span }: { span: Span }) {
  const step = Math.max(1, roundStep((span.end - span.start) / 7));
  const marks = [];
  for (let tick = Math.ceil(span.start / step) * step; tick < span.end; tick += step) {
    marks.push(
      <span key={tick} style={{ left: `${100 * shareOf(span, tick)}%` }}>
        {count(tick)}
      </span>,
    );
  }
  return (
    <div class="wb-lane wb-ruler">
      <div>tick {count(span.now)}</div>
      <Strip span={span}>{marks}</Strip>
    </div>
  );
}

interface FieldLaneProps {
  readonly span: Span;
  readonly track: Track;
  readonly value: unknown;
  readonly colour: string;
  remove(): void;
}

export function FieldLane({
  span,
  track: { probe, values },
  value,
  colour,
  remove,
}: FieldLaneProps) {
  let [least, most] = [Infinity, -Infinity];
  for (const level of values) {
    if (typeof level === "number") [least, most] = [Math.min(least, level), Math.max(most, level)];
  }
  const hasRange = probe.field.shape.kind === "number" && least < most;
  return (
    <div class="wb-lane wb-field-lane">
      <div>
        <span title={probe.label}>{probe.label}</span>
        <IconButton icon="close" label={`Stop plotting ${probe.label}`} onClick={remove} />
        <b style={{ color: colour }}>{describeValue(probe.field, value, brief)}</b>
        <small>{hasRange && `${brief(least)} to ${brief(most)}`}</small>
      </div>
      <Strip span={span}>
        <Plot
          label={`Plot of ${probe.label}`}
          first={span.start}
          last={span.end}
          series={[{ colour, values }]}
          version={span.version}
        />
      </Strip>
    </div>
  );
}

export function EventLane({ span, name, ticks }: { span: Span; name: string; ticks: Set<number> }) {
  const marks = useRef<HTMLCanvasElement>(null);
  const across = Math.round((marks.current?.clientWidth ?? 600) * devicePixelRatio);
  useLayoutEffect(() => {
    const context = marks.current?.getContext("2d");
    if (!context) return;
    context.canvas.width = across;
    context.fillStyle = COLOURS.cool;
    const width = Math.round(2 * devicePixelRatio);
    const places = new Set<number>();
    for (const tick of ticks) places.add(Math.round(shareOf(span, tick) * (across - width)));
    for (const place of places) context.fillRect(place, 0, width, 1);
  }, [span.version, span.end, across]);

  let [previous, next] = [-Infinity, Infinity];
  for (const tick of ticks) {
    if (tick < span.now) previous = Math.max(previous, tick);
    if (tick > span.now) next = Math.min(next, tick);
  }
  const jump = (tick: number) => (Number.isFinite(tick) ? () => span.seek(tick) : undefined);
  return (
    <div class="wb-lane wb-event-lane">
      <div>
        <span title={name}>{name}</span>
        <small title="Ticks in which it was emitted">{count(ticks.size)}</small>
        <IconButton icon="previous" label={`Previous ${name}`} onClick={jump(previous)} />
        <IconButton icon="next" label={`Next ${name}`} onClick={jump(next)} />
      </div>
      <Strip span={span}>
        <canvas ref={marks} height={1} />
      </Strip>
    </div>
  );
}
