const { charts, datasets } = JSON.parse(document.getElementById("drawing").textContent);
const NARROWEST_PANEL = 340;
const NARROWEST_WITH_LEGEND = 700;

// Returns a copy of a chart that fits the width. Panels stand side by side if there is room.
function fitted(spec, width) {
  const copy = structuredClone(spec);
  if (!copy.concat) {
    if (width < NARROWEST_WITH_LEGEND) Object.assign(copy.config.legend, { orient: "bottom", direction: "vertical" });
    return { ...copy, width, padding: 2, autosize: { type: "fit-x", contains: "padding" } };
  }
  const sideBySide = Math.floor((width + copy.spacing) / (NARROWEST_PANEL + copy.spacing));
  const columns = Math.max(1, Math.min(sideBySide, copy.columns));
  const side = Math.floor((width - (columns - 1) * copy.spacing) / columns) - 4;
  for (const panel of copy.concat) {
    panel.height = Math.round((panel.height * side) / panel.width);
    panel.width = side;
  }
  copy.params.find((param) => param.name === "side").value = side;
  return { ...copy, columns, padding: 0 };
}

// Names and edges must not keep the pointer from the dots beneath them.
function letPointerThrough(group) {
  for (const mark of group.marks ?? []) {
    if (mark.type === "text" || mark.type === "rule") mark.interactive = false;
    letPointerThrough(mark);
  }
  return group;
}

function keepDrawn(figure, specs) {
  const holder = figure.querySelector(".chart");
  const box = figure.querySelector("input");
  let drawnWidth, timer, drawn;
  async function draw() {
    delete holder.dataset.drawn;
    drawnWidth = holder.clientWidth;
    const spec = { ...fitted(specs[box?.checked ? 1 : 0], drawnWidth), datasets };
    // The old chart stays until the new one is ready, so that the page does not jump.
    const target = document.createElement("div");
    const patch = spec.concat && letPointerThrough;
    const fresh = await vegaEmbed(target, spec, { actions: false, renderer: "canvas", patch });
    drawn?.finalize();
    drawn = fresh;
    holder.replaceChildren(target);
    holder.dataset.drawn = drawnWidth;
  }
  draw();
  box?.addEventListener("change", draw);
  addEventListener("resize", () => {
    clearTimeout(timer);
    if (holder.clientWidth !== drawnWidth) timer = setTimeout(draw, 150);
  });
}

const byText = new Intl.Collator(undefined, { numeric: true }).compare;

function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const cell = (row) => row.cells[header.cellIndex];
  const numeric = [...body.rows].some((row) => "number" in cell(row).dataset);
  const sorted = header.getAttribute("aria-sort");
  const descending = sorted ? sorted === "ascending" : numeric;
  const compare = numeric
    ? (one, other) => one.dataset.number - other.dataset.number
    : (one, other) => byText(one.textContent, other.textContent);
  const blank = (row) => cell(row).textContent === "";
  const rows = [...body.rows].sort(
    (one, other) => blank(one) - blank(other) || (descending ? -1 : 1) * compare(cell(one), cell(other)),
  );
  body.append(...rows);
  for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
}

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => sortBy(button.parentNode));
}
document.querySelectorAll("figure").forEach((figure, at) => keepDrawn(figure, charts[at]));
