// JavaScriptCore's shell has the language and nothing of the web. Text here is always valid UTF-8.

class Utf8Decoder {
  decode(bytes = new Uint8Array()) {
    const escaped = Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`);
    return decodeURIComponent(escaped.join("")).replace(/^\uFEFF/, "");
  }
}

class Utf8Encoder {
  encode(text = "") {
    const parts = encodeURIComponent(text).match(/%..|./g) ?? [];
    return Uint8Array.from(parts, (part) =>
      part.length === 1 ? part.charCodeAt(0) : Number.parseInt(part.slice(1), 16),
    );
  }
}

if (typeof TextDecoder === "undefined") {
  Object.assign(globalThis, { TextDecoder: Utf8Decoder, TextEncoder: Utf8Encoder });
}

// Debian's SpiderMonkey is Firefox 102's, which is older than the array methods of ES2023.
const arrayMethods: ThisType<unknown[]> = {
  toSorted(compare?: () => number) {
    return this.slice().sort(compare);
  },
  toReversed() {
    return this.slice().reverse();
  },
  with(index: number, value: unknown) {
    return this.slice().fill(value, index, index + 1 || undefined);
  },
  findLastIndex(matches: (value: unknown, index: number) => boolean) {
    let index = this.length - 1;
    while (index >= 0 && !matches(this[index], index)) index--;
    return index;
  },
  findLast(matches: () => boolean) {
    return this[this.findLastIndex(matches)];
  },
};

for (const prototype of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype)]) {
  for (const [name, value] of Object.entries(arrayMethods)) {
    if (!(name in prototype)) Object.defineProperty(prototype, name, { value });
  }
}

// Its shell, gjs, also lacks the forms of WebAssembly's calls that give promises.
if ("imports" in globalThis) {
  const { Instance, Module } = WebAssembly;
  const instantiate = async (bytes: BufferSource, imports?: WebAssembly.Imports) => {
    const module = new Module(bytes);
    return { module, instance: new Instance(module, imports) };
  };
  Object.assign(WebAssembly, { instantiate });
}

// It has no `performance` either. Rapier times its steps with that, and panics without it.
if (typeof performance === "undefined") {
  Object.assign(globalThis, { performance: { now: Date.now } });
}
