// Starts a file that holds its own scripts, gzipped and in base 64. It is pasted into that file, and is no module.
(async () => {
  const holder = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const unpacked = async (/** @type {string} */ id) => {
    const { body } = await fetch(`data:;base64,${holder(id).textContent}`);
    return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).text();
  };
  /** @type {(textContent: string, type?: string) => void} */
  const run = (textContent, type = "") =>
    document.head.append(Object.assign(document.createElement("script"), { type, textContent }));
  const modules = await unpacked("modules");
  Reflect.set(window, "loadPlotly", async () => "Plotly" in window || run(await unpacked("plotly")));
  const imports = JSON.parse(modules, (name, source) =>
    name ? `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}` : source,
  );
  run(JSON.stringify({ imports }), "importmap");
  run(`import "${holder("modules").dataset.entry}";`, "module");
})();
