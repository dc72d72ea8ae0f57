export type { DeviceKind } from "./device.ts";
export type { ActionLabels } from "./labels.ts";
export type { LayoutName } from "./layout.ts";
export { Players, type PlayersOptions, type Seat } from "./players.ts";
export { controlsButton, type JoinPanelOptions, joinPanel, playersOf } from "./view/page.ts";
