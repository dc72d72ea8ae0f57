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
    const { world, onlinePlayer } = stage.engine;
    const isOnline = onlinePlayer !== undefined;
    return {
      isOnline,
      side: ownSide(stage),
      standings: SIDES.map((side) => (isOnline ? standingOf(world, side) : "away")),
      entered: isChanging ? undefined : Trainers.row.safeParse(keeper.given).data,
    };
  }

  function draw(): void {
    const { isOnline, side, standings, entered } = read();
    element.dataset.seat = String(side ?? 0);
    if (!isOnline) {
      const task = "Pick a team. Then press Play online, and send the link to a friend.";
      const rival = hiddenCorner("Your rival", "away", "Press Play online");
      drawLobby(element, task, [corner.draw(), rival], undefined);
    } else if (side === undefined) {
      const corners = SIDES.map((each) =>
        hiddenCorner(`Player ${playerOf(each)}`, standings[each]),
      );
      drawLobby(element, "The players are picking their teams.", corners, undefined);
    } else if (entered) {
      const corners = [enteredCorner(entered), hiddenCorner("Your rival", standings[1 - side])];
      drawLobby(element, "Waiting for the other side…", corners, button("Change team", change));
    } else {
      const corners = [corner.draw(), hiddenCorner("Your rival", standings[1 - side])];
      const task = "Pick your team. It stays secret until you are both ready.";
      drawLobby(element, task, corners, button("Ready", enter, PRIMARY));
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
    if (phaseOf(stage.engine.world) === "picking") follow(read());
    else isChanging = false;
  });
  return { element, update: draw };
}

function hiddenCorner(label: string, standing: Standing, words?: string): HTMLElement {
  const place = () => el("li", { className: "vacant" }, standing !== "away" && "?");
  return el(
    "section",
    { className: "corner settled", "aria-label": label, "data-standing": standing },
    box("pick", el("b", {}, label), standingBadge(standing, words)),
    el(
      "ol",
      { className: "line-up", "aria-hidden": true },
      ...Array.from({ length: MOST_CREATURES }, place),
    ),
  );
}
