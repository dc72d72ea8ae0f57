/** An AssemblyScript file, compiled by Tickloom's Vite plugin: the `wasm` of `defineKernel`. */
declare module "*.as.ts?kernel" {
  const wasm: Uint8Array<ArrayBuffer>;
  export default wasm;
}
