export type { RelayLimits } from "./limits.ts";
export { createRelay, type IceServer, type Relay, type RelayOptions } from "./relay.ts";
