import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Vitest's global setup: one folder outside the checkout, in which the test files share installs. */
export default function setup({ provide }) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tickloom-package-")));
  provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
