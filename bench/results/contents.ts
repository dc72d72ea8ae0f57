/** Each benchmark's title in the manual, in the manual's order. */
export const TITLES: Readonly<Record<string, string>> = {};

interface Headline {
  readonly work: string;
  readonly peer: string;
  readonly from: readonly [benchmark: string, measure: string, heading?: string];
  /** The row gives our time over the peer's, not our speed. */
  readonly isCost?: boolean;
}

/** The few comparisons that open the manual's page and stand in the README. Losses belong here too. */
export const HEADLINES: readonly Headline[] = [];
