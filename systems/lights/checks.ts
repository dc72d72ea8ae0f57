import { defineCheck, Not, type RowOf, unknownName } from "tickloom";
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
  const sizeOf = ({ width, height }: RowOf<typeof Images>) => `${width} by ${height}`;
  for (const name of maps.names) {
    const place = places.row(NormalMaps, name);
    if (!images.has(name)) {
      place.report(
        `${unknownName("image", name, images.names)} A normal map goes under the name of its picture.`,
      );
      continue;
    }
    const [map, picture] = [maps.get(name), images.get(name)];
    if (map.width && picture.width && sizeOf(map) !== sizeOf(picture)) {
      place.report(
        `the normal map is ${sizeOf(map)} pixels, and its picture ${sizeOf(picture)}. Export the two at one size.`,
      );
    }
  }
});
