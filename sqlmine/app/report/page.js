"use strict";

function sortable(table) {
  const body = table.tBodies[0];
  const original = [...body.rows];
  const heads = [...table.tHead.rows[0].cells];
  heads.forEach((head, index) => head.addEventListener("click", () => {
    const next = { null: "ascending", ascending: "descending" }[head.getAttribute("aria-sort")];
    heads.forEach((other) => other.removeAttribute("aria-sort"));
    const rows = [...original];
    if (next) {
      head.setAttribute("aria-sort", next);
      const sign = next === "ascending" ? 1 : -1;
      // A missing value has no rank, and comes last either way.
      const place = (row) => {
        const rank = row.cells[index].dataset.rank;
        return rank === undefined ? rows.length : sign * Number(rank);
      };
      rows.sort((a, b) => place(a) - place(b));
    }
    body.replaceChildren(...rows);
  }));
}

function searchable(table, box, status) {
  const rows = [...table.tBodies[0].rows];
  const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
  box.hidden = false;
  box.addEventListener("input", () => {
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    rows.forEach((row, i) => { row.hidden = !words.every((word) => texts[i].includes(word)); });
    const found = rows.filter((row) => !row.hidden).length;
    status.textContent = words.length ? `${found.toLocaleString("en")} matching “${box.value.trim()}”.` : "";
  });
}

for (const section of document.querySelectorAll("section")) {
  const box = section.querySelector("input");
  if (box) {
    sortable(section.querySelector("table"));
    searchable(section.querySelector("table"), box, section.querySelector("output"));
  }
}
