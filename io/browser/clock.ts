import type { Io } from "tickloom";

type OnFrame = (now: number) => void;

/** The IO that `createClock` makes. It takes the display's frames until it is disposed of. */
export interface Clock extends Io {
  dispose(): void;
}

/** Paces `engine.run` by the display. `whenIdle` gets each frame that no engine has asked for. */
export function createClock(whenIdle?: OnFrame): Clock {
  let next: OnFrame | undefined;
  let request = requestAnimationFrame(function onFrame(now) {
    request = requestAnimationFrame(onFrame);
    const due = next ?? whenIdle;
    next = undefined;
    due?.(now);
  });
  return {
    requestFrame(callback) {
      next = callback;
    },
    dispose: () => cancelAnimationFrame(request),
  };
}
