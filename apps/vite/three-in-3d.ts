import { declaredBy, extendedBy } from "./dead-code.ts";
import { type Node, nodesIn, propertyOf } from "./syntax.ts";

/**
 * What three.js's renderer always refers to, but runs only for its own materials, environment maps,
 * shadows, clipping, morphing, tone mapping and headsets. Each has the least that the renderer needs
 * in its place.
 */
const STAND_INS = new Map([
  ...["ShaderChunk", "ShaderLib", "UniformsLib"].map((name) => [name, "{}"] as const),
  ["WebGLClipping", "class { numPlanes = 0; numIntersection = 0; init() { return false; } }"],
  ["WebGLEnvironments", "class { get() { return null; } dispose() {} }"],
  ["WebGLMorphtargets", "class {}"],
  ["WebGLUniformsGroups", "class { dispose() {} }"],
  ["WebGLShadowMap", "class { render() {} }"],
  [
    "WebXRManager",
    "class { enabled = false; isPresenting = false; addEventListener() {} removeEventListener() {} setAnimationLoop() {} getEnvironmentBlendMode() {} dispose() {} }",
  ],
  ...[
    ...["PMREMGenerator", "BackgroundBlurGenerator", "CubeMapGenerator", "WebGLCubeRenderTarget"],
    ...["WebGLOutput", "getDFGLUT"],
  ].map((name) => [name, "undefined"] as const),
]);

/** The same for inner functions, by what holds them. Each is left empty. */
const IDLE_FUNCTIONS = new Map([
  ["WebGLBackground", ["addToRenderList", "getBlurred"]],
  ["WebGLLights", ["setup", "setupView"]],
  ["WebGLMaterials", ["refreshUniformsCommon", "refreshUniformsPoints"]],
  ["WebGLRenderer", ["renderTransmissionPass", "markUniformsLightsNeedsUpdate"]],
]);

type StandIn = readonly [statement: Node, text: string];

/** The imports, besides constants, that are known to need none of that. Any other keeps it all. */
const FLAT_IMPORTS = new Set([
  ...["WebGLRenderer", "WebGLRenderTarget", "Scene", "Camera", "OrthographicCamera"],
  ...["Mesh", "Points", "RawShaderMaterial", "BufferGeometry", "BufferAttribute", "PlaneGeometry"],
  ...["Texture", "CanvasTexture", "DataTexture", "DataArrayTexture", "FramebufferTexture"],
  ...["MathUtils", "Color", "Vector2", "Vector3", "Vector4", "Matrix3", "Matrix4"],
]);

/** The properties that turn some of it on without an import. */
const SWITCHES = new Set([
  ...["xr", "shadowMap", "envMap", "outputBufferType", "setEffects", "dfgLUT"],
  ...["clippingPlanes", "morphAttributes", "uniformsGroups", "transmission"],
]);

/** Replaces the parts of three.js that are for 3D, unless one of its `importers` may need any. */
export function replace3d(three: readonly Node[], importers: readonly Node[]): StandIn[] {
  const declarations = three
    .filter((node) => !isConstant(node))
    .map((node) => ({ node, name: ownName(declaredBy(node)) }));
  const offered = new Set(declarations.map(({ name }) => name));
  if (importers.flatMap(nodesIn).some((node) => mayNeed3d(node, offered))) return [];
  return declarations.flatMap(({ node, name }): StandIn[] => {
    if (STAND_INS.has(name)) return [[node, `var ${declaredBy(node)} = ${STAND_INS.get(name)};`]];
    if (STAND_INS.has(ownName(extendedBy(node)))) return [[node, ""]];
    if (name === "WebGLProgram") return nodesIn(node).flatMap(withoutOwnPrefixes);
    const idle = IDLE_FUNCTIONS.get(name);
    if (!idle) return [];
    return nodesIn(node)
      .filter((inner) => idle.includes(ownName(declaredBy(inner))))
      .map((inner) => [inner, `function ${declaredBy(inner)}() {}`]);
  });
}

/** The bundler tells two things of one name apart as `Scene` and `Scene$1`. */
function ownName(bundled = ""): string {
  return bundled.split("$")[0];
}

/** Drops the long lists of definitions that three.js puts before any shader but a raw one. */
function withoutOwnPrefixes(node: Node): StandIn[] {
  const isChoice = node.type === "IfStatement" && propertyOf(node.test) === "isRawShaderMaterial";
  return isChoice && node.alternate ? [[node.alternate, "{}"]] : [];
}

function mayNeed3d(node: Node, offered: ReadonlySet<string>): boolean {
  switch (node.type) {
    case "ImportDeclaration":
      return (
        node.source.value === "three" &&
        node.specifiers.some((specifier) => {
          if (specifier.type !== "ImportSpecifier") return true;
          const { imported } = specifier;
          const name = imported.type === "Identifier" ? imported.name : imported.value;
          return offered.has(name) && !FLAT_IMPORTS.has(name);
        })
      );
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration":
    case "ImportExpression":
      return node.source?.type === "Literal" && node.source.value === "three";
    // Given no material, these take one of three.js's own.
    case "NewExpression":
      return (
        node.callee.type === "Identifier" &&
        ["Mesh", "Points"].includes(node.callee.name) &&
        node.arguments.length < 2 &&
        node.arguments[0]?.type !== "SpreadElement"
      );
    // A scene's background is drawn with its own shaders too.
    case "AssignmentExpression":
      return propertyOf(node.left) === "background";
    default:
      return SWITCHES.has(propertyOf(node) ?? "");
  }
}

function isConstant(node: Node): boolean {
  return node.type === "VariableDeclaration" && node.declarations[0].init?.type === "Literal";
}
