import { definePlugin } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { OnScreen } from "tickloom/components/graphics";
import { Parent } from "tickloom/components/hierarchy";
import {
  CastsNoShadow,
  CastsShadow,
  IsUnlit,
  Light,
  Lighting,
  NormalMaps,
  Shadows,
} from "tickloom/components/lights";
import { Position, Rotation } from "tickloom/components/motion";
import {
  castersHaveColliders,
  lightsAreInTheWorld,
  normalMapsFit,
  someLayerIsLit,
} from "./checks.ts";
import { normalMapsKey } from "./normal-maps-key.ts";

/** Lights, shadows and normal maps. It has no systems: the renderer does it all. */
export const lights = definePlugin({
  name: "lights",
  components: [
    Position,
    Rotation,
    Parent,
    OnScreen,
    Collider,
    IsStatic,
    Light,
    CastsShadow,
    CastsNoShadow,
    IsUnlit,
  ],
  resources: [Lighting, Shadows],
  tables: [NormalMaps],
  sceneKeys: [normalMapsKey],
  checks: [lightsAreInTheWorld, castersHaveColliders, someLayerIsLit, normalMapsFit],
});
