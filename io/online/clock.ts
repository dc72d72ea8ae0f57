/** The time of a session, which a test may simulate. */
export interface SessionClock {
  /** In ms, on the scale that frames are timed by. */
  now(): number;
  /** Calls back once, `ms` from now. Gives its undoing. */
  after(ms: number, callback: () => void): () => void;
}

export const realClock: SessionClock = {
  now: () => performance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};
