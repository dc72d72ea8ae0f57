import { expect, test } from "vitest";
import { play } from "../support/play.ts";

const RELEASED = `$Alive $Destroying $Disabling $Enabling $Joining Animation AnimationEnded
  Ballistic Body Bounds Camera CameraTarget Cell Circle Clips Collider
  CommandRefused ContactEnded ContactStarted Contacts Disabled Frames Glide
  Gravity Grid Images IsStatic Line MusicLayers Name OnScreen Parent Position
  Rectangle Rotation Scale SoundCues SpawnPoint Spawns Sprite Text TiledData
  TiledObject Tunnel Velocity Wall grid images input legends music sounds tiled`;

// A game may have defined any other name for itself, and a name that is defined twice is refused.
// So a new component, resource, table, event or scene key belongs to a new plugin.
test("the general plugins of version 0.1.0 define the names that they did", async () => {
  const plugins = ["ballistics", "collision", "grid", "tiled"];
  const { world } = await play({ plugins, entities: [] });
  const { components, resources, lists, tables, events, commands, sceneKeys } =
    world.scene.catalogue;
  const names = [components, resources, lists, tables, events, commands, sceneKeys].flatMap(
    (kind) => [...kind.keys()],
  );
  expect(names.sort()).toEqual(RELEASED.split(/\s+/));
});
