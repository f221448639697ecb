// Go's own wasm_exec.js, as scripts/site wraps it: what it would make global is in scope.
export const scope: {
  Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };

  /** Set by main.go. */
  ask(
    route: string,
    params: [name: string, value: string][],
    body: Uint8Array,
    done: (type: string, bytes: Uint8Array<ArrayBuffer>) => void,
  ): () => void;
};
