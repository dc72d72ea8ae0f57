/** Below this many strings, the table is not worth compacting. */
const SMALL_TABLE = 1024;

/** The strings behind `text` columns. Code 0 is the empty string. */
export class Strings {
  /** Only ever appended to or replaced, so a snapshot shares it and notes its length. */
  list: string[] = [""];
  #codes = new Map([["", 0]]);
  /** The length at which to drop the strings that no column holds any more. */
  compactAt = SMALL_TABLE;

  codeOf(value: string): number {
    let code = this.#codes.get(value);
    if (code === undefined) {
      code = this.list.push(value) - 1;
      this.#codes.set(value, code);
    }
    return code;
  }

  replace(list: string[], compactAt: number): void {
    this.list = list;
    this.#codes = new Map(list.map((value, code) => [value, code]));
    this.compactAt = compactAt;
  }

  clear(): void {
    this.replace([""], SMALL_TABLE);
  }

  /** Starts a new table; `recode` must pass every live code through the function it is given. */
  compact(recode: (renumber: (code: number) => number) => void): void {
    const old = this.list;
    this.clear();
    let held = 0;
    recode((code) => {
      held++;
      return this.codeOf(old[code]);
    });
    // Waiting for as many new strings as there are holders keeps the cost per string constant.
    this.compactAt = SMALL_TABLE + this.list.length + held;
  }
}
