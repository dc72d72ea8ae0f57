import { useRef, useState } from "preact/hooks";
import { SERIES } from "../tools/colours.ts";
import type { Workbench } from "../workbench.ts";
import type { Chronicle } from "./chronicle.ts";
import { EventLane, FieldLane, Ruler, type Span, shareOf } from "./lanes.tsx";
import { downloadRecording, openRecording } from "./recordings.ts";

export function TimelinePanel({ bench, chronicle }: { bench: Workbench; chronicle: Chronicle }) {
  const { game, transport } = bench;
  const { engine, timeline } = game;
  const [filter, setFilter] = useState("");
  const chooser = useRef<HTMLInputElement>(null);
  const { tracks, progress, version } = chronicle;
  const span: Span = {
    start: timeline.start,
    end: Math.max(timeline.end, timeline.start + 1),
    now: engine.tick,
    version,
    seek: (tick) => transport.seek(tick),
  };
  const words = filter.toLowerCase().match(/[^\s,]+/g) ?? [""];
  const events = [...chronicle.events]
    .filter(([name]) => words.some((word) => name.toLowerCase().includes(word)))
    .sort(([a], [b]) => a.localeCompare(b, "en"));
  const { isRewinding } = transport;

  function open({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.files?.[0]) void openRecording(bench, input.files[0]);
    input.value = "";
  }

  return (
    <div class="wb-timeline">
      <div class="wb-bar">
        <input
          class="tl-field"
          type="search"
          placeholder="Filter events"
          aria-label="Filter events"
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <button
          type="button"
          class="tl-button"
          aria-pressed={isRewinding}
          onClick={() => (isRewinding ? transport.endRewind() : transport.beginRewind())}
        >
          Play backward
        </button>
        <span class="wb-hint">
          {progress < 1 && `Reading history: ${Math.floor(progress * 100)}%`}
        </span>
        <button type="button" class="tl-button" onClick={() => downloadRecording(bench)}>
          Save recording
        </button>
        <button type="button" class="tl-button" onClick={() => chooser.current?.click()}>
          Open…
        </button>
        <input type="file" hidden ref={chooser} aria-label="Recording" onChange={open} />
      </div>
      <div class="wb-lanes" style={{ "--now": shareOf(span, span.now) }}>
        <Ruler span={span} />
        {tracks.map((track, index) => (
          <FieldLane
            key={track}
            span={span}
            track={track}
            value={track.probe.read(engine.world)}
            colour={SERIES[index % SERIES.length]}
            remove={() => chronicle.toggle(track.probe)}
          />
        ))}
        {events.map(([name, ticks]) => (
          <EventLane key={name} span={span} name={name} ticks={ticks} />
        ))}
        {tracks.length + events.length === 0 && (
          <p class="wb-empty">
            {filter ? "No event has that name." : "No events yet."} To plot a field here, press the
            wave beside it in the Inspector.
          </p>
        )}
      </div>
    </div>
  );
}
