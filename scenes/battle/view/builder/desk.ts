import type { Stage } from "tickloom/io/browser";
import type { Notice } from "./notice.ts";
import type { Shelf } from "./shelf.ts";

/** What the builder's two screens share. */
export interface Desk {
  readonly stage: Stage;
  readonly shelf: Shelf;
  readonly notice: Notice;
}
