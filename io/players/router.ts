import { type Engine, GAMEPAD_BUTTONS, MOST_PLAYERS } from "tickloom";
import type { Listener } from "../input/player.ts";
import { Device, type DeviceKind } from "./device.ts";
import type { Layout } from "./layout.ts";
import type { Layouts } from "./layouts.ts";
import { Seating } from "./seating.ts";
import { boundName, isKey, isOnPad, type Slot, slotsOf } from "./slots.ts";

/** Of a stick's full tilt, as for `input.held`. */
const HELD_FROM = 0.5;
/** Stands for an empty seat among the levels that are sent. No action can have this name. */
const AWAY = "$away";

type Levels = Map<string, number>;

/**
 * Takes what each device holds to the controls of its player. With one seat, or online, there is nobody
 * else at this machine, so every device is player 1's.
 */
export class Router {
  readonly seating = new Seating();
  /** The present scene's. */
  slots: readonly Slot[] = [];
  /** The number of seats that people here can take. 0 while there is nothing to choose. */
  seatCount = 0;
  /** The device that was last pressed. */
  latest: Device | undefined;
  readonly #devices = new Set<Device>();
  /** By player. Only changes are passed on, so that an idle device does not undo what a script has set. */
  #sent = new Map<number, Levels>();
  /** The controls that a menu has for now. */
  #reserved: readonly string[] = [];
  #engine: Engine | undefined;
  #onlinePlayer: number | undefined;
  /** Of the last poll, in milliseconds. */
  #now = 0;

  constructor(readonly layouts: Layouts) {}

  get engine(): Engine | undefined {
    return this.#engine;
  }

  add(kind: DeviceKind): Device {
    const device = new Device(kind);
    this.#devices.add(device);
    return device;
  }

  forget(device: Device): void {
    this.#devices.delete(device);
  }

  /** 0 for a device that has yet to join. */
  playerOf(device: Device): number {
    return this.seatCount === 0 ? 1 : device.player;
  }

  layoutOf(device: Device): Layout | undefined {
    const { kind } = device;
    if (kind === "touch") return undefined;
    const player = this.playerOf(device) || (this.seating.vacancy(this.seatCount) ?? 1);
    return this.layouts.get(kind === "gamepad" ? `gamepad ${player}` : kind);
  }

