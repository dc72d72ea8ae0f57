export { type AudioIo, type AudioOptions, createAudio } from "./audio.ts";
