import { declaredBy } from "./dead-code.ts";
import { type Edit, type Node, nodesIn, propertyOf } from "./syntax.ts";

/**
 * What three.js's renderer always refers to, but runs only for its own materials, environment maps,
 * shadows, tone mapping and headsets. Each has the least that the renderer needs in its place.
 */
const STAND_INS = new Map([
  ["ShaderChunk", "{}"],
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

/** The imports, besides constants, that are known to need none of that. Any other keeps it all. */
const FLAT_IMPORTS = new Set([
  ...["WebGLRenderer", "WebGLRenderTarget", "Scene", "Camera", "OrthographicCamera"],
  ...["Mesh", "Points", "RawShaderMaterial", "BufferGeometry", "BufferAttribute", "PlaneGeometry"],
  ...["Texture", "CanvasTexture", "DataTexture", "DataArrayTexture", "FramebufferTexture"],
  ...["MathUtils", "Color", "Vector2", "Vector3", "Vector4", "Matrix3", "Matrix4"],
]);

/** The properties that turn some of it on without an import. */
const SWITCHES = new Set(["xr", "shadowMap", "envMap", "outputBufferType", "setEffects", "dfgLUT"]);

/** Replaces the parts of three.js that are for 3D, unless one of its `importers` may need any. */
export function replace3d(three: readonly Node[], importers: readonly Node[]): Edit[] {
  const declarations = three
    .filter((node) => !isConstant(node))
    // The bundler tells two things of one name apart as `Scene` and `Scene$1`.
    .map((node) => ({ node, name: declaredBy(node)?.split("$")[0] ?? "" }));
  const offered = new Set(declarations.map(({ name }) => name));
  if (importers.flatMap(nodesIn).some((node) => mayNeed3d(node, offered))) return [];
  return declarations
    .filter(({ name }) => STAND_INS.has(name))
    .map(({ node, name }) => [node, `var ${declaredBy(node)} = ${STAND_INS.get(name)};`]);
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
