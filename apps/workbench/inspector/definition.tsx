import { useState } from "preact/hooks";
import type { Component, Field, Resource } from "tickloom";
import { isSameProbe, type Place, probeOf } from "../timeline/probe.ts";
import { IconButton } from "../tools/icon-button.tsx";
import type { Inspection } from "./inspection.ts";
import { Widget } from "./widgets.tsx";

/** How many more elements of an array or a list each press shows. */
const PAGE = 32;

interface Props {
  readonly inspection: Inspection;
  /** 0 for a resource. */
  readonly id: number;
  readonly definition: Component | Resource;
}

/** A component of an entity, or a resource, with a widget for each field. */
export function Definition({ inspection, id, definition }: Props) {
  const { world } = inspection.bench.game.engine;
  const { name, fields, kind } = definition;
  const values = kind === "resource" ? world.read(definition) : world.read(id, definition);
  const remove = () => inspection.edit({ change: "remove", entity: id, definition: name });
  return (
    <section class="wb-definition" aria-label={name}>
      <h3>
        {name}
        {kind === "component" && (
          <IconButton icon="close" label={`Remove ${name}`} onClick={remove} />
        )}
      </h3>
      {Object.entries(values).map(([key, value]) => {
        const Rows = Array.isArray(value) ? ArrayRows : Row;
        const set = (next: unknown) =>
          inspection.edit({
            entity: id,
            definition: name,
            values: JSON.stringify({ [key]: next }),
          });
        const place = { id, definition: name, key };
        return <Rows key={key} {...{ inspection, place, value, set }} field={fields[key]} />;
      })}
    </section>
  );
}

interface RowProps {
  readonly inspection: Inspection;
  readonly place: Place;
  readonly field: Field;
  readonly value: unknown;
  set(value: unknown): void;
  /** Given for an element of a list. */
  remove?(): void;
}

function Row({ inspection, place, field, value, set, remove }: RowProps) {
  const { game, selection } = inspection.bench;
  const { world } = game.engine;
  const probe = probeOf(world, place, field);
  const suffix = place.index === undefined ? "" : `[${place.index}]`;
  const label = `${place.definition}.${place.key}${suffix}`;
  function follow(id: number): void {
    selection.select(id);
    inspection.bench.showPanel("inspector");
  }
  return (
    <div class="wb-row">
      <span title={label}>{suffix || place.key}</span>
      <div class="wb-widget">
        <Widget {...{ world, field, label, value, set, follow }} />
        {remove && <IconButton icon="close" label={`Remove ${label}`} onClick={remove} />}
      </div>
      <IconButton
        icon="why"
        label={`Why did ${label} change?`}
        pressed={inspection.inquiry !== undefined && isSameProbe(inspection.inquiry.probe, probe)}
        onClick={() => inspection.ask(probe)}
      />
      <IconButton
        icon="plot"
        label={`Plot ${label}`}
        pressed={inspection.isPlotted(probe)}
        onClick={() => inspection.togglePlot(probe)}
      />
    </div>
  );
}

function ArrayRows(props: RowProps) {
  const { inspection, place, field, set } = props;
  const list = field.shape.kind === "list" ? field.shape : undefined;
  const elements = props.value as readonly unknown[];
  const [shown, setShown] = useState(0);
  /** From the world as it is then, or the other elements would go back to what was last drawn. */
  function splice(index: number, removed: number, ...added: unknown[]): void {
    const { world } = inspection.bench.game.engine;
    const now = probeOf(world, place, field).read(world) as unknown[] | undefined;
    set((now ?? elements).toSpliced(index, removed, ...added));
  }
  function append({ shape, initial }: Field): void {
    // JSON cannot carry an infinite default.
    const isWritable = shape.kind !== "number" || Number.isFinite(initial);
    splice(Infinity, 0, isWritable ? initial : Math.min(Math.max(0, shape.min), shape.max));
    if (shown === elements.length) setShown(shown + PAGE);
  }
  return (
    <details onToggle={(event) => setShown(event.currentTarget.open ? PAGE : 0)}>
      <summary>
        {place.key}{" "}
        <small>
          {elements.length} {elements.length === 1 ? "element" : "elements"}
        </small>
      </summary>
      {elements.slice(0, shown).map((value, index) => (
        <Row
          {...props}
          key={index}
          place={{ ...place, index }}
          field={list?.element ?? field}
          value={value}
          set={(next) => splice(index, 1, next)}
          remove={list && (() => splice(index, 1))}
        />
      ))}
      {shown < elements.length && (
        <button type="button" class="wb-link" onClick={() => setShown(shown + PAGE)}>
          More
        </button>
      )}
      {list && shown >= elements.length && elements.length < list.maxLength && (
        <button
          type="button"
          class="wb-link"
          aria-label={`Add to ${place.definition}.${place.key}`}
          onClick={() => append(list.element)}
        >
          Add
        </button>
      )}
    </details>
  );
}
