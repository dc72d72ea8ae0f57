type Data = Record<string, unknown>;

/** The keys that lead from a map, a tileset or a template to all that can have properties. */
const HOLDERS = ["layers", "objects", "object", "tilesets", "tiles", "objectgroup"];

/**
 * Before version 1.2, Tiled's JSON kept properties and tiles in objects, by name and by id, and
 * it can still save that. This makes lists of them, in place. The data is not checked yet.
 */
export function upgradeJson(value: unknown): unknown {
  if (Array.isArray(value)) value.forEach(upgradeJson);
  if (!isData(value)) return value;
  if (isData(value.properties)) {
    const types = isData(value.propertytypes) ? value.propertytypes : {};
    value.properties = Object.entries(value.properties).map(([name, given]) => ({
      name,
      type: types[name],
      value: given,
    }));
  }
  if (isData(value.tiles) || isData(value.tileproperties)) value.tiles = listOfTiles(value);
  for (const key of HOLDERS) upgradeJson(value[key]);
  return value;
}

function listOfTiles(tileset: Data): Data[] {
  const [tiles, properties, types] = ["tiles", "tileproperties", "tilepropertytypes"].map((key) =>
    isData(tileset[key]) ? tileset[key] : {},
  );
  return Object.keys({ ...tiles, ...properties }).map((id) => ({
    ...(isData(tiles[id]) && tiles[id]),
    id: Number(id),
    properties: properties[id],
    propertytypes: types[id],
  }));
}

function isData(value: unknown): value is Data {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
