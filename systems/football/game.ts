import { defineCache, defineSystem, type System, type World } from "tickloom";
import {
  Act,
  Action,
  Decision,
  Finished,
  Flight,
  Match,
  MatchRules,
  Movement,
  type Pass,
  Pitch,
  PitchPosition,
  Player,
  Side,
  Statistics,
  Stats,
  Tactics,
} from "tickloom/components/football";

/** A world's football columns, and who is playing in which match. */
export class Game {
  readonly state;
  readonly pitch;
  readonly rules;
  readonly tactics;
  readonly statistics;
  readonly player;
  readonly stats;
  readonly position;
  readonly movement;
  readonly decision;
  readonly action;
  /** The matches in play are the first `matchCount` of these. */
  readonly matches: Uint32Array;
  matchCount = 0;
  /** A match's players: `for (let id = first[match]; id; id = next[id])`. */
  readonly first: Uint32Array;
  readonly next: Uint32Array;

  constructor(readonly world: World) {
    this.state = world.columns(Match);
    this.pitch = world.columns(Pitch);
    this.rules = world.columns(MatchRules);
    this.tactics = world.columns(Tactics);
    this.statistics = world.columns(Statistics);
    this.player = world.columns(Player);
    this.stats = world.columns(Stats);
    this.position = world.columns(PitchPosition);
    this.movement = world.columns(Movement);
    this.decision = world.columns(Decision);
    this.action = world.columns(Action);
    this.matches = new Uint32Array(world.idLimit);
    this.first = new Uint32Array(world.idLimit);
    this.next = new Uint32Array(world.idLimit);
  }

  gather(): void {
    const { world, state, player, first, next } = this;
    const matches = world.query(Match);
    this.matchCount = 0;
    for (let index = 0; index < matches.length; index++) {
      const match = matches[index];
      first[match] = 0;
      const isInPlay = state.ball.get(match) !== 0 && !world.has(match, Finished);
      if (isInPlay) this.matches[this.matchCount++] = match;
    }
    const players = world.query(Player, Stats, PitchPosition, Movement, Decision, Action);
    for (let index = players.length - 1; index >= 0; index--) {
      const id = players[index];
      const match = player.match.get(id);
      next[id] = first[match];
      first[match] = id;
    }
  }

  stop(id: number, ticks: number): void {
    this.action.act[id] = Act.stopped;
    this.action.ticks[id] = ticks;
    this.movement.speed[id] = 0;
  }

  /** Makes `id` the carrier, and his side the one in possession. */
  giveBall(match: number, id: number): void {
    const { state } = this;
    state.carrier.set(match, id);
    state.possession[match] = this.player.side[id];
    state.flight[match] = Flight.none;
    state.receiver.set(match, 0);
    state.ticksSinceTouch[match] = 0;
  }

  announce(deed: Deed, match: number, player: number): void {
    const event = this.world.emitBorrowed(deed);
    event.match = match;
    event.player = player;
    event.side = this.player.side[player] === Side.west ? "west" : "east";
  }
}

/** An event that tells what one player did. */
export type Deed = typeof Pass;

export const games = defineCache("football", (world) => new Game(world));

/** Every tick starts afresh, so a player can be sent off, or brought on with all his parts, at any time. */
export const gatherMatches = defineSystem({
  name: "gatherMatches",
  run: (world) => world.cache(games).gather(),
});

/** A system that applies one rule to each match in play. */
export function forEachMatch(name: string, apply: (game: Game, match: number) => void): System {
  return defineSystem({
    name,
    run(world) {
      const game = world.cache(games);
      for (let index = 0; index < game.matchCount; index++) apply(game, game.matches[index]);
    },
  });
}

/** The sign of x at the goal that a side attacks. */
export function forwardOf(side: number): number {
  return side === Side.west ? 1 : -1;
}

export function opponentOf(side: number): number {
  return side === Side.west ? Side.east : Side.west;
}

/** Where a side's element is in the column of an array that is by Side. */
export function slotOf(match: number, side: number): number {
  return match * 2 + side;
}
