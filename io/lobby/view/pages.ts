import type { Session } from "tickloom/io/online";
import type { Room } from "tickloom/io/rooms";
import { el, setText } from "../../browser/element.ts";
import type { Lobby } from "../lobby.ts";
import {
  action,
  actions,
  inviteLink,
  mainAction,
  nameField,
  note,
  roster,
  saveButton,
} from "./parts.ts";

/** What the panel holds. */
export interface Page {
  readonly title: string;
  readonly children: readonly Node[];
  /** For Escape. */
  back?(): void;
  /** In each frame. */
  update?(): void;
}

interface Choice {
  readonly name: string;
  /** It shows only when the player asks for it. */
  readonly isOptional?: boolean;
  create(): Page;
}

/** The page for where the lobby stands now. */
export function pageOf(lobby: Lobby, close: () => void): Choice {
  const { state } = lobby;
  const choose = (name: string, create: () => Page, isOptional = false) => ({
    name,
    create,
    isOptional,
  });
  if (state.is === "offline") return choose("start", () => start(lobby, close), true);
  if (state.is === "invited") return choose("invited", () => invited(lobby));
  if (state.is === "refused") return choose("refused", () => refused(lobby, state.reason));
  if (state.is !== "in") return choose("connecting", () => connecting(lobby));

  const { room, session } = state;
  switch (session.status) {
    case "lobby":
      return choose("waiting", () => waiting(lobby, room, session));
    case "refused":
      return choose("refused", () => refused(lobby, session.reason ?? ""));
    case "desynced":
      return choose("desynced", () => desynced(lobby, room, session));
    case "closed":
      return choose("closed", () => closed(lobby, room, session));
    default:
      return choose("match", () => match(lobby, room, session, close), true);
  }
}

function start(lobby: Lobby, close: () => void): Page {
  const open = () => void lobby.open();
  return {
    title: "Play online",
    children: [
      note("Open a room, and send its link to the people you want to play with."),
      nameField(lobby, open),
      actions(mainAction("Open a room", open), action("Cancel", close)),
    ],
    back: close,
  };
}

function invited(lobby: Lobby): Page {
  const join = () => void lobby.join();
  const back = () => lobby.leave();
  return {
    title: "You are invited",
    children: [
      note("You get the next free seat. If there is none, you can watch."),
      nameField(lobby, join),
      actions(
        mainAction("Join", join),
        action("Just watch", () => void lobby.join({ spectate: true })),
        action("Cancel", back),
      ),
    ],
    back,
  };
}

function connecting(lobby: Lobby): Page {
  const back = () => lobby.leave();
  const bar = el("progress", { ariaLabel: "Connecting" });
  return { title: "Connecting…", children: [bar, actions(action("Cancel", back))], back };
}

function refused(lobby: Lobby, reason: string): Page {
  const back = () => lobby.leave();
  return {
    title: "You could not get in",
    children: [
      problem(reason),
      actions(
        mainAction("Reload", () => location.reload()),
        action("Play offline", back),
      ),
    ],
    back,
  };
}

function waiting(lobby: Lobby, room: Room, session: Session): Page {
  const list = roster(room, session, lobby.scene?.players ?? 0);
  const status = el("p", { className: "tl-muted", role: "status" });
  const begin = mainAction("Start now", () => session.start());
  return {
    title: "Waiting for players",
    children: [
      inviteLink({ autofocus: true }),
      list.element,
      status,
      actions(
        begin,
        action("Leave", () => lobby.leave()),
      ),
    ],
    update() {
      list.update();
      begin.hidden = !session.isHost;
      begin.disabled = !session.canStart;
      const orElse = session.isHost ? "you start it" : "the host starts it";
      const hint = `The match begins when the seats are full, or when ${orElse}.`;
      setText(status, room.isOnline ? hint : "Your connection is lost. Reconnecting…");
    },
  };
}

function match(lobby: Lobby, room: Room, session: Session, close: () => void): Page {
  const list = roster(room, session, lobby.scene?.players ?? 0);
  const save = saveButton("Save match", room, session);
  const again = action("Play again", () => void lobby.rematch());
  const sit = action("Take a seat", () => void lobby.join());
  return {
    title: "This match",
    children: [
      list.element,
      actions(
        mainAction("Back to the game", close),
        again,
        sit,
        save,
        action("Leave", () => lobby.leave()),
      ),
      inviteLink(),
    ],
    back: close,
    update() {
      list.update();
      const seated = room.peers.filter(({ player }) => player > 0).length;
      const mayTakeSeat = room.self.player === 0 && seated < (lobby.scene?.players ?? 0);
      sit.hidden = !mayTakeSeat || session.status === "ended";
      again.hidden = session.status !== "ended";
      save.disabled = session.status === "joining";
    },
  };
}

function desynced(lobby: Lobby, room: Room, session: Session): Page {
  return {
    title: "The games no longer agree",
    children: [
      problem(session.reason ?? ""),
      note(
        "If each of you saves a recording, the game's maker can find the cause with ",
        el("code", {}, "tickloom diff A B"),
        ".",
      ),
      actions(
        saveButton("Save recording", room, session),
        action("Play again", () => void lobby.rematch()),
        action("Leave", () => lobby.leave()),
      ),
    ],
  };
}

function closed(lobby: Lobby, room: Room, session: Session): Page {
  return {
    title: "You are out of the room",
    children: [
      problem(session.reason ?? ""),
      actions(
        mainAction("Join again", () => void lobby.join()),
        session.confirmedTick > 0 && saveButton("Save match", room, session),
        action("Play offline", () => lobby.leave()),
      ),
    ],
  };
}

function problem(text: string): HTMLElement {
  return el("p", { className: "tl-online-problem", role: "alert" }, text);
}
