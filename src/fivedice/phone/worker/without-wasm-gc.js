// Pyodide tries two tiny WebAssembly modules that test a reference's type, and uses JavaScript where
// they do not compile. In WebKit before Safari 26 they compile, and then crash an iPhone or iPad
// (pyodide 5428 and 5670). A worker cannot tell an iPad from a Mac, so all of WebKit goes without.
// This must run before Pyodide's own code does.

const LARGEST_PROBE = 500;
const REF_TEST = [0xfb, 0x14];

/** @param {unknown} source */
function refuseProbe(source) {
  if (!(source instanceof Uint8Array) || source.length > LARGEST_PROBE) return;
  if (source.some((byte, at) => byte === REF_TEST[0] && source[at + 1] === REF_TEST[1])) {
    throw new WebAssembly.CompileError("wasm-gc is turned off");
  }
}

if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent)) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (source) => {
    refuseProbe(source);
    return compile(source);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [source]) {
      refuseProbe(source);
      return new Module(source);
    },
  });
}
