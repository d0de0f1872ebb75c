// Sorts a table of the report when one of its headings is clicked.
"use strict";

// Cells with no value come last in either direction.
function compareCells(a, b, direction) {
  const isNumber = "value" in a.dataset || "value" in b.dataset;
  const isEmpty = (cell) => (isNumber ? !("value" in cell.dataset) : cell.textContent === "");

  if (isEmpty(a) || isEmpty(b)) return isEmpty(a) - isEmpty(b);
  if (isNumber) return direction * (a.dataset.value - b.dataset.value);
  return direction * a.textContent.localeCompare(b.textContent);
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const order = heading.getAttribute("aria-sort");
  const ascends = order ? order === "descending" : heading.classList.contains("words");
  const getCell = (row) => row.cells[heading.cellIndex];

  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");
  body.append(
    ...[...body.rows].sort((a, b) => compareCells(getCell(a), getCell(b), ascends ? 1 : -1)),
  );
}

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
