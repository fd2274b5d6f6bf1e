// The scorer's page: turns taps into queued moves, and keeps the sheet up to date.
import "./page.js";
import { autoLockTip, stayAwake } from "./awake.js";
import { afterPaint, morph, parse } from "./morph.js";
import { Pad } from "./pad.js";
import { pencilIn } from "./provisional.js";
import { newId, Queue } from "./queue.js";
import { ask, keepUp } from "./server.js";
import { shield } from "./shield.js";
import { showTrouble } from "./trouble.js";

// Older browsers keep the plain forms.
if (window.HTMLDialogElement) start();

function start() {
  const live = document.getElementById("live");
  const alert = document.querySelector("#trouble [role=alert]");
  const rules = JSON.parse(document.body.dataset.rules);
  let state = JSON.parse(live.querySelector("[data-state]").dataset.state);
  let saved = parse(live.innerHTML);
  let answers = 0;
  let tip = state.round === 1 ? autoLockTip() : "";
  const queue = new Queue(state.game, draw);
  const pad = new Pad(document.getElementById("pad"), rules, state.game, (move, mends) => {
    if (mends && queue.moves.some(({ id }) => id === mends)) queue.replace(mends, { ...move, id: newId() });
    else queue.add(move);
  });

  function draw(reply) {
    if (reply?.html) [saved, answers, tip] = [parse(reply.html), answers + 1, ""];
    const [page, before] = [saved.cloneNode(true), state];
    state = pencilIn(page, rules, queue.moves);
    if (tip) page.querySelector(".news").textContent = tip;
    morph(live, page);
    pad.follow(state);
    showTrouble(alert, queue, pad);
    if (state.said !== before.said) document.getElementById("said").textContent = state.said;
    if (state.round !== before.round) afterPaint(showRound);
  }

  function showRound() {
    const [sheet, now] = [live.querySelector(".sheet"), live.querySelector(".now")];
    if (now) sheet.scrollTop = now.offsetTop + now.offsetHeight + sheet.querySelector("tfoot").offsetHeight - sheet.clientHeight;
    else scrollTo(0, 0);
  }

  // Leaving the page while the laptop is away would strand the tablet on the browser's error page.
  function holdOn(event, why) {
    event.preventDefault();
    live.querySelector(".news").textContent = why;
  }

  live.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    const { kind } = form.dataset;
    const target = form.elements.target?.value;
    const needsLaptop = target ? !queue.moves.some((move) => [move.id, move.target].includes(target)) : !kind && !form.matches("#went-out");
    if (queue.stalled && needsLaptop) return holdOn(event, "That needs the laptop. To change a round, tap it.");
    if (kind !== "buy") shield(button);
    if (form.matches("#went-out")) pad.score(Number(button.value) || null);
    else if (kind) {
      const seat = Number(button.value) || null;
      const whose = `${new Map(state.seats).get(seat)}’s ${rules.buy}`;
      const label = { buy: whose, take_back: `taking back ${whose}`, finish: "finishing early" }[kind];
      if (target) queue.add({ kind, target, says: button.textContent });
      else queue.add({ kind, round: state.round, seat, label, says: `Round ${state.round}: ${label}` });
    } else return;
    event.preventDefault();
  });

  live.addEventListener("click", async (event) => {
    const round = event.target.closest("[data-round]")?.dataset.round;
    const link = event.target.closest("a");
    if (state.scored[round - 1]) {
      event.preventDefault();
      shield(event.target);
      pad.correct(Number(round));
    } else if (link && queue.stalled && !queue.stalled.status) holdOn(event, "That needs the laptop. Wake it first.");
    else if (link && "guests" in link.dataset) {
      event.preventDefault();
      const dialog = document.querySelector("dialog");
      dialog.querySelector("img").src = link.href;
      dialog.hidden = false;
      dialog.showModal();
    } else if (link && queue.sending) {
      // What the menu does must come after the moves already made.
      event.preventDefault();
      while (queue.sending) await new Promise((resume) => setTimeout(resume, 50));
      link.click();
    }
  });

  keepUp(async () => {
    if (queue.moves.length && !queue.moves[0].refused) return queue.send();
    const asked = answers;
    const reply = await ask(`/games/${state.game}/live?seen=${state.revision}`).catch(() => ({}));
    if (asked !== answers || queue.sending) return;
    const stalled = reply.status === 200 ? null : reply;
    if (reply.html || stalled || queue.stalled) {
      queue.stalled = stalled;
      draw(reply);
    }
  });
  addEventListener("storage", () => draw());
  draw();
  showRound();
  if (pad.draft) pad.keypad.focus();
  queue.send();
  stayAwake();
}
