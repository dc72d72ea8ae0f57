/** Each benchmark's title in the manual, in the manual's order. */
export const TITLES: Readonly<Record<string, string>> = {
  each: "Compiled systems",
  "each-reload": "Compiling while you work",
  neighbours: "Neighbours",
  ballistics: "A million bodies beside bitecs",
  "peers-bodies": "A million bodies beside five libraries",
  "ballistics-ten-million": "Ten million bodies",
  peers: "The usual ECS workloads",
  relations: "Relations",
  collision: "Collision",
  "collision-queries": "Collision queries",
  physics: "Rigid bodies",
  timeline: "Snapshots and history",
  restore: "Restoring among walls",
  verify: "Verifying a run",
  sprites: "100,000 sprites",
  "sprites-million": "A million sprites",
  "sprites-sorted": "Sorted sprites",
  "large-maps": "Large maps",
  particles: "Particles",
  lights: "Lights",
  tweens: "Tweens",
  "effects-headless": "Effects in a headless run",
  "plain-frame": "A frame without effects",
  online: "Online play",
  relay: "The relay",
  queue: "Sweeps through a queue",
  python: "A batch from Python",
  download: "The download",
  maze: "The maze chase",
  football: "Football",
  "football-garbage": "Football's garbage",
  "football-balance": "Football's balance",
  battle: "The creature battle",
  "battle-agreement": "The battle's agreement with its peer",
  environments: "Learning environments",
};

interface Headline {
  readonly work: string;
  readonly peer: string;
  /** Where several rows fit, the worst counts. */
  readonly from: readonly [benchmark: string, measure: string, heading?: string];
  /** The row gives our time over the peer's, not our speed. */
  readonly isCost?: boolean;
}

const BOUNCE = "move and bounce, 1,000,000 entities";

/** The few comparisons that open the manual's page and stand in the README. Losses belong here too. */
export const HEADLINES: readonly Headline[] = [
  {
    work: "Your own function that moves a million entities",
    peer: "the same loop in bitecs",
    from: ["each", "unpooled: times as fast as bitecs", BOUNCE],
  },
  {
    work: "The same function in 32 bits",
    peer: "the same loop in bitecs",
    from: ["each", "unpooled, f32: times as fast as bitecs", BOUNCE],
  },
  {
    work: "A heavier function, with roots and divisions",
    peer: "the same loop in bitecs",
    from: ["each", "unpooled: times as fast as bitecs", "seek, 1,000,000 entities"],
  },
  {
    work: "A million bouncing bodies",
    peer: "bitecs, solving exact impacts as we do",
    from: ["ballistics", "pooled tick, times as fast as bitecs with exact impacts"],
  },
  {
    work: "The same bodies",
    peer: "bitecs, with a simple loop",
    from: ["ballistics", "pooled tick, times as fast as bitecs with a simple loop"],
  },
  {
    work: "100,000 flocking birds, in 32 bits",
    peer: "a hand-written grid over bitecs",
    from: ["neighbours", "f32: times as fast as the grid"],
  },
  {
    work: "100,000 colliding circles",
    peer: "flatbush",
    from: ["collision", "speed against flatbush, on one thread"],
  },
  {
    work: "A million sprites: the main thread",
    peer: "PixiJS",
    from: ["sprites-million", "main thread, Tickloom over PixiJS"],
    isCost: true,
  },
  {
    work: "The same sprites: the whole frame, with no GPU",
    peer: "PixiJS",
    from: ["sprites-million", "whole frame, Tickloom over PixiJS"],
    isCost: true,
  },
  {
    work: "A plain loop, not compiled: the worst of three",
    peer: "bitecs",
    from: ["peers", "ours over a query: over bitecs"],
    isCost: true,
  },
];
