import { tickloom } from "tickloom/vite";
import { defineConfig } from "vite";

export default defineConfig({ plugins: [tickloom()] });
