import { isStandard, type Pad, pollGamepads } from "../input/gamepads.ts";
import type { Device } from "./device.ts";
import type { Router } from "./router.ts";

/** As `navigator.getGamepads` lists them. */
export type PadList = readonly ((Pad & { readonly id?: string }) | null)[];

interface KnownPad {
  readonly device: Device;
  /** A browser names the model, and has nothing that tells two of one model apart. */
  readonly model: string | undefined;
  index: number;
}

/** A device for each gamepad. One that is unplugged is remembered for as long as it has a seat. */
export class Pads {
  #known: KnownPad[] = [];

  constructor(private readonly router: Router) {}

  poll(pads: PadList, now: number): void {
    const { router } = this;
    for (const { device, model, index } of this.#known) {
      if (device.lostAt !== undefined || (pads[index] && pads[index].id === model)) continue;
      device.lostAt = now;
      device.letGo();
      router.send();
    }
    this.#known = this.#known.filter(({ device }) => {
      const isWanted = device.lostAt === undefined || device.player > 0;
      if (!isWanted) router.forget(device);
      return isWanted;
    });
    pads.forEach((pad, index) => {
      if (!pad || !isStandard(pad)) return;
      const { device } = this.#at(index) ?? this.#plugIn(pad.id, index, pads);
      pollGamepads([pad], { set: (control, level) => router.set(device, control, level) });
    });
  }

  #at(index: number): KnownPad | undefined {
    return this.#known.find((it) => it.index === index && it.device.lostAt === undefined);
  }

  /** A pad may come back at another index, but its own is left to one that has come back there. */
  #plugIn(model: string | undefined, index: number, pads: PadList): KnownPad {
    const lost = this.#known.filter((it) => it.device.lostAt !== undefined && it.model === model);
    const isElsewhere = (it: KnownPad) => pads[it.index]?.id !== model || this.#at(it.index);
    let known = lost.find((it) => it.index === index) ?? lost.find(isElsewhere);
    if (!known) {
      known = { device: this.router.add("gamepad"), model, index };
      this.#known.push(known);
    }
    known.index = index;
    known.device.lostAt = undefined;
    return known;
  }
}
