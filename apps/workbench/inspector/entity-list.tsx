import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Disabled, Name, type World } from "tickloom";
import type { Bench } from "../bench.ts";
import { count, nameOf } from "../tools/format.ts";
import { EntitySearch } from "./search.ts";

/** CSS pixels. Browsers cap an element's height, so a longer list scrolls by more than a row's. */
const ROW = 26;
const TALLEST = 8_000_000;
/** A playing world of this many ids is searched again once a second, and not at each redraw. */
const LARGE = 100_000;

/** Only the rows in view exist. */
export function EntityList({ bench }: { bench: Bench }) {
  const { selection, game } = bench;
  const { world, paused } = game.engine;
  const [text, setText] = useState("");
  const [first, setFirst] = useState(0);
  const box = useRef<HTMLDivElement>(null);
  const search = useMemo(() => new EntitySearch(), []);
  const moment = paused || world.idLimit < LARGE ? world.tick : Math.floor(Date.now() / 1000);
  const ids = useMemo(() => search.find(world, text), [world, text, moment]);

  const fitting = Math.max(1, Math.floor((box.current?.clientHeight || innerHeight) / ROW));
  const lastFirst = Math.max(0, ids.length - fitting);
  const top = Math.min(first, lastFirst);
  const range = (list: HTMLElement) => list.scrollHeight - list.clientHeight;

  useLayoutEffect(() => {
    const [list, index] = [box.current, ids.indexOf(selection.id)];
    if (!list || index < 0 || (index >= top && index < top + fitting)) return;
    const wanted = index < top ? index : index - fitting + 1;
    list.scrollTop = (wanted / lastFirst) * range(list);
    setFirst(wanted);
  }, [selection.id]);

  function scroll({ currentTarget: list }: { currentTarget: HTMLElement }): void {
    const row = (list.scrollTop / range(list)) * lastFirst || 0;
    // Where a pixel is several rows, the row that was scrolled to is the better answer.
    const rowsInPixel = lastFirst / range(list);
    setFirst((now) => (Math.abs(now - row) <= rowsInPixel ? now : Math.round(row)));
  }

  function press(event: KeyboardEvent): void {
    const isInSearch = event.target instanceof HTMLInputElement;
    const steps: Record<string, number> = isInSearch
      ? { ArrowDown: 1, ArrowUp: -1, Enter: 0 }
      : {
          ArrowDown: 1,
          ArrowUp: -1,
          PageDown: fitting,
          PageUp: -fitting,
          End: Infinity,
          Home: -Infinity,
        };
    if (!(event.key in steps) || ids.length === 0) return;
    event.preventDefault();
    const index = ids.indexOf(selection.id) + steps[event.key];
    selection.select(ids[Math.max(0, Math.min(ids.length - 1, index))]);
  }

  return (
    <div class="wb-entities">
      <div class="wb-bar">
        <input
          class="tl-field"
          type="search"
          placeholder="Name, component or id"
          aria-label="Search entities"
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={press}
        />
      </div>
      <div
        role="listbox"
        aria-label="Entities"
        aria-activedescendant={selection.id ? `wb-entity-${selection.id}` : undefined}
        tabIndex={0}
        ref={box}
        onScroll={scroll}
        onKeyDown={press}
      >
        <div class="wb-rows">
          {Array.from(ids.subarray(top, top + fitting + 1), (id, row) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the list has the keys
            <div
              key={id}
              id={`wb-entity-${id}`}
              role="option"
              tabIndex={-1}
              aria-selected={id === selection.id}
              aria-posinset={top + row + 1}
              aria-setsize={ids.length}
              class={world.has(id, Disabled) ? "wb-disabled" : ""}
              onClick={() => {
                selection.select(id);
                box.current?.focus();
              }}
            >
              <small>{id}</small>
              <b>{nameOf(world, id)}</b>
              <span>{summaryOf(world, id)}</span>
            </div>
          ))}
        </div>
        <div style={{ height: `${Math.min(TALLEST, ids.length * ROW)}px` }} />
      </div>
      <p class="wb-foot">
        {text.trim() && `${count(ids.length)} of `}
        {count(world.entityCount)} {world.entityCount === 1 ? "entity" : "entities"}
      </p>
    </div>
  );
}

/** The rarest first, since that says the most about an entity. */
function summaryOf(world: World, id: number): string {
  return world
    .componentsOf(id)
    .filter((component) => component !== Name)
    .sort((a, b) => world.find(a).length - world.find(b).length)
    .map(({ name }) => name)
    .join(" ");
}
