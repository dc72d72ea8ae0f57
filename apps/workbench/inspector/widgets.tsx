import { useState } from "preact/hooks";
import { type Field, f32, f64, i8, i16, i32, messageOf, u8, u16, u32, type World } from "tickloom";
import { exact, nameOf } from "../tools/format.ts";
import { parseTyped } from "./typed.ts";

/** For one element of a field. */
export interface WidgetProps {
  readonly world: World;
  readonly field: Field;
  readonly label: string;
  readonly value: unknown;
  set(value: unknown): void;
  follow(id: number): void;
}

/** A table with more rows than this is quicker to type from than to choose from. */
const LONGEST_MENU = 300;
const NUMBERS = { i8, u8, i16, u16, i32, u32, f32, f64 };

export function Widget(props: WidgetProps) {
  const { world, field, label, value, set } = props;
  const { shape } = field;
  switch (shape.kind) {
    case "bool":
      return (
        <input type="checkbox" aria-label={label} checked={!!value} onChange={() => set(!value)} />
      );
    case "number":
      return <NumberWidget {...props} {...shape} />;
    case "text":
      return <Typed {...props} text={`${value}`} />;
    case "colour":
      return <ColourWidget {...props} />;
    case "entity":
      return <Reference {...props} />;
    case "enum":
      return <Menu {...props} choices={shape.names} />;
    case "row": {
      const { names } = world.table(shape.table);
      if (names.length > LONGEST_MENU) return <Typed {...props} text={`${value ?? ""}`} />;
      return <Menu {...props} choices={[null, ...names]} />;
    }
    // Each of its elements has a row and a widget.
    case "list":
      return null;
  }
}

/** Follows the world until it has the focus. Enter or leaving sends what was typed; Escape drops it. */
function Typed({ world, field, label, text, set }: WidgetProps & { text: string }) {
  const [draft, setDraft] = useState<{ text: string; isEdited?: boolean; problem?: string }>();
  const { kind } = field.shape;

  function send(typed: string): void {
    try {
      const value = parseTyped(world, field, typed);
      setDraft(undefined);
      set(value);
    } catch (error) {
      setDraft({ text: typed, isEdited: true, problem: messageOf(error) });
    }
  }
  function press(event: KeyboardEvent & { currentTarget: { value: string } }): void {
    const typed = event.currentTarget.value;
    const nudge = kind === "number" && { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape") setDraft(undefined);
    else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      if (draft?.isEdited) send(typed);
    } else if (nudge) {
      const step = nudge * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1);
      send(`${Number((Number(typed) + step).toPrecision(15))}`);
    } else return;
    event.preventDefault();
  }

  const shown = draft?.text ?? text;
  const shared = {
    class: "tl-field",
    "aria-label": label,
    "aria-invalid": draft?.problem !== undefined,
    value: shown,
    spellcheck: false,
    onFocus: () => setDraft(draft ?? { text }),
    onBlur: () => (draft?.isEdited ? send(draft.text) : setDraft(undefined)),
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      setDraft({ text: currentTarget.value, isEdited: true }),
    onKeyDown: press,
  };
  return (
    <>
      {kind === "text" ? (
        <textarea {...shared} rows={Math.min(4, shown.split("\n").length)} />
      ) : (
        <input
          {...shared}
          type="text"
          autocomplete="off"
          placeholder={kind === "number" ? "" : "none"}
        />
      )}
      {draft?.problem && <p role="alert">{draft.problem}</p>}
    </>
  );
}

function NumberWidget(props: WidgetProps & { min: number; max: number }) {
  const { field, label, value, min, max, set } = props;
  const [dragged, setDragged] = useState<number>();
  // A slider is for limits that the definition chose, and not for those of its type.
  const whole = NUMBERS[field.type]().shape as { min: number; max: number };
  const hasSlider = max < whole.max && (min > whole.min || min === 0);
  const number = dragged ?? (value as number);
  return (
    <>
      {hasSlider && (
        <input
          type="range"
          aria-label={`${label} slider`}
          min={min}
          max={max}
          step={field.type.startsWith("f") ? (max - min) / 100 : 1}
          value={number}
          onInput={(event) => setDragged(event.currentTarget.valueAsNumber)}
          onChange={(event) => {
            setDragged(undefined);
            set(event.currentTarget.valueAsNumber);
          }}
        />
      )}
      <Typed {...props} text={exact(number)} />
    </>
  );
}

function ColourWidget(props: WidgetProps) {
  const colour = `${props.value}`;
  const [picked, setPicked] = useState<string>();
  return (
    <>
      <input
        type="color"
        aria-label={`${props.label} picker`}
        value={picked ?? colour.slice(0, 7)}
        onInput={(event) => setPicked(event.currentTarget.value)}
        onChange={(event) => {
          setPicked(undefined);
          props.set(event.currentTarget.value + colour.slice(7));
        }}
      />
      <Typed {...props} text={colour} />
    </>
  );
}

function Reference(props: WidgetProps) {
  const id = props.value as number;
  return (
    <>
      {id > 0 && (
        <button type="button" class="wb-link" onClick={() => props.follow(id)}>
          {nameOf(props.world, id) ?? `#${id}`}
        </button>
      )}
      <Typed {...props} text={id > 0 ? `${id}` : ""} />
    </>
  );
}

function Menu({
  label,
  value,
  choices,
  set,
}: WidgetProps & { choices: readonly (string | null)[] }) {
  return (
    <select
      class="tl-field"
      aria-label={label}
      value={choices.indexOf(value as string)}
      onChange={(event) => set(choices[event.currentTarget.selectedIndex])}
    >
      {choices.map((choice, index) => (
        <option key={choice} value={index}>
          {choice ?? "none"}
        </option>
      ))}
    </select>
  );
}
