import { defineScene } from "tickloom";

export default defineScene({ name: "In code", include: ["./tally.scene.json"], entities: [] });
