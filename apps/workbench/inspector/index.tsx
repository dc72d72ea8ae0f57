import type { ComponentChild } from "preact";
import { Name } from "tickloom";
import { Position } from "tickloom/components/motion";
import type { Stage } from "tickloom/io/browser";
import type { Panel } from "../bench.ts";
import { lensOf, poseOf } from "../picking/pose.ts";
import type { Chronicle } from "../timeline/chronicle.ts";
import { nameOf } from "../tools/format.ts";
import { IconButton } from "../tools/icon-button.tsx";
import { renderLive } from "../tools/live.ts";
import type { Workbench } from "../workbench.ts";
import { Answer } from "./answer.tsx";
import { Definition } from "./definition.tsx";
import { EntityList } from "./entity-list.tsx";
import { Inspection } from "./inspection.ts";
import { PlayerInputs } from "./players.tsx";

export function addInspector(bench: Workbench, chronicle: Chronicle): void {
  const inspection = new Inspection(bench, chronicle);
  function add(panel: Omit<Panel, "mount">, draw: () => ComponentChild): void {
    const mount = (element: HTMLElement) => {
      inspection.changed.listen(renderLive(bench, element, draw));
    };
    bench.addPanel({ ...panel, mount });
  }
  add({ id: "entities", title: "Entities", dock: "left" }, () => <EntityList bench={bench} />);
  add({ id: "inspector", title: "Inspector", dock: "right" }, () => (
    <div class="wb-inspector">
      <Entity inspection={inspection} />
      <Answer inspection={inspection} />
    </div>
  ));
  add({ id: "resources", title: "Resources", dock: "right" }, () => (
    <div class="wb-inspector">
      <Resources inspection={inspection} />
      <Answer inspection={inspection} />
    </div>
  ));
  let hasPlayersPanel = false;
  bench.game.onFrame(() => {
    if (hasPlayersPanel || bench.game.engine.world.scene.players === undefined) return;
    hasPlayersPanel = true;
    add({ id: "players", title: "Players", dock: "right" }, () => (
      <div class="wb-inspector">
        <PlayerInputs input={bench.game.engine.input} />
      </div>
    ));
  });
  bench.selection.onChange(() => {
    const isShown = (id: string) => document.getElementById(`wb-panel-${id}`)?.hidden === false;
    // A narrow window has one dock, where the list or the scene's text may be in use.
    const isInUse = ["inspector", "scene"].some(isShown);
    const isBrowsing = document.activeElement?.closest(".wb-bottom .wb-entities");
    if (bench.isOpen && bench.selection.id && !isInUse && !isBrowsing) bench.showPanel("inspector");
  });
}

function Entity({ inspection }: { inspection: Inspection }) {
  const { selection, game } = inspection.bench;
  const { world } = game.engine;
  const { id, wanted } = selection;
  if (id === 0) {
    return (
      <p class="wb-empty">
        {wanted
          ? `Entity ${wanted} is not alive at this tick.`
          : "Click something in the view, or choose it from the list."}
      </p>
    );
  }
  const held = world.componentsOf(id);
  const others = [...world.scene.catalogue.components.values()]
    .filter((component) => !component.name.startsWith("$") && !held.includes(component))
    .map(({ name }) => name)
    .sort();
  // Name comes last, since the heading has it, and Position first.
  const rank = ({ name }: { name: string }) =>
    Number(name === Name.name) - Number(name === Position.name);

  function add({ currentTarget: menu }: { currentTarget: HTMLSelectElement }): void {
    const definition = menu.value;
    menu.value = "";
    inspection.edit({ entity: id, definition });
  }
  return (
    <div class="wb-scroll" key={id}>
      <header>
        <h2>
          {nameOf(world, id) ?? "Entity"} <small>#{id}</small>
        </h2>
        {world.has(id, Position) && (
          <IconButton icon="find" label="Find it in the view" onClick={() => panTo(game, id)} />
        )}
      </header>
      {held
        .sort((a, b) => rank(a) - rank(b))
        .map((component) => (
          <Definition key={component.name} inspection={inspection} id={id} definition={component} />
        ))}
      <div class="wb-bar">
        <select class="tl-field" aria-label="Add a component" onChange={add}>
          <option value="">Add a component…</option>
          {others.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <button
          type="button"
          class="tl-button"
          onClick={() => inspection.edit({ change: "destroy", entity: id })}
        >
          Destroy
        </button>
      </div>
    </div>
  );
}

function panTo(stage: Stage, id: number): void {
  const lens = lensOf(stage);
  const { x, y } = poseOf(lens, id).transformPoint();
  stage.renderer.viewer.x += x - lens.middle.x;
  stage.renderer.viewer.y += y - lens.middle.y;
}

function Resources({ inspection }: { inspection: Inspection }) {
  const { resources } = inspection.bench.game.engine.world.scene.catalogue;
  const shown = [...resources.values()].filter(({ fields }) =>
    Object.values(fields).some(({ hidden }) => !hidden),
  );
  return (
    <div class="wb-scroll">
      {shown.map((resource) => (
        <Definition key={resource.name} inspection={inspection} id={0} definition={resource} />
      ))}
    </div>
  );
}
