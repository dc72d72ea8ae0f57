import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { vi } from "vitest";
import type { Desktop } from "./desktop.ts";
import { type Send, TIMEOUTS } from "./webdriver.ts";

const PREFERENCES = {
  // Any free port, which Firefox then writes into the profile.
  "marionette.port": 0,
  // It would refuse Mesa's software GL.
  "webgl.force-enabled": true,

  // No telemetry, no updates, and nothing fetched in the background.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.blockedURIs.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.search.update": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "browser.startup.page": 0,
  "browser.topsites.contile.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.unified": false,
};

const ENVIRONMENT = {
  MOZ_CRASHREPORTER_DISABLE: "1",
  // Without this, a release ignores `services.settings.server`.
  MOZ_REMOTE_SETTINGS_DEVTOOLS: "1",
};

/** Debian has no geckodriver, so this speaks Marionette, the protocol that geckodriver wraps. */
export async function launchFirefox(desktop: Desktop): Promise<Send> {
  const profile = desktop.home;
  const lines = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  desktop.start("firefox-esr", ["--marionette", "--no-remote", "--profile", profile], ENVIRONMENT);
  const socket = await vi.waitFor(
    async () => {
      const port = Number(readFileSync(join(profile, "MarionetteActivePort"), "utf8"));
      const socket = connect(port, "127.0.0.1");
      await once(socket, "connect");
      return socket;
    },
    { timeout: TIMEOUTS.pageLoad, interval: 200 },
  );
  const messages = messagesFrom(socket);
  const _greeting = await messages.next();

  let sent = 0;
  async function send(command: string, parameters = {}) {
    const request = JSON.stringify([0, ++sent, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(request)}:${request}`);
    const { value: reply, done } = await messages.next();
    if (done) throw new Error(`Firefox closed during ${command}.`);
    const [_type, _id, error, result] = reply;
    if (error) throw new Error(`${command}: ${error.message}`);
    return result?.value;
  }
  await send("NewSession", { timeouts: TIMEOUTS });
  return send;
}

/** Each message is its length in bytes, a colon, and JSON. */
async function* messagesFrom(socket: Socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    for (let colon = bytes.indexOf(":"); colon >= 0; colon = bytes.indexOf(":")) {
      const end = colon + 1 + Number(bytes.toString("utf8", 0, colon));
      if (bytes.length < end) break;
      yield JSON.parse(bytes.toString("utf8", colon + 1, end));
      bytes = bytes.subarray(end);
    }
  }
}
