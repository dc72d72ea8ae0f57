import type { Trainer } from "tickloom/components/battle";
import type { Stage } from "tickloom/io/browser";
import type { Notice } from "./notice.ts";
import type { Shelf } from "./shelf.ts";

/** What the builder's two screens share. */
export interface Desk {
  readonly stage: Stage;
  readonly shelf: Shelf;
  readonly notice: Notice;
}

export interface Screen {
  readonly element: HTMLElement;
  /** Draws it as the shelf is now. */
  update(): void;
}

/** A team to edit. */
export interface Draft {
  readonly key: string;
  /** What a new team starts as. It goes on the shelf only once it differs from this. */
  readonly template: Trainer;
}
