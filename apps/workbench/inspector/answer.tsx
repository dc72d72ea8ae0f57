import { Fragment } from "preact";
import { Edit } from "tickloom";
import { describeValue } from "../timeline/probe.ts";
import { count } from "../tools/format.ts";
import { IconButton } from "../tools/icon-button.tsx";
import type { Inspection } from "./inspection.ts";

/** The answer to "Why did this change?". */
export function Answer({ inspection }: { inspection: Inspection }) {
  if (!inspection.inquiry) return null;
  const { probe, change, ran, last } = inspection.inquiry;
  const { start } = inspection.bench.game.timeline;
  return (
    <div class="wb-answer" role="status">
      <b>{probe.label}</b>
      <IconButton icon="close" label="Close the answer" onClick={() => inspection.dismiss()} />
      {change ? (
        <>
          {change.writes.map(({ step, before, after }, index) => (
            <Fragment key={index}>
              <p>
                {index === 0 ? "Changed" : "Then"} by{" "}
                <code>{step === Edit.name ? "an edit" : step}</code>
                {index === 0 && ` in tick ${count(change.tick)}`}
              </p>
              <p class="wb-values">
                {describeValue(probe.field, before)} → {describeValue(probe.field, after)}
              </p>
            </Fragment>
          ))}
          <button
            type="button"
            class="tl-button"
            onClick={() => inspection.ask(probe, change.tick - 1)}
          >
            Earlier
          </button>
        </>
      ) : (
        <p>
          {ran === undefined
            ? `Nothing changed it from tick ${count(start)} to tick ${count(last)}.`
            : `Looking back through ${count(ran)} ticks…`}
        </p>
      )}
    </div>
  );
}
