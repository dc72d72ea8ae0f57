import type { Page } from "playwright-core";

/** Another demo in the same page, whose caches make it quicker than a new one. It starts paused. */
export async function goToDemo(page: Page, name: string) {
  await page.goto(new URL(`?demo=${name}&paused`, page.url()).href);
  await page.waitForFunction(() => window.game);
}

/** A resource, or the component of the first entity that has it and `tag`, by the scene's names. */
export function readWorld(page: Page, name: string, tag = name) {
  return page.evaluate(
    ([name, tag]) => {
      const { world } = window.game.engine;
      const { resources, components } = world.scene.catalogue;
      if (resources.has(name)) return world.read(resources.get(name));
      return world.read(world.query(components.get(tag))[0], components.get(name));
    },
    [name, tag],
  );
}

/** Writes to a resource, or to a component of the first entity that has it. */
export function writeWorld(page: Page, name: string, values: object) {
  return page.evaluate(
    ([name, values]) => {
      window.game.engine.edit((world) => {
        const { resources, components } = world.scene.catalogue;
        const component = components.get(name);
        if (component) world.set(world.query(component)[0], component, values);
        else Object.assign(world.resource(resources.get(name)), values);
      });
    },
    [name, values] as const,
  );
}

export const buttonOf = (page: Page, name: string) =>
  page.locator(".tl-view").getByRole("button", { name, exact: true });
