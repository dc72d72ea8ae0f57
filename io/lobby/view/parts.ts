import { messageOf } from "tickloom";
import type { Session } from "tickloom/io/online";
import type { Room } from "tickloom/io/rooms";
import { type Child, el, setText } from "../../browser/element.ts";
import { LONGEST_NAME } from "../../rooms/protocol.ts";
import type { Lobby } from "../lobby.ts";
import { nameOf, pingText } from "./status.ts";

/** Ms for which a download may still read its blob. */
const DOWNLOAD_LASTS = 60_000;
const LOCAL_HOST = /^(localhost|127\.[\d.]+|\[::1\])$/;

const isPhone = () => matchMedia("(pointer: coarse)").matches;

export const note = (...children: Child[]) => el("p", { className: "tl-muted" }, ...children);

export const actions = (...children: Child[]) =>
  el("div", { className: "tl-online-actions" }, ...children);

export const action = (text: string, onclick: () => void) =>
  el("button", { className: "tl-button", onclick }, text);

export const mainAction = (text: string, onclick: () => void) =>
  el("button", { className: "tl-button tl-primary", onclick }, text);

export function nameField(lobby: Lobby, submit: () => void): HTMLElement {
  const field = el("input", {
    className: "tl-field",
    value: lobby.name,
    maxLength: LONGEST_NAME,
    // On a phone, the keyboard would cover the buttons.
    autofocus: !isPhone(),
    spellcheck: false,
    enterKeyHint: "go",
    oninput() {
      lobby.name = field.value;
    },
    onkeydown(event) {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      submit();
    },
  });
  return el("label", {}, el("span", {}, "Your name"), field);
}

export function inviteLink({ autofocus = false } = {}): HTMLElement {
  const url = location.href;
  const field = el("input", { className: "tl-field", value: url, readOnly: true, tabIndex: -1 });
  field.onclick = () => field.select();
  const canShare = isPhone() && "share" in navigator;
  const send = action(canShare ? "Share" : "Copy", async () => {
    // It rejects when the player thinks better of it.
    if (canShare) return navigator.share({ url }).catch(() => {});
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      // A page from plain HTTP, as on a home network, has only the old way.
      field.select();
      if (!document.execCommand("copy")) return;
    }
    setText(send, "Copied");
  });
  send.autofocus = autofocus;
  const isLocal = LOCAL_HOST.test(location.hostname);
  return el(
    "div",
    { className: "tl-online-link" },
    el("label", {}, el("span", {}, "Invite link"), field),
    send,
    isLocal && note("This link works only on this computer. Open it in a second window."),
  );
}

/** A row for each seat and each spectator. */
export function roster(room: Room, session: Session, seats: number) {
  const element = el("ul", { className: "tl-online-roster", ariaLabel: "Players" });
  let shown = "";

  function detailOf(id: number): string {
    if (id === room.self.id) return "you";
    if (!room.isConnected(id)) return "reconnecting…";
    const peer = session.peers.find((other) => other.id === id);
    const route = room.isDirect(id) ? "direct" : "relayed";
    return peer?.refusal ?? [route, pingText(peer?.ping)].filter(Boolean).join(" · ");
  }

  function update(): void {
    const members = [room.self, ...room.peers];
    const seated = Array.from({ length: seats }, (_, index) =>
      members.find(({ player }) => player === index + 1),
    );
    const rows = [...seated, ...members.filter(({ player }) => player === 0)].map(
      (member, index) => ({
        seat: index < seats ? `${index + 1}` : "",
        name: member ? nameOf(member) : "Free seat",
        detail: !member ? "" : index < seats ? detailOf(member.id) : "watching",
        isFree: !member,
      }),
    );
    if (JSON.stringify(rows) === shown) return;
    shown = JSON.stringify(rows);
    const items = rows.map(({ seat, name, detail, isFree }) =>
      el(
        "li",
        { "data-seat": seat, "data-free": isFree },
        el("b", {}, seat),
        el("bdi", {}, name),
        el("small", {}, detail),
      ),
    );
    element.replaceChildren(...items);
  }
  return { element, update };
}

/** Named by room and seat, so that two players' files of one match do not replace each other. */
export function saveButton(text: string, room: Room, session: Session): HTMLButtonElement {
  const who = room.self.player > 0 ? `player-${room.self.player}` : "spectator";
  const download = `match-${room.code.slice(-4)}-${who}.recording`;
  const button = action(text, () => {
    try {
      const bytes = session.saveRecording() as Uint8Array<ArrayBuffer>;
      const href = URL.createObjectURL(new Blob([bytes]));
      el("a", { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LASTS);
    } catch (error) {
      button.disabled = true;
      button.parentElement?.before(el("p", { role: "alert" }, messageOf(error)));
    }
  });
  return button;
}
