export { SecretKeeper } from "./keeper.ts";
