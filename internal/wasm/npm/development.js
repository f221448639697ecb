// The package as a development server gets it. Vite's copies a dependency's scripts to a
// folder of its own, and leaves the WebAssembly behind; but it will say where an imported file is.

import { wasm } from "./runtime.js";

export * from "./index.js";

// Vite writes import.meta.env into any module that mentions it, and elsewhere there is none.
// @ts-expect-error only Vite knows these
if (import.meta.env?.DEV && !import.meta.env.SSR) wasm.locate = async () => new URL((await import(/* webpackIgnore: true */ "./muster.wasm?url")).default, import.meta.url);
