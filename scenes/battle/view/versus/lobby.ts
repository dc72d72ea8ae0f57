import { Random } from "tickloom";
import { MOST_CREATURES, type Trainer, Trainers } from "tickloom/components/battle";
import { el } from "tickloom/io/browser";
import type { SecretKeeper } from "tickloom/io/secrets";
import { teamProblems } from "tickloom/systems/battle";
import { phaseOf, playerOf, SIDES } from "../../versus/seats.ts";
import { Corner, lineUp } from "../builder/corner.ts";
import type { Desk, Draft, Screen } from "../builder/desk.ts";
import { drawLobby } from "../builder/lobby.ts";
import { box, button, newSeed, PRIMARY, whenChanged } from "../widgets.ts";
import { ownSide, type Standing, standingBadge, standingOf } from "./standing.ts";

const RANDOM_NAMES = ["Dusk", "Dawn", "Noon", "Gale", "Ember", "Sleet", "Moss", "Flint"];

/** Where a player picks their own team, and sees only whether the other has. */
export function createLobby(
  desk: Desk,
  edit: (draft: Draft) => void,
  keeper: SecretKeeper,
): Screen {
  const { stage, notice } = desk;
  const element = box("lobby");
  const randomName = new Random(newSeed()).pick(RANDOM_NAMES);
  const corner = new Corner(desk, {
    side: 0,
    label: "Your corner",
    randomName,
    edit,
    onChange: draw,
  });
  const hidden = SIDES.map(createHiddenCorner);
  /** The team that was entered stands until another is. */
  let isChanging = false;

  function enter(): void {
    const { name, team } = corner.trainer;
    const reasons = teamProblems(stage.engine.world, { name, team }).map(({ message }) => message);
    if (reasons.length > 0) {
      notice.tell("This team cannot battle yet.", reasons);
      return;
    }
    keeper.answer({ name, team: team.map(({ species, moves }) => ({ species, moves })) });
    isChanging = false;
  }

  function change(): void {
    isChanging = true;
  }

  function read() {
    return {
      isOnline: stage.engine.onlinePlayer !== undefined,
      side: ownSide(stage),
      entered: isChanging ? undefined : Trainers.row.safeParse(keeper.given).data,
    };
  }

  function draw(): void {
    const { isOnline, side, entered } = read();
    const [left, right] = hidden.map(({ element }) => element);
    element.dataset.seat = String(side ?? 0);
    if (!isOnline) {
      const task = "Pick a team. Then press Play online, and send the link to a friend.";
      drawLobby(element, task, [corner.draw(), right], undefined);
    } else if (side === undefined) {
      drawLobby(element, "The players are picking their teams.", [left, right], undefined);
    } else if (entered) {
      const task = "Waiting for the other side…";
      drawLobby(element, task, [enteredCorner(entered), right], button("Change team", change));
    } else {
      const task = "Pick your team. It stays secret until you are both ready.";
      drawLobby(element, task, [corner.draw(), right], button("Ready", enter, PRIMARY));
    }
  }

  function showOthers(): void {
    const { world, onlinePlayer } = stage.engine;
    const own = ownSide(stage);
    if (onlinePlayer === undefined) {
      hidden[1].show({ label: "Your rival", standing: "away", words: "Press Play online" });
    } else if (own !== undefined) {
      hidden[1].show({ label: "Your rival", standing: standingOf(world, 1 - own) });
    } else {
      for (const side of SIDES) {
        hidden[side].show({ label: `Player ${playerOf(side)}`, standing: standingOf(world, side) });
      }
    }
  }

  function enteredCorner(trainer: Trainer): HTMLElement {
    return el(
      "section",
      { className: "corner settled", "aria-label": "Your corner" },
      box("pick", el("b", {}, trainer.name), standingBadge("ready")),
      lineUp(stage, trainer),
    );
  }

  const follow = whenChanged(draw);
  stage.onFrame(() => {
    if (phaseOf(stage.engine.world) !== "picking") isChanging = false;
    follow(read());
    showOthers();
  });
  return { element, update: draw };
}

interface Other {
  readonly label: string;
  readonly standing: Standing;
  readonly words?: string;
}

/** It redraws by itself, so that the other side's news never closes a list that a player has open. */
function createHiddenCorner() {
  const element = el("section", { className: "corner settled" });
  const show = whenChanged(({ label, standing, words }: Other) => {
    const places = Array.from({ length: MOST_CREATURES }, () =>
      el("li", { className: "vacant" }, standing !== "away" && "?"),
    );
    element.ariaLabel = label;
    element.dataset.standing = standing;
    element.replaceChildren(
      box("pick", el("b", {}, label), standingBadge(standing, words)),
      el("ol", { className: "line-up", "aria-hidden": true }, ...places),
    );
  });
  return { element, show };
}
