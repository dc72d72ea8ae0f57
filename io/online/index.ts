export type { SessionClock } from "./clock.ts";
export type { Desync } from "./desync.ts";
export type { SessionOptions } from "./options.ts";
export type { SecretShelf, Secrets } from "./secrets.ts";
export { Session, type SessionPeer, type SessionStatus } from "./session.ts";
export type { SimulatedClock } from "./simulated/clock.ts";
export { type LaggedTransport, withLag } from "./simulated/lag.ts";
export { SimulatedNetwork } from "./simulated/network.ts";
export {
  type OnlineVerdict,
  type PeerVerdict,
  type VerifyOnlineOptions,
  verifyOnline,
} from "./simulated/verify-online.ts";
export type { LinkConditions } from "./simulated/wire.ts";
export {
  type Channel,
  MAX_MESSAGE_BYTES,
  type Member,
  type Transport,
  type TransportListener,
} from "./transport.ts";
