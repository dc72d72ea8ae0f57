export { joinRoom, type Room, type RoomOptions } from "./room.ts";
