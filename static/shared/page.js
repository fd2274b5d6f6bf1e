// What every page gets.
import { lookAfterSignedOutDevice, lookAfterWaitingGames } from "../table/sync/book.js";
import { around, findAll } from "./dom.js";
import { lookAfterDownloads } from "./downloads.js";
import { lookAfterForms } from "./forms.js";
import { lookAfterLinks, withLaptop } from "./links.js";

lookAfterDownloads();
lookAfterForms();
lookAfterLinks();

const { device } = document.documentElement.dataset;
if (device === "signed out") lookAfterSignedOutDevice();
if (device === "household") lookAfterWaitingGames();

for (const button of findAll("[data-back]")) {
  button.hidden = history.length < 2;
  button.addEventListener("click", () => withLaptop(() => history.back()));
}

// A form[data-filter] shows each choice as soon as it is made.
addEventListener("change", (event) => {
  const form = around(event, "form[data-filter]");
  if (!(form instanceof HTMLFormElement) || around(event, "[type=search], [type=text]")) return;
  withLaptop(() => form.submit());
});
