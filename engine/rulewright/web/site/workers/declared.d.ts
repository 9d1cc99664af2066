/** pages.py puts it at the top of the service worker. */
declare const SITE: { version: string; parts: Record<string, string>; page: string };

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: NonNullable<import("pyodide").PyodideConfig["createPyodideModule"]>;
  export default createPyodideModule;
}
