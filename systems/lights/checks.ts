import { defineCheck, Not } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Images, OnScreen } from "tickloom/components/graphics";
import { CastsShadow, Light, Lighting, NormalMaps } from "tickloom/components/lights";
import { Position } from "tickloom/components/motion";

export const lightsAreInTheWorld = defineCheck(Light, (world, places) => {
  const [nowhere] = world.query(Light, Not(Position));
  if (nowhere) places.entity(nowhere).report('a Light needs a place. Add "Position": {}.');
  const [fixed] = world.query(Light, OnScreen);
  if (fixed) {
    places
      .entity(fixed)
      .report('a Light shines in the world, not on the screen. Remove "OnScreen".');
  }
});

export const castersHaveColliders = defineCheck(CastsShadow, (world, places) => {
  const [bare] = world.query(CastsShadow, Not(Collider));
  if (!bare) return;
  places
    .entity(bare)
    .report(
      'a shadow takes its shape from a Collider. Add one, such as "Collider": { "radius": 8, "layers": 0 }, which meets nothing.',
    );
});

export const someLayerIsLit = defineCheck(Lighting, (world, places) => {
  const { lowestLayer, highestLayer } = world.resource(Lighting);
  if (lowestLayer <= highestLayer) return;
  places.scene
    .at("resources", "Lighting")
    .report(
      `lowestLayer (${lowestLayer}) is above highestLayer (${highestLayer}), so nothing is lit. Swap them.`,
    );
});

export const normalMapsFit = defineCheck(NormalMaps, (world, places) => {
  const [maps, images] = [world.table(NormalMaps), world.table(Images)];
  const sizeOf = (name: string) => `${images.get(name).width} by ${images.get(name).height}`;
  for (const name of maps.names) {
    const place = places.row(NormalMaps, name);
    const { image } = maps.get(name);
    const missing = [name, image].find((it) => !images.has(it));
    if (missing !== undefined) {
      place.report(
        `there is no image ${JSON.stringify(missing)}. List a normal map under the name that its picture has in "images".`,
      );
    } else if (images.get(name).width !== undefined && sizeOf(name) !== sizeOf(image)) {
      place.report(
        `the normal map is ${sizeOf(image)} pixels, and its picture ${sizeOf(name)}. Export the two at one size.`,
      );
    }
  }
});
