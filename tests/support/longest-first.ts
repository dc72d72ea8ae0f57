import { BaseSequencer, type TestSpecification } from "vitest/node";

const LONGEST = "tests/scenes/every-scene.test.ts";

/** A first run goes by file size, which would leave this short file to run alone at the end. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification) => (moduleId.endsWith(LONGEST) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