  /** For a new engine, a new scene or a seek. */
  reset(engine: Engine): void {
    const [slots, seatCount] = [this.slots, this.seatCount];
    if (engine !== this.#engine) this.#sent = new Map();
    this.#engine = engine;
    this.#followSession(engine.onlinePlayer);
    this.slots = slotsOf(engine.world);
    const { length } = engine.input.players;
    this.seatCount = length > 1 && engine.onlinePlayer === undefined ? length : 0;
    // A held key that now goes by another name would count as pressed again.
    const isSameInput = JSON.stringify(slots) === JSON.stringify(this.slots);
    for (const device of this.#devices) {
      const hasMoved = (seatCount === 0) !== (this.seatCount === 0) && device.player !== 1;
      const isRenamed =
        !isSameInput && this.layoutOf(device)?.changesAnyOf([...slots, ...this.slots]);
      if (hasMoved || isRenamed) device.spend(device.held.keys());
    }
    this.send();
  }

  /** Before each tick. Whoever holds a key is playing, and not watching a recording. */
  poll(engine: Engine, now: number): void {
    this.#now = now;
    if (engine.onlinePlayer !== this.#onlinePlayer) this.reset(engine);
    for (let player = 1; player <= this.seatCount; player++) {
      const isAway = this.#sent.get(player)?.get(AWAY) === 1;
      if (isAway === this.seating.isPresent(player, now)) this.send();
    }
    for (const levels of this.#sent.values()) {
      for (const [control, level] of levels) {
        const isHeld = control !== AWAY && isPress(control, level);
        if (isHeld && engine.input.binds(control)) engine.controls.takeOver();
      }
    }
  }

  /** Whether the scene has a use for the control, or the person has given it one. */
  binds(device: Device, control: string): boolean {
    if (this.#engine?.input.binds(control)) return true;
    const layout = this.layoutOf(device);
    return this.slots.some((slot) => layout?.changes[slot.key]?.includes(control));
  }

  set(device: Device, control: string, level: number): void {
    const before = device.held.get(control) ?? 0;
    if (level === before) return;
    if (level === 0) {
      device.held.delete(control);
      device.spent.delete(control);
    } else device.held.set(control, level);
    if (this.#reserved.includes(control)) device.spend([control]);
    else if (isPress(control, level) && !isPress(control, before))
      this.#press(device, control, level);
    this.send();
  }

  /** For the parts that report to one player. */
  listenerFor(deviceOf: () => Device): Listener {
    const set = (control: string, level: number) => this.set(deviceOf(), control, level);
    return {
      set,
      binds: (control) => this.binds(deviceOf(), control),
      tap(control) {
        set(control, 1);
        set(control, 0);
      },
    };
  }

  reserve(controls: readonly string[]): void {
    if (controls.join() === this.#reserved.join()) return;
    this.#reserved = controls;
    for (const device of this.#devices) device.spend(controls);
    this.send();
  }

  releaseAll(): void {
    for (const device of this.#devices) device.letGo();
    this.send();
    this.#engine?.controls.releaseAll();
  }

  /** Brings the engine's controls up to date. */
  send(): void {
    const engine = this.#engine;
    for (let player = 1; engine && player <= MOST_PLAYERS; player++) {
      const controls = engine.controls.player(player);
      const sent = this.#sent.get(player) ?? new Map();
      const levels = this.#levelsOf(player);
      // A scene with nothing to choose leaves the other seats as they were.
      if (this.seatCount === 0 && player > 1 && sent.has(AWAY)) levels.set(AWAY, sent.get(AWAY));
      for (const control of new Set([...levels.keys(), ...sent.keys()])) {
        const level = levels.get(control);
        if (level === sent.get(control)) continue;
        if (control !== AWAY) controls.set(control, level ?? 0);
        else if (level === 1) controls.leave();
        else if (level === 0) controls.join();
      }
      this.#sent.set(player, levels);
    }
  }

  /** When a match ends or is left, play goes on here, in the same seat. */
  #followSession(onlinePlayer: number | undefined): void {
    if (onlinePlayer === undefined && this.#onlinePlayer && this.latest) {
      this.seating.clear();
      this.seating.seat(this.latest, this.#onlinePlayer);
    }
    this.#onlinePlayer = onlinePlayer;
  }

  /** Any button of a gamepad joins. Of other devices, only what the game uses does. */
  #press(device: Device, control: string, level: number): void {
    const isBound = this.binds(device, control) || this.binds(device, boundName(control, level));
    if (!isBound && !GAMEPAD_BUTTONS.includes(control)) return;
    this.latest = device;
    const vacancy = this.playerOf(device) === 0 && this.seating.vacancy(this.seatCount);
    if (!vacancy) return;
    this.seating.seat(device, vacancy);
    this.#engine?.controls.takeOver();
    // Joining must not also shoot, but one who joins by steering or dragging goes on with it.
    const layout = this.layoutOf(device);
    const isButton = this.slots.some(
      (slot) =>
        !slot.isAxis && (slot.action === control || layout?.controlsOf(slot).includes(control)),
    );
    if (isButton) device.spend([control]);
  }

  /** Of several devices, the one that is pushed furthest counts. */
  #levelsOf(player: number): Levels {
    const levels: Levels = new Map();
    if (this.seatCount > 0) levels.set(AWAY, Number(!this.seating.isPresent(player, this.#now)));
    else if (player === 1) levels.set(AWAY, 0);
    for (const device of this.#devices) {
      if (this.playerOf(device) !== player) continue;
      for (const [control, level] of this.#translate(device)) {
        if (Math.abs(level) > Math.abs(levels.get(control) ?? 0)) levels.set(control, level);
      }
    }
    return levels;
  }

  /** With changed bindings, keys go by the names of their actions. So a recording needs no layout. */
  #translate(device: Device): Levels {
    const isLive = (control: string) =>
      !device.spent.has(control) && !this.#reserved.includes(control);
    const held = new Map([...device.held].filter(([control]) => isLive(control)));
    const layout = this.layoutOf(device);
    if (!layout?.changesAnyOf(this.slots)) return held;
    const levels = new Map([...held].filter(([control]) => !isKey(control) && !isOnPad(control)));
    for (const slot of this.slots) {
      const level = slot.direction * layout.levelOf(slot, held);
      levels.set(slot.action, (levels.get(slot.action) ?? 0) + level);
    }
    return levels;
  }
}

function isPress(control: string, level: number): boolean {
  return Math.abs(level) >= HELD_FROM && control !== "PointerOver";
}
