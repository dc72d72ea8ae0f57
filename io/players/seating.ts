import type { Device } from "./device.ts";

/** Milliseconds that a player stays in the game without their gamepad: a loose plug, or a battery. */
const GRACE = 5000;

/** Which device each player has. It outlasts scenes and engines. */
export class Seating {
  readonly #devices = new Map<number, Device>();

  deviceOf(player: number): Device | undefined {
    return this.#devices.get(player);
  }

  /** An unplugged pad's player leaves after a while, but their seat is kept for them. */
  isPresent(player: number, now: number): boolean {
    const device = this.#devices.get(player);
    return device !== undefined && now - (device.lostAt ?? now) < GRACE;
  }

  /** The lowest empty seat or, with none, that of a pad which is unplugged. */
  vacancy(count: number): number | undefined {
    const players = Array.from({ length: count }, (_, index) => index + 1);
    return (
      players.find((player) => !this.#devices.has(player)) ??
      players.find((player) => this.#devices.get(player)?.lostAt !== undefined)
    );
  }

  seat(device: Device, player: number): void {
    this.free(player);
    this.#devices.set(player, device);
    device.player = player;
  }

  free(player: number): void {
    const device = this.#devices.get(player);
    if (device) device.player = 0;
    this.#devices.delete(player);
  }

  clear(): void {
    for (const player of [...this.#devices.keys()]) this.free(player);
  }
}
