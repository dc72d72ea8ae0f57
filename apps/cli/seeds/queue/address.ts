import { isIP } from "node:net";
import { type Command, Option } from "commander";

const DEFAULT_PORT = 6379;
const PASSWORD_VARIABLE = "TICKLOOM_QUEUE_PASSWORD";

/** Where a queue's server is, and how to log in. */
export interface Address {
  /** For messages. It has no password. */
  readonly shown: string;
  readonly options: {
    readonly host: string;
    readonly port: number;
    readonly db: number;
    readonly username?: string;
    readonly password?: string;
    readonly tls?: { readonly servername?: string };
  };
}

const ADVICE =
  "error: --queue takes redis://HOST:PORT or redis://USER:PASSWORD@HOST:PORT/DATABASE, or rediss:// for TLS. In a password, write % / ? and # as %25 %2F %3F and %23.";

/** It has no parser, since Commander would repeat a refused address with its password. */
export const queueOption = (description: string) => new Option("--queue <address>", description);

export function demandAddress(typed: string, command: Command): Address {
  return parseAddress(typed) ?? command.error(ADVICE);
}

/** Gives undefined for anything but a whole address. No part has a default that names a machine. */
export function parseAddress(typed: string): Address | undefined {
  try {
    const url = new URL(typed);
    const { protocol, hostname, port, pathname, search, hash } = url;
    const isWhole =
      /^rediss?:$/.test(protocol) && hostname !== "" && /^(\/\d{0,9})?$/.test(pathname);
    if (!isWhole || search || hash) return undefined;
    // As for redis-cli, a lone word before the @ is a password.
    const isLone = url.password === "" && !typed.includes(":@");
    const [username, password] = isLone ? ["", url.username] : [url.username, url.password];
    const host = hostname.replace(/^\[|\]$/g, "");
    return {
      shown: `${protocol}//${hostname}:${port || DEFAULT_PORT}${pathname.replace(/\/$/, "")}`,
      options: {
        host,
        port: Number(port || DEFAULT_PORT),
        db: Number(pathname.slice(1)),
        username: decodeURIComponent(username) || undefined,
        password: decodeURIComponent(password) || process.env[PASSWORD_VARIABLE] || undefined,
        tls: protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
      },
    };
  } catch {
    return undefined;
  }
}
