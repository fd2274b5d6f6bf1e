// The Print page: scales the preview to fit, and shows each choice as soon as it is made.
const preview = document.querySelector(".preview");
const paper = preview.querySelector(".doc");
const form = document.getElementById("choices");
const print = document.getElementById("print");

function fit() {
  preview.style.setProperty("--scale", preview.clientWidth / paper.offsetWidth);
  preview.style.setProperty("--height", `${paper.offsetHeight}px`);
  preview.classList.add("scaled");
}
fit();
addEventListener("resize", fit);
document.fonts.ready.then(fit);
preview.removeAttribute("tabindex"); // It no longer scrolls.

print.hidden = false;
print.addEventListener("click", () => window.print());

document.getElementById("show").hidden = !form.elements.names;
form.addEventListener("change", ({ target }) => {
  // Replaced, so that the browser's own Back leaves the page in one step; the fragment keeps the focus.
  location.replace(`${form.action}?${new URLSearchParams(new FormData(form))}#${target.name}`);
});
const changed = [...form.elements].filter((field) => field.name && `#${field.name}` === location.hash);
changed.find((field) => field.checked || field.matches("select"))?.focus({ preventScroll: true });
