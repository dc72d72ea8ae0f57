/** What a link says. */
export interface Invitation {
  readonly code: string;
  /** The path of the match's scene, if that is not the one that the page starts in. */
  readonly scene?: string;
}

export function readInvitation(): Invitation | undefined {
  const query = new URLSearchParams(location.search);
  const code = query.get("room");
  return code === null ? undefined : { code, scene: query.get("scene") ?? undefined };
}

/** The page's own address is the link, so a reload comes back to the room. */
export function writeInvitation(invitation: Invitation | undefined): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries({
    room: invitation?.code,
    scene: invitation?.scene,
  })) {
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  history.replaceState(history.state, "", url);
}

/** Where a rematch meets. Everyone in the room can work it out, and nobody outside it. */
export function codeAfter(code: string): string {
  const next = BigInt.asUintN(4 * code.length, BigInt(`0x${code}`) + 1n);
  return next.toString(16).padStart(code.length, "0");
}
